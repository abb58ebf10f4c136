#include "glimmer/io/obj/materials.h"

#include "glimmer/io/import/cutout.h"
#include "glimmer/io/import/pattern_baker.h"
#include "glimmer/io/obj/library.h"
#include "glimmer/io/obj/mtl.h"
#include "glimmer/io/text.h"

namespace glimmer::obj {
namespace {

constexpr uint8_t kAlphaChannel = 3;

/// Binds a material's maps to its parameters.
class MapBinder {
 public:
  MapBinder(const Mtl& mtl, TextureSet& images, PatternBaker& baker, Import& import)
      : mtl_(mtl), images_(images), baker_(baker), import_(import), material_(to_parameters(mtl)) {}

  /// `meshes` are those that have the material.
  MaterialParameters material(std::span<const Mesh* const> meshes) && {
    add_color();
    if (bind(TextureSlot::Emission, color_map(mtl_.emission_map))) {
      if (mtl_.exporter == Exporter::Blender) material_.emission_color = Vec3(1.0f);
      if (material_.emission_strength == 0.0f) material_.emission_strength = 1.0f;
    }
    if (bind(TextureSlot::Specular, scalar_map(mtl_.specular_map, true)))
      material_.specular = factor_of_map(material_.specular);
    if (bind(TextureSlot::Metallic, scalar_map(mtl_.metallic_map)))
      material_.metallic = factor_of_map(mtl_.metallic);
    if (bind(TextureSlot::SheenColor, remapped(image(mtl_.sheen_map, false), mtl_.sheen_map)))
      material_.sheen_color = Vec3(factor_of_map(mtl_.sheen));
    add_roughness();
    add_opacity(meshes);
    add_normal_or_bump_map();
    return material_;
  }

 private:
  /// It has no layer if there is no such image.
  Pattern image(const MtlMap& map, bool srgb, std::optional<uint8_t> channel = std::nullopt) const {
    const AnyImage* found = images_.image(map.file);
    if (!found) return {};
    const Wrap wrap = map.clamps ? Wrap::Clamp : Wrap::Repeat;
    return image_pattern(*found, map.file, {.srgb = srgb, .wrap_u = wrap, .wrap_v = wrap}, map.mapping,
                         channel);
  }

  static Pattern remapped(const Pattern& values, const MtlMap& map) {
    if (!values.layer || (map.base == 0.0f && map.gain == 1.0f)) return values;
    return derive("remapped", [](const Operands& x) { return x[1] + x[2] * x[0]; },
                  {values, {Vec3(map.base)}, {Vec3(map.gain)}});
  }

  Pattern color_map(const MtlMap& map) const { return remapped(image(map, true), map); }

  Pattern scalar_map(const MtlMap& map, bool srgb = false, uint8_t usual_channel = 0) const {
    if (map.channel == 'l' && images_.image(map.file)) {
      return remapped(
          derive("luminance", [](const Operands& x) { return Vec3(luminance(x[0])); }, {image(map, srgb)}),
          map);
    }
    const size_t named = std::string_view("rgbm").find(map.channel);
    const uint8_t channel = named == std::string_view::npos ? usual_channel : named;
    // Alpha is linear either way, so a mask that is also the colour map can be the same texture.
    return remapped(image(map, srgb || channel == kAlphaChannel, channel), map);
  }

  bool bind(TextureSlot slot, const Pattern& pattern) {
    if (pattern.layer) material_.texture(slot) = baker_.bind(pattern).binding;
    return pattern.layer != nullptr;
  }

  /// The factor that multiplies a map. Beside a map, Blender writes a value that it does not use, and others
  /// write zero, so both mean 1.
  float factor_of_map(std::optional<float> stated) const {
    return mtl_.exporter != Exporter::Blender && stated > 0.0f ? *stated : 1.0f;
  }

  /// By the specification Kd multiplies its map, but several exporters write it only for programs without
  /// maps.
  bool map_replaces_diffuse() const {
    if (mtl_.exporter != Exporter::Other || !mtl_.diffuse || *mtl_.diffuse == Vec3(0.0f)) return true;
    // SketchUp's Kd is the mean of the map, and stays so when another program writes the file again.
    constexpr float kAlike = 0.03f;
    const Vec3 diffuse = *mtl_.diffuse;
    const bool is_colored = max_component(abs(diffuse - average(diffuse))) > kAlike;
    return is_colored && max_component(abs(mean_value(image(mtl_.diffuse_map, false)) - diffuse)) < kAlike;
  }

  void add_color() {
    if (bind(TextureSlot::BaseColor, color_map(mtl_.diffuse_map))) {
      if (map_replaces_diffuse()) material_.base_color = Vec3(1.0f);
    } else if (!mtl_.diffuse_map.file.empty() && material_.base_color == Vec3(0.0f)) {
      // The missing image was to replace that black.
      material_.base_color = plain_material(false).base_color;
    }
  }

