#include "glimmer/integrator/survey/survey.h"

#include "glimmer/integrator/media/veil.h"
#include "glimmer/integrator/resize_buffer.h"
#include "glimmer/integrator/survey/stages.h"

namespace glimmer {
namespace {

void survey_through_media(const Device& device, kernels::SurveyPixels kernel, bool guides_denoiser) {
  const Buffer<SurveyPixel> surfaces(device, kernel.pixels.size());
  const Buffer<Sight> sights(device, surfaces.size());
  const std::span<SurveyPixel> pixels = std::exchange(kernel.pixels, surfaces.span());
  kernel.sights = sights.span();
  launch(device, pixels.size(), kernel);
  const Buffer<Glimpse> glimpses = glimpse_media(device, kernel.shot.world, sights.span());
  launch(device, pixels.size(),
         kernels::VeilSurvey{kernel.sample, guides_denoiser, sights.span(), glimpses.span(), surfaces.span(),
                             pixels});
}

}  // namespace

void Survey::extend(const Shot& shot, const Strip& strip, Reach reach, uint32_t wanted, uint32_t budget) {
  constexpr uint32_t kMostMirrors = 6;
  if (std::exchange(reach_, reach) != reach) restart();
  if (std::exchange(strip_, strip) != strip) restart();
  resize_buffer(pixels_, device_, strip.size().pixel_count());

  kernels::SurveyPixels kernel{shot, strip.first_pixel(), 0,
                               min(kMostMirrors, shot.settings.bounce_limits().total), pixels_.span()};
  if (reach == Reach::FirstSurface) {
    kernel.most_mirrors = 0;
    kernel.shot.world.backdrop = {};
  }
  for (const uint32_t end = std::min({max(wanted, 1u), kMostSamples, samples_ + budget}); samples_ < end;
       ++samples_) {
    kernel.sample = samples_;
    if (shot.world.bvh.has_media) {
      survey_through_media(device_, kernel, reach == Reach::PastMirrors);
    } else {
      launch(device_, pixels_.size(), kernel);
    }
  }
}

Buffer<ProbePixel> probe_pixels(const Device& device, const Shot& shot) {
  Buffer<ProbePixel> pixels(device, shot.size.pixel_count());
  const Buffer<Sight> sights(device, shot.world.bvh.has_media ? pixels.size() : 0);
  launch(device, pixels.size(), kernels::ProbePixels{shot, pixels.span(), sights.span()});
  const Buffer<Glimpse> glimpses = glimpse_media(device, shot.world, sights.span());
  launch(device, sights.size(),
         kernels::VeilProbes{shot.camera, sights.span(), glimpses.span(), pixels.span()});
  return pixels;
}

Buffer<uint8_t> mask_pixels(const Device& device, const Shot& shot, std::span<const uint8_t> values) {
  const Buffer<ProbePixel> probed = probe_pixels(device, shot);
  const Buffer<uint8_t> device_values(device, values);
  Buffer<uint8_t> pixels(device, probed.size());
  launch(device, pixels.size(), kernels::MaskPixels{probed.span(), device_values.span(), pixels.span()});
  return pixels;
}

}  // namespace glimmer
