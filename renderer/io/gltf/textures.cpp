#include "glimmer/io/gltf/textures.h"

#include <set>

#include <fmt/format.h>

#include "glimmer/io/encodings.h"
#include "glimmer/io/gltf/codes.h"
#include "glimmer/io/gltf/pointers.h"
#include "glimmer/io/image/codecs.h"
#include "glimmer/io/image/texels.h"
#include "glimmer/io/import/parallel.h"

namespace glimmer::gltf {
namespace {

Wrap to_wrap(const JsonView& code) {
  const auto found = std::ranges::find(kWrapCodes, code.whole(0));
  return found == kWrapCodes.end() ? Wrap::Repeat : static_cast<Wrap>(found - kWrapCodes.begin());
}

Vec4 linear_texel(Rgba8 texel, bool srgb) { return decode_texel(texel, srgb); }
Vec4 linear_texel(Vec4 texel, bool /*srgb*/) { return texel; }

}  // namespace

Textures::Textures(const Document& document, std::span<const TextureInfo> infos, Import& import)
    : document_(document), import_(import), set_(find_sources(infos), import) {
  // An image that is not drawn, such as an occlusion map, is still the model's. Resolving its path records
  // it, so that no output replaces it.
  const std::vector<JsonView> images = document.root()["images"].items();
  for (uint32_t index = 0; index < images.size(); ++index) {
    const std::string_view uri = sources_.contains(index) ? "" : images[index]["uri"].text("");
    if (!uri.empty() && !is_data_uri(uri)) import.resolve(file_reference(uri, import));
  }
}

TextureBinding Textures::bind(const JsonView& info, bool srgb, Channel channel) {
  const uint32_t image = image_of(info);
  if (image == kNone) return {};
  const JsonView transform = extension_of(info, "KHR_texture_transform");
  const size_t uv_set = transform["texCoord"].whole(info["texCoord"].whole(0));
  if (uv_set >= kUvSetCount) {
    import_.warn("textures that use a third set of texture coordinates are left out");
    return {};
  }
  const ImageSource& source = sources_.at(image).image;
  const uint32_t texture = set_.texture(source.reference, sampling_of(info, srgb));
  // Saved scenes find an image by its name, so that must not hold the index, as its reference does.
  if (texture != kNone && !source.embedded.empty())
    import_.scene().textures.edit(texture).name = document_.root()["images"].item(image)["name"].text("");
  return {.texture = texture,
          .uv_set = static_cast<uint8_t>(uv_set),
          .channel = static_cast<uint8_t>(channel),
          .uv_transform = read_uv_placement(transform).matrix()};
}

TextureBinding Textures::bind_glossiness(const JsonView& info, float factor) {
  if (!optional_index(info, "index")) return {};
  TextureBinding binding = bind(info, true, Channel::Green);
  if (binding.texture == kNone) return binding;
  binding.texture = derive_texture(binding.texture, fmt::format("{}", factor), " (roughness)", false,
                                   [&](Vec4 texel) { return Vec4(Vec3(1.0f - factor * texel.a), 1.0f); });
  return binding;
}

const AnyImage& Textures::image_in(const TextureBinding& binding) const {
  return *import_.scene().textures[binding.texture].image;
}

Pattern Textures::pattern_in(const TextureBinding& binding) const {
  const Texture& texture = import_.scene().textures[binding.texture];
  return image_pattern(*texture.image, texture.name + '#' + std::to_string(binding.texture), texture.sampling,
                       {}, binding.channel);
}

TextureBinding Textures::remapped(TextureBinding binding, Vec4 scale, Vec4 bias) {
  const std::string recipe = print_json(Json::array({scale, bias}), JsonStyle::Compact);
  binding.texture = derive_texture(binding.texture, recipe, " (remapped)",
                                   import_.scene().textures[binding.texture].sampling.srgb,
                                   [&](Vec4 texel) { return texel * scale + bias; });
  return binding;
}

TextureBinding Textures::as_normal_map(TextureBinding binding) {
  constexpr float kDepth = 0.005f;  // As a share of the image's width, since the heights have no unit.
  if (is_normal_map(image_in(binding))) return binding;
  const uint32_t heights =
      std::exchange(binding.texture, baker_.bind_bumps(pattern_in(binding), 1.0f / kDepth).texture);
  import_.place_texture_as(binding.texture, heights);
  return binding;
}

uint32_t Textures::derive_texture(uint32_t source, const std::string& recipe, std::string_view suffix,
                                  bool srgb, const std::function<Vec4(Vec4)>& convert) {
  const auto [entry, is_new] = derived_.try_emplace({source, recipe});
  if (!is_new) return entry->second;
  Texture texture = import_.scene().textures[source];
  const auto derive = [&](const auto& image) {
    document_.claim_memory(image.pixels.size(), sizeof(Rgba8));
    return std::make_shared<const AnyImage>(convert_pixels(image, [&](auto texel) {
      return encode_texel(convert(linear_texel(texel, texture.sampling.srgb)), srgb);
    }));
  };
  texture.image = std::visit(derive, *texture.image);
  texture.name += suffix;
  texture.sampling.srgb = srgb;
  entry->second = import_.builder().add_texture(std::move(texture));
  import_.place_texture_as(entry->second, source);
  return entry->second;
}

uint32_t Textures::image_of(const JsonView& info) const {
  const JsonView texture = document_.at("textures", info["index"]);
  // An image that is meant for a GPU has lost more than its fallback has.
  for (const JsonView& holder :
       {extension_of(texture, "EXT_texture_webp"), texture, extension_of(texture, "KHR_texture_basisu"),
        extension_of(texture, "EXT_texture_avif"), extension_of(texture, "MSFT_texture_dds")}) {
    if (optional_index(holder, "source")) return holder["source"].index_in(document_.root()["images"]);
  }
  return kNone;
}

std::vector<ImageSource> Textures::find_sources(std::span<const TextureInfo> infos) {
  std::vector<uint32_t> images;
  std::set<uint32_t> colors;
  for (const auto& [info, content] : infos) {
    const uint32_t image = image_of(info);
    if (image != kNone && sources_.try_emplace(image).second) images.push_back(image);
    if (content == ImageContent::Color) colors.insert(image);
  }
  std::vector<ImageSource> found(images.size());
  run_jobs(images.size(), [&](size_t index) {
    Source& source = sources_.at(images[index]);
    find_source(images[index], source);
    found[index] = source.image;
    found[index].content = content_of(colors.contains(images[index]));
  });
  return found;
}

void Textures::find_source(uint32_t image, Source& source) const {
  const JsonView json = document_.root()["images"].item(image);
  const std::string_view uri = json["uri"].text("");
  if (!uri.empty() && !is_data_uri(uri)) {
    source.image = {file_reference(uri, import_)};
    return;
  }
  // A malformed URI is passed on as it is, to be reported like any other image that is not one.
  if (!uri.empty()) source.data = decode_data_uri(uri).value_or(std::string(uri));
  const std::string name(json["name"].text(""));
  source.image = {"images[" + std::to_string(image) + "]" + (name.empty() ? "" : " (" + name + ")"),
                  uri.empty() ? document_.view_bytes(json["bufferView"]) : source.data};
}

Sampling Textures::sampling_of(const JsonView& info, bool srgb) const {
  const JsonView index = optional_index(document_.at("textures", info["index"]), "sampler");
  if (!index) return {.srgb = srgb};
  const JsonView sampler = document_.at("samplers", index);
  return {.srgb = srgb,
          .bilinear = sampler["magFilter"].whole(kLinearFilter) != kNearestFilter,
          .wrap_u = to_wrap(sampler["wrapS"]),
          .wrap_v = to_wrap(sampler["wrapT"])};
}

}  // namespace glimmer::gltf
