#include "glimmer/scene/scene_builder.h"

#include "glimmer/scene/mesh_shapes.h"

namespace glimmer {
namespace {

/// FNV-1a, continued from `state`. Unlike std::hash, it is the same in every build.
NodeId digest(NodeId state, std::string_view text) {
  constexpr NodeId kPrime = 0x100000001B3u;
  for (const char letter : text) state = (state ^ static_cast<uint8_t>(letter)) * kPrime;
  return state * kPrime;  // A terminating zero, which keeps "ab" + "c" apart from "a" + "bc".
}

constexpr NodeId kEmptyDigest = 0xCBF29CE484222325u;

}  // namespace

SceneBuilder::SceneBuilder(Scene& scene, std::string_view source)
    : scene_(scene), source_id_(digest(kEmptyDigest, source)) {}

uint32_t SceneBuilder::add_geometry(Mesh mesh) {
  return scene_.geometries.push_back(std::make_shared<const Geometry>(std::move(mesh)));
}

uint32_t SceneBuilder::add_geometry(ShapeSet shapes, std::vector<Vec4> colors) {
  return scene_.geometries.push_back(std::make_shared<const Geometry>(std::move(shapes), std::move(colors)));
}

uint32_t SceneBuilder::add_texture(Texture texture) { return scene_.textures.push_back(std::move(texture)); }

uint32_t SceneBuilder::add_material(std::string name, const MaterialParameters& parameters) {
  const uint32_t index = scene_.materials.push_back({std::move(name), clamp_to_ranges(parameters)});
  check_material(scene_, index);
  return index;
}

uint32_t SceneBuilder::add_light(PunctualLight light) {
  return scene_.lights.push_back(clamp_light(std::move(light)));
}

uint32_t SceneBuilder::add_node(Node node) {
  const uint32_t index = scene_.nodes.push_back(std::move(node));
  check_node(scene_, index);
  Node& added = scene_.nodes.edit(index);
  const NodeId path = digest(added.parent == kNone ? source_id_ : scene_.nodes[added.parent].id, added.name);
  added.id = digest(path, std::to_string(namesakes_[path]++));
  return index;
}

uint32_t SceneBuilder::add_mesh(std::string name, Mesh mesh, uint32_t material, const Transform& transform) {
  return add_node({.name = std::move(name),
                   .transform = transform,
                   .geometry = add_geometry(std::move(mesh)),
                   .material = material});
}

uint32_t SceneBuilder::add_sphere(std::string name, const Sphere& sphere, uint32_t material) {
  return add_node({.name = std::move(name),
                   .transform = translation(sphere.center),
                   .geometry = add_geometry(ShapeSet{make_shape(Sphere{.radius = sphere.radius})}),
                   .material = material});
}

uint32_t SceneBuilder::place_light(PunctualLight light, Vec3 position, Vec3 direction) {
  const Frame frame = frame_about(normalize_or(-direction, {0, 0, 1}));
  std::string name = light.name;
  return add_node({.name = std::move(name),
                   .transform = {Mat3(frame.x, frame.y, frame.z), position},
                   .light = add_light(std::move(light))});
}

uint32_t SceneBuilder::add_rectangle_light(const std::string& name, Vec3 center, Vec3 across, Vec3 up,
                                           Vec3 radiance) {
  return add_mesh(name, make_quad(Vec3(0.0f), across, up), add_material(name, emitter(radiance)),
                  translation(center));
}

uint32_t SceneBuilder::add_sphere_light(const std::string& name, const Sphere& sphere, Vec3 radiance) {
  return add_sphere(name, sphere, add_material(name, emitter(radiance)));
}

}  // namespace glimmer
