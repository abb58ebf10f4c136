#include "glimmer/io/gltf/gltf.h"

#include <glm/gtc/quaternion.hpp>

#include "glimmer/io/gltf/convert.h"

namespace glimmer {
namespace gltf {
namespace {

Transform local_transform(const Document& document, const tinygltf::Node& node, Place place) {
  if (!node.matrix.empty()) {
    if (node.matrix.size() != 16) document.fail(place, "its matrix needs 16 numbers");
    const auto column = [&](size_t index) {
      return document.to_vector(std::span(node.matrix).subspan(4 * index, 3), Vec3(0.0f), place);
    };
    return {Mat3(column(0), column(1), column(2)), column(3)};
  }
  const Vec4 turn = document.to_vector(node.rotation, Vec4(0, 0, 0, 1), place);
  return Transform{glm::mat3_cast(glm::normalize(glm::quat(turn.w, turn.x, turn.y, turn.z))),
                   document.to_vector(node.translation, Vec3(0.0f), place)} *
         scaling(document.to_vector(node.scale, Vec3(1.0f), place));
}

/// A file without scenes is only a library of nodes. Showing them all beats showing nothing.
std::vector<int> root_nodes(const Document& document, Import& import) {
  const tinygltf::Model& model = document.model();
  if (model.scenes.size() > 1) import.warn("only the default scene is shown");
  if (!model.scenes.empty())
    return document.at(model.scenes, {"scenes", std::max(model.defaultScene, 0)}).nodes;

  std::unordered_set<int> children;
  for (const tinygltf::Node& node : model.nodes) children.insert(node.children.begin(), node.children.end());
  std::vector<int> roots;
  for (int index = 0; index < std::ssize(model.nodes); ++index) {
    if (!children.contains(index)) roots.push_back(index);
  }
  return roots;
}

class Hierarchy {
 public:
  Hierarchy(const Document& document, Import& import)
      : document_(document),
        import_(import),
        meshes_(document, import),
        lights_(add_lights(document, import)) {}

  /// Depth first, with a stack of its own because a chain of nodes can be of any length.
  void add(std::span<const int> roots) {
    push(roots, kNone);
    while (!pending_.empty()) {
      const auto [index, parent] = pending_.back();
      pending_.pop_back();
      const Place place{"nodes", index};
      const tinygltf::Node& node = document_.at(document_.model().nodes, place);
      if (!visited_.insert(index).second) document_.fail(place, "it has two parents, or is its own ancestor");
      const uint32_t added = add_node(node, place, parent);
      if (node.camera >= 0) consider_camera({"cameras", node.camera}, added);
      push(node.children, added);
    }
    if (camera_node_ != kNone) place_camera();
  }

 private:
  void push(std::span<const int> nodes, uint32_t parent) {
    for (size_t index = nodes.size(); index > 0; --index) pending_.emplace_back(nodes[index - 1], parent);
  }

  uint32_t add_node(const tinygltf::Node& source, Place place, uint32_t parent) {
    Node node{.name = name_or_place(source.name, place),
              .parent = parent,
              .transform = local_transform(document_, source, place),
              .light = light_of(document_, source, place, lights_)};
    if (!is_finite(node.transform.linear) || !is_finite(node.transform.translation)) {
      document_.fail(place, "its transform is not finite");
    }
    std::span<const Surface> surfaces;
    if (source.mesh >= 0) surfaces = meshes_.surfaces(source.mesh);
    if (surfaces.size() == 1) {
      node.geometry = surfaces[0].geometry;
      node.material = surfaces[0].material;
      return import_.add_node(std::move(node));
    }
    const uint32_t group = import_.add_node(std::move(node));
    for (const auto [geometry, material] : surfaces) {
      import_.add_node({.name = import_.scene().materials[material].name,
                        .parent = group,
                        .geometry = geometry,
                        .material = material});
    }
    return group;
  }

  /// The first perspective camera is the one that is used.
  void consider_camera(Place place, uint32_t node) {
    const tinygltf::Camera& camera = document_.at(document_.model().cameras, place);
    if (camera.type != "perspective") return import_.warn("orthographic cameras are ignored");
    if (camera_node_ != kNone) return;
    camera_fov_ = glm::degrees(static_cast<float>(camera.perspective.yfov));
    if (!(camera_fov_ > 0.0f && camera_fov_ < 180.0f))
      return import_.warn("a camera whose yfov is not between 0 and pi is ignored");
    camera_node_ = node;
  }

  void place_camera() {
    const Transform pose = world_transforms(import_.scene())[camera_node_];
    if (!is_finite(pose.translation)) return import_.warn("a camera whose position is not finite is ignored");
    // A camera takes no scale from its node, so it is never mirrored.
    const CameraAxes axes = camera_axes({.eye = Vec3(0.0f), .target = -pose.linear[2], .up = pose.linear[1]});
    import_.place_camera(pose.translation, axes, {.fov = camera_fov_});
  }

  const Document& document_;
  Import& import_;
  Meshes meshes_;
  std::vector<uint32_t> lights_;
  std::vector<std::pair<int, uint32_t>> pending_;  ///< glTF nodes, each with its parent in the scene.
  std::unordered_set<int> visited_;
  uint32_t camera_node_ = kNone;
  float camera_fov_ = 0.0f;
};

}  // namespace
}  // namespace gltf

void read_gltf(std::string_view bytes, Import& import) {
  const gltf::Document document(bytes, import);
  gltf::Hierarchy(document, import).add(gltf::root_nodes(document, import));
}

}  // namespace glimmer
