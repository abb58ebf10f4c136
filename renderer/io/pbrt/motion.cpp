#include "glimmer/io/pbrt/description.h"
#include "glimmer/scene/animation.h"

namespace glimmer::pbrt {
namespace {

bool is_moving(const Placed& placed) {
  return placed.attributes.transform != placed.attributes.end_transform;
}

Vec2 shutter_times(const Description& description) {
  const auto camera = description.options.find("Camera");
  if (camera == description.options.end()) return {0.0f, 1.0f};
  const float open = camera->second.statement.real("shutteropen", 0.0f);
  const float close = camera->second.statement.real("shutterclose", 1.0f);
  return {min(open, close), max(open, close)};
}

/// Things stand still before the first of the times and after the second.
float share_at(float time, Vec2 times) {
  if (time <= times.x) return 0.0f;
  return time >= times.y ? 1.0f : (time - times.x) / (times.y - times.x);
}

/// Keeps the part of the motion between two shares of it.
void trim_motion(Transform& start, Transform& end, Vec2 shares) {
  const Transform first = start;
  start = blend_transforms(first, end, shares.x);
  end = blend_transforms(first, end, shares.y);
}

}  // namespace

Vec2 read_transform_times(const Statement& statement) {
  const std::vector<double>& numbers = statement.arguments.numbers;
  const Vec2 times = numbers.size() == 2 ? Vec2(numbers[0], numbers[1]) : Vec2(kInfinity);
  if (!is_finite(times.y - times.x) || !statement.arguments.strings.empty())
    statement.fail("it takes two times");
  return times;
}

void fit_motion_to_shutter(Description& description, Import& import) {
  const Vec2 shutter = shutter_times(description);
  const Vec2 times = description.transform_times;
  const Vec2 shares(share_at(shutter.x, times), share_at(shutter.y, times));
  bool anything_moves = false;
  for (std::vector<Placed>* list : {&description.shapes, &description.instances}) {
    for (Placed& placed : *list) {
      if (!is_moving(placed)) continue;
      anything_moves = true;
      trim_motion(placed.attributes.transform, placed.attributes.end_transform, shares);
    }
  }
  const auto camera = description.options.find("Camera");
  if (camera != description.options.end() && is_moving(camera->second)) {
    anything_moves = true;
    // A camera's transforms map the world to the camera. They are inverted first, so that the camera moves
    // evenly through the world.
    Attributes& attributes = camera->second.attributes;
    Transform start = inverse(attributes.transform);
    Transform end = inverse(attributes.end_transform);
    trim_motion(start, end, shares);
    attributes.transform = inverse(start);
    attributes.end_transform = inverse(end);
  }
  if (anything_moves && shares.x < shares.y && (shutter.x < times.x || shutter.y > times.y))
    import.warn(
        "motion is spread over the whole of the shutter's opening, which TransformTimes does not cover");
  if (std::ranges::any_of(description.lights, is_moving))
    import.warn("a LightSource does not move, and stays where it starts");
}

Node placed_node(Node node, const Attributes& attributes) {
  const PreciseTransform own = widen(node.transform);
  if (attributes.end_transform != attributes.transform)
    node.end_transform = narrow(widen(attributes.end_transform) * own);
  node.transform = narrow(widen(attributes.transform) * own);
  return node;
}

CameraMotion camera_motion(const Placed& camera) {
  if (!is_moving(camera)) return {};
  const auto view = [&](const Transform& to_camera) {
    const auto [axes, eye] = inverse(to_camera);
    if (!is_finite(axes) || !is_finite(eye)) camera.statement.fail("its transform is singular");
    // Far from the origin, a near target would lose the direction to rounding.
    return Camera{.eye = eye,
                  .target = eye + (1.0f + length(eye)) * normalize(axes[2]),
                  .up = axes[1],
                  .mirrored = determinant(axes) > 0.0f};
  };
  return motion_between(view(camera.attributes.transform), view(camera.attributes.end_transform));
}

}  // namespace glimmer::pbrt
