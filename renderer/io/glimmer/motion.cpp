#include "glimmer/io/glimmer/motion.h"

#include "glimmer/io/text.h"
#include "glimmer/scene/animation.h"
#include "glimmer/scene/rest_pose.h"
#include "glimmer/scene/subject.h"

namespace glimmer::native {
namespace {

Json time_json(float seconds) { return shortest_number(std::clamp<double>(seconds, 0.0, kSeconds.highest)); }

CameraKey read_camera_key(const JsonView& entry, const std::vector<CameraKey>& earlier, DVec3 origin) {
  FieldReader fields(entry);
  const JsonView time = fields.require("time");
  const CameraKey key{static_cast<float>(time.number_in(kSeconds)), read_camera(fields, origin)};
  fields.finish();
  if (!earlier.empty() && key.time < earlier.back().time) time.fail("the keys' times must rise");
  return key;
}

template <class Named>
std::vector<std::string_view> names_among(const Named& things) {
  std::vector<std::string_view> names;
  names.reserve(things.size());
  for (const auto& thing : things) names.emplace_back(thing.name);
  return names;
}

/// Its lack is an error, unless a change to an imported file could explain it.
uint32_t find_path(const JsonView& reference, Reading& reading) {
  const std::vector<std::string_view> names = names_among(reading.scene.camera_paths);
  const size_t index =
      reference.is_text()
          ? std::ranges::find(names, reference.text()) - names.begin()
          : static_cast<size_t>(reference.number_in({.lowest = 0.0, .highest = kNone, .whole = true}));
  if (index < names.size()) return index;
  const std::string cause = "there is no camera path " + excerpt(reference.json().text());
  const std::string hint = nearest_spelling(reference.json().text(), names);
  if (reading.sources.empty()) reference.fail(cause + hint);
  reading.warnings.push_back(reference.warning(cause + ", so none is followed" + hint));
  return kNone;
}

/// Its name, unless an earlier one has that too.
Json followed_path_json(const Scene& scene) {
  const uint32_t path = scene.playback.path;
  const std::vector<std::string_view> names = names_among(scene.camera_paths);
  if (std::ranges::find(names, names[path]) - names.begin() == path) return names[path];
  return path;
}

/// The choice is kept either way. It may outlive its model, and the file must still open.
void check_clip(const JsonView& reference, Reading& reading) {
  const std::vector<Clip> clips = clips_of(reading.scene);
  const std::string& name = reference.text();
  if (name.empty() || name == kRestPose || std::ranges::count(clips, name, &Clip::name) > 0) return;
  reading.warnings.push_back(reference.warning("there is no clip " + excerpt(name) + ", so none plays" +
                                               nearest_spelling(name, names_among(clips))));
}

Vec3 usual_pivot(Scene scene) {
  scene.playback = {};
  const Bounds subject = subject_bounds(scene);
  return subject.empty() ? Vec3(0.0f) : subject.center();
}

Turntable read_turntable(const JsonView& entry, const Scene& scene) {
  Relative<Turntable> relative{.origin = scene.origin};
  read_fields(entry, relative);
  Turntable& turntable = relative.value;
  if (!entry.json().find("pivot")) turntable.pivot = usual_pivot(scene);
  return turntable;
}

/// The pivot is always written, since its default depends on the scene.
Json turntable_json(const Turntable& turntable, DVec3 origin) {
  if (turntable == Turntable{}) return {};
  const Turntable elsewhere{.pivot = Vec3(turntable.pivot.x == 0.0f ? 1.0f : 0.0f)};
  return changed_fields<Relative<Turntable>>({turntable, origin}, {elsewhere, origin});
}

}  // namespace

Json placement_json(const Scene& scene, const Node& node, Node base, const SceneKeys& keys) {
  const auto spell = [&](const Transform& transform) {
    return transform_json(stated_transform(scene, node, transform));
  };
  Json entry;
  if (node.transform != base.transform) {
    entry.add("transform", spell(node.transform));
    move_node(base, node.transform);
  }
  if (node.end_transform != base.end_transform)
    entry.add("end_transform", node.end_transform ? spell(*node.end_transform) : Json());
  if (node.animation == base.animation) return entry;
  if (!node.animation) entry.add("animation", Json());
  if (const auto holder = keys.animations.find(node.animation.get()); holder != keys.animations.end())
    entry.add("animation", holder->second);
  return entry;
}

CameraPath read_camera_path(const JsonView& entry, DVec3 origin) {
  CameraPath path;
  FieldReader fields(entry);
  fields.require("name");
  visit_fields(fields, path);
  const JsonView keys = fields.require("keys");
  fields.finish();
  for (const JsonView& key : keys.items()) path.keys.push_back(read_camera_key(key, path.keys, origin));
  return path;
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

void read_playback(const JsonView& section, Reading& reading) {
  Playback playback;
  FieldReader fields(section);
  visit_fields(fields, playback);
  if (const auto time = fields.take("time")) playback.time = static_cast<float>(time->number_in(kSeconds));
  if (const auto path = fields.take("path")) playback.path = find_path(*path, reading);
  if (const auto turntable = fields.take("turntable"))
    playback.turntable = read_turntable(*turntable, reading.scene);
  if (const auto clip = fields.take("clip")) check_clip(*clip, reading);
  fields.finish();
  reading.scene.playback = std::move(playback);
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
