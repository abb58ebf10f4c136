#include "glimmer/io/obj/materials.h"

#include "glimmer/io/import/pattern_baker.h"
#include "glimmer/io/obj/library.h"
#include "glimmer/io/text.h"

namespace glimmer::obj {
namespace {

Vec3 to_color(std::span<const float, 3> rgb) { return {rgb[0], rgb[1], rgb[2]}; }

/// A Phong exponent n gives the highlight of a microfacet alpha of sqrt(2 / (n + 2)) (Walter et al. 2007).
float phong_roughness(float exponent) { return std::pow(2.0f / (max(exponent, 0.0f) + 2.0f), 0.25f); }

Vec3 diffuse_color(const Mtl& mtl) {
  if (mtl.diffuse[0] >= 0.0f) return to_color(mtl.diffuse);
  return Vec3(mtl.diffuse_texname.empty() ? 0.7f : 1.0f);
}

/// Exporters write 1 when they mean nothing by it.
float refractive_index(const Mtl& mtl) { return mtl.ior > 1.0f ? mtl.ior : 1.5f; }

/// Blender also writes these models for a surface with a cut-out.
bool claims_refraction(const Mtl& mtl) {
  return mtl.alpha_texname.empty() && (mtl.illum == 6 || mtl.illum == 7 || mtl.illum == 9);
}

MaterialParameters tinted_glass(const Mtl& mtl) {
  constexpr float kDarkest = 0.25f;  // Below it, Tf is from a program that means by it what is stopped.
  const Vec3 filter = max(to_color(mtl.transmittance), Vec3(0.0f));
  MaterialParameters surface = glass(refractive_index(mtl));
  surface.base_color = sqrt(max_component(filter) < kDarkest ? 1.0f - filter : filter);  // In, and out again.
  return surface;
}

/// "Tr 1" means opaque to some exporters and invisible to others. Nobody exports the invisible.
MaterialParameters with_opacity(MaterialParameters surface, const Mtl& mtl) {
  if (mtl.dissolve > 0.0f && mtl.dissolve < 1.0f) {
    surface.opacity = mtl.dissolve;
    surface.alpha_mode = AlphaMode::Blend;
  }
  return surface;
}

MaterialParameters phong_surface(const Mtl& mtl) {
  const Vec3 specular = to_color(mtl.specular);
  // Some exporters give illum 3 or 4 to every material, so a clear diffuse colour speaks against them.
  const bool is_mostly_specular = max_component(diffuse_color(mtl)) < 0.25f * max_component(specular);
  if (claims_refraction(mtl) || (mtl.illum == 4 && is_mostly_specular)) return tinted_glass(mtl);
  if (mtl.illum == 5 || (mtl.illum == 3 && is_mostly_specular)) return metal(specular, 0.0f);
  return with_opacity({.base_color = diffuse_color(mtl),
                       .roughness = phong_roughness(mtl.shininess),
                       .specular = mtl.illum < 2 ? 0.0f : 2.0f * max_component(specular),
                       .ior = refractive_index(mtl)},
                      mtl);
}

MaterialParameters physical_surface(const Mtl& mtl) {
  const float specular = max_component(to_color(mtl.specular));
  const bool transmits = claims_refraction(mtl) || mtl.illum == 4;
  return with_opacity({.base_color = diffuse_color(mtl),
                       .metallic = max(mtl.metallic, 0.0f),
                       .roughness = mtl.roughness < 0.0f ? phong_roughness(mtl.shininess) : mtl.roughness,
                       .specular = specular > 0.0f ? 2.0f * specular : 1.0f,
                       .ior = refractive_index(mtl),
                       .transmission = transmits ? average(to_color(mtl.transmittance)) : 0.0f},
                      mtl);
}

MaterialParameters to_surface(const Mtl& mtl) {
  const bool is_physical = mtl.roughness >= 0.0f || mtl.metallic >= 0.0f;
  MaterialParameters surface = is_physical ? physical_surface(mtl) : phong_surface(mtl);
  set_emission(surface, to_color(mtl.emission));
  surface.sheen_color = Vec3(mtl.sheen);
  surface.clearcoat = mtl.clearcoat_thickness;
  surface.clearcoat_roughness = mtl.clearcoat_roughness;
  surface.anisotropy = mtl.anisotropy;
  surface.anisotropy_rotation = 360.0f * std::remainder(mtl.anisotropy_rotation, 1.0f);
  return surface;
}

/// Puts a material's maps on it.
class Dresser {
 public:
  Dresser(const Mtl& mtl, TextureSet& images, PatternBaker& baker, Import& import)
      : mtl_(mtl), images_(images), baker_(baker), import_(import), material_(to_surface(mtl)) {}

  MaterialParameters material() && {
    bind(TextureSlot::BaseColor, map(mtl_.diffuse_texname, mtl_.diffuse_texopt, true));
    // Exporters leave a value at zero when a map takes its place.
    if (bind(TextureSlot::Emission, map(mtl_.emissive_texname, mtl_.emissive_texopt, true)) &&
        material_.emission_strength == 0.0f) {
      material_.emission_strength = 1.0f;
    }
    if (bind(TextureSlot::Specular, map(mtl_.specular_texname, mtl_.specular_texopt, true)) &&
        material_.specular == 0.0f) {
      material_.specular = 1.0f;
    }
    if (bind(TextureSlot::Metallic, map(mtl_.metallic_texname, mtl_.metallic_texopt, false))) {
      material_.metallic = mtl_.metallic > 0.0f ? mtl_.metallic : 1.0f;
    }
    if (bind(TextureSlot::SheenColor, map(mtl_.sheen_texname, mtl_.sheen_texopt, false))) {
      material_.sheen_color = Vec3(mtl_.sheen > 0.0f ? mtl_.sheen : 1.0f);
    }
    add_roughness();
    add_cutout();
    add_relief();
    return material_;
  }

