#include "glimmer/engine/negative.h"

#include <algorithm>

#include "glimmer/integrator/develop/darkroom.h"

namespace glimmer {
namespace {

constexpr std::array kBackdropMeans = {&BackdropPixel::open, &BackdropPixel::ground,
                                       &BackdropPixel::environment, &BackdropPixel::unshadowed,
                                       &BackdropPixel::lit};
static_assert(sizeof(BackdropPixel) == kBackdropMeans.size() * sizeof(Vec3));
static_assert(Negative::kPlanesWithBackdrop == 1 + kBackdropMeans.size());

}  // namespace

void Negative::add(const Negative& other) {
  if (!std::ranges::equal(planes, other.planes, {}, &FloatImage::size, &FloatImage::size)) {
    throw std::invalid_argument("its size or its channels differ from the other parts'");
  }
  samples += other.samples;
  const float weight = static_cast<float>(other.samples) / static_cast<float>(max(samples, 1u));
  for (size_t plane = 0; plane < planes.size(); ++plane) {
    std::vector<Vec4>& means = planes[plane].pixels;
    // As a running mean, so that a value on which both agree stays exactly as it is.
    std::ranges::transform(means, other.planes[plane].pixels, means.begin(),
                           [&](Vec4 mean, Vec4 added) { return mean + weight * (added - mean); });
  }
}

FloatImage Negative::radiance(const Backdrop& backdrop) const {
  const Device device = Device::cpu();
  Film film;
  write_film(device, *this, film);
  DevelopedFilm developed;
  Darkroom(device).develop({}, film, {.backdrop = backdrop, .samples = samples}, developed);
  return developed.radiance();
}

Negative read_film(const Film& film, uint32_t samples) {
  const size_t plane_count = film.backdrop.empty() ? 1 : Negative::kPlanesWithBackdrop;
  Negative negative{samples, std::vector(plane_count, FloatImage(film.size))};
  std::ranges::transform(
      film.pixels.download(), negative.planes[0].pixels.begin(), [](const FilmPixel& pixel) {
        return Vec4(pixel.mean(), pixel.squares / static_cast<float>(max(pixel.samples, 1u)));
      });
  const std::vector<BackdropPixel> backdrop = film.backdrop.download();
  for (size_t plane = 1; plane < plane_count; ++plane) {
    std::ranges::transform(backdrop, negative.planes[plane].pixels.begin(), [&](const BackdropPixel& pixel) {
      return Vec4(pixel.*kBackdropMeans[plane - 1], 0.0f);
    });
  }
  return negative;
}

void write_film(const Device& device, const Negative& negative, Film& film) {
  const FloatImage& light = negative.planes.at(0);
  film.reset(device, light.size, negative.planes.size() == Negative::kPlanesWithBackdrop);
  std::vector<FilmPixel> pixels(film.pixels.size());
  std::ranges::transform(light.pixels, pixels.begin(), [count = negative.samples](Vec4 mean) {
    return FilmPixel{glm::dvec3(mean) * static_cast<double>(count), count,
                     mean.w * static_cast<float>(count)};
  });
  film.pixels.upload(pixels);

  std::vector<BackdropPixel> backdrop(film.backdrop.size());
  for (size_t index = 0; index < backdrop.size(); ++index) {
    for (size_t member = 0; member < kBackdropMeans.size(); ++member) {
      backdrop[index].*kBackdropMeans[member] = negative.planes[1 + member].pixels.at(index);
    }
  }
  film.backdrop.upload(backdrop);
}

}  // namespace glimmer
