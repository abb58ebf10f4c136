#include "glimmer/io/gltf/material_extensions.h"
#include "glimmer/io/gltf/write/parts.h"
#include "glimmer/io/gltf/write/texture_writer.h"

namespace glimmer::gltf {
namespace {

/// Facts about the geometry that uses a material, which glTF states in the material.
struct MaterialUsage {
  float thickness = 0.0f;
  bool lack_tangents = false;
};

std::vector<MaterialUsage> find_material_usage(const Scene& scene) {
  std::vector<MaterialUsage> usage(scene.materials.size());
  const auto note = [&](const Node& node, uint32_t material) {
    if (node.geometry == kNone) return;
    const Geometry& geometry = *scene.geometries[node.geometry];
    const Mesh* mesh = geometry.as<Mesh>();
    MaterialUsage& entry = usage[material];
    entry.lack_tangents |= !mesh || mesh->tangents.empty() || mesh->normals.empty();
    if (!geometry.bounds().empty())
      entry.thickness = max(entry.thickness, -max_component(-geometry.bounds().size()));
  };
  for (const Node& node : scene.nodes) note(node, node.material);
  for (const MaterialVariant& variant : scene.variants) {
    for (const auto& [node, material] : variant.assignments) note(scene.nodes[node], material);
  }
  return usage;
}

Vec3 normal_reflectance(Vec3 eta, Vec3 k) {
  return ((eta - 1.0f) * (eta - 1.0f) + k * k) / ((eta + 1.0f) * (eta + 1.0f) + k * k);
}

/// The largest value in a texture of floats, or 1 if that is more.
float peak_of(const Texture& texture) {
  float peak = 1.0f;
  if (const auto* image = std::get_if<FloatImage>(texture.image.get())) {
    for (const Vec4 texel : image->pixels) peak = max(peak, max_component(Vec3(texel)));
  }
  return peak;
}

class MaterialWriter {
 public:
  MaterialWriter(const Scene& scene, const MaterialParameters& material, TextureWriter& textures,
                 Output& output)
      : scene_(scene), material_(material), textures_(textures), output_(output) {}

  Json write(const std::string& name, const MaterialUsage& usage) {
    json_.add("name", name).add("pbrMetallicRoughness", metallic_roughness());
    if (material_.edge_radius > 0.0f) output_.warn("material " + name + " loses its rounded edges");
    add_normal_map(usage);
    add_emission();
    add_coverage();
    add_volume(usage);
    add_factors();
    add_layer_textures();
    if (material_.unlit) extensions_.try_emplace("KHR_materials_unlit", Json::object());
    if (material_.anisotropy_rotation != 0.0f)
      extensions_["KHR_materials_anisotropy"].add("anisotropyRotation",
                                                  glm::radians(material_.anisotropy_rotation));

    Json extensions = Json::object();
    for (const auto& [extension, members] : extensions_) extensions.add(output_.use(extension), members);
    return json_.add_unless_empty("extensions", extensions);
  }

 private:
  std::vector<PackedChannel> color_channels(TextureSlot slot) const {
    std::vector<PackedChannel> channels;
    for (uint8_t channel = 0; channel < 3; ++channel) {
      channels.push_back({channel, material_.texture(slot)});
      channels.back().source.channel = channel;
    }
    return channels;
  }

  PackedChannel scalar_channel(TextureSlot slot, Channel channel) const {
    return {static_cast<uint8_t>(channel), material_.texture(slot)};
  }

  Json metallic_roughness() {
    Vec3 color = material_.base_color;
    if (material_.complex_ior) {
      output_.warn("measured metals keep only the colour that they have head on");
      color *= mix(Vec3(1.0f), normal_reflectance(material_.conductor_eta, material_.conductor_k),
                   material_.metallic);
    }
    if (material_.color_by_height) output_.warn("voxels keep their own colours, not those of their height");
    Json json = Json::object();
    json.add("baseColorFactor", Vec4(color, material_.opacity))
        .add("metallicFactor", material_.metallic)
        .add("roughnessFactor", material_.roughness);

    std::vector<PackedChannel> base = color_channels(TextureSlot::BaseColor);
    if (material_.alpha_mode != AlphaMode::Opaque)
      base.push_back(scalar_channel(TextureSlot::Opacity, Channel::Alpha));
    if (const auto info = textures_.add(base, true)) json.add("baseColorTexture", *info);
    const std::array finish{scalar_channel(TextureSlot::Roughness, Channel::Green),
                            scalar_channel(TextureSlot::Metallic, Channel::Blue)};
    if (const auto info = textures_.add(finish, false)) json.add("metallicRoughnessTexture", *info);
    return json;
  }

