#include "glimmer/io/gltf/convert.h"
#include "glimmer/io/gltf/material_extensions.h"
#include "glimmer/io/import/texture_set.h"
#include "glimmer/io/text.h"

namespace glimmer::gltf {
namespace {

/// A JSON object in an extension. If it or a field of it is absent, the fallback applies.
class Extension {
 public:
  Extension(const tinygltf::ExtensionMap& extensions, const std::string& name)
      : Extension(extensions.contains(name) ? &extensions.at(name) : nullptr) {}

  bool exists() const { return object_ != nullptr; }
  bool has(const std::string& key) const { return object_ && object_->Has(key); }
  Extension child(const std::string& key) const { return Extension(has(key) ? &object_->Get(key) : nullptr); }

  float number(const std::string& key, float fallback) const {
    return has(key) ? to_number(object_->Get(key), fallback) : fallback;
  }

  /// -1 for anything that cannot be an index.
  int index(const std::string& key) const {
    return has(key) && object_->Get(key).IsInt() ? object_->Get(key).GetNumberAsInt() : -1;
  }

  template <class Vector>
  Vector vector(const std::string& key, Vector fallback) const {
    if (!has(key) || object_->Get(key).ArrayLen() != size_t{Vector::length()}) return fallback;
    for (int axis = 0; axis < Vector::length(); ++axis) {
      fallback[axis] = to_number(object_->Get(key).Get(axis), fallback[axis]);
    }
    return fallback;
  }

 private:
  explicit Extension(const tinygltf::Value* object) : object_(object) {}

  static float to_number(const tinygltf::Value& value, float fallback) {
    return value.IsNumber() ? static_cast<float>(value.GetNumberAsDouble()) : fallback;
  }

  const tinygltf::Value* object_ = nullptr;
};

Extension material_extension(const tinygltf::Material& material, const std::string& name) {
  return {material.extensions, "KHR_materials_" + name};
}

/// A material's use of a texture.
struct TextureUse {
  TextureSlot slot;
  int texture;
  float uv_set;
  Extension transform;
  Channel channel;
  bool srgb;
};

std::vector<TextureUse> texture_uses(const tinygltf::Material& material) {
  std::vector<TextureUse> uses;
  const auto add = [&](TextureSlot slot, const auto& info, bool srgb, Channel channel = {}) {
    uses.push_back({slot, info.index, static_cast<float>(info.texCoord),
                    Extension(info.extensions, "KHR_texture_transform"), channel, srgb});
  };
  const tinygltf::PbrMetallicRoughness& pbr = material.pbrMetallicRoughness;
  add(TextureSlot::BaseColor, pbr.baseColorTexture, true);
  add(TextureSlot::Metallic, pbr.metallicRoughnessTexture, false, Channel::Blue);
  add(TextureSlot::Roughness, pbr.metallicRoughnessTexture, false, Channel::Green);
  add(TextureSlot::Emission, material.emissiveTexture, true);
  add(TextureSlot::Normal, material.normalTexture, false);
  if (material.alphaMode != "OPAQUE") add(TextureSlot::Opacity, pbr.baseColorTexture, true, Channel::Alpha);
  for (const ExtensionTexture& row : kExtensionTextures) {
    const Extension info = material_extension(material, row.extension).child(row.key);
    uses.push_back({row.slot, info.index("index"), info.number("texCoord", 0.0f),
                    info.child("extensions").child("KHR_texture_transform"), row.channel.value_or(Channel::Red), row.srgb});
  }
  return uses;
}

void read_factors(const tinygltf::Material& source, MaterialParameters& material) {
  for (const ExtensionFactor& row : kExtensionFactors) {
    const Extension extension = material_extension(source, row.extension);
    if (!extension.exists()) continue;
    if (const auto* number = std::get_if<float MaterialParameters::*>(&row.member)) {
      material.** number = extension.number(row.key, row.fallback);
    } else {
      material.*std::get<Vec3 MaterialParameters::*>(row.member) =
          extension.vector(row.key, Vec3(row.fallback));
    }
  }
}

void apply_extensions(const tinygltf::Material& source, MaterialParameters& material) {
  read_factors(source, material);
  material.unlit = material_extension(source, "unlit").exists();
  material.emission_strength *=
      material_extension(source, "emissive_strength").number("emissiveStrength", 1.0f);
  material.anisotropy_rotation = std::remainder(
      glm::degrees(material_extension(source, "anisotropy").number("anisotropyRotation", 0.0f)), 360.0f);
  material.clearcoat_normal_strength =
      material_extension(source, "clearcoat").child("clearcoatNormalTexture").number("scale", 1.0f);

  const Extension volume = material_extension(source, "volume");
  material.thin_walled = material.transmission + material.diffuse_transmission > 0.0f &&
                         volume.number("thicknessFactor", 0.0f) <= 0.0f;
  if (!volume.has("attenuationDistance")) material.attenuation_color = Vec3(1.0f);  // It is infinite.

  // An index of 0 asks for the specular colour to be the reflectance itself.
  if (material.ior == 0.0f) {
    constexpr float kReflectanceOfGlass = 0.04f;
    material.ior = 1.5f;
    material.specular_color /= kReflectanceOfGlass;
  }
}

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
  const Vec2 scale = transform.vector("scale", Vec2(1.0f));
  return {scale.x * Vec2(std::cos(angle), -std::sin(angle)), scale.y * Vec2(std::sin(angle), std::cos(angle)),
          transform.vector("offset", Vec2(0.0f))};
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
    for (const TextureUse& use : texture_uses(material)) {
      if (const std::optional<ImageSource> source = source_of(document, use.texture))
        sources.push_back(*source);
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
    apply_extensions(source, material);
    bind_textures(source, material);
    return material;
  }

 private:
  void bind_textures(const tinygltf::Material& source, MaterialParameters& material) {
    for (const TextureUse& use : texture_uses(source)) material.texture(use.slot) = bind(use);
    // The factor is usually white and meant to be masked, so alone it would make the whole surface glow.
    if (source.emissiveTexture.index >= 0 && material.texture(TextureSlot::Emission).texture == kNone) {
      material.emission_strength = 0.0f;
    }
  }

  TextureBinding bind(const TextureUse& use) {
    const std::optional<ImageSource> source = source_of(document_, use.texture);
    if (!source) return {};
    const float uv_set = use.transform.number("texCoord", use.uv_set);
    if (!(uv_set >= 0.0f && uv_set < kUvSetCount)) {
      import_.warn("textures that use a third set of texture coordinates are left out");
      return {};
    }
    return {.texture = textures_.texture(source->reference, sampling_of(use.texture, use.srgb)),
            .uv_set = static_cast<uint8_t>(uv_set),
            .channel = static_cast<uint8_t>(use.channel),
            .uv_transform = to_uv_transform(use.transform)};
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
