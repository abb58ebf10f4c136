#include "glimmer/film/snapshot.h"

#include <algorithm>
#include <stdexcept>

#include "glimmer/film/light_parts.h"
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

constexpr auto kPartsMembers = std::to_array<std::pair<PassId, Vec3 LightPartsPixel::*>>({
    {PassId::Emission, &LightPartsPixel::emission},
    {PassId::Direct, &LightPartsPixel::direct},
});

template <class Pixel, class Members>
void read_members(const Pass<Pixel>& pass, const Members& members, PassImages& images) {
  const std::vector<Pixel> pixels = pass.pixels.download();
  if (pixels.empty()) return;
  for (const auto& [id, member] : members) {
    FloatImage& image = images[id] = FloatImage(pass.rows.size());
    for (size_t index = 0; index < pixels.size(); ++index)
      image.pixels[index] = {pixels[index].*member, 0.0f};
  }
}

/// Those that the images lack are zero.
template <class Pixel, class Members>
std::vector<Pixel> join_members(const PassImages& images, const Members& members, size_t count) {
  std::vector<Pixel> pixels(count);
  for (const auto& [id, member] : members) {
    const auto image = images.find(id);
    if (image == images.end()) continue;
    for (size_t index = 0; index < count; ++index) pixels[index].*member = image->second.pixels.at(index);
  }
  return pixels;
}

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
  return image.radiance(device);
}

std::vector<FloatImage> FilmSnapshot::light_parts(const FloatImage& picture, bool is_denoised) const {
  if (!passes.contains(PassId::Direct)) return {};
  const size_t count = picture.pixels.size();
  const FloatImage& light = passes.at(PassId::Light);
  const auto parts = join_members<LightPartsPixel>(passes, kPartsMembers, count);
  const auto backdrop = join_members<BackdropPixel>(passes, kBackdropMembers, count);
  std::vector<FloatImage> images(3, FloatImage(picture.size));
  for (size_t index = 0; index < count; ++index) {
    const auto [emission, direct, indirect] =
        split_light(picture.pixels[index], light.pixels[index], parts[index], backdrop[index], is_denoised);
    images[0].pixels[index] = {emission, 1.0f};
    images[1].pixels[index] = {direct, 1.0f};
    images[2].pixels[index] = {indirect, 1.0f};
  }
  return images;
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
  read_members(film.backdrop, kBackdropMembers, snapshot.passes);
  read_members(film.parts, kPartsMembers, snapshot.passes);
  return snapshot;
}

void write_film(const Device& device, const FilmSnapshot& snapshot, Film& film) {
  const FloatImage& light = snapshot.passes.at(PassId::Light);
  film.reset(device, light.size,
             {.backdrop = snapshot.has_backdrop(), .parts = snapshot.passes.contains(PassId::Direct)});
  std::vector<LightPixel> pixels(light.pixels.size());
  std::ranges::transform(light.pixels, pixels.begin(), [count = snapshot.samples](Vec4 mean) {
    return LightPixel{glm::dvec3(mean) * static_cast<double>(count), count,
                      mean.w * static_cast<float>(count)};
  });
  film.light.pixels.upload(pixels);
  film.light.samples = snapshot.samples;
  film.backdrop.pixels.upload(
      join_members<BackdropPixel>(snapshot.passes, kBackdropMembers, film.backdrop.pixels.size()));
  film.parts.pixels.upload(
      join_members<LightPartsPixel>(snapshot.passes, kPartsMembers, film.parts.pixels.size()));
}

}  // namespace glimmer
