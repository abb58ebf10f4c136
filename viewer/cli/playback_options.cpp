#include "viewer/cli/playback_options.h"

#include "glimmer/scene/animation.h"
#include "glimmer/scene/playback.h"
#include "glimmer/scene/timeline.h"
#include "viewer/cli/values.h"

namespace glimmer::viewer {
namespace {

constexpr const char* kTurntables = "none|orbit|spin";  // In TurntableKind's order.
constexpr float kLongestFilm = 1e6f;

void choose_turntable(const PlaybackChoices& choices, Scene& scene) {
  Turntable& turntable = scene.playback.turntable;
  if (choices.turntable) {
    set_turntable(scene, *choices.turntable);
  } else if (choices.turn_seconds && turntable.kind == TurntableKind::None) {
    set_turntable(scene, TurntableKind::Orbit);
  }
  turntable.seconds = choices.turn_seconds.value_or(turntable.seconds);
}

void choose_path(const PlaybackChoices& choices, bool camera_is_placed, Scene& scene) {
  Playback& playback = scene.playback;
  if (!choices.path.empty() && choices.path != "none") {
    if (camera_is_placed)
      throw UsageError("--path moves the camera, so it takes no --eye, --target or --camera");
    if (choices.wants_turntable()) throw UsageError("choose either --path or --turntable");
    playback.path = find_named(scene.camera_paths, choices.path, "camera path");
    playback.turntable.kind = TurntableKind::None;
  } else if (choices.path == "none" || camera_is_placed) {
    playback.path = kNone;
  } else if (choices.follows_any_path && playback.path == kNone && !scene.camera_paths.empty() &&
             playback.turntable.kind == TurntableKind::None) {
    playback.path = 0;
  }
}

}  // namespace

OptionGroup moment_options(PlaybackChoices& choices) {
  return {
      "Motion",
      {{"--time", "SECONDS", "The moment to show",
        [&](Text text) { choices.time = parse_number(text, 0.0f, kLongestFilm); }},
       {"--clip", "NAME", "Which animation plays: a name, a number from 0, or \"(rest pose)\"",
        [&](Text text) { choices.clip = parse_name(text); }},
       {"--shutter", "SHARE", "How much of a frame the shutter stays open: 0 is sharp, 0.5 is usual in film",
        [&](Text text) { choices.shutter = parse_number(text, 0.0f, 1.0f); }},
       {"--fps", "RATE", "Frames in a second",
        [&](Text text) { choices.fps = parse_number(text, 0.01f, 1000.0f); }}}};
}

OptionGroup motion_options(PlaybackChoices& choices) {
  OptionGroup group = moment_options(choices);
  group.options.insert(
      group.options.end(),
      {{"--path", "NAME", "Which camera path to follow: a name, a number from 0, or none",
        [&](Text text) { choices.path = parse_name(text); }},
       {.name = "--turntable",
        .value = "[orbit|spin|none]",
        .help = "One turn: the camera orbits (the default), or the objects spin",
        .read =
            [&](Text text) {
              choices.turntable = static_cast<TurntableKind>(parse_choice(text, kTurntables));
            },
        .optional_words = {"orbit", "spin", "none"}},
       {"--turn-time", "SECONDS", "How long that turn takes",
        [&](Text text) { choices.turn_seconds = parse_number(text, 0.01f, kLongestFilm); }}});
  return group;
}

void apply_playback(const PlaybackChoices& choices, bool camera_is_placed, Scene& scene) {
  Playback& playback = scene.playback;
  if (choices.clip == kRestPose) {
    playback.clip = kRestPose;
  } else if (!choices.clip.empty()) {
    const std::vector<Clip> clips = clips_of(scene);
    playback.clip = clips[find_named(clips, choices.clip, "clip")].name;
  }
  choose_turntable(choices, scene);
  choose_path(choices, camera_is_placed, scene);
  playback.fps = choices.fps.value_or(playback.fps);
  playback.shutter = choices.shutter.value_or(playback.shutter);
  // Nothing plays unless the scene has a time, so these options imply a time of 0.
  const bool plays = !choices.clip.empty() || (!choices.path.empty() && playback.path != kNone) ||
                     choices.wants_turntable() || choices.shutter.value_or(0.0f) > 0.0f;
  if (choices.time) playback.time = choices.time;
  if (plays && !playback.time) playback.time = 0.0f;
}

Scene current_moment(const Scene& scene) {
  return scene.playback.time ? scene_at(scene, *scene.playback.time) : scene;
}

}  // namespace glimmer::viewer
