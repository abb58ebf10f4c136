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

void Upscaler::run(const Job& job, std::span<const Vec4> input, std::span<Vec4> result) {
  StoredFrame& now = frames_.rewrite();
  resize_buffer(now.colors, device_, result.size());
  resize_buffer(now.pasts, device_, result.size());
  now.size = job.size;
  now.camera = job.camera;

  const uint32_t samples = job.film.light.samples;
  FrameStep step = job.step;
  if (samples > 1) step.jitter.reset();
  launch(device_, result.size(),
         kernels::Upscale{job.film.size, input, job.film.guides.pixels.span(), static_cast<float>(samples),
                          tent_radius(job.filter), step,
                          frames_.past() && !step.is_reshaped ? frames_.past()->record() : UpscaledFrame{},
                          now.record(), result});
  frames_.finish();
}

}  // namespace glimmer
