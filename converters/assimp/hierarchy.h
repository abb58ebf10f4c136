#pragma once

#include <map>
#include <set>
#include <span>
#include <string>

#include "assimp/imported_file.h"
#include "common/glb_writer.h"

namespace glimmer::converters {

/// The file's nodes, as they have been written.
///
/// Assimp gives an FBX node a helper for each of its pivots, offsets and fixed rotations. Those are
/// multiplied together again, so that the scene has the nodes that its author made.
class Hierarchy {
 public:
  struct Entry {
    const aiNode* source = nullptr;
    std::vector<const aiNode*> chain;  ///< The product of their transforms is the node's.
    size_t parent = 0;                 ///< Among the entries.
    glm::dmat4 to_parent{1.0};
    /// Maya's joints move with their parent's scale, but do not take it on. This node, between the two,
    /// undoes it.
    uint32_t compensator = kNone;
    uint32_t node = kNone;
    uint32_t content = kNone;  ///< Holds its meshes. It is a child if they alone have a further transform.
    glm::dmat4 to_world{1.0};
  };

  Hierarchy(const ImportedFile& file, GlbWriter& glb);

  std::span<const Entry> entries() const { return entries_; }
  /// Bones, cameras and lights name their nodes. The result is null if there is no such node.
  const Entry* find(const aiString& name) const;

 private:
  void add(const aiNode& source, size_t parent, Entry entry, glm::dmat4 to_content, GlbWriter& glb);

  void add_nodes(Entry& entry, GlbWriter& glb) const;

  bool hides_children_;  ///< In Blender, a hidden armature leaves its meshes in view.
  std::set<std::string> scaled_in_clips_;
  std::vector<Entry> entries_;
  std::map<std::string, size_t> by_name_;
};

/// The transforms of a compensator and of its node, from those that the file gives the node and its parent.
std::pair<glm::dmat4, glm::dmat4> compensate_scale(glm::dmat4 own, const glm::dmat4& parents);

/// The part of an FBX transform that a helper stands for, such as "PreRotation". It is empty for other nodes.
std::string_view helper_role(const aiNode& node);

}  // namespace glimmer::converters
