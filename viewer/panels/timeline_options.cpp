#include "viewer/panels/timeline_options.h"

#include <algorithm>

#include "glimmer/scene/playback.h"
#include "viewer/controls/limits.h"
#include "viewer/gui/fields.h"
#include "viewer/motion/camera_edits.h"

namespace glimmer::viewer {
namespace {

constexpr float kMinDuration = 0.1f;

void edit_path_length(Editor& editor, CameraPath& path) {
  const float before = path.keys.empty() ? 0.0f : path.keys.back().time;
  if (before <= 0.0f) return;
  float length = before;
  log_field({"Length", "Speeds up or slows down the whole flight."}, length, kMinDuration, kMaxSeconds, 1.0f,
            "%.2f s");
  if (length == before) return;
  stretch_path(path, length / before);
  if (editor.player.follows_path()) editor.player.seek(editor.player.time() * length / before);
}

void edit_chosen_path(Editor& editor) {
  Scene& scene = editor.scene();
  heading("Camera path");
  CameraPath path = *chosen_path(scene);
  std::string name = path.name;
  name_field({"Name", "For `glimmer render --path NAME`."}, name);
  choice_field({"Pacing",
                "By keys passes each at its time. Eased also starts and ends at rest. Constant speed covers "
                "equal distances in equal times."},
               path.pacing, {"By keys", "Eased", "Constant speed"});
  edit_path_length(editor, path);
  if (path != *chosen_path(scene)) scene.camera_paths.edit(scene.playback.path) = path;
  if (name != path.name) rename_chosen_path(scene, name);
  if (!row_button("Delete the path", 0, 1, "")) return;
  remove_chosen_path(scene);
  ImGui::CloseCurrentPopup();
}

}  // namespace

void clip_list(Editor& editor) {
  const std::vector<Clip>& clips = editor.player.clips();
  Playback& playback = editor.scene().playback;
  const auto is_playing = [&](const Clip& clip) { return is_chosen(clip, playback); };
  std::vector<std::string> names = {"Rest pose"};
  for (const Clip& clip : clips) names.push_back(clip.name);
  const bool has_defaults = std::ranges::count_if(clips, &Clip::plays_by_default) > 1;
  if (has_defaults) names.emplace_back("All together");

  const auto first = std::ranges::find_if(clips, is_playing);
  size_t current = first == clips.end() ? 0 : 1 + (first - clips.begin());
  if (has_defaults && playback.clip.empty()) current = names.size() - 1;
  const uint32_t chosen = combo_box("Clip", names, current, "The animation that plays.");
  if (chosen == kNone || chosen == current) return;
  playback.clip = chosen == 0 ? kRestPose : "";
  if (chosen > 0 && chosen <= clips.size()) playback.clip = names[chosen];
  editor.player.seek(0.0f);
}

void path_list(Editor& editor) {
  Scene& scene = editor.scene();
  std::vector<std::string> names = {"No path"};
  for (const CameraPath& path : scene.camera_paths) names.push_back(path.name);
  names.emplace_back("New path");
  const uint32_t chosen =
      combo_box("Path", names, chosen_path(scene) ? scene.playback.path + 1 : 0, "The camera's path.");
  if (chosen == kNone) return;
  if (chosen == 0) return choose_path(scene, kNone);
  if (chosen + 1 == names.size()) {
    add_path(scene);
  } else {
    choose_path(scene, chosen - 1);
  }
  editor.player.seek(0.0f);
}

void timeline_options(Editor& editor) {
  Playback& playback = editor.scene().playback;
  heading("Film");
  log_field({"Frame rate", "Frames in a second."}, playback.fps, 1.0f, 1000.0f, 1.0f, "%.5g fps");
  slider_field({"Shutter",
                "Motion blur: the share of each frame for which the shutter is open. 0 is sharp, and 0.5 is "
                "usual in film."},
               playback.shutter, 0.0f, 1.0f, "%.2f");
  if (playback.turntable.kind != TurntableKind::None) {
    log_field({"Turn time", "How long the turntable takes to go round."}, playback.turntable.seconds,
              kMinDuration, kMaxSeconds, 1.0f, "%.1f s");
  }
  if (chosen_path(editor.scene())) edit_chosen_path(editor);
}

}  // namespace glimmer::viewer
