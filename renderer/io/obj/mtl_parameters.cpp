#include "glimmer/io/obj/mtl.h"

namespace glimmer::obj {
namespace {

bool has_illum(const Mtl& mtl, std::initializer_list<float> models) {
  return std::ranges::count(models, mtl.illum.value_or(2.0f)) > 0;
}

Vec3 diffuse_color(const Mtl& mtl) { return mtl.diffuse.value_or(Vec3(0.7f)); }
Vec3 specular_color(const Mtl& mtl) { return mtl.specular.value_or(Vec3(0.0f)); }
Vec3 filter_color(const Mtl& mtl) { return glm::clamp(mtl.filter.value_or(Vec3(0.0f)), 0.0f, 1.0f); }

bool refracts(const Mtl& mtl) { return mtl.ior > 1.0f; }

/// Exporters write an index of 1 when the material has none.
float refractive_index(const Mtl& mtl) { return refracts(mtl) ? *mtl.ior : 1.5f; }

bool has_cutout_map(const Mtl& mtl) { return !mtl.dissolve_map.file.empty(); }
bool is_physical(const Mtl& mtl) { return mtl.roughness || mtl.metallic; }

/// Some exporters write "d 0" for an opaque material, and others write it beside a map. So it makes a
/// material invisible only where that is certainly meant.
float opacity_of(const Mtl& mtl) {
  const float dissolve = mtl.dissolve.value_or(1.0f);
  const bool is_certain = mtl.exporter == Exporter::Blender || mtl.transparency == 1.0f;
  return dissolve > 0.0f || (is_certain && !has_cutout_map(mtl)) ? saturate(dissolve) : 1.0f;
}

MaterialParameters with_opacity(MaterialParameters parameters, float opacity) {
  parameters.opacity = opacity;
  if (opacity < 1.0f) parameters.alpha_mode = AlphaMode::Blend;
  return parameters;
}

MaterialParameters phong_plastic(const Mtl& mtl, float exponent) {
  return {.base_color = diffuse_color(mtl),
          .roughness = phong_roughness(exponent),
          .specular = mtl.illum.value_or(2.0f) < 2.0f ? 0.0f : 2.0f * max_component(specular_color(mtl)),
          .ior = refractive_index(mtl)};
}

MaterialParameters tinted_glass(const Mtl& mtl) {
  // A darker Tf comes from a program that writes the light that is absorbed.
  constexpr float kDarkest = 0.25f;
  const Vec3 filter = filter_color(mtl);
  MaterialParameters parameters = glass(refractive_index(mtl));
  parameters.base_color = sqrt(max_component(filter) < kDarkest
                                   ? 1.0f - filter
                                   : filter);  // Light is tinted twice, as it enters and as it leaves.
  return parameters;
}

/// Follows the MTL specification.
MaterialParameters from_phong(const Mtl& mtl) {
  // Some exporters give illum 3, 4 or 9 to ordinary materials, so those count as mirror or glass only if the
  // diffuse colour is dark.
  const bool is_mostly_specular =
      mtl.diffuse_map.file.empty() &&
      max_component(diffuse_color(mtl)) < 0.25f * max_component(specular_color(mtl));
  const bool has_tint = mtl.filter && *mtl.filter != Vec3(1.0f);
  const bool is_glass = has_illum(mtl, {6, 7}) || (has_illum(mtl, {4, 9}) && is_mostly_specular) ||
                        (has_illum(mtl, {9}) && (has_tint || !mtl.diffuse) && mtl.diffuse_map.file.empty());
  if (is_glass && !has_cutout_map(mtl)) return tinted_glass(mtl);
  if (has_illum(mtl, {5}) || (has_illum(mtl, {3, 8}) && is_mostly_specular))
    return metal(specular_color(mtl), 0.0f);
  return with_opacity(phong_plastic(mtl, mtl.exponent.value_or(1.0f)), opacity_of(mtl));
}

/// For a material that has statements of the PBR extension.
MaterialParameters from_physical(const Mtl& mtl) {
  const float specular = max_component(specular_color(mtl));
  const bool transmits = has_illum(mtl, {4, 6, 7, 9}) && !has_cutout_map(mtl);
  return with_opacity({.base_color = diffuse_color(mtl),
                       .metallic = mtl.metallic.value_or(0.0f),
                       .roughness = mtl.roughness.value_or(phong_roughness(mtl.exponent.value_or(1.0f))),
                       .specular = specular > 0.0f ? 2.0f * specular : 1.0f,
                       .ior = refractive_index(mtl),
                       .transmission = transmits ? average(filter_color(mtl)) : 0.0f},
                      opacity_of(mtl));
}

/// Blender writes Ns = scale * (1 - roughness)^2. The scale was 900 before it became 1000, under the same
/// header, so the old one is taken where it gives a roughness that a person would have typed.
float blender_roughness(float exponent) {
  const auto with_scale = [&](float scale) { return 1.0f - std::sqrt(saturate(exponent / scale)); };
  const float hundredths = 100.0f * with_scale(900.0f);
  const bool is_old = exponent <= 900.0f && std::abs(hundredths - std::round(hundredths)) < 1e-3f;
  return with_scale(is_old ? 900.0f : 1000.0f);
}

/// Its illum says only whether the surface is at all metallic (3 and 6) or transparent (6 and 9).
MaterialParameters from_blender(const Mtl& mtl) {
  const float metallic = has_illum(mtl, {3, 6}) ? average(mtl.ambient.value_or(Vec3(1.0f))) : 0.0f;
  const bool has_extension = is_physical(mtl) || mtl.clearcoat;  // Maps may take the place of Pr and Pm.
  return with_opacity(
      {.base_color = diffuse_color(mtl),
       .metallic = mtl.metallic.value_or(metallic),
       .roughness = mtl.roughness.value_or(mtl.exponent ? blender_roughness(*mtl.exponent) : 0.5f),
       .specular = 2.0f * max_component(mtl.specular.value_or(Vec3(0.5f))),
       .ior = refractive_index(mtl),
       .transmission = has_extension ? average(filter_color(mtl)) : 0.0f},
      opacity_of(mtl));
}

/// A mirror has its colour times its strength in Ka, and ray-traced transparency has its amount in d.
MaterialParameters from_blender_internal(const Mtl& mtl) {
  MaterialParameters parameters = phong_plastic(mtl, 1.0f + 0.51f * mtl.exponent.value_or(0.0f));
  if (has_illum(mtl, {6, 7, 9}) && refracts(mtl) && !has_cutout_map(mtl) && mtl.dissolve < 1.0f) {
    parameters.transmission = saturate(1.0f - *mtl.dissolve);
    parameters.base_color = mix(parameters.base_color, Vec3(1.0f), parameters.transmission);
    parameters.roughness = 0.0f;
    return parameters;
  }
  const Vec3 mirrored = mtl.ambient.value_or(Vec3(0.0f));
  if (has_illum(mtl, {3, 5, 6, 7}) && max_component(mirrored) > 0.0f) {
    parameters.metallic = saturate(max_component(mirrored));
    parameters.base_color = mirrored + (1.0f - parameters.metallic) * parameters.base_color;
    parameters.roughness = 0.0f;
  }
  return with_opacity(parameters, opacity_of(mtl));
}

/// Every material has illum 4, and Tf is its opacity by colour. An Ni of 1 lets light through unbent.
MaterialParameters from_maya(const Mtl& mtl) {
  constexpr float kUsualExponent = 20.0f;  // Only a Phong shader has one, and this is its default.
  MaterialParameters parameters = phong_plastic(mtl, mtl.exponent.value_or(kUsualExponent));
  const Vec3 stopped = mtl.filter ? filter_color(mtl) : Vec3(1.0f);
  if (stopped == Vec3(1.0f) || has_cutout_map(mtl)) return with_opacity(parameters, opacity_of(mtl));
  if (!mtl.diffuse_map.file.empty())
    return with_opacity(parameters, stopped == Vec3(0.0f) ? 1.0f : average(stopped));

  const Vec3 passed = 1.0f - stopped;
  const Vec3 color = passed + stopped * max(parameters.base_color, Vec3(0.0f));
  parameters.base_color = refracts(mtl) ? sqrt(color) : color;  // A solid tints light twice.
  parameters.transmission = sum(passed) / sum(color);
  parameters.thin_walled = !refracts(mtl);
  parameters.roughness = 0.0f;
  return parameters;
}

MaterialParameters base_parameters(const Mtl& mtl) {
  // Blender never writes these three models, so a person has put them there.
  if (mtl.exporter == Exporter::Blender && !has_illum(mtl, {4, 5, 7})) return from_blender(mtl);
  if (is_physical(mtl)) return from_physical(mtl);
  if (mtl.exporter == Exporter::BlenderInternal && !has_illum(mtl, {4})) return from_blender_internal(mtl);
  // Maya's materials are often written again by other programs, in another order.
  const bool has_maya_values =
      has_illum(mtl, {4}) && mtl.filter && mtl.ior == 1.0f && opacity_of(mtl) == 1.0f;
  return mtl.exporter == Exporter::Maya || has_maya_values ? from_maya(mtl) : from_phong(mtl);
}

}  // namespace

MaterialParameters to_parameters(const Mtl& mtl) {
  MaterialParameters parameters = base_parameters(mtl);
  set_emission(parameters, mtl.emission.value_or(Vec3(0.0f)));
  parameters.sheen_color = Vec3(mtl.sheen.value_or(0.0f));
  parameters.clearcoat = mtl.clearcoat.value_or(0.0f);
  parameters.clearcoat_roughness = mtl.clearcoat_roughness.value_or(0.0f);
  parameters.anisotropy = mtl.anisotropy.value_or(0.0f);
  parameters.anisotropy_rotation = 360.0f * std::remainder(mtl.anisotropy_rotation.value_or(0.0f), 1.0f);
  return parameters;
}

}  // namespace glimmer::obj
