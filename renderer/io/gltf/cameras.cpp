#include "glimmer/io/gltf/convert.h"

namespace glimmer::gltf {
namespace {

void add_camera(const Json& camera, const Transform& pose, const std::string& name, Import& import) {
  const bool is_orthographic = camera["type"].text("") == "orthographic";
  const float height = is_orthographic ? 2.0f * std::abs(camera["orthographic"]["ymag"].number(0.0f)) : 0.0f;
  const float fov = glm::degrees(camera["perspective"]["yfov"].number(0.0f));
  if (is_orthographic ? !(height > 0.0f && is_finite(height)) : !(fov > 0.0f && fov < 180.0f))
    return import.warn("camera " + name + " is ignored: its yfov or ymag is out of range");
  if (!is_finite(pose.translation))
    return import.warn("camera " + name + " is ignored: its position is not finite");
  // A camera takes no scale from its node, so it is never mirrored.
  const CameraAxes axes = camera_axes({.eye = Vec3(0.0f), .target = -pose.linear[2], .up = pose.linear[1]});
  import.place_camera(pose.translation, axes, {.fov = fov}, name, height);
}

}  // namespace

void add_cameras(const Document& document, const NodeTree& tree, std::span<const uint32_t> nodes,
                 Import& import) {
  const Json cameras = document.root()["cameras"];
  for (const uint32_t node : nodes) {
    const Json& json = tree.nodes[node].json;
    if (!json.reference("camera")) continue;
    const uint32_t index = json["camera"].index_in(cameras);
    const Json named = json["name"].text("").empty() ? cameras.item(index) : json;
    add_camera(cameras.item(index), tree.nodes[node].to_world, name_or_place(named, "cameras", index),
               import);
  }
}

}  // namespace glimmer::gltf
