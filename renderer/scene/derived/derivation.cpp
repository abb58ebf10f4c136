#include "glimmer/scene/derived/derivation.h"

#include "glimmer/math/sampling.h"
#include "glimmer/scene/animation.h"
#include "glimmer/scene/mesh_shapes.h"
#include "glimmer/scene/posed_mesh.h"
#include "glimmer/scene/subtrees.h"

namespace glimmer {
namespace {

Mesh mesh_around(const Sphere& sphere) {
  constexpr uint32_t kRows = 96;
  const float radius = std::abs(sphere.radius) / square(std::cos(0.5f * kPi / kRows));
  return make_surface(2 * kRows, kRows, [&](float u, float v) {
    const Vec2 rise = unit_circle(0.5f * v);
    const Vec2 around = (v == 1.0f ? 0.0f : rise.y) * unit_circle(u);
    return sphere.center + std::copysign(radius, sphere.radius) * Vec3(around.y, -rise.x, around.x);
  });
}

}  // namespace

void DerivationKey::add(Vec4 numbers) {
  for (int index = 0; index < 4; ++index) bits.push_back(float_bits(numbers[index]));
}

void DerivationKey::add(const Transform& transform) {
  for (int axis = 0; axis < 3; ++axis) add(Vec4(transform.linear[axis], transform.translation[axis]));
}

void DerivationKey::add(const SharedGeometry& geometry, const Playback& playback) {
  sources.push_back(geometry);
  if (!geometry->rig() || !playback.time) return;
  const RigPose pose = pose_rig(*geometry->rig(), playback);
  for (const float weight : pose.weights) bits.push_back(float_bits(weight));
  for (const Transform& joint : pose.joints) add(joint);
}

const DerivationCache::Result& DerivationCache::find_or_make(const DerivationKey& key,
                                                             const std::function<Result()>& make) {
  if (const auto found = recent_.find(key); found != recent_.end()) return found->second;
  if (auto kept = earlier_.extract(key)) return recent_.insert(std::move(kept)).position->second;
  return recent_.emplace(key, make()).first->second;
}

std::vector<Target> targets_of(const Scene& scene, uint32_t tool) {
  const uint32_t parent = scene.nodes[tool].parent;
  const Transform from_parent = inverse(local_transform(scene, tool));
  if (!is_finite(from_parent.linear)) return {};
  const std::vector<bool> hidden = hidden_nodes(scene);
  std::vector<std::optional<Transform>> to_tool(scene.nodes.size());
  std::vector<Target> targets;
  for (uint32_t index = 0; index < scene.nodes.size(); ++index) {
    const Node& node = scene.nodes[index];
    if (index == parent) {
      to_tool[index] = from_parent;
    } else if (node.parent == parent || (node.parent != kNone && to_tool[node.parent])) {
      to_tool[index] =
          (node.parent == parent ? from_parent : *to_tool[node.parent]) * local_transform(scene, index);
    }
    if (to_tool[index] && node.geometry != kNone && !hidden[index] && !is_lamp(scene, node) &&
        !recipe_of<SectionRecipe>(scene, index))
      targets.push_back({index, *to_tool[index]});
  }
  return targets;
}

std::shared_ptr<const Mesh> surface_of(const SharedGeometry& geometry, const Playback& playback) {
  constexpr size_t kMostSpheres = 16;
  if (const Mesh* mesh = geometry->as<Mesh>()) {
    const Rig* rig = playback.time ? geometry->rig() : nullptr;
    if (!rig) return {geometry, mesh};
    return std::make_shared<const Mesh>(posed_mesh(*mesh, *rig, pose_rig(*rig, playback)));
  }
  const ShapeSet* shapes = geometry->as<ShapeSet>();
  if (!shapes || shapes->size() > kMostSpheres) return nullptr;
  Mesh all;
  for (size_t index = 0; index < shapes->size(); ++index) {
    Mesh ball = visit_shape((*shapes)[index], mesh_around);
    if (!geometry->shape_colors().empty())
      ball.colors.assign(ball.positions.size(), geometry->shape_colors()[index]);
    append_mesh(all, ball);
  }
  return std::make_shared<const Mesh>(std::move(all));
}

}  // namespace glimmer
