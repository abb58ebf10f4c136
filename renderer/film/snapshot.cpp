#include "glimmer/film/snapshot.h"

#include <algorithm>
#include <stdexcept>

#include "glimmer/film/post_processor.h"

namespace glimmer {
namespace {

constexpr auto kBackdropMembers = std::to_array<std::pair<PassId, Vec3 BackdropPixel::*>>({
    {PassId::Open, &BackdropPixel::open},
    {PassId::Ground, &BackdropPixel::ground},
    {PassId::Environment, &BackdropPixel::environment},
    {PassId::Unshadowed, &BackdropPixel::unshadowed},
    {PassId::Lit, &BackdropPixel::lit},
});
static_assert(sizeof(BackdropPixel) == kBackdropMembers.size() * sizeof(Vec3));

}  // namespace

void FilmSnapshot::merge(const FilmSnapshot& other) {
  const auto are_alike = [](const auto& a, const auto& b) {
    return a.first == b.first && a.second.size == b.second.size;
  };
  if (!std::ranges::equal(passes, other.passes, are_alike))
    throw std::invalid_argument("its size or its channels differ from the other parts'");
  samples += other.samples;
  const float weight = static_cast<float>(other.samples) / static_cast<float>(max(samples, 1u));
  for (auto& [id, image] : passes) {
    const FloatImage& added = other.passes.at(id);
    if (pass_info(id).rule == MergeRule::Mean) {
      // As a running mean, so that a value on which both agree stays exactly as it is.
      std::ranges::transform(image.pixels, added.pixels, image.pixels.begin(),
                             [&](Vec4 mean, Vec4 value) { return mean + weight * (value - mean); });
    } else if (other.end_sample > end_sample) {
      image = added;
    }
  }
  end_sample = max(end_sample, other.end_sample);
}

FloatImage FilmSnapshot::radiance(const Backdrop& backdrop, const Region& crop) const {
  const Device device = Device::cpu();
  Film film;
  write_film(device, *this, film);
  ProcessedImage image;
  PostProcessor(device).run(film, {.backdrop = backdrop, .crop = crop}, {}, image);
  return image.radiance();
}

FilmSnapshot read_film(const Film& film, uint32_t first_sample) {
  FilmSnapshot snapshot{film.light.samples, first_sample + film.light.samples};
  const std::vector<LightPixel> pixels = film.light.pixels.download();
  const std::vector<SplatPixel> splats = film.splats.pixels.download();
  FloatImage& light = snapshot.passes[PassId::Light] = FloatImage(film.size);
  for (size_t index = 0; index < light.pixels.size(); ++index) {
    const LightPixel pixel = LightView{pixels, splats}[index];
    light.pixels[index] = {pixel.mean(), pixel.squares / static_cast<float>(max(pixel.samples, 1u))};
  }
  const std::vector<BackdropPixel> backdrop = film.backdrop.pixels.download();
  if (backdrop.empty()) return snapshot;
  for (const auto& [id, member] : kBackdropMembers) {
    FloatImage& image = snapshot.passes[id] = FloatImage(film.size);
    for (size_t index = 0; index < backdrop.size(); ++index)
      image.pixels[index] = {backdrop[index].*member, 0.0f};
  }
  return snapshot;
}

void write_film(const Device& device, const FilmSnapshot& snapshot, Film& film) {
  const FloatImage& light = snapshot.passes.at(PassId::Light);
  film.reset(device, light.size, {.backdrop = snapshot.has_backdrop()});
  std::vector<LightPixel> pixels(light.pixels.size());
  std::ranges::transform(light.pixels, pixels.begin(), [count = snapshot.samples](Vec4 mean) {
    return LightPixel{glm::dvec3(mean) * static_cast<double>(count), count,
                      mean.w * static_cast<float>(count)};
  });
  film.light.pixels.upload(pixels);
  film.light.samples = snapshot.samples;
  if (!snapshot.has_backdrop()) return;
  std::vector<BackdropPixel> backdrop(pixels.size());
  for (const auto& [id, member] : kBackdropMembers) {
    const FloatImage& image = snapshot.passes.at(id);
    for (size_t index = 0; index < backdrop.size(); ++index) backdrop[index].*member = image.pixels.at(index);
  }
  film.backdrop.pixels.upload(backdrop);
}

}  // namespace glimmer
