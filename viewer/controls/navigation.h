#pragma once

#include <bitset>
#include <optional>

#include "glimmer/math/image.h"
#include "glimmer/scene/camera.h"
#include "viewer/window/input.h"

namespace glimmer::viewer {

/// What navigation needs to know of the scene and of the picture that shows it.
struct NavigationContext {
  Bounds bounds;
  ImageSize picture_size;
  float ui_scale = 1.0f;
  std::optional<float> eye_height;  ///< It is set only while the user walks.
};

/// Turns the mouse and the keys into camera motion.
class Navigation {
 public:
  /// Give it every release and move, but only the presses and wheel turns that are meant for the picture. If
  /// the event ends a left click without a drag, it returns where that was.
  std::optional<Vec2> handle(const InputEvent& event, const NavigationContext& context, Camera& camera);

  /// Flies for this long with the keys that are held.
  void advance(float seconds, const NavigationContext& context, Camera& camera) const;

  bool flying() const { return flight_keys_held_.any(); }

 private:
  struct Drag {
    int button = 0;
    bool shifted = false;
    Vec2 pointer{0.0f};
    bool moved = false;
  };

  void follow_drag(Vec2 pointer, const NavigationContext& context, Camera& camera);
  std::optional<Vec2> end_drag(int button);
  void turn_wheel(float notches, const NavigationContext& context, Camera& camera);
  void set_key(const InputEvent& event, const NavigationContext& context, Camera& camera);
  Camera travel(Camera camera, Vec3 direction, float seconds, const NavigationContext& context) const;

  std::optional<Drag> drag_;
  std::bitset<6> flight_keys_held_;
  bool shift_held_ = false;
  float speed_factor_ = 1.0f;
};

}  // namespace glimmer::viewer
