#include "assimp/hierarchy.h"

namespace glimmer::converters {
namespace {

constexpr std::string_view kHelperMark = "_$AssimpFbx$_";

/// Assimp invents names that mean nothing to the user.
std::string shown_name(const aiNode& node) {
  const std::string_view name = node.mName.C_Str();
  return std::string(name.starts_with("$ColladaAutoName$") || name == "$$$DUMMY" ? "" : name);
}

template <class Value>
Value property(const aiNode& node, const char* key, Value value) {
  if (node.mMetaData) node.mMetaData->Get(key, value);
  return value;
}

bool is_unit_scale(DVec3 scale) { return glm::distance(scale, DVec3(1.0)) < 1e-5; }

DVec3 scale_of(const glm::dmat4& matrix) {
  return {glm::length(matrix[0]), glm::length(matrix[1]), glm::length(matrix[2])};
}

/// A helper's channel counts for the node that it is named after.
std::set<std::string> nodes_scaled_in_clips(const aiScene& scene) {
  std::set<std::string> names;
  for (const aiAnimation* clip : std::span(scene.mAnimations, scene.mNumAnimations)) {
    for (const aiNodeAnim* channel : std::span(clip->mChannels, clip->mNumChannels)) {
      const std::string name = channel->mNodeName.C_Str();
      if (std::ranges::any_of(std::span(channel->mScalingKeys, channel->mNumScalingKeys),
                              [](const aiVectorKey& key) { return !is_unit_scale(to_vector(key.mValue)); }))
        names.insert(name.substr(0, name.find(kHelperMark)));
    }
  }
  return names;
}

}  // namespace

std::string_view helper_role(const aiNode& node) {
  const std::string_view name = node.mName.C_Str();
  const size_t place = name.find(kHelperMark);
  return place == std::string_view::npos ? "" : name.substr(place + kHelperMark.size());
}

std::pair<glm::dmat4, glm::dmat4> compensate_scale(glm::dmat4 own, const glm::dmat4& parents) {
  constexpr double kLeastScale = 1e-6;
  glm::dmat4 compensator(1.0);
  for (int axis = 0; axis < 3; ++axis)
    compensator[axis][axis] /= std::max(scale_of(parents)[axis], kLeastScale);
  std::swap(compensator[3], own[3]);
  return {compensator, own};
}

Hierarchy::Hierarchy(const ImportedFile& file, GlbWriter& glb)
    : hides_children_(!file.was_written_by("Blender")),
      scaled_in_clips_(nodes_scaled_in_clips(file.scene())) {
  const aiNode& root = *file.scene().mRootNode;
  Entry& top = entries_.emplace_back(Entry{.source = &root, .to_world = file.root_transform()});
  if (root.mNumMeshes > 0 || top.to_world != glm::dmat4(1.0))
    top.node = top.content = glb.add_node(shown_name(root), kNone, top.to_world);
  for (const aiNode* child : std::span(root.mChildren, root.mNumChildren))
    add(*child, 0, {}, glm::dmat4(1.0), glb);
}

void Hierarchy::add(const aiNode& source, size_t parent, Entry entry, glm::dmat4 to_content, GlbWriter& glb) {
  const std::string_view role = helper_role(source);
  // A geometric transform moves only the node's meshes, so its inverse, which spares the children, is left
  // out.
  if (!role.starts_with("Geometric")) {
    entry.chain.push_back(&source);
  } else if (!role.ends_with("Inverse")) {
    to_content *= to_matrix(source.mTransformation);
  }
  if (role.empty()) {
    entry.source = &source;
    entry.parent = parent;
    add_nodes(entry, glb);
    if (source.mNumMeshes > 0 && to_content != glm::dmat4(1.0))
      entry.content = glb.add_node("Geometry", entry.node, to_content);
    parent = entries_.size();
    by_name_.emplace(source.mName.C_Str(), parent);
    entries_.push_back(std::exchange(entry, {}));
    to_content = glm::dmat4(1.0);
  }
  for (const aiNode* child : std::span(source.mChildren, source.mNumChildren))
    add(*child, parent, entry, to_content, glb);
}

void Hierarchy::add_nodes(Entry& entry, GlbWriter& glb) const {
  constexpr int32_t kInheritsNoScale = 2;
  const Entry& parent = entries_[entry.parent];
  for (const aiNode* link : entry.chain) entry.to_parent *= to_matrix(link->mTransformation);
  glm::dmat4 own = entry.to_parent;
  glm::dmat4 above(1.0);
  if (property(*entry.source, "InheritType", 0) == kInheritsNoScale &&
      (!is_unit_scale(scale_of(parent.to_parent)) ||
       scaled_in_clips_.contains(parent.source->mName.C_Str()))) {
    std::tie(above, own) = compensate_scale(own, parent.to_parent);
    entry.compensator = glb.add_node("Scale compensation", parent.node, above);
  }
  entry.to_world = parent.to_world * above * own;
  entry.node = entry.content = glb.add_node(
      shown_name(*entry.source), entry.compensator == kNone ? parent.node : entry.compensator, own);
  // FBX files keep hidden meshes, such as the detailed one that maps were baked from.
  if (property(*entry.source, "Visibility", 1.0f) == 0.0f &&
      (hides_children_ || entry.source->mNumChildren == 0))
    glb.extend_node(entry.node, "KHR_node_visibility", Json().add("visible", false));
}

const Hierarchy::Entry* Hierarchy::find(const aiString& name) const {
  const auto found = by_name_.find(name.C_Str());
  return found == by_name_.end() ? nullptr : &entries_[found->second];
}

}  // namespace glimmer::converters
