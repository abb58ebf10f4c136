#include "viewer/materials/material_edits.h"

#include <algorithm>

#include "glimmer/scene/grid.h"
#include "glimmer/scene/subtrees.h"
#include "viewer/objects/names.h"

namespace glimmer::viewer {
namespace {

constexpr uint8_t kAlphaChannel = 3;

bool has_transparency(const AnyImage& image) {
  if (const auto* bytes = std::get_if<ByteImage>(&image)) {
    return std::ranges::any_of(bytes->pixels, [](Rgba8 pixel) { return pixel.a < 255; });
  }
  return std::ranges::any_of(std::get<FloatImage>(image).pixels, [](Vec4 pixel) { return pixel.a < 1.0f; });
}

void reset_multiplier(MaterialParameters& parameters, const MaterialField& field) {
  if (const auto* color = std::get_if<Vec3 MaterialParameters::*>(&field.member)) {
    parameters.*(*color) = Vec3(1.0f);
  } else if (field.highest == 1.0f) {
    parameters.*std::get<float MaterialParameters::*>(field.member) = 1.0f;
  }
  if (field.slot == TextureSlot::Emission && parameters.emission_strength == 0.0f) {
    parameters.emission_strength = 1.0f;
  }
}

}  // namespace

bool takes_color_texture(const MaterialField& field) {
  return std::holds_alternative<Vec3 MaterialParameters::*>(field.member);
}

void set_texture(Scene& scene, uint32_t material, const MaterialField& field, Texture texture) {
  if (!field.slot) return;
  MaterialParameters parameters = scene.materials[material].parameters;
  TextureBinding& binding = parameters.texture(*field.slot);
  if (binding.texture == kNone) {
    reset_multiplier(parameters, field);
  } else {
    texture.sampling = scene.textures[binding.texture].sampling;
  }
  const bool cuts_out = field.slot == TextureSlot::Opacity;
  if (cuts_out && parameters.alpha_mode == AlphaMode::Opaque) parameters.alpha_mode = AlphaMode::Blend;
  if (cuts_out || binding.channel == kAlphaChannel) {
    binding.channel = has_transparency(*texture.image) ? kAlphaChannel : 0;
  }
  texture.sampling.srgb = takes_color_texture(field);
  binding.texture = find_or_add_texture(scene, texture);
  scene.materials.edit(material).parameters = parameters;
}

uint32_t find_or_add_texture(Scene& scene, const Texture& texture) {
  for (uint32_t index = 0; index < scene.textures.size(); ++index) {
    if (scene.textures[index] == texture) return index;
  }
  return scene.textures.push_back(texture);
}

void assign_material(Scene& scene, uint32_t node, uint32_t material) {
  const std::vector<bool> included = nodes_under(scene, node);
  for (uint32_t index = node; index < scene.nodes.size(); ++index) {
    if (included[index] && scene.nodes[index].geometry != kNone) scene.nodes.edit(index).material = material;
  }
}

uint32_t duplicate_material(Scene& scene, uint32_t material) {
  Material copy = scene.materials[material];
  const auto is_taken = [&](const std::string& name) {
    return std::ranges::find(scene.materials, name, &Material::name) != scene.materials.end();
  };
  copy.name = first_free_name((copy.name.empty() ? "Material" : copy.name) + " copy", is_taken);
  return scene.materials.push_back(std::move(copy));
}

CopiedMaterial copy_material(const Scene& scene, uint32_t material) {
  CopiedMaterial copied{.parameters = scene.materials[material].parameters};
  for (TextureBinding& binding : copied.parameters.textures) {
    if (binding.texture != kNone)
      binding.texture = copied.textures.push_back(scene.textures[binding.texture]);
  }
  return copied;
}

void paste_material(Scene& scene, uint32_t material, const CopiedMaterial& copied) {
  MaterialParameters parameters = copied.parameters;
  for (TextureBinding& binding : parameters.textures) {
    if (binding.texture != kNone)
      binding.texture = find_or_add_texture(scene, copied.textures[binding.texture]);
  }
  scene.materials.edit(material).parameters = parameters;
}

MaterialUsers material_users(const Scene& scene, uint32_t material) {
  MaterialUsers users;
  for (uint32_t index = 0; index < scene.nodes.size(); ++index) {
    const Node& node = scene.nodes[index];
    if (node.geometry == kNone || node.material != material) continue;
    const Geometry& geometry = *scene.geometries[node.geometry];
    const Bounds box = transform_bounds(node_to_world(scene, index), geometry.bounds());
    if (is_finite(box.size())) users.size = max(users.size, average(box.size()));
    if (geometry.as<Grid>()) users.highest_value = max(users.highest_value, geometry.as<Grid>()->highest());
  }
  return users;
}

bool is_variant_active(const Scene& scene, uint32_t variant) {
  return std::ranges::all_of(scene.variants[variant].assignments, [&](const auto& assignment) {
    return scene.nodes[assignment.node].material == assignment.material;
  });
}

uint32_t add_stop(ColorRamp& ramp, float position) {
  if (ramp.count == ColorRamp::kMostStops) return kNone;
  ramp.stops[ramp.count] = ramp.at(position);
  return move_stop(ramp, ramp.count++, position);
}

uint32_t move_stop(ColorRamp& ramp, uint32_t index, float position) {
  auto& stops = ramp.stops;
  position = stops[index].position = saturate(position);
  for (; index > 0 && stops[index - 1].position > position; --index)
    std::swap(stops[index - 1], stops[index]);
  for (; index + 1 < ramp.count && stops[index + 1].position < position; ++index)
    std::swap(stops[index], stops[index + 1]);
  return index;
}

void remove_stop(ColorRamp& ramp, uint32_t index) {
  std::shift_left(ramp.stops.begin() + index, ramp.stops.begin() + ramp.count, 1);
  ramp.stops[--ramp.count] = {};
}

}  // namespace glimmer::viewer