  void add_normal_map(const MaterialUsage& usage) {
    if (auto info = textures_.add(color_channels(TextureSlot::Normal), false)) {
      json_.add("normalTexture", info->add("scale", material_.normal_strength));
    } else if (material_.anisotropy > 0.0f && usage.lack_tangents) {
      // Anisotropy needs tangents, and only a normal map makes a reader derive them.
      json_.add("normalTexture",
                textures_.add_flat_normals(material_.texture(TextureSlot::Anisotropy).uv_set));
    }
  }

  void add_emission() {
    const uint32_t texture = material_.texture(TextureSlot::Emission).texture;
    const float peak = texture == kNone ? 1.0f : peak_of(scene_.textures[texture]);
    if (const auto info = textures_.add(color_channels(TextureSlot::Emission), true, peak))
      json_.add("emissiveTexture", *info);
    const float strength = peak * material_.emission_strength;
    if (strength > 0.0f) json_.add("emissiveFactor", material_.emission_color * min(strength, 1.0f));
    if (strength > 1.0f) extensions_["KHR_materials_emissive_strength"].add("emissiveStrength", strength);
  }

  void add_coverage() {
    if (material_.alpha_mode == AlphaMode::Blend) json_.add("alphaMode", "BLEND");
    if (material_.alpha_mode == AlphaMode::Mask)
      json_.add("alphaMode", "MASK").add("alphaCutoff", material_.alpha_cutoff);
    // In glTF, a double-sided material also emits from its back, and a solid cannot be double-sided. So the
    // exact setting goes into `extras`, for Glimmer to read back.
    const bool needs_no_back = material_.emission() != Vec3(0.0f) || material_.is_solid();
    if (material_.double_sided && (material_.emits_both_sides || !needs_no_back))
      json_.add("doubleSided", true);
    if (!material_.double_sided) json_.add("extras", Json::object().add("double_sided", false));
  }

  void add_volume(const MaterialUsage& usage) {
    if (material_.thin_walled || material_.transmission + material_.diffuse_transmission == 0.0f) return;
    extensions_["KHR_materials_volume"].add("thicknessFactor",
                                            usage.thickness > 0.0f ? usage.thickness : 1.0f);
    if (!material_.nests)
      output_.warn("glass that always refracts against air will refract against what it lies in");
  }

  /// An extension is written in full, or not at all.
  void add_factors() {
    constexpr MaterialParameters kWithoutExtensions;
    for (const ExtensionFactor& row : kExtensionFactors) {
      if (std::visit([&](auto member) { return material_.*member != kWithoutExtensions.*member; },
                     row.member))
        extensions_.try_emplace(row.extension, Json::object());
    }
    for (const ExtensionTexture& row : kExtensionTextures) {
      if (material_.has_texture(row.slot)) extensions_.try_emplace(row.extension, Json::object());
    }
    for (const ExtensionFactor& row : kExtensionFactors) {
      if (!extensions_.contains(row.extension)) continue;
      std::visit([&](auto member) { extensions_[row.extension].add(row.key, material_.*member); },
                 row.member);
    }
  }

  void add_layer_textures() {
    for (const ExtensionTexture& row : kExtensionTextures) {
      std::optional<Json> info = textures_.add(
          row.channel ? std::vector{scalar_channel(row.slot, *row.channel)} : color_channels(row.slot),
          row.srgb);
      if (!info) continue;
      if (row.slot == TextureSlot::ClearcoatNormal) info->add("scale", material_.clearcoat_normal_strength);
      extensions_[row.extension].add(row.key, *info);
    }
  }

  const Scene& scene_;
  const MaterialParameters& material_;
  TextureWriter& textures_;
  Output& output_;
  Json json_ = Json::object();
  std::map<std::string, Json> extensions_;
};

}  // namespace

void write_materials(const Scene& scene, Output& output) {
  const std::vector<MaterialUsage> usage = find_material_usage(scene);
  TextureWriter textures(scene, output);
  for (uint32_t index = 0; index < scene.materials.size(); ++index) {
    const MaterialParameters material = clamp_to_ranges(scene.materials[index].parameters);
    output.add(
        "materials",
        MaterialWriter(scene, material, textures, output).write(scene.materials[index].name, usage[index]));
  }
  textures.write_images();
}

uint32_t uv_sets_needed(const MaterialParameters& material) {
  uint32_t count = material.anisotropy > 0.0f ? material.texture(TextureSlot::Anisotropy).uv_set + 1 : 0;
  for (const TextureBinding& binding : material.textures) {
    if (binding.texture != kNone) count = max(count, binding.uv_set + 1u);
  }
  return count;
}

}  // namespace glimmer::gltf
