// Each kind of material, as the principled one. The fallback values are pbrt's defaults.
#include "glimmer/io/pbrt/surfaces.h"

#include <utility>

#include "glimmer/io/pbrt/convert.h"
#include "glimmer/io/pbrt/named_media.h"
#include "glimmer/io/pbrt/named_spectra.h"
#include "glimmer/io/pbrt/spectra.h"

namespace glimmer::pbrt {
namespace {

/// Light bounces between a coat and its base before it gets out, which deepens the base's colour.
Vec3 albedo_under_coat(Vec3 albedo, float ior) {
  // Egan and Hilgeman's fit to the share of diffuse light that a smooth boundary reflects back in.
  const float trapped = clamp(-1.440f / square(ior) + 0.710f / ior + 0.668f + 0.0636f * ior, 0.0f, 0.99f);
  albedo = min(albedo, Vec3(1.0f));
  return albedo * (1.0f - trapped) / (1.0f - trapped * albedo);
}

/// Van de Hulst's fit to what a thick, evenly scattering medium reflects.
Vec3 albedo_of_medium(Vec3 scattering, Vec3 absorption) {
  const Vec3 s = sqrt(absorption / max(scattering + absorption, Vec3(1e-20f)));
  return (1.0f - s) * (1.0f - 0.139f * s) / (1.0f + 1.17f * s);
}

Vec3 to_color(const std::array<float, 3>& rgb) { return {rgb[0], rgb[1], rgb[2]}; }

class Converter {
 public:
  Converter(const Statement& statement, const Textures& textures, Import& import)
      : statement_(statement), kind_(kind_of_material(statement)), textures_(textures), import_(import) {}

  Surface convert() const {
    if (kind_ == "diffuse") return with_color(lambert({}), reflectance(0.5f));
    if (kind_ == "coateddiffuse") return coated_diffuse();
    if (kind_ == "conductor") return with_roughness(bare_metal(""), "");
    if (kind_ == "coatedconductor") return coated_conductor();
    if (kind_ == "dielectric") return dielectric();
    if (kind_ == "thindielectric") return thin_dielectric();
    if (kind_ == "diffusetransmission") return diffuse_transmission();
    if (kind_ == "subsurface") return subsurface();
    if (kind_ == "hair") return hair();
    if (kind_ == "measured") return measured();
    if (kind_ == "interface" || kind_.empty())
      return Surface({.base_color = {}, .specular = 0.0f, .opacity = 0.0f});
    report("shown as diffuse");
    return with_color(lambert({}), reflectance(0.5f));
  }

 private:
  static Surface with_color(const MaterialParameters& parameters, Pattern color) {
    Surface surface(parameters);
    surface.base_color = std::move(color);
    return surface;
  }

  void report(std::string_view outcome) const { report_substitute(statement_, kind_, outcome, import_); }
  Pattern reflectance(float fallback) const {
    return textures_.color(statement_, "reflectance", Vec3(fallback));
  }
  Refraction refraction(float fallback) const { return refraction_of(statement_, "eta", fallback, import_); }

  /// GGX's alpha along u or v, which is pbrt's roughness or, if that is remapped, the root of it.
  Pattern alpha(const std::string& prefix, const std::string& axis) const {
    const Pattern both = textures_.scalar(statement_, prefix + "roughness", 0.0f);
    const std::string name = prefix + axis + "roughness";
    Pattern given = statement_.has(name) ? textures_.scalar(statement_, name, 0.0f) : both;
    if (!statement_.flag("remaproughness", true)) return given;
    return derive("remapped", [](const Operands& x) { return Vec3(safe_sqrt(x[0].x)); }, {given});
  }

  Pattern mean_roughness(const std::string& prefix) const {
    const auto formula = [](const Operands& x) { return Vec3(std::sqrt(safe_sqrt(x[0].x * x[1].x))); };
    return derive("roughness", formula, {alpha(prefix, "u"), alpha(prefix, "v")});
  }

