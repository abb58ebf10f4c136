#include <map>
#include <unordered_set>

#include "glimmer/scene/property_animation.h"
#include "glimmer/scene/rig.h"

namespace glimmer {
namespace {

/// Clips in the order in which they are met, each once.
struct ClipList {
  std::vector<const Clip*> clips;
  std::unordered_set<const void*> seen;

  template <class Animation>
  void add(const Animation* animation) {
    if (!animation) return;
    for (const auto& track : animation->tracks) {
      if (seen.insert(track.clip.get()).second) clips.push_back(track.clip.get());
    }
  }
};

/// Those that animate anything. Two models may have clips of the same name.
std::vector<const Clip*> clips_in_use(const Scene& scene) {
  ClipList list;
  for (const Node& node : scene.nodes) {
    list.add(node.animation.get());
    const Rig* rig = node.geometry == kNone ? nullptr : scene.geometries[node.geometry]->rig();
    if (!rig || !list.seen.insert(rig).second) continue;
    for (const Bone& bone : rig->bones) list.add(bone.animation.get());
  }
  for (const Material& material : scene.materials) {
    if (!material.animation) continue;
    list.add(material.animation.get());
    for (const auto& [slot, placement] : material.animation->placements) list.add(&placement);
  }
  for (const PunctualLight& light : scene.lights) list.add(light.animation.get());
  return list.clips;
}

}  // namespace

std::vector<Clip> clips_of(const Scene& scene) {
  std::vector<Clip> clips;
  std::map<std::string_view, size_t> places;
  for (const Clip* clip : clips_in_use(scene)) {
    const auto [place, is_new] = places.try_emplace(clip->name, clips.size());
    Clip& listed = is_new ? clips.emplace_back(*clip) : clips[place->second];
    listed.duration = max(listed.duration, clip->duration);
    listed.plays_by_default = listed.plays_by_default || clip->plays_by_default;
  }
  return clips;
}

float clip_duration(const Scene& scene) {
  float duration = 0.0f;
  for (const Clip* clip : clips_in_use(scene)) {
    if (is_chosen(*clip, scene.playback)) duration = max(duration, clip->duration);
  }
  return duration;
}

}  // namespace glimmer
