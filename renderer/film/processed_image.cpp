#include "glimmer/film/processed_image.h"

#include "glimmer/device/launch.h"
#include "glimmer/film/present.h"
#include "glimmer/film/white_balance.h"

namespace glimmer {

FloatImage ProcessedImage::radiance() const {
  FloatImage image;
  image.size = size;
  image.pixels = light.download();
  const std::vector<Vec4> shares = backdrop.download();
  for (size_t index = 0; index < shares.size(); ++index) {
    if (background.background == Background::Transparent) {
      image.pixels[index].a = opacity_before(shares[index]);
    } else {
      image.pixels[index] += Vec4(background.color * Vec3(shares[index]), 0.0f);
    }
  }
  return image;
}

void ProcessedImage::present(const Device& device, const DisplaySettings& display, ImageSize output_size,
                             Rgba8* output) const {
  kernels::PresentFilm kernel{.film_size = size,
                              .light = light.span(),
                              .backdrop = backdrop.span(),
                              .background = background,
                              .size = output_size,
                              .output = output};
  if (!is_data) {
    const float stops = display.exposure + (display.auto_exposure ? metered_exposure : 0.0f);
    kernel.gain = std::exp2(stops) * white_balance(display);
    kernel.curve = display.tone_map;
  }
  launch(device, output_size.pixel_count(), kernel);
}

}  // namespace glimmer
