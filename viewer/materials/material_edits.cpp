#include "viewer/materials/material_edits.h"

#include <algorithm>

#include "glimmer/scene/grid.h"
#include "glimmer/scene/subtrees.h"
#include "viewer/objects/arranging.h"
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
    binding = {};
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

std::string unused_material_name(const Scene& scene, const std::string& stem) {
  return first_free_name(stem, [&](const std::string& name) {
    return std::ranges::find(scene.materials, name, &Material::name) != scene.materials.end();
  });
}

uint32_t duplicate_material(Scene& scene, uint32_t material) {
  Material copy = scene.materials[material];
  copy.name = unused_material_name(scene, (copy.name.empty() ? "Material" : copy.name) + " copy");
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

MaterialUsers users_among(const Scene& scene, std::span<const uint32_t> nodes) {
  MaterialUsers users;
  for (const uint32_t node : nodes) {
    const Geometry& geometry = *scene.geometries[scene.nodes[node].geometry];
    const Bounds box = transform_bounds(node_to_world(scene, node), geometry.bounds());
    if (is_finite(box.size()) && average(box.size()) > users.size) {
      users.size = average(box.size());
      users.largest = node;
    }
    if (geometry.as<Grid>()) users.highest_value = max(users.highest_value, geometry.as<Grid>()->highest());
  }
  return users;
}

MaterialUsers material_users(const Scene& scene, uint32_t material) {
  return users_among(scene, nodes_wearing(scene, {&material, 1}));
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
