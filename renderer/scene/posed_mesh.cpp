#include "glimmer/scene/posed_mesh.h"

namespace glimmer {
namespace {

std::vector<Vec3> morphed(std::vector<Vec3> values, std::span<const Vec3> displacements,
                          std::span<const float> weights) {
  for (size_t target = 0; !displacements.empty() && target < weights.size(); ++target) {
    if (weights[target] == 0.0f) continue;
    for (size_t vertex = 0; vertex < values.size(); ++vertex)
      values[vertex] += weights[target] * displacements[target * values.size() + vertex];
  }
  return values;
}

/// Quantised weights seldom add up to exactly 1.
Transform mean_joint(std::span<const Influence> influences, std::span<const Transform> joints) {
  Transform sum{Mat3(0.0f)};
  float total = 0.0f;
  for (const auto [joint, weight] : influences) {
    if (weight == 0.0f) continue;
    sum = {sum.linear + weight * joints[joint].linear, sum.translation + weight * joints[joint].translation};
    total += weight;
  }
  return total > 0.0f ? Transform{sum.linear / total, sum.translation / total} : Transform();
}

void skin_mesh(std::span<const Influence> influences, std::span<const Transform> joints, Mesh& mesh) {
  const size_t each = influences.size() / mesh.positions.size();
  for (size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
    const Transform transform = mean_joint(influences.subspan(vertex * each, each), joints);
    mesh.positions[vertex] = transform_point(transform, mesh.positions[vertex]);
    if (mesh.normals.empty()) continue;
    Vec3& normal = mesh.normals[vertex];
    normal = normalize_or(normal * precise_inverse(transform.linear), normal);
    if (mesh.tangents.empty()) continue;
    Vec4& tangent = mesh.tangents[vertex];
    tangent = {normalize_or(transform.linear * Vec3(tangent), tangent), tangent.w};
  }
}

}  // namespace

Mesh posed_mesh(Mesh mesh, const Rig& rig, const RigPose& pose) {
  mesh.positions = morphed(rig.bind.positions, rig.displacements.positions, pose.weights);
  mesh.normals = morphed(rig.bind.normals, rig.displacements.normals, pose.weights);
  const std::vector<Vec3> tangents = morphed(rig.bind.tangents, rig.displacements.tangents, pose.weights);
  for (size_t vertex = 0; vertex < tangents.size(); ++vertex)
    mesh.tangents[vertex] = {tangents[vertex], mesh.tangents[vertex].w};
  if (!rig.influences.empty()) skin_mesh(rig.influences, pose.joints, mesh);
  return mesh;
}

}  // namespace glimmer