 private:
  /// It has no layer if there is no such image.
  Pattern map(const std::string& file, const tinyobj::texture_option_t& options, bool srgb,
              std::optional<uint8_t> channel = std::nullopt) const {
    const AnyImage* image = images_.image(file);
    if (!image) return {};
    const Wrap wrap = options.clamp ? Wrap::Clamp : Wrap::Repeat;
    return image_pattern(
        *image, file, {.srgb = srgb, .wrap_u = wrap, .wrap_v = wrap},
        {{options.scale[0], options.scale[1]}, {options.origin_offset[0], options.origin_offset[1]}},
        channel);
  }

  bool bind(TextureSlot slot, const Pattern& pattern) {
    if (pattern.layer) material_.texture(slot) = baker_.bind(pattern).binding;
    return pattern.layer != nullptr;
  }

  void add_roughness() {
    const auto from_exponent = [](const Operands& x) { return Vec3(phong_roughness(x[0].x * x[1].x)); };
    const Pattern gloss = map(mtl_.specular_highlight_texname, mtl_.specular_highlight_texopt, false);
    if (bind(TextureSlot::Roughness, map(mtl_.roughness_texname, mtl_.roughness_texopt, false))) {
      material_.roughness = mtl_.roughness > 0.0f ? mtl_.roughness : 1.0f;
    } else if (gloss.layer && mtl_.roughness < 0.0f) {
      bind(TextureSlot::Roughness, derive("roughness", from_exponent, {gloss, {Vec3(mtl_.shininess)}}));
      material_.roughness = 1.0f;
    }
  }

  void add_cutout() {
    const AnyImage* mask = images_.image(mtl_.alpha_texname);
    if (!mask) return;
    const uint8_t channel = mask_channel(*mask);
    // Alpha is linear either way, so a mask that is also the colour map can be the same texture.
    bind(TextureSlot::Opacity, map(mtl_.alpha_texname, mtl_.alpha_texopt, channel == 3, channel));
    if (material_.alpha_mode == AlphaMode::Opaque) material_.alpha_mode = AlphaMode::Mask;
  }

  void add_relief() {
    if (!mtl_.displacement_texname.empty())
      import_.warn("displacement maps only bend the shading, as bump maps do");
    if (bind(TextureSlot::Normal, map(mtl_.normal_texname, mtl_.normal_texopt, false))) {
      material_.normal_strength = mtl_.normal_texopt.bump_multiplier;
    } else if (images_.image(mtl_.bump_texname)) {
      add_bumps(mtl_.bump_texname, mtl_.bump_texopt);
    } else if (images_.image(mtl_.displacement_texname)) {
      add_bumps(mtl_.displacement_texname, mtl_.displacement_texopt);
    }
  }

  /// The format gives heights no unit. White stands above black by a fixed share of the image's width.
  void add_bumps(const std::string& file, const tinyobj::texture_option_t& options) {
    constexpr float kDepth = 0.005f;
    const Pattern bumps = map(file, options, false, 0);
    material_.normal_strength = options.bump_multiplier;
    if (is_normal_map(*images_.image(file))) {
      bind(TextureSlot::Normal, bumps);
    } else {
      material_.texture(TextureSlot::Normal) = baker_.bind_bumps(bumps, std::abs(options.scale[0]) / kDepth);
    }
  }

  const Mtl& mtl_;
  TextureSet& images_;
  PatternBaker& baker_;
  Import& import_;
  MaterialParameters material_;
};

std::vector<ImageSource> images_in_use(const Model& model, const Library& library) {
  std::vector<ImageSource> sources;
  for (const Part& part : model.parts) {
    if (!library.contains(part.material)) continue;
    for (const auto map : kMaps) {
      const std::string& image = library.at(part.material).*map;
      if (!image.empty()) sources.push_back({image});
    }
  }
  return sources;
}

}  // namespace

std::vector<uint32_t> add_materials(const Model& model, Import& import) {
  const Library library = read_libraries(model, import);
  TextureSet textures(images_in_use(model, library), import);
  PatternBaker baker(textures, import);
  const auto add = [&](const std::string& name) {
    if (library.contains(name))
      return import.builder().add_material(name,
                                           Dresser(library.at(name), textures, baker, import).material());
    // If a library is missing altogether, that has been said already.
    if (!name.empty() && (!library.empty() || model.libraries.empty())) {
      import.warn("material " + excerpt(name) + " is not defined, and is shown as plain");
    }
    return import.builder().add_material(name.empty() ? "Default" : name,
                                         plain_material(!model.colors.empty()));
  };

  std::map<std::string, uint32_t> added;
  std::vector<uint32_t> indices;
  for (const Part& part : model.parts) {
    const auto [entry, is_new] = added.try_emplace(part.material);
    if (is_new) entry->second = add(part.material);
    indices.push_back(entry->second);
  }
  return indices;
}

}  // namespace glimmer::obj
