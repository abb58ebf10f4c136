// Reads camera paths, and what plays.
#include "glimmer/io/glimmer/reader/reader.h"
#include "glimmer/io/text.h"
#include "glimmer/scene/animation.h"
#include "glimmer/scene/playback.h"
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

/// A path that does not exist is an error, unless a change to an imported file could explain it.
uint32_t find_path(const JsonView& reference, ReadContext& context) {
  const std::vector<std::string_view> names = names_among(context.scene.camera_paths);
  const size_t index =
      reference.is_text()
          ? std::ranges::find(names, reference.text()) - names.begin()
          : static_cast<size_t>(reference.number_in({.lowest = 0.0, .highest = kNone, .whole = true}));
  if (index < names.size()) return index;
  const std::string cause = "there is no camera path " + excerpt(reference.json().text());
  const std::string hint = nearest_spelling(reference.json().text(), names);
  if (context.sources.empty()) reference.fail(cause + hint);
  context.warnings.push_back(reference.warning(cause + ", so none is followed" + hint));
  return kNone;
}

/// A clip that does not exist is only a warning, because the file must still open after its model has
/// changed. The name is kept.
void check_clip(const JsonView& reference, ReadContext& context) {
  const std::vector<Clip> clips = clips_of(context.scene);
  const std::string& name = reference.text();
  if (name.empty() || name == kRestPose || std::ranges::count(clips, name, &Clip::name) > 0) return;
  context.warnings.push_back(reference.warning("there is no clip " + excerpt(name) + ", so none plays" +
                                               nearest_spelling(name, names_among(clips))));
}

Vec3 default_pivot(Scene scene) {
  scene.playback = {};
  const Bounds subject = subject_bounds(scene);
  return subject.empty() ? Vec3(0.0f) : subject.center();
}

Turntable read_turntable(const JsonView& entry, const Scene& scene) {
  Relative<Turntable> relative{.origin = scene.origin};
  read_fields(entry, relative);
  Turntable& turntable = relative.value;
  if (!entry.json().find("pivot")) turntable.pivot = default_pivot(scene);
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

void read_playback(const JsonView& section, ReadContext& context) {
  Playback playback;
  FieldReader fields(section);
  visit_fields(fields, playback);
  if (const auto time = fields.take("time")) playback.time = static_cast<float>(time->number_in(kSeconds));
  if (const auto path = fields.take("path")) playback.path = find_path(*path, context);
  if (const auto turntable = fields.take("turntable"))
    playback.turntable = read_turntable(*turntable, context.scene);
  if (const auto clip = fields.take("clip")) check_clip(*clip, context);
  fields.finish();
  context.scene.playback = std::move(playback);
}

}  // namespace glimmer::native