  void add_roughness() {
    const auto from_exponent = [](const Operands& x) { return Vec3(phong_roughness(x[0].x * x[1].x)); };
    const Pattern gloss = scalar_map(mtl_.exponent_map);
    if (bind(TextureSlot::Roughness, scalar_map(mtl_.roughness_map))) {
      material_.roughness = factor_of_map(mtl_.roughness);
    } else if (gloss.layer && !mtl_.roughness) {
      bind(TextureSlot::Roughness,
           derive("roughness", from_exponent, {gloss, {Vec3(mtl_.exponent.value_or(1.0f))}}));
      material_.roughness = 1.0f;
    }
  }

  void add_opacity(std::span<const Mesh* const> meshes) {
    Pattern opacity;
    if (const AnyImage* mask = images_.image(mtl_.dissolve_map.file)) {
      opacity = scalar_map(mtl_.dissolve_map, false, mask_channel(*mask));
      if (mtl_.exporter == Exporter::Blender) material_.opacity = 1.0f;
    } else {
      opacity = image(mtl_.diffuse_map, true, kAlphaChannel);
      if (!opacity.layer || !cuts_holes(opacity, meshes)) return;
    }
    bind(TextureSlot::Opacity, opacity);
    material_.alpha_mode =
        material_.opacity == 1.0f && is_hard_mask(opacity) ? AlphaMode::Mask : AlphaMode::Blend;
  }

  void add_normal_or_bump_map() {
    if (!mtl_.displacement_map.file.empty())
      import_.warn("displacement maps only bend the shading, as bump maps do");
    if (bind(TextureSlot::Normal, image(mtl_.normal_map, false))) {
      material_.normal_strength = mtl_.normal_map.bump_multiplier;
    } else if (images_.image(mtl_.bump_map.file)) {
      add_bumps(mtl_.bump_map);
    } else if (images_.image(mtl_.displacement_map.file)) {
      add_bumps(mtl_.displacement_map);
    }
  }

  /// MTL gives heights no unit, so white is taken to be above black by a fixed share of the image's width.
  void add_bumps(const MtlMap& map) {
    constexpr float kDepth = 0.005f;
    material_.normal_strength = map.bump_multiplier;
    if (is_normal_map(*images_.image(map.file))) {
      bind(TextureSlot::Normal, image(map, false));
    } else {
      material_.texture(TextureSlot::Normal) =
          baker_.bind_bumps(scalar_map(map), std::abs(map.mapping.scale.x) / kDepth);
    }
  }

  const Mtl& mtl_;
  TextureSet& images_;
  PatternBaker& baker_;
  Import& import_;
  MaterialParameters material_;
};

/// The parts that have one material.
struct MaterialUse {
  std::string name;
  const Mtl* mtl = nullptr;
  std::vector<const Mesh*> meshes;
};

std::vector<ImageSource> images_in_use(std::span<const MaterialUse> uses) {
  std::vector<ImageSource> sources;
  for (const MaterialUse& use : uses) {
    for (const auto map : kMaps) {
      if (!use.mtl || (use.mtl->*map).file.empty()) continue;
      const bool is_color =
          map == &Mtl::diffuse_map || map == &Mtl::emission_map || map == &Mtl::specular_map;
      sources.push_back({.reference = (use.mtl->*map).file, .content = content_of(is_color)});
    }
  }
  return sources;
}

}  // namespace

std::vector<uint32_t> add_materials(const Model& model, std::span<const Mesh> meshes, Import& import) {
  const Library library(model, import);
  std::vector<MaterialUse> uses;
  std::map<std::pair<const Mtl*, std::string_view>, uint32_t> use_indices;
  std::vector<uint32_t> indices;
  for (size_t part = 0; part < model.parts.size(); ++part) {
    const std::string_view written = model.parts[part].material;
    const Mtl* mtl = library.find(written);
    const std::string_view name = !mtl || mtl->name == written ? written : without_comment(mtl->name);
    const auto [entry, is_new] = use_indices.try_emplace({mtl, name}, uses.size());
    if (is_new) uses.push_back({std::string(name), mtl});
    uses[entry->second].meshes.push_back(&meshes[part]);
    indices.push_back(entry->second);
  }

  TextureSet textures(images_in_use(uses), import);
  PatternBaker baker(textures, import);
  std::vector<uint32_t> added;
  for (const MaterialUse& use : uses) {
    // If a library is missing, that has been said already.
    if (!use.mtl && !use.name.empty() && library.is_complete())
      import.warn("material " + excerpt(use.name) + " is not defined, and is shown as plain");
    added.push_back(import.builder().add_material(
        use.name.empty() ? "Default" : use.name,
        use.mtl ? MapBinder(*use.mtl, textures, baker, import).material(use.meshes)
                : plain_material(!model.colors.empty())));
  }
  for (uint32_t& index : indices) index = added[index];
  return indices;
}

}  // namespace glimmer::obj
