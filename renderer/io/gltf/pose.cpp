#include "glimmer/io/gltf/pose.h"

namespace glimmer::gltf {
namespace {

std::vector<Transform> joint_transforms(const Document& document, const NodeTree& tree, const Json& skin,
                                        const Transform& node_to_world) {
  const std::vector<Json> joints = skin["joints"].items();
  document.claim_memory(joints.size(), sizeof(Transform));
  std::optional<Accessor> inverse_binds;
  if (skin.reference("inverseBindMatrices"))
    inverse_binds.emplace(document, skin["inverseBindMatrices"], 16, 16);
  if (inverse_binds && inverse_binds->size() < joints.size()) skin.fail("it has more joints than matrices");

  // Only its joints place a skinned mesh, so its node's transform is undone.
  const Transform world_to_node = inverse(node_to_world);
  std::vector<Transform> transforms;
  for (size_t index = 0; index < joints.size(); ++index) {
    const auto column = [&](size_t first) { return Vec3(inverse_binds->vector(index, first)); };
    const Transform to_joint =
        inverse_binds ? Transform{Mat3(column(0), column(4), column(8)), column(12)} : Transform();
    const Transform& to_world = tree.nodes[joints[index].index_in(document.root()["nodes"])].to_world;
    transforms.push_back(world_to_node * to_world * to_joint);
  }
  return transforms;
}

template <class Vector>
void morph(const Primitive& primitive, const Pose& pose, std::string_view name, std::vector<Vector>& values) {
  for (size_t target = 0; !values.empty() && target < pose.morph_weights.size(); ++target) {
    if (pose.morph_weights[target] == 0.0f) continue;
    const std::vector<Vec4> displacements = primitive.displacements(target, name);
    for (size_t vertex = 0; vertex < displacements.size(); ++vertex)
      values[vertex] += pose.morph_weights[target] * Vector(Vec4(Vec3(displacements[vertex]), 0.0f));
  }
}

/// A weighted sum of joints' transforms.
struct Blend {
  Transform sum{Mat3(0.0f)};
  float weight = 0.0f;

  void add(const Transform& joint, float share) {
    sum = {sum.linear + share * joint.linear, sum.translation + share * joint.translation};
    weight += share;
  }

  /// Quantised weights seldom add up to exactly 1.
  Transform mean() const {
    return weight > 0.0f ? Transform{sum.linear / weight, sum.translation / weight} : Transform();
  }
};

std::vector<Blend> blend_joints(const Primitive& primitive, const Pose& pose, const Json& place) {
  std::vector<Blend> blends;
  for (size_t set = 0;; ++set) {
    const auto joints = primitive.attribute<Vec4>("JOINTS_" + std::to_string(set));
    const auto weights = primitive.attribute<Vec4>("WEIGHTS_" + std::to_string(set));
    if (joints.empty() || weights.empty()) return blends;
    blends.resize(joints.size());
    for (size_t vertex = 0; vertex < joints.size(); ++vertex) {
      for (int slot = 0; slot < 4; ++slot) {
        const float joint = joints[vertex][slot];
        if (weights[vertex][slot] == 0.0f) continue;
        if (!(joint >= 0.0f && joint < pose.joints.size())) place.fail("it uses a joint that its skin lacks");
        blends[vertex].add(pose.joints[static_cast<size_t>(joint)], weights[vertex][slot]);
      }
    }
  }
}

void skin(std::span<const Blend> blends, Mesh& mesh) {
  for (size_t vertex = 0; vertex < blends.size(); ++vertex) {
    const Transform transform = blends[vertex].mean();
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

Pose pose_of(const Document& document, const NodeTree& tree, uint32_t node) {
  const Json& json = tree.nodes[node].json;
  Pose pose;
  const Json weights = json["weights"] ? json["weights"] : document.at("meshes", json["mesh"])["weights"];
  for (const Json& weight : weights.items()) pose.morph_weights.push_back(weight.number());
  if (json.reference("skin"))
    pose.joints =
        joint_transforms(document, tree, document.at("skins", json["skin"]), tree.nodes[node].to_world);
  return pose;
}

Mesh posed_mesh(const Primitive& primitive, const Pose& pose, const Json& place) {
  Mesh mesh = primitive.to_mesh();
  morph(primitive, pose, "POSITION", mesh.positions);
  morph(primitive, pose, "NORMAL", mesh.normals);
  morph(primitive, pose, "TANGENT", mesh.tangents);
  if (!pose.joints.empty()) skin(blend_joints(primitive, pose, place), mesh);
  return mesh;
}

}  // namespace glimmer::gltf
