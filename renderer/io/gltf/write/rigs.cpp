#include "glimmer/io/gltf/write/rigs.h"

#include "glimmer/io/gltf/animations.h"
#include "glimmer/io/gltf/codes.h"

namespace glimmer::gltf {
namespace {

using JointNumbers = glm::vec<4, uint16_t>;

/// For each bone, how many joints are on it or below it.
std::vector<size_t> count_joints_under(const Rig& rig) {
  std::vector<size_t> counts(rig.bones.size());
  for (const Joint& joint : rig.joints) ++counts[joint.bone];
  for (size_t bone = counts.size(); bone-- > 0;) {
    if (rig.bones[bone].parent != kNone) counts[rig.bones[bone].parent] += counts[bone];
  }
  return counts;
}

/// glTF has them in sets of four, with weights that add up to 1.
void write_influences(const Rig& rig, GeometryAccessors& accessors, Output& output) {
  const size_t each = rig.influences.size() / accessors.vertex_count;
  for (size_t first = 0; first < each; first += 4) {
    std::vector joints(accessors.vertex_count, JointNumbers(0));
    std::vector weights(accessors.vertex_count, Vec4(0.0f));
    for (size_t vertex = 0; vertex < accessors.vertex_count; ++vertex) {
      const auto own = std::span(rig.influences).subspan(vertex * each, each);
      float total = 0.0f;
      for (const Influence& influence : own) total += influence.weight;
      for (int slot = 0; total > 0.0f && slot < 4 && first + slot < each; ++slot) {
        joints[vertex][slot] = static_cast<uint16_t>(own[first + slot].joint);
        weights[vertex][slot] = own[first + slot].weight / total;
      }
    }
    accessors.influences.emplace_back(
        output.add("accessors", describe_values<JointNumbers>(joints, ComponentCode::UnsignedShort, 4,
                                                              kVertexTarget, output)),
        output.add("accessors",
                   describe_values<Vec4>(weights, ComponentCode::Float, 4, kVertexTarget, output)));
  }
}

Json write_morph_target(const VertexFrames& displacements, size_t target, size_t count, Output& output) {
  const auto part_of = [&](const std::vector<Vec3>& all) {
    if (all.empty()) return std::vector(count, Vec3(0.0f));
    const auto part = std::span(all).subspan(target * count, count);
    return std::vector(part.begin(), part.end());
  };
  Json attributes = Json::object();
  attributes.add("POSITION", write_positions(part_of(displacements.positions), output));
  if (!displacements.normals.empty())
    attributes.add("NORMAL", write_positions(part_of(displacements.normals), output));
  if (!displacements.tangents.empty())
    attributes.add("TANGENT", write_positions(part_of(displacements.tangents), output));
  return attributes;
}

}  // namespace

std::optional<Skeleton> skeleton_of(const Rig& rig) {
  if (rig.joints.size() > UINT16_MAX) return std::nullopt;
  const std::vector<size_t> counts = count_joints_under(rig);
  Skeleton skeleton{.top = rig.mesh_bone};
  Transform from_mesh;
  for (; skeleton.top != kNone && counts[skeleton.top] < rig.joints.size();
       skeleton.top = rig.bones[skeleton.top].parent) {
    if (moves(rig.bones[skeleton.top].animation)) return std::nullopt;
    from_mesh = rig.bones[skeleton.top].transform * from_mesh;
  }
  skeleton.to_mesh = inverse(from_mesh);
  if (!is_finite(skeleton.to_mesh.linear)) return std::nullopt;
  // The top comes after all that is above it, and before all that is below.
  for (uint32_t bone = skeleton.top == kNone ? 0 : skeleton.top + 1; bone < counts.size(); ++bone) {
    if (counts[bone] > 0) skeleton.bones.push_back(bone);
  }
  return skeleton;
}

const Rig* writable_rig(const Geometry& geometry) {
  return geometry.rig() && skeleton_of(*geometry.rig()) ? geometry.rig() : nullptr;
}

Mesh in_bind_pose(Mesh mesh, const Rig& rig) {
  mesh.positions = rig.bind.positions;
  mesh.normals = rig.bind.normals;
  for (size_t vertex = 0; vertex < mesh.tangents.size(); ++vertex)
    mesh.tangents[vertex] = {rig.bind.tangents[vertex], mesh.tangents[vertex].w};
  return mesh;
}

void write_rig(const Rig& rig, GeometryAccessors& accessors, Output& output) {
  if (accessors.positions == kNone) return;
  write_influences(rig, accessors, output);
  for (size_t target = 0; target < rig.weights.size(); ++target) {
    accessors.targets.push(write_morph_target(rig.displacements, target, accessors.vertex_count, output));
    accessors.weights.push(rig.weights[target]);
  }
}

uint32_t write_inverse_binds(const Rig& rig, Output& output) {
  std::vector<Vec4> columns;
  for (const Joint& joint : rig.joints) {
    const auto& [linear, offset] = joint.inverse_bind;
    columns.insert(columns.end(), {{linear[0], 0.0f}, {linear[1], 0.0f}, {linear[2], 0.0f}, {offset, 1.0f}});
  }
  return output.add("accessors", describe_values<Vec4>(columns, ComponentCode::Float, 16, 0, output));
}

}  // namespace glimmer::gltf
