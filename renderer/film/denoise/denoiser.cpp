#include "glimmer/film/denoise/denoiser.h"

#include "glimmer/device/buffer.h"
#include "glimmer/device/launch.h"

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

uint32_t Denoiser::reach() {
  int rows = kernels::DimFireflies::kRadius + kernels::EstimateVariance::kRadius;
  for (const AtrousShape& shape : kPasses) rows += kernels::AtrousPass::kRadius * shape.step;
  return static_cast<uint32_t>(rows);
}

void Denoiser::change_view() {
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

std::span<const Filtered> Denoiser::run(const CameraRays& camera, std::span<const GuidePixel> guides,
                                        uint32_t samples) {
  const size_t count = now_.estimates.size();
  resize_buffer(now_.surfaces, device_, count);
  resize_buffer(now_.samples, device_, count);
  for (Buffer<Filtered>& round : buffers_) resize_buffer(round, device_, count);
  now_.camera = camera;
  now_.is_valid = true;

  const DenoiserFrame view = now_.record();
  // The rounds have not begun, so one of their buffers is free.
  static_assert(sizeof(Estimate) == sizeof(Filtered));
  const std::span dimmed(reinterpret_cast<Estimate*>(buffers_[1].data()), count);
  launch(device_, count, kernels::DimFireflies{view, static_cast<float>(samples), dimmed});
  launch(device_, count,
         kernels::Reproject{guides, static_cast<float>(samples), dimmed,
                            past_.is_valid ? past_.record() : DenoiserFrame{}, view});
  launch(device_, count,
         kernels::EstimateVariance{guides, view, kPasses.front().tolerance, buffers_[0].span()});
  for (const AtrousShape& shape : kPasses) {
    launch(device_, count, kernels::AtrousPass{guides, view, shape, buffers_[0].span(), buffers_[1].span()});
    std::swap(buffers_[0], buffers_[1]);
  }
  return buffers_[0].span();
}

}  // namespace glimmer
