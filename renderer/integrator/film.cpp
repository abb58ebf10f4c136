#include "glimmer/integrator/film.h"

#include "glimmer/device/launch.h"

namespace glimmer {
namespace {

void resize(Film& film, const Device& device, ImageSize size) {
  if (film.size == size) return;
  film = {};  // Frees the old pixels first, and leaves a valid film if there is no room for the new.
  film = {size, Buffer<FilmPixel>(device, size.pixel_count())};
}

}  // namespace

void Film::reset(const Device& device, ImageSize new_size) {
  resize(*this, device, new_size);
  pixels.fill_bytes(0);
}

void Film::copy_from(const Device& device, const Film& other) {
  resize(*this, device, other.size);
  pixels.upload(other.pixels.span());
  device.synchronize();
}

FloatImage Film::radiance() const {
  FloatImage image(size);
  std::ranges::transform(pixels.download(), image.pixels.begin(),
                         [](const FilmPixel& pixel) { return Vec4(pixel.mean(), 1.0f); });
  return image;
}

void Film::develop(const Device& device, const DisplaySettings& display, ImageSize output_size,
                   Rgba8* output) const {
  launch(device, output_size.pixel_count(),
         kernels::DevelopFilm{size, pixels.span(), display, output_size, output});
}

}  // namespace glimmer
