#include "glimmer/io/import/texture_set.h"

#include "glimmer/io/file_error.h"
#include "glimmer/io/import/parallel.h"
#include "glimmer/io/import/udim.h"

namespace glimmer {
namespace {

bool is_opaque(Rgba8 pixel) { return pixel.a == 255; }
bool is_opaque(Vec4 pixel) { return pixel.a >= 1.0f; }

std::shared_ptr<const AnyImage> share_texture_image(AnyImage image) {
  if (auto* linear = std::get_if<FloatImage>(&image)) clamp_to_radiance(*linear);
  return std::make_shared<const AnyImage>(std::move(image));
}

}  // namespace

TextureSet::TextureSet(std::span<const ImageSource> sources, Import& import) : import_(import) {
  std::vector<std::pair<const ImageSource*, Entry*>> jobs;
  for (const ImageSource& source : sources) {
    const auto [entry, is_new] = entries_.try_emplace(source.reference);
    if (is_new) jobs.emplace_back(&source, &entry->second);
    if (source.content == ImageContent::Color) entry->second.content = ImageContent::Color;
  }
  run_jobs(jobs.size(), [&](size_t index) {
    const auto [source, entry] = jobs[index];
    *entry = decode(*source, entry->content);
  });
  for (const auto& [source, entry] : jobs) {
    if (!entry->image) import_.warn("a texture is left out: " + entry->failure);
  }
}

TextureSet::Entry TextureSet::decode(const ImageSource& source, ImageContent content) const {
  try {
    const bool is_file = source.embedded.empty();
    if (is_file && names_tiles(source.reference)) {
      TileAtlas atlas = read_tiles(source.reference, content, import_);
      return {.name = source.reference.substr(source.reference.find_last_of("/\\") + 1),
              .image = share_texture_image(std::move(atlas.image)),
              .tile_transform = atlas.uv_transform};
    }
    const std::filesystem::path file = is_file ? import_.resolve(source.reference) : "";
    AnyImage image =
        is_file ? read_image(file, content) : decode_image(source.embedded, source.reference, content);
    return {.name = is_file ? file.filename().string() : source.reference,
            .image = share_texture_image(std::move(image))};
  } catch (const FileError& error) {
    return {.failure = error.what()};
  }
}

const AnyImage* TextureSet::image(const std::string& reference) const {
  const auto found = entries_.find(reference);
  return found == entries_.end() ? nullptr : found->second.image.get();
}

uint32_t TextureSet::texture(const std::string& reference, const Sampling& sampling) {
  if (!image(reference)) return kNone;
  Entry& entry = entries_.at(reference);
  for (const uint32_t index : entry.textures) {
    if (import_.scene().textures[index].sampling == sampling) return index;
  }
  const uint32_t added = import_.builder().add_texture({entry.name, entry.image, sampling});
  if (entry.tile_transform) import_.place_texture(added, *entry.tile_transform);
  return entry.textures.emplace_back(added);
}

uint8_t mask_channel(const AnyImage& image) {
  const auto has_alpha = [](const auto& typed) {
    return !std::ranges::all_of(typed.pixels, [](auto pixel) { return is_opaque(pixel); });
  };
  return std::visit(has_alpha, image) ? 3 : 0;
}

}  // namespace glimmer
