#include "glimmer/film/denoise/denoiser.h"

#include "glimmer/device/buffer.h"
#include "glimmer/device/launch.h"
#include "glimmer/film/denoise/reproject.h"

namespace glimmer {
namespace {

/// Fitted for the lowest FLIP error; docs/image.md says how. The first round all but ignores brightness,
/// which spreads fireflies out before the later ones could mistake them for detail.
constexpr auto kPasses = std::to_array<AtrousShape>({
    {1, 0.89f, 0.40f, {0.0094f, 2.3f}, 42.0f, 3.0f},
    {2, 0.97f, 0.04f, {0.49f, 5.0f}, 1.5f, 1.1f},
    {4, 1.20f, 0.77f, {0.025f, 3.4f}, 4.1f, 0.16f},
    {8, 0.27f, 0.75f, {0.013f, 5.7f}, 8.0f, 0.04f},
    {16, 0.09f, 0.52f, {0.0094f, 5.7f}, 8.5f, 0.18f},
});

}  // namespace

uint32_t Denoiser::reach(bool is_learned, uint32_t spare) {
  int rows = static_cast<int>(spare) + kernels::DimFireflies::kRadius;
  constexpr uint32_t kStep = LearnedFilter::kAlignment;
  if (is_learned) return (rows + LearnedFilter::kReach + kStep - 1) / kStep * kStep;
  rows += kernels::EstimateVariance::kRadius;
  for (const AtrousShape& shape : kPasses) rows += kernels::AtrousPass::kRadius * shape.step;
  return static_cast<uint32_t>(rows);
}

std::span<Estimate> Denoiser::input(const Strip& strip) {
  StoredFrame& now = frames_.rewrite();
  now.strip = strip;
  resize_buffer(now.estimates, device_, strip.size().pixel_count());
  return now.estimates.span();
}

Denoiser::Result Denoiser::run(const Job& job) {
  StoredFrame& now = frames_.rewrite();
  const size_t count = now.estimates.size();
  resize_buffer(now.results, device_, count);
  resize_buffer(now.surfaces, device_, count);
  resize_buffer(now.lineages, device_, count);
  now.camera = job.camera;
  now.is_learned = job.is_learned && signal_ == Signal::Light;

  const Buffer<Estimate> dimmed(device_, count);
  const auto samples = static_cast<float>(job.samples);
  const StoredFrame* stored = frames_.past();
  const DenoiserFrame past = stored ? stored->record() : DenoiserFrame{};
  launch(device_, count, kernels::DimFireflies{now.record(), samples, dimmed.span()});
  launch(device_, count,
         kernels::Reproject{job.guides, samples, dimmed.span(), past, now.record(), job.step,
                            signal_ == Signal::Shadow});

  const FilterInput input{job.guides,
                          now.record(),
                          dimmed.span(),
                          samples,
                          job.step.jitter.value_or(Vec2(0.0f)),
                          past.size,
                          stored && stored->is_learned ? stored->results.span() : std::span<Filtered>(),
                          job.step.changes};
  if (job.watcher && signal_ == Signal::Light) job.watcher(input);
  // Both filters are done with a pixel's fresh estimate before they write to its place.
  static_assert(sizeof(Estimate) == sizeof(Filtered) && sizeof(Estimate) == sizeof(Vec4));
  if (now.is_learned) {
    if (!learned_) learned_.emplace(device_);
    learned_->run(input, {reinterpret_cast<Vec4*>(dimmed.data()), count}, now.results.span());
  } else {
    run_atrous(input, {reinterpret_cast<Filtered*>(dimmed.data()), count}, now.results.span());
  }
  frames_.finish();
  return {now.results.span(), now.lineages.span()};
}

void Denoiser::run_atrous(const FilterInput& input, std::span<Filtered> scratch,
                          std::span<Filtered> results) const {
  static_assert(kPasses.size() % 2 == 1, "the last pass must write the results");
  launch(device_, scratch.size(),
         kernels::EstimateVariance{input.guides, input.frame, kPasses.front().tolerance, scratch});
  for (const AtrousShape& shape : kPasses) {
    launch(device_, scratch.size(), kernels::AtrousPass{input.guides, input.frame, shape, scratch, results});
    std::swap(scratch, results);
  }
}

}  // namespace glimmer
