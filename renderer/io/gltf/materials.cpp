#include "glimmer/io/gltf/convert.h"
#include "glimmer/io/gltf/material_extras.h"

namespace glimmer::gltf {
namespace {

/// The reflectance at normal incidence of an index of 1.5, which is what a specular colour of 1 means.
constexpr float kReflectanceOfGlass = 0.04f;

/// Where it is given, it takes the place of pbrMetallicRoughness.
JsonView specular_glossiness(const JsonView& material) {
  return extension_of(material, "KHR_materials_pbrSpecularGlossiness");
}

/// A material's use of a texture.
struct TextureUse {
  TextureSlot slot;
  JsonView info;
  bool srgb = false;
  Channel channel = Channel::Red;
};

/// Leaves out those that are absent.
std::vector<TextureUse> texture_uses(const JsonView& material) {
  const JsonView glossy = specular_glossiness(material);
  const JsonView pbr = material["pbrMetallicRoughness"];
  const JsonView color = glossy ? glossy["diffuseTexture"] : pbr["baseColorTexture"];
  std::vector<TextureUse> uses{{TextureSlot::BaseColor, color, true}};
  if (glossy) {
    uses.push_back({TextureSlot::SpecularColor, glossy["specularGlossinessTexture"], true});
  } else {
    uses.push_back({TextureSlot::Metallic, pbr["metallicRoughnessTexture"], false, Channel::Blue});
    uses.push_back({TextureSlot::Roughness, pbr["metallicRoughnessTexture"], false, Channel::Green});
  }
  uses.push_back({TextureSlot::Emission, material["emissiveTexture"], true});
  uses.push_back({TextureSlot::Normal, material["normalTexture"]});
  if (material["alphaMode"].text("OPAQUE") != "OPAQUE")
    uses.push_back({TextureSlot::Opacity, color, true, Channel::Alpha});
  for (const ExtensionTexture& row : kExtensionTextures)
    uses.push_back({row.slot, extension_of(material, row.extension)[row.key], row.srgb,
                    row.channel.value_or(Channel::Red)});
  std::erase_if(uses, [](const TextureUse& use) { return !optional_index(use.info, "index"); });
  return uses;
}

/// Some exporters leave out the alpha.
Vec4 to_rgba(const JsonView& color) {
  return color.size() == 3 ? Vec4(color.vector(Vec3(1.0f)), 1.0f) : color.vector(Vec4(1.0f));
}

MaterialParameters read_core(const JsonView& source) {
  const JsonView pbr = source["pbrMetallicRoughness"];
  const JsonView glossy = specular_glossiness(source);
  const Vec4 color = to_rgba(glossy ? glossy["diffuseFactor"] : pbr["baseColorFactor"]);
  MaterialParameters material{.base_color = color,
                              .metallic = pbr["metallicFactor"].number(1.0f),
                              .roughness = pbr["roughnessFactor"].number(1.0f),
                              .normal_strength = source["normalTexture"]["scale"].number(1.0f),
                              .opacity = color.a,
                              .alpha_cutoff = source["alphaCutoff"].number(0.5f),
                              .emits_both_sides = source["doubleSided"].boolean(false)};
  if (source["alphaMode"].text("") == "MASK") material.alpha_mode = AlphaMode::Mask;
  if (source["alphaMode"].text("") == "BLEND") material.alpha_mode = AlphaMode::Blend;
  if (material.alpha_mode == AlphaMode::Mask && material.alpha_cutoff > 1.0f)
    material.opacity = 0.0f;  // No alpha reaches such a cutoff, which is about to be clamped to 1.
  set_emission(material, source["emissiveFactor"].vector(Vec3(0.0f)));
  return material;
}

void read_factors(const JsonView& source, MaterialParameters& material) {
  for (const ExtensionFactor& row : kExtensionFactors) {
    const JsonView extension = extension_of(source, row.extension);
    if (!extension) continue;
    if (const auto* number = std::get_if<float MaterialParameters::*>(&row.member)) {
      material.** number = extension[row.key].number(row.fallback);
    } else {
      material.*std::get<Vec3 MaterialParameters::*>(row.member) =
          extension[row.key].vector(Vec3(row.fallback));
    }
  }
}

void read_extensions(const JsonView& source, MaterialParameters& material) {
  read_factors(source, material);
  material.unlit = static_cast<bool>(extension_of(source, "KHR_materials_unlit"));
  material.emission_strength *=
      extension_of(source, "KHR_materials_emissive_strength")["emissiveStrength"].number(1.0f);
  material.anisotropy_rotation = std::remainder(
      glm::degrees(extension_of(source, "KHR_materials_anisotropy")["anisotropyRotation"].number(0.0f)),
      360.0f);
  material.clearcoat_normal_strength =
      extension_of(source, "KHR_materials_clearcoat")["clearcoatNormalTexture"]["scale"].number(1.0f);

  const JsonView volume = extension_of(source, "KHR_materials_volume");
  material.thin_walled = material.transmission + material.diffuse_transmission > 0.0f &&
                         volume["thicknessFactor"].number(0.0f) <= 0.0f;
  if (!volume["attenuationDistance"]) material.attenuation_color = Vec3(1.0f);  // It is infinite.

  // An index of 0 asks for the specular colour to be the reflectance itself.
  if (material.ior == 0.0f) {
    material.ior = 1.5f;
    material.specular_color /= kReflectanceOfGlass;
  }
}

/// Specular-glossiness is a dielectric with any reflectance at normal incidence, so it converts exactly.
void convert_specular_glossiness(const JsonView& glossy, Textures& textures, MaterialParameters& material) {
  const float glossiness = glossy["glossinessFactor"].number(1.0f);
  material.metallic = 0.0f;
  material.ior = 1.5f;
  material.specular_color = glossy["specularFactor"].vector(Vec3(1.0f)) / kReflectanceOfGlass;
  material.texture(TextureSlot::Roughness) =
      textures.bind_glossiness(glossy["specularGlossinessTexture"], glossiness);
  material.roughness = material.has_texture(TextureSlot::Roughness) ? 1.0f : 1.0f - glossiness;
}

/// Exporters leave some factors at 1 for a texture to mask. Without the texture, they would make the whole
/// surface emissive or metallic.
void reset_factor_of_missing_texture(TextureSlot slot, MaterialParameters& material) {
  if (slot == TextureSlot::Emission) material.emission_strength = 0.0f;
  if (slot == TextureSlot::Metallic) material.metallic = 0.0f;
  if (slot == TextureSlot::SpecularColor) material.specular_color = min(material.specular_color, Vec3(1.0f));
}

MaterialParameters to_material(const JsonView& source, bool is_own, Textures& textures) {
  MaterialParameters material = read_core(source);
  material.double_sided =
      is_own ? source["extras"]["double_sided"].boolean(true) : source["doubleSided"].boolean(false);
  read_extensions(source, material);
  if (const JsonView glossy = specular_glossiness(source))
    convert_specular_glossiness(glossy, textures, material);
  for (const TextureUse& use : texture_uses(source)) {
    material.texture(use.slot) = textures.bind(use.info, use.srgb, use.channel);
    if (!material.has_texture(use.slot)) reset_factor_of_missing_texture(use.slot, material);
  }
  if (is_own) read_material_extras(source, textures, material);
  return material;
}

}  // namespace

std::vector<uint32_t> add_materials(const Document& document, const NodeTree& tree, Import& import) {
  const std::vector<JsonView> materials = document.root()["materials"].items();
  document.claim_memory(materials.size(), sizeof(Material));
  std::vector<TextureInfo> infos;
  for (const JsonView& material : materials) {
    for (const TextureUse& use : texture_uses(material)) infos.push_back({use.info, content_of(use.srgb)});
    if (is_from_glimmer(document))
      std::ranges::copy(extra_texture_infos(material), std::back_inserter(infos));
  }
  Textures textures(document, infos, import);
  std::vector<uint32_t> indices(materials.size());
  for (size_t index = 0; index < materials.size(); ++index) {
    indices[index] =
        import.builder().add_material(std::string(materials[index]["name"].text("")),
                                      to_material(materials[index], is_from_glimmer(document), textures));
    animate_material(tree.pointers, materials[index], index, import.scene().materials.edit(indices[index]),
                     import);
  }
  return indices;
}

}  // namespace glimmer::gltf
