#include "viewer/controls/navigation.h"

#include <array>

#include "viewer/controls/camera_motion.h"

namespace glimmer::viewer {
namespace {

using Kind = InputEvent::Kind;

struct FlightKey {
  int key;
  Vec3 direction;
};

constexpr std::array<FlightKey, 6> kFlightKeys = {{{GLFW_KEY_W, {0, 0, 1}},
                                                   {GLFW_KEY_S, {0, 0, -1}},
                                                   {GLFW_KEY_D, {1, 0, 0}},
                                                   {GLFW_KEY_A, {-1, 0, 0}},
                                                   {GLFW_KEY_E, {0, 1, 0}},
                                                   {GLFW_KEY_Q, {0, -1, 0}}}};

constexpr float kDragThreshold = 4.0f;  // This and the next two count pixels at a UI scale of 1.
constexpr float kOrbitRadiansPerPixel = 0.006f;
constexpr float kLookRadiansPerPixel = 0.003f;
constexpr float kZoomPerNotch = 0.88f;
constexpr float kSpeedPerNotch = 1.25f;
constexpr float kWalkSecondsPerNotch = 0.2f;
constexpr float kShiftSpeedFactor = 4.0f;
constexpr float kTapSeconds = 1.0f / 60.0f;  // A key that is down for less than a frame still moves.
constexpr float kMaxStepSeconds = 0.25f;     // A stall must not throw the camera across the scene.

}  // namespace

std::optional<Vec2> Navigation::handle(const InputEvent& event, const NavigationContext& context,
                                       Camera& camera) {
  shift_held_ = event.shift;
  if (event.kind == Kind::ButtonUp) return end_drag(event.code);
  if (event.kind == Kind::ButtonDown && !drag_) drag_ = Drag{event.code, event.shift, event.pointer};
  if (event.kind == Kind::Move && drag_) follow_drag(event.pointer, context, camera);
  if (event.kind == Kind::Wheel) turn_wheel(event.notches, context, camera);
  if (event.kind == Kind::KeyDown || event.kind == Kind::KeyUp) set_key(event, context, camera);
  return std::nullopt;
}

void Navigation::advance(float seconds, const NavigationContext& context, Camera& camera) const {
  if (!flying()) return;
  Vec3 direction(0.0f);
  for (size_t index = 0; index < kFlightKeys.size(); ++index) {
    if (flight_keys_held_[index]) direction += kFlightKeys[index].direction;
  }
  camera = travel(camera, normalize_or(direction, Vec3(0.0f)), min(seconds, kMaxStepSeconds), context);
}

void Navigation::follow_drag(Vec2 pointer, const NavigationContext& context, Camera& camera) {
  const Vec2 pixels = (pointer - drag_->pointer) * Vec2(1.0f, -1.0f);
  if (!drag_->moved && length(pixels) < kDragThreshold * context.ui_scale) return;
  drag_->moved = true;
  drag_->pointer = pointer;

  const bool right = drag_->button == GLFW_MOUSE_BUTTON_RIGHT;
  // An orthographic camera has no eye point to turn about, so it orbits instead.
  const bool turns_head = (right || context.eye_height) && !camera.orthographic;
  if (drag_->button == GLFW_MOUSE_BUTTON_MIDDLE || (drag_->shifted && !right)) {
    camera = pan(camera, pixels / static_cast<float>(context.picture_size.height));
  } else if (turns_head) {
    camera = look_around(camera, pixels * kLookRadiansPerPixel / context.ui_scale);
  } else {
    camera = orbit(camera, pixels * kOrbitRadiansPerPixel / context.ui_scale);
  }
}

std::optional<Vec2> Navigation::end_drag(int button) {
  if (!drag_ || drag_->button != button) return std::nullopt;
  const Drag drag = *drag_;
  drag_.reset();
  if (drag.moved || button != GLFW_MOUSE_BUTTON_LEFT) return std::nullopt;
  return drag.pointer;
}

void Navigation::turn_wheel(float notches, const NavigationContext& context, Camera& camera) {
  if (flying() || (drag_ && drag_->button == GLFW_MOUSE_BUTTON_RIGHT)) {
    speed_factor_ = clamp(speed_factor_ * std::pow(kSpeedPerNotch, notches), 1e-3f, 1e3f);
  } else if (context.eye_height) {
    camera = travel(camera, {0, 0, 1}, notches * kWalkSecondsPerNotch, context);
  } else {
    camera = zoom(camera, std::pow(kZoomPerNotch, notches));
  }
}

void Navigation::set_key(const InputEvent& event, const NavigationContext& context, Camera& camera) {
  const bool flies = event.kind == Kind::KeyDown && !event.control;
  for (size_t index = 0; index < kFlightKeys.size(); ++index) {
    if (kFlightKeys[index].key != event.code) continue;
    flight_keys_held_[index] = flies;
    if (flies) camera = travel(camera, kFlightKeys[index].direction, kTapSeconds, context);
  }
}

Camera Navigation::travel(Camera camera, Vec3 direction, float seconds,
                          const NavigationContext& context) const {
  const Vec3 step = direction * seconds * speed_factor_ * (shift_held_ ? kShiftSpeedFactor : 1.0f);
  if (context.eye_height) return walk(camera, Vec2(step.x, step.z) * *context.eye_height);
  if (!camera.orthographic) return fly(camera, step * flying_speed(camera, context.bounds));
  // An orthographic view is the same from any distance, so going forwards zooms instead.
  return zoom(pan(camera, -Vec2(step)), std::exp(-step.z));
}

}  // namespace glimmer::viewer
