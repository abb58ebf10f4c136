#include "glimmer/io/gltf/convert.h"
#include "glimmer/io/import/texture_set.h"
#include "glimmer/io/text.h"

namespace glimmer::gltf {
namespace {

/// One extension's object. If it or a field of it is absent, the fallback applies.
class Extension {
 public:
  Extension(const tinygltf::ExtensionMap& extensions, const std::string& name) {
    if (extensions.contains(name)) object_ = &extensions.at(name);
  }

  bool has(const std::string& key) const { return object_ && object_->Has(key); }
  float number(const std::string& key, float fallback) const {
    return has(key) ? to_number(object_->Get(key), fallback) : fallback;
  }
  Vec2 pair(const std::string& key, Vec2 fallback) const {
    if (!has(key) || object_->Get(key).ArrayLen() != 2) return fallback;
    return {to_number(object_->Get(key).Get(0), fallback.x), to_number(object_->Get(key).Get(1), fallback.y)};
  }

 private:
  static float to_number(const tinygltf::Value& value, float fallback) {
    return value.IsNumber() ? static_cast<float>(value.GetNumberAsDouble()) : fallback;
  }

  const tinygltf::Value* object_ = nullptr;
};

std::string percent_decoded(std::string_view uri) {
  std::string decoded;
  while (!uri.empty()) {
    uint8_t byte = 0;
    const bool is_escape = uri.size() >= 3 && uri[0] == '%' &&
                           std::from_chars(&uri[1], uri.data() + 3, byte, 16).ptr == uri.data() + 3;
    decoded += is_escape ? static_cast<char>(byte) : uri[0];
    uri.remove_prefix(is_escape ? 3 : 1);
  }
  return decoded;
}

Wrap to_wrap(int code) {
  if (code == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE) return Wrap::Clamp;
  return code == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? Wrap::Mirror : Wrap::Repeat;
}

glm::mat3x2 to_uv_transform(const Extension& transform) {
  const float angle = transform.number("rotation", 0.0f);
  const Vec2 scale = transform.pair("scale", Vec2(1.0f));
  return {scale.x * Vec2(std::cos(angle), -std::sin(angle)), scale.y * Vec2(std::sin(angle), std::cos(angle)),
          transform.pair("offset", Vec2(0.0f))};
}

/// Nothing for no texture, or for one whose only image is in an extension.
std::optional<ImageSource> source_of(const Document& document, int texture) {
  if (texture < 0) return std::nullopt;
  const Place place{"images", document.at(document.model().textures, {"textures", texture}).source};
  if (place.index < 0) return std::nullopt;
  const tinygltf::Image& image = document.at(document.model().images, place);
  if (image.uri.starts_with("data:")) return ImageSource{place.text(), image.uri};  // An unknown media type.
  if (!image.uri.empty()) return ImageSource{percent_decoded(image.uri)};
  return ImageSource{place.text(),
                     image.bufferView >= 0 ? document.view_bytes(image.bufferView) : as_text(image.image)};
}

std::vector<ImageSource> images_in_use(const Document& document) {
  std::vector<ImageSource> sources;
  for (const tinygltf::Material& material : document.model().materials) {
    const tinygltf::PbrMetallicRoughness& pbr = material.pbrMetallicRoughness;
    for (const int texture : {pbr.baseColorTexture.index, pbr.metallicRoughnessTexture.index,
                              material.normalTexture.index, material.emissiveTexture.index}) {
      if (const std::optional<ImageSource> source = source_of(document, texture)) sources.push_back(*source);
    }
  }
  return sources;
}

class Converter {
 public:
  Converter(const Document& document, Import& import)
      : document_(document), import_(import), textures_(images_in_use(document), import) {}

  MaterialParameters convert(const tinygltf::Material& source, Place place) {
    const tinygltf::PbrMetallicRoughness& pbr = source.pbrMetallicRoughness;
    const Vec4 color = document_.to_vector(pbr.baseColorFactor, Vec4(1.0f), place);
    MaterialParameters material{.base_color = color,
                                .metallic = static_cast<float>(pbr.metallicFactor),
                                .roughness = static_cast<float>(pbr.roughnessFactor),
                                .normal_strength = static_cast<float>(source.normalTexture.scale),
                                .opacity = color.a,
                                .alpha_cutoff = static_cast<float>(source.alphaCutoff),
                                .emits_both_sides = source.doubleSided};
    if (source.alphaMode == "MASK") material.alpha_mode = AlphaMode::Mask;
    if (source.alphaMode == "BLEND") material.alpha_mode = AlphaMode::Blend;
    set_emission(material, document_.to_vector(source.emissiveFactor, Vec3(0.0f), place));
    apply_extensions(source.extensions, material);
    bind_textures(source, material);
    return material;
  }

