#include "glimmer/io/gltf/write/node_writer.h"
#include "glimmer/io/gltf/write/parts.h"
#include "glimmer/io/gltf/write/rigs.h"

namespace glimmer::gltf {
namespace {

/// glTF has no ray visibility flags, so they go into `extras`, which only Glimmer reads.
void write_visibility(const Visibility& visibility, Json& node, Output& output) {
  if (visibility == Visibility{}) return;
  output.warn("other programs will show what the camera does not see, and let every object cast shadows");
  Json extras = Json::object();
  for (const auto [name, member] : kVisibilityFields) extras.add(name, visibility.*member);
  node.add("extras", extras);
}

/// Goes from the last node to the first, so that children have their indices before their parent is written.
Json write_hierarchy(const Scene& scene, std::span<const uint32_t> meshes, NodeWriter& writer,
                     Output& output) {
  std::vector<std::vector<uint32_t>> children(scene.nodes.size());
  std::vector<uint32_t> roots;
  for (uint32_t index = scene.nodes.size(); index-- > 0;) {
    const Node& node = scene.nodes[index];
    const Rig* rig = meshes[index] == kNone ? nullptr : writable_rig(*scene.geometries[node.geometry]);
    Json content = Json::object();
    if (rig && !rig->joints.empty()) children[index].push_back(writer.write_skin(*rig, content));
    content.add_unless_empty("children", reversed(children[index]));
    if (meshes[index] != kNone) content.add("mesh", meshes[index]);
    write_visibility(node.visibility, content, output);
    if (node.light != kNone) {
      content.add("extensions", Json::object().add(output.use("KHR_lights_punctual"),
                                                   Json::object().add("light", node.light)));
    }
    const auto [outer, inner] =
        writer.write(node.name, node.transform, std::move(content), node.animation.get());
    if (rig) writer.animate_weights_of(inner, *rig);
    (node.parent == kNone ? roots : children[node.parent]).push_back(outer);
  }
  return reversed(roots);
}

/// The camera in use comes first, since that is the one that readers take.
std::vector<NamedCamera> views_of(const Scene& scene) {
  std::vector<NamedCamera> views(scene.cameras.begin(), scene.cameras.end());
  const auto in_use = std::ranges::find(views, scene.camera, &NamedCamera::camera);
  if (in_use == views.end()) {
    views.insert(views.begin(), {"View", scene.camera});
  } else {
    std::rotate(views.begin(), in_use, in_use + 1);
  }
  return views;
}

Json to_projection(const Camera& camera, float aspect, const Bounds& bounds) {
  constexpr float kNearShare = 1e-3f;  // glTF needs a near plane.
  const float depth = max(distance(camera.eye, camera.target), 1e-6f);
  const float fov = glm::radians(camera.fov);
  if (camera.aspect > 0.0f) aspect = camera.aspect;
  Json lens = Json::object();
  if (camera.orthographic) {
    const float half_height = depth * std::tan(0.5f * fov);
    const float reach = bounds.empty() ? 0.0f : distance(camera.eye, bounds.center()) + length(bounds.size());
    lens.add("xmag", aspect * half_height)
        .add("ymag", half_height)
        .add("znear", camera.near_clip)
        .add("zfar", depth + reach);
  } else {
    lens.add("yfov", fov)
        .add("aspectRatio", aspect)
        .add("znear", camera.near_clip > 0.0f ? camera.near_clip : kNearShare * depth);
  }
  const char* type = camera.orthographic ? "orthographic" : "perspective";
  return Json::object().add("type", type).add(type, lens);
}

void write_cameras(const Scene& scene, const Transform& world, Json& roots, NodeWriter& writer,
                   Output& output) {
  const Bounds bounds = summarize(scene).bounds;
  for (const auto& [name, camera] : views_of(scene)) {
    if (camera.aperture > 0.0f) output.warn("cameras lose their depth of field");
    if (camera.shift != Vec2(0.0f)) output.warn("cameras lose their shift");
    if (!camera.distortion.is_none() || camera.pixel_aspect != 1.0f)
      output.warn("cameras lose their distortion");
    if (camera.mirrored != scene.camera.mirrored)
      output.warn("camera " + name + " has left and right swapped");
    const CameraAxes axes = camera_axes(camera);
    const Vec3 up = world.linear * axes.up;
    const Vec3 back = world.linear * -axes.forward;
    const uint32_t index =
        output.add("cameras", to_projection(camera, scene.output.size.aspect(), bounds).add("name", name));
    roots.push(writer
                   .write(name, {Mat3(cross(up, back), up, back), transform_point(world, camera.eye)},
                          Json::object().add("camera", index))
                   .outer);
  }
}

}  // namespace

Json write_nodes(const Scene& scene, std::span<const uint32_t> meshes, Output& output) {
  NodeWriter writer(output);
  Json roots = write_hierarchy(scene, meshes, writer, output);
  Transform world;
  if (scene.camera.mirrored) {  // A glTF camera cannot mirror, so the world does.
    world = scaling({-1.0f, 1.0f, 1.0f});
    roots = Json::array(
        {writer.write("Mirror", world, Json::object().add_unless_empty("children", roots)).outer});
  }
  write_cameras(scene, world, roots, writer, output);
  writer.write_animations(clips_of(scene));
  if (scene.origin == DVec3(0.0)) return roots;
  // The origin becomes a node's translation, since JSON numbers keep more digits than vertices do.
  Json site = Json::object();
  site.add("name", "Origin")
      .add("translation", glm::dmat3(world.linear) * scene.origin)
      .add("children", roots);
  return Json::array({output.add("nodes", site)});
}

}  // namespace glimmer::gltf
