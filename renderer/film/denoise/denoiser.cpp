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

void Denoiser::next_frame() {
  if (now_.is_valid) std::swap(past_, now_);
  now_.is_valid = false;
}

void Denoiser::drop_history() {
  past_.is_valid = false;
  now_.is_valid = false;
}

std::span<Estimate> Denoiser::input(const Strip& strip) {
  now_.is_valid = false;
  now_.strip = strip;
  resize_buffer(now_.estimates, device_, strip.size().pixel_count());
  return now_.estimates.span();
}

std::span<const Filtered> Denoiser::run(const Job& job) {
  const size_t count = now_.estimates.size();
  if (!job.is_learned) learned_.reset();
  resize_buffer(now_.learned, device_, job.is_learned ? count : 0);
  resize_buffer(buffers_[1], device_, job.is_learned ? 0 : count);
  resize_buffer(buffers_[0], device_, count);
  resize_buffer(now_.surfaces, device_, count);
  resize_buffer(now_.lineages, device_, count);
  now_.camera = job.camera;

  // The filter has not begun, so its buffer is free.
  static_assert(sizeof(Estimate) == sizeof(Filtered) && sizeof(Vec4) == sizeof(Filtered));
  const std::span dimmed(reinterpret_cast<Estimate*>(buffers_[0].data()), count);
  const auto samples = static_cast<float>(job.samples);
  const DenoiserFrame past = past_.is_valid ? past_.record() : DenoiserFrame{};
  launch(device_, count, kernels::DimFireflies{now_.record(), samples, dimmed});
  launch(device_, count,
         kernels::Reproject{job.guides, samples, dimmed, past, now_.record(), job.step,
                            signal_ == Signal::Shadow});

  const FilterInput input{
      job.guides, now_.record(),        dimmed,          samples, job.step.jitter.value_or(Vec2(0.0f)),
      past.size,  past_.learned.span(), job.step.changes};
  if (job.watcher && *job.watcher) (*job.watcher)(input);
  if (job.is_learned) {
    if (!learned_) learned_.emplace(device_);
    learned_->run(input, {reinterpret_cast<Vec4*>(buffers_[0].data()), count}, now_.learned.span());
  }
  now_.is_valid = true;
  return job.is_learned ? now_.learned.span() : run_atrous(job.guides);
}

std::span<const Filtered> Denoiser::run_atrous(std::span<const GuidePixel> guides) {
  const DenoiserFrame view = now_.record();
  const size_t count = guides.size();
  launch(device_, count,
         kernels::EstimateVariance{guides, view, kPasses.front().tolerance, buffers_[0].span()});
  for (const AtrousShape& shape : kPasses) {
    launch(device_, count, kernels::AtrousPass{guides, view, shape, buffers_[0].span(), buffers_[1].span()});
    std::swap(buffers_[0], buffers_[1]);
  }
  return buffers_[0].span();
}

}  // namespace glimmer
