#include "glimmer/io/gltf/rigs.h"

#include <unordered_map>

#include "glimmer/io/gltf/animations.h"
#include "glimmer/scene/posed_mesh.h"

namespace glimmer::gltf {
namespace {

/// Makes bones of nodes, and of all that is above them.
class BoneAdder {
 public:
  BoneAdder(const Document& document, const NodeTree& tree, std::vector<Bone>& bones)
      : document_(document), tree_(tree), bones_(bones) {}

  uint32_t bone_for(uint32_t node) {
    std::vector<uint32_t> missing;
    for (uint32_t above = node; !of_nodes_.contains(above); above = tree_.nodes[above].parent)
      missing.push_back(above);
    document_.claim_memory(missing.size(), sizeof(Bone));
    for (; !missing.empty(); missing.pop_back()) {
      const NodeTree::Entry& entry = tree_.nodes[missing.back()];
      of_nodes_.emplace(missing.back(), bones_.size());
      bones_.push_back({of_nodes_.at(entry.parent), narrow(entry.to_parent), entry.animation});
    }
    return of_nodes_.at(node);
  }

 private:
  const Document& document_;
  const NodeTree& tree_;
  std::vector<Bone>& bones_;
  std::unordered_map<uint32_t, uint32_t> of_nodes_{{kNone, kNone}};
};

std::vector<Joint> read_joints(const Document& document, const JsonView& skin, BoneAdder& bones) {
  const std::vector<JsonView> nodes = skin["joints"].items();
  document.claim_memory(nodes.size(), sizeof(Joint));
  std::optional<Accessor> inverse_binds;
  if (optional_index(skin, "inverseBindMatrices"))
    inverse_binds.emplace(document, skin["inverseBindMatrices"], 16, 16);
  if (inverse_binds && inverse_binds->size() < nodes.size()) skin.fail("it has more joints than matrices");

  std::vector<Joint> joints;
  joints.reserve(nodes.size());
  for (size_t index = 0; index < nodes.size(); ++index) {
    joints.push_back({bones.bone_for(nodes[index].index_in(document.root()["nodes"])),
                      inverse_binds ? inverse_binds->transform(index) : Transform()});
  }
  return joints;
}

std::vector<float> read_morph_weights(const Document& document, const NodeTree::Entry& node) {
  const JsonView mesh = document.at("meshes", node.json["mesh"]);
  std::vector<float> weights;
  for (const JsonView& weight : (node.json["weights"] ? node.json : mesh)["weights"].items())
    weights.push_back(weight.number());
  const bool any_shows = std::ranges::any_of(weights, [](float weight) { return weight != 0.0f; });
  weights.resize(any_shows || morphs(node.animation) ? morph_target_count(mesh) : 0);
  document.claim_memory(weights.size(), sizeof(float));
  return weights;
}

/// Empty if no target displaces the attribute.
std::vector<Vec3> read_displacements(const Document& document, const Primitive& primitive,
                                     std::string_view name, size_t vertex_count, size_t target_count) {
  std::vector<Vec3> all;
  for (size_t target = 0; vertex_count > 0 && target < target_count; ++target) {
    const std::vector<Vec4> displacements = primitive.displacements(target, name);
    if (displacements.empty()) continue;
    if (all.empty()) document.claim_memory(vertex_count, target_count * sizeof(Vec3));
    all.resize(target_count * vertex_count, Vec3(0.0f));
    for (size_t vertex = 0; vertex < vertex_count; ++vertex)
      all[target * vertex_count + vertex] = displacements[vertex];
  }
  return all;
}

std::vector<Influence> read_influences(const Document& document, const Primitive& primitive,
                                       size_t joint_count, const JsonView& place) {
  std::vector<std::pair<std::vector<Vec4>, std::vector<Vec4>>> sets;
  while (true) {
    auto joints = primitive.attribute<Vec4>("JOINTS_" + std::to_string(sets.size()));
    auto weights = primitive.attribute<Vec4>("WEIGHTS_" + std::to_string(sets.size()));
    if (joints.empty() || weights.empty()) break;
    document.claim_memory(joints.size(), 4 * sizeof(Influence));
    sets.emplace_back(std::move(joints), std::move(weights));
  }
  std::vector<Influence> influences;
  for (size_t vertex = 0; !sets.empty() && vertex < sets[0].first.size(); ++vertex) {
    for (const auto& [joints, weights] : sets) {
      for (int slot = 0; slot < 4; ++slot) {
        const float weight = weights[vertex][slot];
        const float joint = weight == 0.0f ? 0.0f : joints[vertex][slot];
        if (!(joint >= 0.0f && joint < joint_count)) place.fail("it uses a joint that its skin lacks");
        influences.push_back({static_cast<uint32_t>(joint), weight});
      }
    }
  }
  return influences;
}

}  // namespace

Rig read_skeleton(const Document& document, const NodeTree& tree, uint32_t node) {
  const NodeTree::Entry& entry = tree.nodes[node];
  Rig rig{.weights = read_morph_weights(document, entry)};
  if (optional_index(entry.json, "skin")) {
    BoneAdder bones(document, tree, rig.bones);
    rig.mesh_bone = bones.bone_for(node);
    rig.joints = read_joints(document, document.at("skins", entry.json["skin"]), bones);
  } else {
    rig.bones.push_back({.transform = narrow(entry.to_parent), .animation = entry.animation});
  }
  return rig;
}

Rig read_rig(const Document& document, Rig skeleton, const Primitive& primitive, const Mesh& mesh,
             const JsonView& place) {
  Rig rig = std::move(skeleton);
  document.claim_memory(1, rig.bones.size() * sizeof(Bone) + rig.joints.size() * sizeof(Joint) +
                               rig.weights.size() * sizeof(float));
  const auto displacements = [&](std::string_view name, size_t vertex_count) {
    return read_displacements(document, primitive, name, vertex_count, rig.weights.size());
  };
  rig.displacements = {displacements("POSITION", mesh.positions.size()),
                       displacements("NORMAL", mesh.normals.size()),
                       displacements("TANGENT", mesh.tangents.size())};
  if (!rig.joints.empty()) rig.influences = read_influences(document, primitive, rig.joints.size(), place);
  if (rig.influences.empty()) rig.joints.clear();
  return rig;
}

bool is_animated(const Rig& rig) {
  const auto is_moved = [](const Bone& bone) { return moves(bone.animation); };
  return (!rig.weights.empty() && morphs(rig.bones[rig.mesh_bone].animation)) ||
         (!rig.joints.empty() && std::ranges::any_of(rig.bones, is_moved));
}

Mesh bind_mesh(Mesh mesh, Rig& rig) {
  if (rig.weights.empty() && rig.joints.empty()) return mesh;
  rig.bind = {
      std::move(mesh.positions), std::move(mesh.normals), {mesh.tangents.begin(), mesh.tangents.end()}};
  return posed_mesh(std::move(mesh), rig, pose_rig(rig, {}));
}

}  // namespace glimmer::gltf
