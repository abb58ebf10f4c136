#include "support/moving.h"

#include "glimmer/scene/mesh_shapes.h"

namespace glimmer::test {
namespace {

Track one_second_track() {
  return {.clip =
              std::make_shared<const Clip>(Clip{.name = "Test", .duration = 1.0f, .plays_by_default = true})};
}

}  // namespace

std::shared_ptr<const NodeAnimation> spinning(Vec3 axis, float degrees, Vec3 position) {
  Track track = one_second_track();
  const int steps = 1 + static_cast<int>(std::abs(degrees) / 90.0f);
  for (int key = 0; key <= steps; ++key) {
    const float time = static_cast<float>(key) / static_cast<float>(steps);
    const Quaternion turn = from_rotation_vector(normalize(axis) * glm::radians(degrees * time));
    track.rotation.times.push_back(time);
    track.rotation.values.insert(track.rotation.values.end(), {turn.x, turn.y, turn.z, turn.w});
  }
  return std::make_shared<const NodeAnimation>(NodeAnimation{.translation = position, .tracks = {track}});
}

std::shared_ptr<const Geometry> make_bending_tube(uint32_t steps) {
  Mesh mesh = make_surface(steps, steps, [](float u, float v) {
    return Vec3(0.2f * std::sin(2.0f * kPi * u), 2.0f * v, 0.2f * std::cos(2.0f * kPi * u));
  });
  Rig rig{.bind = {mesh.positions, mesh.normals}, .weights = {0.0f}};
  for (const Vec3 position : mesh.positions) {
    rig.displacements.positions.emplace_back(position.x, 0.0f, position.z);
    rig.influences.insert(rig.influences.end(), {{0, 1.0f - 0.5f * position.y}, {1, 0.5f * position.y}});
  }
  Track swelling = one_second_track();
  swelling.weights = {.times = {0.0f, 1.0f}, .values = {0.0f, 1.0f}};
  const Vec3 knee(0.0f, 1.0f, 0.0f);
  rig.bones = {{.animation = std::make_shared<const NodeAnimation>(NodeAnimation{.tracks = {swelling}})},
               {.parent = 0, .transform = translation(knee), .animation = spinning({0, 0, 1}, 90.0f, knee)}};
  rig.joints = {{0, {}}, {1, translation(-knee)}};
  return std::make_shared<const Geometry>(std::move(mesh), std::make_shared<const Rig>(std::move(rig)));
}

}  // namespace glimmer::test
