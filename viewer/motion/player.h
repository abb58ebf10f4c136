#pragma once

#include "glimmer/scene/animation.h"
#include "glimmer/scene/scene.h"

namespace glimmer::viewer {

/// Whether two scenes differ in anything but the camera in use and the time, which flying and playing change.
bool differ_apart_from_view(Scene a, const Scene& b);

/// Runs the time of the editor's scene, and takes its camera along the chosen path or the orbit. The scene
/// always holds the moment and the view that are on show, so every tool works on what the user sees.
class Player {
 public:
  explicit Player(Scene& scene) : scene_(scene) {}

  bool loops = true;
  bool timeline_shown = false;  ///< It comes on by itself when the scene gets something to play.

  /// For a scene that has just been opened.
  void reset();
  /// Lets this much of the wall clock pass, however many frames that skips.
  void advance(float seconds);
  /// After anything that may have changed the scene. Returns whether it moved the camera.
  bool update();
  /// From the last advance(). Infinite while the time stands still.
  double seconds_until_next_frame() const;

  /// Both put the camera back on its path.
  void play();
  void seek(float time);
  void pause() { playing_ = false; }
  /// Goes to time 0, from where an orbit starts at the present view.
  void rewind();

  /// It starts once the camera moves, and ends as a new path.
  void start_recording();
  /// Returns whether there was a flight to keep.
  bool finish_recording();

  bool playing() const { return playing_; }
  bool recording() const { return !recorded_.empty(); }
  /// Whether the camera is on the chosen path, and has not been flown off it.
  bool follows_path() const { return follows_; }
  float time() const { return scene_.playback.time.value_or(0.0f); }
  float duration() const { return duration_; }
  float last_frame_time() const { return static_cast<float>(frame_count_ - 1) / scene_.playback.fps; }
  const std::vector<Clip>& clips() const { return clips_; }

  /// The scene to render as one picture: the camera moves during the shutter as the path or the orbit does.
  /// That is kept out of the scene itself, where it would outlast them.
  Scene scene_to_show() const;
  /// The scene to save or to render as a film: an orbit's camera is where it starts.
  Scene scene_to_save() const;

 private:
  void refresh_timeline();
  bool has_path() const;
  bool orbits() const;
  Camera orbit_camera();

  Scene& scene_;
  bool playing_ = false;
  bool follows_ = false;
  double clock_ = 0.0;  ///< The scene's time is that of the frame which this is in.
  std::vector<CameraKey> recorded_;

  // As the last update() left things.
  Camera camera_;
  float camera_time_ = 0.0f;
  Turntable turntable_;
  Camera orbit_start_;
  std::optional<CameraMotion> motion_;

  // These take a pass over the nodes to find, so they are kept with what they were found from.
  Scene timeline_scene_;
  std::vector<Clip> clips_;
  float duration_ = 0.0f;
  uint32_t frame_count_ = 1;
  bool has_motion_ = false;
};

}  // namespace glimmer::viewer
