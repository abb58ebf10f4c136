// Reads camera paths, and what plays.
#include "glimmer/io/glimmer/reader/reader.h"
#include "glimmer/io/text.h"
#include "glimmer/scene/animation.h"
#include "glimmer/scene/rest_pose.h"
#include "glimmer/scene/subject.h"

namespace glimmer::native {
namespace {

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

}  // namespace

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

}  // namespace glimmer::native