  Surface with_roughness(Surface surface, const std::string& prefix) const {
    const Pattern along_u = alpha(prefix, "u");
    const Pattern along_v = alpha(prefix, "v");
    if (along_u.layer || along_v.layer) {
      surface.roughness = mean_roughness(prefix);
      return surface;
    }
    const Vec2 alphas(saturate(along_u.factor.x), saturate(along_v.factor.x));
    const float lower = min(alphas.x, alphas.y);
    surface.roughness = {Vec3(std::sqrt(lower))};
    if (alphas.x != alphas.y)
      surface.parameters.anisotropy = std::sqrt(std::abs(alphas.x - alphas.y) / (1.0f - lower));
    if (alphas.y > alphas.x) surface.parameters.anisotropy_rotation = 90.0f;
    return surface;
  }

  Surface coated_diffuse() const {
    report("approximated by a glossy coat without thickness");
    statement_.ignore({"maxdepth", "nsamples", "thickness"});
    const float ior = max(refraction(1.5f).ior, 1.0f);
    const auto deepen = [](const Operands& x) { return albedo_under_coat(x[0], x[1].x); };
    return with_roughness(
        with_color({.ior = ior}, derive("coated", deepen, {reflectance(0.5f), {Vec3(ior)}})), "");
  }

  Surface coated_conductor() const {
    report("approximated by a clearcoat without thickness");
    statement_.ignore({"maxdepth", "nsamples", "thickness"});
    Surface surface = with_roughness(bare_metal("conductor."), "conductor.");
    surface.parameters.clearcoat = 1.0f;
    surface.clearcoat_roughness = mean_roughness("interface.");
    return surface;
  }

  Surface bare_metal(const std::string& prefix) const {
    if (statement_.has("reflectance")) return with_color(metal({}, 0.0f), reflectance(0.5f));
    const auto index = [&](const std::string& name, const NamedIndex& copper) {
      return color_of(statement_, prefix + name, SpectrumType::Index, to_color(copper.rgb), import_);
    };
    return Surface(conductor(index("eta", kMetals[0]), index("k", kMetals[1]), 0.0f));
  }

  Surface dielectric() const {
    const auto [ior, dispersion] = refraction(1.5f);
    if (ior < 1.0f) import_.warn("an index of refraction below 1 is raised to 1");
    MaterialParameters parameters = glass(ior);
    parameters.dispersion = dispersion;
    parameters.nests = false;  // pbrt's index is already relative to what lies outside.
    return with_roughness(Surface(parameters), "");
  }

  Surface thin_dielectric() const {
    MaterialParameters parameters = glass(refraction(1.5f).ior);
    parameters.thin_walled = true;
    return Surface(parameters);
  }

  Surface diffuse_transmission() const {
    const Pattern reflected = reflectance(0.25f);
    const Pattern transmitted = textures_.color(statement_, "transmittance", Vec3(0.25f));
    const float brightest = max_component(reflected.factor) + max_component(transmitted.factor);
    const float share = brightest > 0.0f ? max_component(transmitted.factor) / brightest : 0.0f;
    const float scale = statement_.real("scale", 1.0f);
    Surface surface = with_color({.specular = 0.0f, .diffuse_transmission = share, .thin_walled = true},
                                 multiply(reflected, {Vec3(share < 1.0f ? scale / (1.0f - share) : 0.0f)}));
    if (share > 0.0f) surface.diffuse_transmission_color = multiply(transmitted, {Vec3(scale / share)});
    return surface;
  }

  Surface subsurface() const {
    report("approximated by an opaque surface of its overall colour");
    statement_.ignore({"mfp", "scale"});
    const auto named = std::ranges::find(kMedia, statement_.text("string", "name"), &NamedMedium::name);
    const NamedMedium& medium = named == kMedia.end() ? kMedia[0] : *named;
    const Pattern scattering = textures_.color(statement_, "sigma_s", medium.scattering);
    const Pattern color =
        statement_.has("reflectance")
            ? reflectance(1.0f)
            : derive("albedo", [](const Operands& x) { return albedo_of_medium(x[0], x[1]); },
                     {multiply(scattering, {Vec3(1.0f - statement_.real("g", 0.0f))}),
                      textures_.color(statement_, "sigma_a", medium.absorption)});
    return with_roughness(with_color({.ior = refraction(1.33f).ior}, color), "");
  }

