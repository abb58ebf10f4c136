#include "viewer/tools/timeline_actions.h"

#include "glimmer/scene/timeline.h"
#include "viewer/motion/camera_edits.h"

namespace glimmer::viewer {
namespace {

using EditorCall = void (*)(Editor&);
using EditorTest = bool (*)(const Editor&);

float fps_of(const Editor& editor) { return editor.scene().playback.fps; }
CameraPath& path_to_edit(Scene& scene) { return scene.camera_paths.edit(scene.playback.path); }

uint32_t key_at_playhead(const Editor& editor) {
  const CameraPath* path = chosen_path(editor.scene());
  return path ? key_at(*path, editor.player.time(), fps_of(editor)) : kNone;
}

bool is_idle(const Editor& editor) { return !editor.player.recording(); }
bool can_play(const Editor& editor) { return editor.player.duration() > 0.0f || editor.player.recording(); }
bool can_step(const Editor& editor) {
  return is_idle(editor) && (can_play(editor) || chosen_path(editor.scene()));
}
bool is_on_key(const Editor& editor) { return is_idle(editor) && key_at_playhead(editor) != kNone; }

void toggle_recording(Editor& editor) {
  if (!editor.player.recording()) return editor.player.start_recording();
  if (!editor.player.finish_recording())
    editor.notifications.warning("Nothing was recorded, as the camera did not move");
}

void toggle_playing(Editor& editor) {
  if (editor.player.recording()) return toggle_recording(editor);
  if (editor.player.playing()) return editor.player.pause();
  editor.player.play();
}

/// On a camera path it can step past the end, so that a key can be added there.
template <int Frames>
void step_frame(Editor& editor) {
  Player& player = editor.player;
  const float time = nearest_frame_time(player.time() + Frames / fps_of(editor), fps_of(editor));
  player.pause();
  player.seek(clamp(time, 0.0f, chosen_path(editor.scene()) ? kInfinity : player.last_frame_time()));
}

template <int Direction>
void step_key(Editor& editor) {
  Player& player = editor.player;
  const CameraPath* path = chosen_path(editor.scene());
  const float end = path ? player.duration() : player.last_frame_time();
  float nearest = Direction < 0 ? 0.0f : end;
  for (const float time : path ? arrival_times(*path) : std::vector<float>()) {
    if (Direction * (time - player.time()) > 0.0f && Direction * (nearest - time) > 0.0f) nearest = time;
  }
  player.pause();
  player.seek(nearest);
}

void drop_key(Editor& editor) {
  Scene& scene = editor.scene();
  if (!chosen_path(scene)) add_path(scene);
  CameraPath& path = path_to_edit(scene);
  const uint32_t key = add_key(path, scene.camera, editor.player.time(), fps_of(editor));
  editor.player.seek(arrival_times(path)[key]);
  editor.player.timeline_shown = true;
}

void move_key_to_view(Editor& editor) {
  const uint32_t key = key_at_playhead(editor);
  CameraPath& path = path_to_edit(editor.scene());
  path.keys[key].camera = editor.scene().camera;
  path.keys[key].camera.motion = {};
  editor.player.seek(arrival_times(path)[key]);
}

void remove_key(Editor& editor) {
  const uint32_t key = key_at_playhead(editor);
  std::vector<CameraKey>& keys = path_to_edit(editor.scene()).keys;
  keys.erase(keys.begin() + key);
}

template <TurntableKind Kind>
bool turns(const Editor& editor) {
  return editor.scene().playback.turntable.kind == Kind;
}

template <TurntableKind Kind>
void toggle_turntable(Editor& editor) {
  const bool starts = !turns<Kind>(editor);
  set_turntable(editor.scene(), starts ? Kind : TurntableKind::None);
  editor.player.pause();
  editor.player.rewind();
  if (starts) editor.player.play();
}

}  // namespace

TimelineActions::TimelineActions(Editor& editor) {
  const auto action = [&editor](const char* name, Shortcut shortcut, EditorCall run, EditorTest enabled,
                                EditorTest checked = nullptr) {
    const auto bound = [&editor](EditorTest query) -> std::function<bool()> {
      if (!query) return {};
      return [&editor, query] { return query(editor); };
    };
    return Action{Menu::Timeline, name,          shortcut, [&editor, run] { run(editor); },
                  bound(enabled), bound(checked)};
  };
  show = action(
      "Show the timeline", {GLFW_KEY_T, true},
      [](Editor& e) { e.player.timeline_shown = !e.player.timeline_shown; }, nullptr,
      [](const Editor& e) { return e.player.timeline_shown; });
  play = action("Play or pause", {GLFW_KEY_SPACE}, toggle_playing, can_play);
  loop = action(
      "Loop", {}, [](Editor& e) { e.player.loops = !e.player.loops; }, nullptr,
      [](const Editor& e) { return e.player.loops; });
  previous_frame = action("Previous frame", {GLFW_KEY_LEFT}, step_frame<-1>, can_step);
  next_frame = action("Next frame", {GLFW_KEY_RIGHT}, step_frame<1>, can_step);
  previous_key = action("Previous key, or the start", {GLFW_KEY_LEFT, true}, step_key<-1>, can_step);
  next_key = action("Next key, or the end", {GLFW_KEY_RIGHT, true}, step_key<1>, can_step);
  add_key = action("Add a key", {GLFW_KEY_I}, drop_key, is_idle);
  add_key.alternative = {GLFW_KEY_I, false, true};  // It also works while Shift is held to fly faster.
  update_key = action("Update the key", {GLFW_KEY_U, true}, move_key_to_view, is_on_key);
  delete_key = action("Delete the key", {GLFW_KEY_BACKSPACE}, remove_key, is_on_key);
  record = action("Record a flight", {GLFW_KEY_X}, toggle_recording, nullptr,
                  [](const Editor& e) { return e.player.recording(); });
  spin = action("Turntable: spin the objects", {}, toggle_turntable<TurntableKind::Spin>, is_idle,
                turns<TurntableKind::Spin>);
  orbit = action("Turntable: orbit the camera", {}, toggle_turntable<TurntableKind::Orbit>, is_idle,
                 turns<TurntableKind::Orbit>);
  play.starts_group = add_key.starts_group = spin.starts_group = true;
}

Actions TimelineActions::all() const {
  return {show,    play,       loop,       previous_frame, next_frame, previous_key, next_key,
          add_key, update_key, delete_key, record,         spin,       orbit};
}

}  // namespace glimmer::viewer
