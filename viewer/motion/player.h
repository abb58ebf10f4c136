#pragma once

#include "glimmer/scene/animation.h"
#include "glimmer/scene/scene.h"

namespace glimmer::viewer {

/// Whether two scenes differ in anything but the camera in use and the time, which flying and playing change.
bool differ_apart_from_view(Scene a, const Scene& b);

/// Advances the time of the editor's scene, and moves its camera along the chosen path or the orbit. The
/// scene always holds the time and the view that are displayed, so every tool works on what the user sees.
class Player {
 public:
  explicit Player(Scene& scene) : scene_(scene) {}

  bool loops = true;
  bool timeline_shown = false;  ///< It is turned on automatically when the scene gets something to play.

  /// Call it when a scene has been opened.
  void reset();
  /// Advances by this much wall-clock time, and skips frames if it must.
  void advance(float seconds);
  /// Call it after anything that may have changed the scene. Returns whether it moved the camera.
  bool update();
  /// The time from the last advance() to the next frame. It is infinite while playback is paused.
  double seconds_until_next_frame() const;

  /// Both put the camera back on its path.
  void play();
  void seek(float time);
  void pause() { playing_ = false; }
  /// Goes to time 0. An orbit then starts from the current view.
  void rewind();

  /// The recording begins when the camera first moves, and becomes a new path when it is finished.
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

  /// The scene to render as one picture, with the camera motion that the path or the orbit gives during the
  /// shutter. The editor's scene does not store that motion, because it would remain after the path was gone.
  Scene scene_to_show() const;
  /// The scene to save or to render as a film. An orbiting camera is put back where the orbit starts.
  Scene scene_to_save() const;

 private:
  void refresh_timeline();
  bool has_path() const;
  bool orbits() const;
  Camera orbit_camera();

  Scene& scene_;
  bool playing_ = false;
  bool follows_ = false;
  /// The unrounded time. The scene's time is the start of the frame that contains it.
  double clock_ = 0.0;
  std::vector<CameraKey> recorded_;

  // The state at the end of the last update().
  Camera camera_;
  float camera_time_ = 0.0f;
  Turntable turntable_;
  Camera orbit_start_;
  std::optional<CameraMotion> motion_;

  // Finding these takes a pass over the nodes, so they are cached with the scene that they came from.
  Scene timeline_scene_;
  std::vector<Clip> clips_;
  float duration_ = 0.0f;
  uint32_t frame_count_ = 1;
  bool has_motion_ = false;
};

}  // namespace glimmer::viewer