  /// The colour of a mass of hair follows Chiang et al. (2016), at the usual azimuthal roughness.
  Surface hair() const {
    report("approximated by a glossy surface of its overall colour");
    statement_.ignore({"beta_n", "alpha"});
    const float brown = statement_.real("eumelanin", statement_.has("pheomelanin") ? 0.0f : 1.3f);
    const Vec3 pigment = brown * Vec3(0.419f, 0.697f, 1.37f) +
                         statement_.real("pheomelanin", 0.0f) * Vec3(0.187f, 0.4f, 1.05f);
    Pattern color = derive("hair", [](const Operands& x) { return exp(-5.89f * sqrt(x[0])); },
                           {textures_.color(statement_, "sigma_a", pigment)});
    for (const std::string_view name : {"color", "reflectance"}) {
      if (statement_.has(name)) color = textures_.color(statement_, name, Vec3(0.5f));
    }
    return with_color({.roughness = statement_.real("beta_m", 0.3f), .ior = refraction(1.55f).ior}, color);
  }

  Surface measured() const {
    report("shown as grey plastic");
    statement_.ignore({"filename"});
    return Surface(plastic(Vec3(0.5f), 0.3f));
  }

  const Statement& statement_;
  std::string kind_;
  const Textures& textures_;
  Import& import_;
};

/// Replaces a conductor's complex index with its reflectance as a base colour, which can be mixed.
void drop_complex_index(Surface& surface) {
  MaterialParameters& parameters = surface.parameters;
  if (!std::exchange(parameters.complex_ior, false)) return;
  const Vec3 eta = parameters.conductor_eta;
  const Vec3 k = parameters.conductor_k;
  surface.base_color = {((eta - 1.0f) * (eta - 1.0f) + k * k) / ((eta + 1.0f) * (eta + 1.0f) + k * k)};
}

bool is_constant(const Pattern& pattern, float value) { return !pattern.layer && pattern.factor.x == value; }

}  // namespace

Surface::Surface(const MaterialParameters& plain)
    : parameters(plain),
      base_color{plain.base_color},
      roughness{Vec3(plain.roughness)},
      metallic{Vec3(plain.metallic)},
      transmission{Vec3(plain.transmission)},
      opacity{Vec3(plain.opacity)},
      clearcoat_roughness{Vec3(plain.clearcoat_roughness)},
      diffuse_transmission_color{plain.diffuse_transmission_color} {}

std::string kind_of_material(const Statement& material) {
  if (material.keyword != "MakeNamedMaterial") return material.subject();
  if (!material.find("string", "type")) material.fail("it has no \"string type\"");
  return material.text("string", "type");
}

Surface to_surface(const Statement& material, const Textures& textures, Import& import) {
  Surface surface = Converter(material, textures, import).convert();
  surface.normals = textures.image(material.text("string", "normalmap"), false);
  surface.heights = textures.scalar(material, "displacement", 0.0f);
  return surface;
}

Surface mix_surfaces(Surface first, Surface second, const Pattern& amount) {
  const Pattern opacity = blend(first.opacity, second.opacity, amount);
  // A parameter that has no effect on one material takes the other's value, so that mixing does not change
  // it.
  for (const auto& [side, other] : {std::pair(&first, &second), std::pair(&second, &first)}) {
    if (is_constant(side->opacity, 0.0f)) *side = *other;
    drop_complex_index(*side);
    if (side->parameters.specular == 0.0f) side->roughness = other->roughness;
    if (is_constant(side->metallic, 1.0f)) side->parameters.specular = other->parameters.specular;
  }
  const float share = saturate(mean_value(amount).x);
  Surface mixed = share > 0.5f ? second : first;
  for (const auto member :
       {&Surface::base_color, &Surface::roughness, &Surface::metallic, &Surface::transmission}) {
    mixed.*member = blend(first.*member, second.*member, amount);
  }
  for (const auto member : {&MaterialParameters::specular, &MaterialParameters::clearcoat,
                            &MaterialParameters::diffuse_transmission}) {
    mixed.parameters.*member = std::lerp(first.parameters.*member, second.parameters.*member, share);
  }
  mixed.opacity = opacity;
  return mixed;
}

}  // namespace glimmer::pbrt
