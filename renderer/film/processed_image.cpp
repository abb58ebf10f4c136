#include "glimmer/film/processed_image.h"

#include "glimmer/device/launch.h"
#include "glimmer/film/bloom.h"
#include "glimmer/film/export_light.h"
#include "glimmer/film/film.h"
#include "glimmer/scene/color_temperature.h"

namespace glimmer {
namespace {

BackgroundView background_of(const ProcessedImage& image) {
  return {image.background.color, image.backplate ? image.backplate->view() : TextureView{}, image.crop,
          image.background.background == Background::Transparent};
}

}  // namespace

std::shared_ptr<const DeviceTexture> upload_backplate(const Device& device, const Backdrop& backdrop) {
  if (backdrop.background != Background::Image || !backdrop.image) return nullptr;
  return std::make_shared<const DeviceTexture>(device, backdrop.image,
                                               Sampling{.wrap_u = Wrap::Clamp, .wrap_v = Wrap::Clamp},
                                               DeviceTexture::Levels::All);
}

/// The device lays the background under it, so that a file has the very pixels of an exported array.
FloatImage ProcessedImage::radiance(const Device& device) const {
  const Buffer<Vec4> whole(device, backdrop.size());
  if (!whole.empty())
    launch(device, whole.size(),
           kernels::ExportLight{
               .size = size,
               .light = light.span(),
               .shares = backdrop.span(),
               .background = background_of(*this),
               .arrays = {.color = reinterpret_cast<float*>(whole.data()), .color_channels = 4}});
  FloatImage image;
  image.size = size;
  image.pixels = (whole.empty() ? light : whole).download();
  return image;
}

void ProcessedImage::export_radiance(const Device& device, const Film& film, bool is_denoised,
                                     const PassArrays& arrays) const {
  launch(device, light.size(),
         kernels::ExportLight{
             size, light.span(), backdrop.span(), background_of(*this), film.light_in(Strip(size)),
             arrays.has_light_parts() ? film.parts.pixels.span() : std::span<LightPartsPixel>(),
             film.backdrop.pixels.span(), is_denoised, arrays});
}

void ProcessedImage::present(const Device& device, const DisplaySettings& display, ImageSize output_size,
                             Rgba8* output) const {
  kernels::PresentFilm kernel{.light = {size, light.span()},
                              .backdrop = {size, backdrop.span()},
                              .background = background_of(*this),
                              .size = output_size,
                              .output = output};
  Glow glow;
  if (!is_data) {
    const float stops = display.exposure + (display.is_metered() ? metered_exposure : 0.0f);
    kernel.gain = std::exp2(stops) * white_balance(display);
    kernel.curve = display.tone_map;
    kernel.contrast = clamp(display.contrast, -1.0f, 1.0f);
    kernel.vignette = saturate(display.vignette);
    kernel.bloom = saturate(display.bloom);
    if (kernel.bloom > 0.0f && !light.empty())
      glow = make_glow(device, kernel.light, kernel.gain, crop.size().y);
    kernel.glow = glow.view();
  }
  launch(device, output_size.pixel_count(), kernel);
}

}  // namespace glimmer
