#include "glimmer/io/gltf/material_extras.h"

#include "glimmer/io/import/cutout.h"

namespace glimmer::gltf {
namespace {

const MaterialField& field_named_by(const JsonView& member) {
  const auto field = std::ranges::find(material_fields(), member.key(), &MaterialField::name);
  if (field == material_fields().end()) member.fail("there is no such field");
  return *field;
}

bool holds_srgb(const JsonView& map) { return map["srgb"].boolean(map.key().ends_with("_color")); }

void set_field(const MaterialField& field, const JsonView& value, MaterialParameters& material) {
  std::visit(
      Overloaded{[&](float MaterialParameters::* member) { material.*member = value.number(); },
                 [&](Vec3 MaterialParameters::* member) { material.*member = value.vector(Vec3(0.0f)); },
                 [&](auto) { value.fail("the field is not a number or a colour"); }},
      field.member);
}

/// The result is empty if the image is missing, or turns out not to be a cut-out.
TextureBinding bind_map(const JsonView& map, Textures& textures) {
  constexpr size_t kMask = 4;
  constexpr size_t kCutOut = 5;
  const size_t channel = map["channel"] ? map["channel"].choice("r|g|b|a|mask|cut-out") : 0;
  TextureBinding binding =
      textures.bind(map, holds_srgb(map), static_cast<Channel>(std::min<size_t>(channel, 3)));
  if (binding.empty()) return binding;
  if (map["matrix"].size() == 3) {
    for (int column = 0; column < 3; ++column)
      binding.uv_transform[column] = map["matrix"].item(column).vector(Vec2(0.0f));
  }
  if (channel == kMask) binding.channel = mask_channel(textures.image_in(binding));
  if (channel == kCutOut && !is_cutout(textures.pattern_in(binding))) return {};
  if (map["bias"])
    return textures.remapped(binding, map["scale"].vector(Vec4(1.0f)), map["bias"].vector(Vec4(0.0f)));
  return map["may_be_heights"].boolean(false) ? textures.as_normal_map(binding) : binding;
}

}  // namespace

std::vector<TextureInfo> extra_texture_infos(const JsonView& material) {
  std::vector<TextureInfo> infos;
  if (const JsonView maps = material["extras"]["maps"]) {
    for (const JsonView& map : maps.members()) infos.push_back({map, content_of(holds_srgb(map))});
  }
  return infos;
}

void read_material_extras(const JsonView& source, Textures& textures, MaterialParameters& material) {
  const JsonView fields = source["extras"]["fields"];
  if (!fields) return;
  const MaterialParameters usual;
  material.metallic = usual.metallic;
  material.roughness = usual.roughness;
  for (const JsonView& value : fields.members()) set_field(field_named_by(value), value, material);
  for (const auto& [map, content] : extra_texture_infos(source)) {
    const MaterialField& field = field_named_by(map);
    if (!field.slot) map.fail("the field cannot have a texture");
    material.texture(*field.slot) = bind_map(map, textures);
    if (material.has_texture(*field.slot)) {
      if (map["factor"]) set_field(field, map["factor"], material);
    } else if (field.slot == TextureSlot::Emission) {
      material.emission_strength = 0.0f;  // The whole surface would glow.
    }
  }
  if (material.opacity >= 1.0f && !material.has_texture(TextureSlot::Opacity))
    material.alpha_mode = AlphaMode::Opaque;
}

}  // namespace glimmer::gltf
