// The fallback values are pbrt's defaults.
#include "glimmer/io/pbrt/materials.h"

#include "glimmer/io/pbrt/convert.h"

namespace glimmer::pbrt {
namespace {

struct NamedMetal {
  std::string_view spectrum;
  std::array<float, 3> reflectance;  ///< At normal incidence.
};

constexpr auto kMetals = std::to_array<NamedMetal>({{"metal-Cu-eta", {0.95f, 0.64f, 0.54f}},
                                                    {"metal-Ag-eta", {0.97f, 0.96f, 0.92f}},
                                                    {"metal-Al-eta", {0.91f, 0.92f, 0.92f}},
                                                    {"metal-Au-eta", {1.00f, 0.77f, 0.34f}},
                                                    {"metal-CuZn-eta", {0.91f, 0.78f, 0.42f}}});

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
    if (kind == "conductor") return conductor("");
    if (kind == "dielectric") return glass(ior(), roughness(""));
    if (kind == "thindielectric") return thin_dielectric();
    if (kind == "diffusetransmission") return diffuse_transmission();
    if (kind == "coatedconductor") {
      report_substitute(statement_, kind, "shown without its coat", import_);
      return conductor("conductor.");
    }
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

  /// pbrt's GGX alpha is its roughness or, if that is remapped, the root of it. Ours is the square of ours.
  float roughness(const std::string& prefix) const {
    const float both = statement_.real(prefix + "roughness", 0.0f);
    const float along_u = statement_.real(prefix + "uroughness", both);
    const float along_v = statement_.real(prefix + "vroughness", both);
    if (along_u != along_v) import_.warn("anisotropic roughness is replaced by its geometric mean");
    const float mean = safe_sqrt(along_u * along_v);
    return std::sqrt(statement_.flag("remaproughness", true) ? std::sqrt(mean) : mean);
  }

  MaterialParameters coated_diffuse() const {
    report_substitute(statement_, "coateddiffuse", "approximated by a glossy coat without thickness",
                      import_);
    statement_.disregard({"maxdepth", "nsamples"});
    Input color = reflectance(0.5f);
    if (!color.is_textured()) color.factor = albedo_under_coat(color.factor, ior());
    return with_color({.roughness = roughness(""), .ior = ior()}, color);
  }

  MaterialParameters conductor(const std::string& prefix) const {
    const Input color = textures_.input(statement_, "reflectance", metal_color(prefix));
    return with_color(metal({}, roughness(prefix)), color);
  }

  Vec3 metal_color(const std::string& prefix) const {
    const std::string eta_name = prefix + "eta";
    const std::string k_name = prefix + "k";
    if (statement_.find("rgb", eta_name) && statement_.find("rgb", k_name)) {
      const Vec3 eta = statement_.color(eta_name, {});
      const Vec3 k = statement_.color(k_name, {});
      return ((eta - 1.0f) * (eta - 1.0f) + k * k) / ((eta + 1.0f) * (eta + 1.0f) + k * k);
    }
    auto metal = kMetals.begin();  // Copper is the default.
    if (const Values* spectrum = statement_.find("spectrum", eta_name)) {
      statement_.disregard({k_name});
      const std::string name = spectrum->strings.empty() ? "sampled spectrum" : spectrum->strings[0];
      metal = std::ranges::find(kMetals, name, &NamedMetal::spectrum);
      if (metal == kMetals.end()) {
        report_substitute(statement_, name, "shown as a grey metal", import_);
        return Vec3(0.8f);
      }
    }
    return {metal->reflectance[0], metal->reflectance[1], metal->reflectance[2]};
  }

  MaterialParameters thin_dielectric() const {
    MaterialParameters parameters = glass(ior());
    parameters.thin_walled = true;
    return parameters;
  }

  MaterialParameters diffuse_transmission() const {
    const Input reflected = reflectance(0.25f);
    const Input transmitted = textures_.input(statement_, "transmittance", Vec3(0.25f));
    const Vec3 total = reflected.factor + transmitted.factor;
    const float share = sum(total) > 0.0f ? sum(transmitted.factor) / sum(total) : 0.0f;
    if (reflected.binding != transmitted.binding || distance(share * total, transmitted.factor) > 1e-3f) {
      report_substitute(statement_, "diffusetransmission", "given one hue for both sides", import_);
    }
    return with_color({.specular = 0.0f, .diffuse_transmission = share},
                      {statement_.real("scale", 1.0f) * total, reflected.binding});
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
