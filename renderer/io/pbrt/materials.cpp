// The fallback values are pbrt's defaults.
#include "glimmer/io/pbrt/materials.h"

#include "glimmer/io/pbrt/convert.h"

namespace glimmer::pbrt {
namespace {

struct NamedMetal {
  std::string_view spectrum;
  std::array<float, 3> eta;
  std::array<float, 3> k;
};

constexpr auto kMetals = std::to_array<NamedMetal>({
    {"metal-Cu-eta", {0.200f, 0.924f, 1.102f}, {3.913f, 2.453f, 2.142f}},
    {"metal-Ag-eta", {0.155f, 0.117f, 0.138f}, {4.828f, 3.122f, 2.147f}},
    {"metal-Al-eta", {1.657f, 0.880f, 0.521f}, {9.224f, 6.270f, 4.837f}},
    {"metal-Au-eta", {0.143f, 0.375f, 1.442f}, {3.983f, 2.386f, 1.603f}},
    {"metal-CuZn-eta", {0.444f, 0.527f, 1.094f}, {3.695f, 2.765f, 1.829f}},
});

Vec3 to_color(const std::array<float, 3>& channels) { return {channels[0], channels[1], channels[2]}; }

/// Light bounces between a coat and its base before it gets out, which deepens the base's colour.
Vec3 albedo_under_coat(Vec3 albedo, float ior) {
  // Egan and Hilgeman's fit to the share of diffuse light that a smooth boundary reflects back in.
  const float trapped = saturate(-1.440f / square(ior) + 0.710f / ior + 0.668f + 0.0636f * ior);
  return albedo * (1.0f - trapped) / (1.0f - trapped * albedo);
}

/// Turns one Material or MakeNamedMaterial statement into the principled material.
class Converter {
 public:
  Converter(const Statement& statement, const Textures& textures, Import& import)
      : statement_(statement), textures_(textures), import_(import) {}

  MaterialParameters convert(const std::string& kind) const {
    if (kind == "diffuse") return with_color(lambert({}), reflectance(0.5f));
    if (kind == "coateddiffuse") return coated_diffuse();
    if (kind == "conductor") return with_roughness(bare_metal(""), "");
    if (kind == "coatedconductor") return coated_conductor();
    if (kind == "dielectric") return dielectric();
    if (kind == "thindielectric") return thin_dielectric();
    if (kind == "diffusetransmission") return diffuse_transmission();
    report_substitute(statement_, kind, "shown as diffuse", import_);
    return with_color(lambert({}), reflectance(0.5f));
  }

 private:
  static MaterialParameters with_color(MaterialParameters parameters, const Input& color) {
    parameters.base_color = color.factor;
    parameters.texture(TextureSlot::BaseColor) = color.binding;
    return parameters;
  }

  Input reflectance(float fallback) const {
    return textures_.input(statement_, "reflectance", Vec3(fallback));
  }
  float ior() const { return statement_.real("eta", 1.5f); }

  /// GGX's alpha along u and v, which is pbrt's roughness or, if that is remapped, the root of it.
  Vec2 alphas(const std::string& prefix) const {
    const float both = statement_.real(prefix + "roughness", 0.0f);
    const Vec2 given(saturate(statement_.real(prefix + "uroughness", both)),
                     saturate(statement_.real(prefix + "vroughness", both)));
    return statement_.flag("remaproughness", true) ? sqrt(given) : given;
  }

  MaterialParameters with_roughness(MaterialParameters parameters, const std::string& prefix) const {
    const Vec2 alpha = alphas(prefix);
    const float lower = min(alpha.x, alpha.y);
    parameters.roughness = std::sqrt(lower);
    if (alpha.x != alpha.y) parameters.anisotropy = std::sqrt(std::abs(alpha.x - alpha.y) / (1.0f - lower));
    if (alpha.y > alpha.x) parameters.anisotropy_rotation = 90.0f;
    return parameters;
  }

  MaterialParameters coated_diffuse() const {
    report_substitute(statement_, "coateddiffuse", "approximated by a glossy coat without thickness",
                      import_);
    statement_.disregard({"maxdepth", "nsamples"});
    Input color = reflectance(0.5f);
    if (!color.is_textured()) color.factor = albedo_under_coat(color.factor, ior());
    return with_color(with_roughness({.ior = ior()}, ""), color);
  }

  MaterialParameters coated_conductor() const {
    report_substitute(statement_, "coatedconductor", "approximated by a clearcoat without thickness",
                      import_);
    statement_.disregard({"maxdepth", "nsamples"});
    MaterialParameters parameters = with_roughness(bare_metal("conductor."), "conductor.");
    const Vec2 coat = alphas("interface.");
    parameters.clearcoat = 1.0f;
    parameters.clearcoat_roughness = std::sqrt(std::sqrt(coat.x * coat.y));
    return parameters;
  }

