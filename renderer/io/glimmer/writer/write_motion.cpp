// Writes how nodes and cameras move, and what plays.
#include "glimmer/io/glimmer/writer/writer.h"
#include "glimmer/scene/animation.h"

namespace glimmer::native {
namespace {

Json time_json(float seconds) { return shortest_number(std::clamp<double>(seconds, 0.0, kSeconds.highest)); }

/// The path's name or, if an earlier path has that name too, its index.
Json followed_path_json(const Scene& scene) {
  const uint32_t path = scene.playback.path;
  const std::string& name = scene.camera_paths[path].name;
  for (uint32_t earlier = 0; earlier < path; ++earlier) {
    if (scene.camera_paths[earlier].name == name) return path;
  }
  return name;
}

/// The pivot is always written, since its default depends on the scene.
Json turntable_json(const Turntable& turntable, DVec3 origin) {
  if (turntable == Turntable{}) return {};
  const Turntable elsewhere{.pivot = Vec3(turntable.pivot.x == 0.0f ? 1.0f : 0.0f)};
  return changed_fields<Relative<Turntable>>({turntable, origin}, {elsewhere, origin});
}

}  // namespace

Json placement_json(const Scene& scene, const Node& node, Node base, const SceneKeys& keys) {
  const auto to_json = [&](const Transform& transform) {
    return transform_json(stated_transform(scene, node, transform));
  };
  Json entry;
  if (node.transform != base.transform) {
    entry.add("transform", to_json(node.transform));
    move_node(base, node.transform);
  }
  if (node.end_transform != base.end_transform)
    entry.add("end_transform", node.end_transform ? to_json(*node.end_transform) : Json());
  if (node.animation == base.animation) return entry;
  if (!node.animation) entry.add("animation", Json());
  if (const auto owner = keys.animations.find(node.animation.get()); owner != keys.animations.end())
    entry.add("animation", owner->second);
  return entry;
}

Json camera_paths_json(const Scene& scene, uint32_t first) {
  Json list = Json::array();
  for (uint32_t index = first; index < scene.camera_paths.size(); ++index) {
    const CameraPath& path = scene.camera_paths[index];
    Json keys = Json::array();
    for (const auto& [time, camera] : path.keys) {
      Json key;
      key.add("time", time_json(time));
      key.add_missing(camera_json(camera, scene.origin));
      keys.push(std::move(key));
    }
    Json entry;
    entry.add("name", path.name);
    entry.add_missing(changed_fields(CameraPath{.pacing = path.pacing}));
    entry.add("keys", std::move(keys));
    list.push(std::move(entry));
  }
  return list;
}

Json playback_json(const Scene& scene) {
  const Playback& playback = scene.playback;
  Json entry;
  if (playback.time) entry.add("time", time_json(*playback.time));
  entry.add_missing(changed_fields(playback));
  if (playback.path < scene.camera_paths.size()) entry.add("path", followed_path_json(scene));
  entry.add_unless_empty("turntable", turntable_json(playback.turntable, scene.origin));
  return entry;
}

}  // namespace glimmer::native
