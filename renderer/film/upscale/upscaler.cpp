#include "glimmer/film/upscale/upscaler.h"

#include "glimmer/device/launch.h"

namespace glimmer {
namespace {

/// The radius of a tent that blurs a little less than the filter, since carrying the history along blurs too.
float tent_radius(const PixelFilter& filter) {
  constexpr float kSharpening = 0.85f;
  float radius = filter.radius;
  if (filter.kind == FilterKind::Box) radius *= std::sqrt(2.0f);
  if (filter.kind == FilterKind::Gaussian)
    radius = min(std::sqrt(6.0f) * filter.sigma, std::sqrt(2.0f) * radius);
  return clamp(kSharpening * radius, 0.6f, 1.5f);
}

}  // namespace

void Upscaler::next_frame() {
  if (now_.is_valid) std::swap(past_, now_);
  now_.is_valid = false;
}

void Upscaler::drop_history() {
  past_.is_valid = false;
  now_.is_valid = false;
}

void Upscaler::run(const Job& job, std::span<const Vec4> input, std::span<Vec4> result) {
  now_.is_valid = false;
  resize_buffer(now_.colors, device_, result.size());
  resize_buffer(now_.pasts, device_, result.size());
  now_.size = job.size;
  now_.camera = job.camera;
  now_.is_valid = true;

  const uint32_t samples = job.film.light.samples;
  FrameStep step = job.step;
  if (samples > 1) step.jitter.reset();
  launch(device_, result.size(),
         kernels::Upscale{job.film.size, input, job.film.guides.pixels.span(), static_cast<float>(samples),
                          tent_radius(job.filter), step,
                          past_.is_valid && !step.is_reshaped ? past_.record() : UpscaledFrame{},
                          now_.record(), result});
}

}  // namespace glimmer