  MaterialParameters bare_metal(const std::string& prefix) const {
    const Input color = reflectance(-1.0f);
    if (color.factor != Vec3(-1.0f)) return with_color(metal({}, 0.0f), color);

    const std::string eta_name = prefix + "eta";
    const std::string k_name = prefix + "k";
    auto named = kMetals.begin();  // Copper is the default.
    if (const Values* spectrum = statement_.find("spectrum", eta_name)) {
      statement_.disregard({k_name});
      const std::string name = spectrum->strings.empty() ? "sampled spectrum" : spectrum->strings[0];
      named = std::ranges::find(kMetals, name, &NamedMetal::spectrum);
      if (named == kMetals.end()) {
        report_substitute(statement_, name, "shown as a grey metal", import_);
        return metal(Vec3(0.8f), 0.0f);
      }
    }
    return conductor(statement_.color(eta_name, to_color(named->eta)),
                     statement_.color(k_name, to_color(named->k)), 0.0f);
  }

  MaterialParameters dielectric() const {
    MaterialParameters parameters = with_roughness(glass(ior()), "");
    parameters.nests = false;  // pbrt's index is already relative to what lies outside.
    return parameters;
  }

  MaterialParameters thin_dielectric() const {
    MaterialParameters parameters = glass(ior());
    parameters.thin_walled = true;
    return parameters;
  }

  MaterialParameters diffuse_transmission() const {
    const Input reflected = reflectance(0.25f);
    const Input transmitted = textures_.input(statement_, "transmittance", Vec3(0.25f));
    const float brightest = max_component(reflected.factor) + max_component(transmitted.factor);
    const float share = brightest > 0.0f ? max_component(transmitted.factor) / brightest : 0.0f;
    const float scale = statement_.real("scale", 1.0f);
    MaterialParameters parameters{.specular = 0.0f, .diffuse_transmission = share, .thin_walled = true};
    if (share > 0.0f) parameters.diffuse_transmission_color = scale * transmitted.factor / share;
    parameters.texture(TextureSlot::DiffuseTransmissionColor) = transmitted.binding;
    return with_color(parameters, {share < 1.0f ? scale * reflected.factor / (1.0f - share) : Vec3(0.0f),
                                   reflected.binding});
  }

  const Statement& statement_;
  const Textures& textures_;
  Import& import_;
};

void apply_area_light(const Statement& light, MaterialParameters& parameters, Import& import) {
  if (light.subject() != "diffuse") light.fail("the only kind is \"diffuse\"");
  set_emission(parameters, light.real("scale", 1.0f) * light.color("L", Vec3(1.0f)));
  parameters.emits_both_sides = light.flag("twosided", false);
  report_unread(light, import);
}

void apply_alpha(const Input& alpha, MaterialParameters& parameters) {
  if (!alpha.is_textured() && alpha.factor.x >= 1.0f) return;
  parameters.alpha_mode = AlphaMode::Blend;
  parameters.opacity = alpha.factor.x;
  parameters.texture(TextureSlot::Opacity) = alpha.binding;
}

}  // namespace

Materials::Materials(const Description& description, Import& import)
    : description_(description), import_(import), textures_(description, import) {}

uint32_t Materials::of(const Placed& shape) {
  const Input alpha = textures_.input(shape.statement, "alpha", Vec3(1.0f));
  const Combination combination{shape.attributes.material, shape.attributes.area_light,
                                shape.statement.text("texture", "alpha"), alpha.factor.x};
  const auto [entry, is_new] = added_.try_emplace(combination);
  if (is_new) entry->second = add(shape, alpha);
  return entry->second;
}

uint32_t Materials::add(const Placed& shape, const Input& alpha) {
  const Attributes& attributes = shape.attributes;
  const bool emits = attributes.area_light != kNone;
  Material material{"Default", lambert(Vec3(0.5f))};
  if (attributes.material != kNone) {
    const Statement& statement = description_.materials[attributes.material];
    const bool is_named = statement.keyword == "MakeNamedMaterial";
    const std::string kind = is_named ? statement.text("string", "type") : statement.subject();
    if (is_named && kind.empty()) statement.fail("it has no \"string type\"");
    if (!emits && (kind == "interface" || kind.empty())) return kNone;
    material.name = is_named ? statement.subject() : kind + " " + std::to_string(attributes.material + 1);
    material.parameters = Converter(statement, textures_, import_).convert(kind);
    report_unread(statement, import_);
  }
  if (emits) {
    material.name = "Light " + std::to_string(attributes.area_light + 1);
    apply_area_light(description_.area_lights[attributes.area_light], material.parameters, import_);
  }
  apply_alpha(alpha, material.parameters);
  return import_.builder().add_material(std::move(material.name), material.parameters);
}

}  // namespace glimmer::pbrt
