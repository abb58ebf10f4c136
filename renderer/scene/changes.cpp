#include "glimmer/scene/changes.h"

#include "glimmer/scene/property_animation.h"

namespace glimmer {
namespace {

template <class T, class LooksAlike>
std::vector<uint32_t> changed_or_new(const SharedVector<T>& before, const SharedVector<T>& after,
                                     LooksAlike looks_alike) {
  std::vector<uint32_t> indices = after.differences(before);
  std::erase_if(indices, [&](uint32_t index) { return looks_alike(before[index], after[index]); });
  for (uint32_t index = before.size(); index < after.size(); ++index) indices.push_back(index);
  return indices;
}

bool linked_alike(const Node& a, const Node& b) { return a.parent == b.parent && a.geometry == b.geometry; }

bool alike_but_for_seed(PathSettings a, const PathSettings& b) {
  a.seed = b.seed;
  return a == b;
}

/// The background is laid under the samples afterwards, as long as they leave room for it.
bool sampled_alike(const Backdrop& a, const Backdrop& b) {
  const auto ground_of = [](const Backdrop& x) {
    return x.ground
               ? std::optional(Vec4(x.ground_offset, x.shadow_strength, x.reflection, x.reflection_roughness))
               : std::nullopt;
  };
  const auto blur_of = [](const Backdrop& x) {
    return x.background == Background::Environment ? std::optional(x.blur) : std::nullopt;
  };
  return ground_of(a) == ground_of(b) && blur_of(a) == blur_of(b);
}

/// The camera path and an orbit are left out: they act through the scene's camera.
bool posed_alike(const Playback& a, const Playback& b) {
  if (!a.time && !b.time) return true;
  const auto spin_of = [](const Playback& playback) {
    return playback.turntable.kind == TurntableKind::Spin ? playback.turntable : Turntable{};
  };
  return a.time == b.time && a.clip == b.clip && a.shutter / a.fps == b.shutter / b.fps &&
         spin_of(a) == spin_of(b);
}

/// If nothing does, a flight through the scene is a mere change of view. The properties come last, since
/// asking for them reads every node's tracks.
bool anything_plays(const Scene& scene) {
  return scene.playback.turntable.kind == TurntableKind::Spin ||
         std::ranges::any_of(scene.nodes, [](const Node& node) { return node.animation != nullptr; }) ||
         std::ranges::any_of(scene.geometries,
                             [](const auto& geometry) { return geometry && geometry->rig(); }) ||
         has_animated_properties(scene);
}

}  // namespace

SceneChanges compare_scenes(const Scene& before, const Scene& after) {
  SceneChanges changes;
  changes.nodes = changed_or_new(before.nodes, after.nodes, [](const Node& a, const Node& b) {
    return linked_alike(a, b) && a.transform == b.transform && a.material == b.material &&
           a.light == b.light && a.hidden == b.hidden && a.end_transform == b.end_transform &&
           a.animation == b.animation && a.visibility == b.visibility && a.points == b.points;
  });
  changes.geometries = changed_or_new(before.geometries, after.geometries, std::equal_to());
  changes.materials =
      changed_or_new(before.materials, after.materials,
                     [](const Material& a, const Material& b) { return a.parameters == b.parameters; });
  changes.textures = changed_or_new(before.textures, after.textures, [](const Texture& a, const Texture& b) {
    return a.image == b.image && a.sampling == b.sampling;
  });
  changes.lights = changed_or_new(before.lights, after.lights, [](PunctualLight a, const PunctualLight& b) {
    a.name = b.name;
    return a == b;
  });

  changes.structure = before.nodes.size() != after.nodes.size() ||
                      before.geometries.size() != after.geometries.size() ||
                      std::ranges::any_of(changes.nodes, [&](uint32_t index) {
                        return !linked_alike(before.nodes[index], after.nodes[index]);
                      });
  changes.removals = after.materials.size() < before.materials.size() ||
                     after.textures.size() < before.textures.size() ||
                     after.lights.size() < before.lights.size();
  changes.playback = before.poses != after.poses || (!posed_alike(before.playback, after.playback) &&
                                                     (anything_plays(after) || anything_plays(before)));
  changes.surfaces = changes.playback || changes.structure || changes.removals || !changes.nodes.empty() ||
                     !changes.geometries.empty() || !changes.materials.empty() || !changes.textures.empty() ||
                     !changes.lights.empty() || before.environment != after.environment ||
                     !alike_but_for_seed(before.paths, after.paths) ||
                     !sampled_alike(before.backdrop, after.backdrop);
  changes.image = changes.surfaces || before.camera != after.camera ||
                  before.paths.seed != after.paths.seed || before.output.size != after.output.size ||
                  before.output.first_sample != after.output.first_sample ||
                  before.output.crop != after.output.crop;
  return changes;
}

}  // namespace glimmer
