#include "glimmer/scene/property_animation.h"

namespace glimmer {
namespace {

std::span<float> numbers_in(float& value) { return {&value, 1}; }

template <glm::length_t Length>
std::span<float> numbers_in(glm::vec<Length, float>& value) {
  return {&value[0], Length};
}

template <class Owner>
Owner played(Owner owner, const std::vector<PropertyTrack<Owner>>& tracks, const Playback& playback) {
  for (const PropertyTrack<Owner>& track : tracks) {
    std::visit(
        [&](auto member) { play_curve(*track.clip, track.curve, playback, numbers_in(owner.*member)); },
        track.member);
  }
  return owner;
}

void play_placement(const UvAnimation& animation, const Playback& playback, TextureBinding& binding) {
  UvPlacement placement = animation.rest;
  bool plays = false;
  for (const auto& [clip, offset, rotation, scale] : animation.tracks) {
    plays |= play_curve(*clip, offset, playback, numbers_in(placement.offset));
    plays |= play_curve(*clip, rotation, playback, numbers_in(placement.rotation));
    plays |= play_curve(*clip, scale, playback, numbers_in(placement.scale));
  }
  if (plays) binding.uv_transform = placement.matrix();
}

MaterialParameters played_material(const Material& material, const Playback& playback) {
  MaterialParameters parameters = played(material.parameters, material.animation->tracks, playback);
  for (const auto& [slot, animation] : material.animation->placements)
    play_placement(animation, playback, parameters.texture(slot));
  // An angle may run on past a half turn, where its range would stop it.
  parameters.anisotropy_rotation = std::remainder(parameters.anisotropy_rotation, 360.0f);
  return clamp_to_ranges(parameters);
}

bool blinks(const Node& node) {
  return node.animation && std::ranges::any_of(node.animation->tracks, [](const Track& track) {
           return !track.visible.times.empty();
         });
}

/// A node that the user has hidden stays so.
bool is_hidden_in_play(const Node& node, const Playback& playback) {
  if (node.hidden && node.animation->visible) return true;
  float visible = node.hidden ? 0.0f : 1.0f;
  for (const Track& track : node.animation->tracks)
    play_curve(*track.clip, track.visible, playback, {&visible, 1});
  return visible == 0.0f;
}

}  // namespace

bool has_animated_properties(const Scene& scene) {
  const auto is_animated = [](const auto& thing) { return thing.animation != nullptr; };
  return std::ranges::any_of(scene.materials, is_animated) ||
         std::ranges::any_of(scene.lights, is_animated) || std::ranges::any_of(scene.nodes, blinks);
}

Scene with_played_properties(Scene scene) { return PropertyPlayer().play(std::move(scene)); }

Scene PropertyPlayer::play(Scene scene) {
  const Playback& playback = scene.playback;
  if (!playback.time) return scene;
  for (uint32_t index = 0; index < scene.materials.size(); ++index) {
    if (scene.materials[index].animation)
      scene.materials.edit(index).parameters = played_material(scene.materials[index], playback);
  }
  for (uint32_t index = 0; index < scene.lights.size(); ++index) {
    if (const PunctualLight& light = scene.lights[index]; light.animation)
      scene.lights.edit(index) = clamp_light(played(light, light.animation->tracks, playback));
  }
  if (nodes_ != scene.nodes) {
    blinkers_.clear();
    for (uint32_t index = 0; index < scene.nodes.size(); ++index) {
      if (blinks(scene.nodes[index])) blinkers_.push_back(index);
    }
  }
  nodes_ = scene.nodes;
  for (const uint32_t index : blinkers_) {
    const Node& node = scene.nodes[index];
    if (is_hidden_in_play(node, playback) != node.hidden) scene.nodes.edit(index).hidden ^= true;
  }
  return scene;
}

std::shared_ptr<const LightAnimation> with_scaled_values(
    const std::shared_ptr<const LightAnimation>& animation, float PunctualLight::* member, float factor) {
  if (!animation) return nullptr;
  LightAnimation scaled = *animation;
  for (PropertyTrack<PunctualLight>& track : scaled.tracks) {
    if (track.member != PropertyTrack<PunctualLight>::Member(member)) continue;
    for (float& value : track.curve.values) value *= factor;
  }
  return std::make_shared<const LightAnimation>(std::move(scaled));
}

}  // namespace glimmer
