#pragma once

#include "glimmer/io/gltf/codes.h"
#include "glimmer/io/gltf/write/output.h"
#include "glimmer/scene/rig.h"

namespace glimmer::gltf {

/// Writes nodes, and gathers the channels that animate them. Children must come before their parent.
class NodeWriter {
 public:
  /// One node may become a chain of several, since a glTF node cannot shear, or be both animated and moved.
  struct Written {
    uint32_t outer = kNone;  ///< The one that the parent lists as its child.
    uint32_t inner = kNone;  ///< The one that has the content.
  };

  explicit NodeWriter(Output& output) : output_(output) {}

  /// `content` has the node's mesh, light, camera and children.
  Written write(const std::string& name, const Transform& transform, Json content,
                const NodeAnimation* animation = nullptr);

  /// Writes the joints of a writable rig, and names their skin in `content`. Returns the node that holds
  /// them.
  uint32_t write_skin(const Rig& rig, Json& content);

  void animate_weights_of(uint32_t node, const Rig& rig);

  /// Writes those of the clips that have channels. Those that play by default come first, so they still do.
  void write_animations(std::vector<Clip> clips);

 private:
  struct Animation {
    Json channels = Json::array();
    Json samplers = Json::array();
  };

  void add_channels(uint32_t node, const NodeAnimation& animation, std::span<const TargetPath> paths);

  Output& output_;
  std::map<std::string, Animation> animations_;
  std::map<const Curve*, Json> samplers_;
};

/// For a list of children that was gathered from the last to the first.
Json reversed(const std::vector<uint32_t>& indices);

}  // namespace glimmer::gltf
