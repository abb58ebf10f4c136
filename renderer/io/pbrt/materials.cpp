#include "glimmer/io/pbrt/materials.h"

#include "glimmer/io/pbrt/convert.h"
#include "glimmer/io/pbrt/spectra.h"
#include "glimmer/io/text.h"

namespace glimmer::pbrt {
namespace {

constexpr uint32_t kMaxMixDepth = 32;

/// pbrt makes a light of each triangle or patch, and gives each the whole power.
float scale_for_power(const Statement& light, const Piece& piece) {
  const float power = light.real("power", 0.0f);
  if (!(power > 0.0f && piece.areas.world > 0.0)) return 1.0f;
  const double sides = light.flag("twosided", false) ? 2.0 : 1.0;
  return static_cast<float>(double{power} * piece.primitive_count / (kPi * sides * piece.areas.world));
}

}  // namespace

static bool is_clear(const Pattern& alpha) { return !alpha.layer && alpha.factor.x <= 0.0f; }

Materials::Materials(const Description& description, std::span<const Piece> pieces, const Media& media,
                     Import& import)
    : description_(description),
      media_(media),
      import_(import),
      textures_(description, import),
      baker_(textures_.images(), import) {
  for (const Piece& piece : pieces) {
    Areas& total = areas_[piece.shapes[0].attributes.material];
    if (piece.areas.uv > 0.0) total = {total.world + piece.areas.world, total.uv + piece.areas.uv};
  }
}

uint32_t Materials::of(const Piece& piece) {
  const auto& [shape, attributes] = piece.shapes[0];
  const Pattern alpha = textures_.scalar(shape, "alpha", 1.0f);
  const float light_scale = attributes.area_light == kNone
                                ? 1.0f
                                : scale_for_power(description_.area_lights[attributes.area_light], piece);
  const uint32_t inside = attributes.inside == attributes.outside ? kNone : attributes.inside;
  const auto [entry, is_new] =
      added_.try_emplace({attributes.material, inside, attributes.area_light, light_scale,
                          shape.text("texture", "alpha"), saturate(alpha.factor.x)});
  try {
    if (is_new) entry->second = add(attributes, light_scale, alpha);
  } catch (const std::length_error& error) {
    shape.fail(error.what());
  }
  return entry->second;
}

Visibility Materials::visibility_of(const Piece& piece) {
  const auto& [shape, attributes] = piece.shapes[0];
  const bool is_invisible_light =
      attributes.area_light != kNone && is_clear(textures_.scalar(shape, "alpha", 1.0f));
  return is_invisible_light ? Visibility{false, false, false} : Visibility{};
}

uint32_t Materials::add(const Attributes& attributes, float light_scale, const Pattern& alpha) {
  const bool emits = attributes.area_light != kNone;
  std::string name = "Default";
  Surface chosen(lambert(Vec3(0.5f)));
  if (attributes.material != kNone) {
    const Statement& statement = description_.materials[attributes.material];
    const std::string kind = kind_of_material(statement);
    if (!emits && (kind == "interface" || kind.empty())) return kNone;
    name = statement.keyword == "Material" ? kind + " " + std::to_string(attributes.material + 1)
                                           : statement.subject();
    chosen = surface(attributes.material);
  }
  chosen.opacity = emits ? (is_clear(alpha) ? Pattern{} : alpha) : multiply(chosen.opacity, alpha);
  MaterialParameters parameters = bind(chosen, areas_[attributes.material]);
  media_.fill_solid(attributes, parameters);
  if (emits) {
    name = "Light " + std::to_string(attributes.area_light + 1);
    apply_area_light(description_.area_lights[attributes.area_light], light_scale, parameters);
  }
  return import_.builder().add_material(std::move(name), parameters);
}

const Surface& Materials::surface(uint32_t material) {
  if (const auto known = surfaces_.find(material); known != surfaces_.end()) return known->second;
  const Statement& statement = description_.materials[material];
  Surface converted = kind_of_material(statement) == "mix" ? mixed_surface(statement)
                                                           : to_surface(statement, textures_, import_);
  report_unread(statement, import_);
  return surfaces_.emplace(material, std::move(converted)).first->second;
}

Surface Materials::mixed_surface(const Statement& mix) {
  report_substitute(mix, "mix", "approximated by mixing its materials' parameters", import_);
  const Values* names = mix.find("string", "materials");
  if (!names || names->strings.size() != 2) mix.fail("it needs two names in \"string materials\"");
  if (++mix_depth_ > kMaxMixDepth) {
    mix.fail("it is part of itself, or mixes are nested more than " + std::to_string(kMaxMixDepth) + " deep");
  }
  const auto part = [&](const std::string& name) {
    const auto found = description_.named_materials.find(name);
    if (found == description_.named_materials.end()) mix.fail(excerpt(name) + " is never defined");
    return surface(found->second);
  };
  Surface first = part(names->strings[0]);
  Surface second = part(names->strings[1]);
  --mix_depth_;
  return mix_surfaces(std::move(first), std::move(second), textures_.scalar(mix, "amount", 0.5f));
}

MaterialParameters Materials::bind(const Surface& surface, const Areas& areas) {
  MaterialParameters parameters = surface.parameters;
  const auto factor = [&](TextureSlot slot, const Pattern& pattern) {
    const BoundPattern bound = baker_.bind(pattern);
    parameters.texture(slot) = bound.binding;
    return bound.factor;
  };
  parameters.base_color = factor(TextureSlot::BaseColor, surface.base_color);
  parameters.roughness = factor(TextureSlot::Roughness, surface.roughness).x;
  parameters.metallic = factor(TextureSlot::Metallic, surface.metallic).x;
  parameters.transmission = factor(TextureSlot::Transmission, surface.transmission).x;
  parameters.clearcoat_roughness = factor(TextureSlot::ClearcoatRoughness, surface.clearcoat_roughness).x;
  parameters.diffuse_transmission_color =
      factor(TextureSlot::DiffuseTransmissionColor, surface.diffuse_transmission_color);
  parameters.opacity = factor(TextureSlot::Opacity, surface.opacity).x;
  if (surface.opacity.layer || parameters.opacity < 1.0f) parameters.alpha_mode = AlphaMode::Blend;

  TextureBinding& normals = parameters.texture(TextureSlot::Normal);
  if (surface.normals.layer) {
    normals = baker_.bind(surface.normals).binding;
  } else if (areas.uv > 0.0) {
    normals = baker_.bind_bumps(surface.heights, static_cast<float>(std::sqrt(areas.world / areas.uv)));
  }
  if (parameters.clearcoat > 0.0f) parameters.texture(TextureSlot::ClearcoatNormal) = normals;
  return parameters;
}

void Materials::apply_area_light(const Statement& light, float scale, MaterialParameters& parameters) {
  if (light.subject() != "diffuse") light.fail("the only kind is \"diffuse\"");
  const Pattern image = textures_.image(light.text("string", "filename"), true);
  if (image.layer && light.has("power")) scale /= luminance(mean_value(image));
  parameters.texture(TextureSlot::Emission) = baker_.bind(image).binding;
  set_emission(parameters, scale * light.real("scale", 1.0f) *
                               color_of(light, "L", SpectrumType::Illuminant, Vec3(1.0f), import_));
  parameters.emits_both_sides = light.flag("twosided", false);
  report_unread(light, import_);
}

}  // namespace glimmer::pbrt