 private:
  void apply_extensions(const tinygltf::ExtensionMap& extensions, MaterialParameters& material) {
    const Extension specular(extensions, "KHR_materials_specular");
    const Extension transmission(extensions, "KHR_materials_transmission");
    material.specular = specular.number("specularFactor", 1.0f);
    material.transmission = transmission.number("transmissionFactor", 0.0f);
    material.thin_walled =
        material.transmission > 0.0f &&
        Extension(extensions, "KHR_materials_volume").number("thicknessFactor", 0.0f) <= 0.0f;
    material.ior = Extension(extensions, "KHR_materials_ior").number("ior", 1.5f);
    material.emission_strength *=
        Extension(extensions, "KHR_materials_emissive_strength").number("emissiveStrength", 1.0f);

    if (transmission.has("transmissionTexture"))
      import_.warn("the texture of KHR_materials_transmission is ignored");
    if (specular.has("specularTexture") || specular.has("specularColorFactor") ||
        specular.has("specularColorTexture")) {
      import_.warn("the colour and textures of KHR_materials_specular are ignored");
    }
  }

  void bind_textures(const tinygltf::Material& source, MaterialParameters& material) {
    const tinygltf::PbrMetallicRoughness& pbr = source.pbrMetallicRoughness;
    material.texture(TextureSlot::BaseColor) = bind(pbr.baseColorTexture, true);
    material.texture(TextureSlot::Metallic) = bind(pbr.metallicRoughnessTexture, false, 2);
    material.texture(TextureSlot::Roughness) = bind(pbr.metallicRoughnessTexture, false, 1);
    material.texture(TextureSlot::Emission) = bind(source.emissiveTexture, true);
    material.texture(TextureSlot::Normal) = bind(source.normalTexture, false);
    if (material.alpha_mode != AlphaMode::Opaque)
      material.texture(TextureSlot::Opacity) = bind(pbr.baseColorTexture, true, 3);
    // The factor is usually white and meant to be masked, so alone it would make the whole surface glow.
    if (source.emissiveTexture.index >= 0 && material.texture(TextureSlot::Emission).texture == kNone) {
      material.emission_strength = 0.0f;
    }
  }

  template <class TextureInfo>
  TextureBinding bind(const TextureInfo& info, bool srgb, uint8_t channel = 0) {
    const std::optional<ImageSource> source = source_of(document_, info.index);
    if (!source) return {};
    const Extension transform(info.extensions, "KHR_texture_transform");
    const float uv_set = transform.number("texCoord", static_cast<float>(info.texCoord));
    if (!(uv_set >= 0.0f && uv_set < kUvSetCount)) {
      import_.warn("textures that use a third set of texture coordinates are left out");
      return {};
    }
    return {.texture = textures_.texture(source->reference, sampling_of(info.index, srgb)),
            .uv_set = static_cast<uint8_t>(uv_set),
            .channel = channel,
            .uv_transform = to_uv_transform(transform)};
  }

  Sampling sampling_of(int texture, bool srgb) const {
    const int index = document_.model().textures[texture].sampler;
    if (index < 0) return {.srgb = srgb};
    const tinygltf::Sampler& sampler = document_.at(document_.model().samplers, {"samplers", index});
    return {.srgb = srgb,
            .bilinear = sampler.magFilter != TINYGLTF_TEXTURE_FILTER_NEAREST,
            .wrap_u = to_wrap(sampler.wrapS),
            .wrap_v = to_wrap(sampler.wrapT)};
  }

  const Document& document_;
  Import& import_;
  TextureSet textures_;
};

}  // namespace

std::vector<uint32_t> add_materials(const Document& document, Import& import) {
  Converter converter(document, import);
  std::vector<uint32_t> indices;
  for (const tinygltf::Material& material : document.model().materials) {
    const Place place{"materials", static_cast<int>(indices.size())};
    indices.push_back(import.builder().add_material(name_or_place(material.name, place),
                                                    converter.convert(material, place)));
  }
  return indices;
}

}  // namespace glimmer::gltf
