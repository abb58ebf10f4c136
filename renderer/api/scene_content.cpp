// Adding and removing a scene's shapes and lights.
#include <cstring>

#include "arrays.h"
#include "glimmer/engine/gpu_mesh.h"
#include "glimmer/io/scans/point_cloud.h"
#include "glimmer/scene/hierarchy.h"
#include "glimmer/scene/recipes.h"

namespace glimmer::api {
namespace {

template <class Row, class Number>
std::vector<Row> rows_of(std::span<const Number> numbers, std::string_view name) {
  if (numbers.size() % Row::length() != 0)
    throw ArgumentError(fmt::format("{} must have {} numbers each", name, Row::length()));
  if (!std::ranges::all_of(numbers, [](Number number) { return std::isfinite(number); }))
    throw ArgumentError(fmt::format("{} must be finite", name));
  std::vector<Row> rows(numbers.size() / Row::length());
  if (!rows.empty()) std::memcpy(static_cast<void*>(rows.data()), numbers.data(), numbers.size_bytes());
  return rows;
}

uint32_t count_rows(const ArrayView& view, std::string_view name, size_t narrowest, size_t widest) {
  const std::vector<size_t>& shape = view.shape;
  if (shape.size() != 2 || shape[1] < narrowest || shape[1] > widest) {
    const std::string other = widest > narrowest ? fmt::format(" or (N, {})", widest) : "";
    throw ArgumentError(fmt::format("{} must have the shape (N, {}){}, not {}", name, narrowest, other,
                                    describe_shape(shape)));
  }
  require_within<size_t>("the number of rows", shape[0], 0, kNone / 2);
  return static_cast<uint32_t>(shape[0]);
}

std::shared_ptr<const GpuMesh> read_arrays(const glimmer::Device& queue, const MeshArrays& mesh) {
  MeshRows rows{count_rows(mesh.positions, "positions", 3, 3), count_rows(mesh.triangles, "triangles", 3, 3)};
  std::vector<InputArray> inputs;
  const auto attribute = [&](const ArrayView& view, std::string_view name, size_t narrowest,
                             size_t widest) -> const float* {
    const uint32_t count = view.shape.empty() ? 0 : count_rows(view, name, narrowest, widest);
    if (count == 0) return nullptr;
    if (count != rows.vertex_count)
      throw ArgumentError(fmt::format("a mesh has {} {} for {} vertices", count, name, rows.vertex_count));
    return inputs.emplace_back(queue, view, Element::Float32, name).data<float>();
  };
  rows.positions = attribute(mesh.positions, "positions", 3, 3);
  rows.normals = attribute(mesh.normals, "normals", 3, 3);
  rows.uvs = attribute(mesh.uvs, "uvs", 2, 2);
  rows.colors = attribute(mesh.colors, "colors", 3, 4);
  if (rows.colors) rows.color_channels = static_cast<uint32_t>(mesh.colors.shape[1]);
  if (mesh.triangles.element == Element::Int64) {
    rows.wide_triangles =
        inputs.emplace_back(queue, mesh.triangles, Element::Int64, "triangles").data<int64_t>();
  } else {
    rows.triangles = inputs.emplace_back(queue, mesh.triangles, Element::Int32, "triangles").data<int32_t>();
  }
  return read_mesh(queue, rows);
}

glimmer::Node checked_node(const glimmer::Scene& scene, const NewNode& wanted) {
  glimmer::Node node{.name = wanted.name, .id = new_node_id()};
  if (wanted.parent) node.parent = checked_index(*wanted.parent, scene.nodes.size(), "node");
  if (wanted.material) node.material = checked_index(*wanted.material, scene.materials.size(), "material");
  node.transform = relative_transform(scene, node, {});
  return node;
}

size_t add_shape(glimmer::Scene& scene, std::shared_ptr<const Geometry> geometry, const NewNode& wanted,
                 bool has_colors = false) {
  glimmer::Node node = checked_node(scene, wanted);
  if (node.material == kNone) {
    // Colours multiply the material's, so a grey one would dim them.
    const Material plain =
        has_colors ? Material{"Default white", {.base_color = glimmer::Vec3(1.0f)}} : Material{"Default"};
    node.material = 0;
    while (node.material < scene.materials.size() && scene.materials[node.material] != plain) ++node.material;
    if (node.material == scene.materials.size()) scene.materials.push_back(plain);
  }
  node.geometry = scene.geometries.push_back(std::move(geometry));
  return scene.nodes.push_back(std::move(node));
}

/// Otherwise a script that adds and removes shapes again and again would fill the device.
void drop_unused_geometries(glimmer::Scene& scene) {
  std::vector<uint32_t> places(scene.geometries.size(), kNone);
  for (const glimmer::Node& node : scene.nodes) {
    if (node.geometry != kNone) places[node.geometry] = 0;
  }
  SharedVector<std::shared_ptr<const Geometry>> kept;
  for (uint32_t index = 0; index < places.size(); ++index) {
    if (places[index] != kNone) places[index] = kept.push_back(scene.geometries[index]);
  }
  scene.geometries = kept;
  for (uint32_t index = 0; index < scene.nodes.size(); ++index) {
    const uint32_t geometry = scene.nodes[index].geometry;
    if (geometry != kNone && places[geometry] != geometry)
      scene.nodes.edit(index).geometry = places[geometry];
  }
}

PunctualLight checked_light(const Light& wanted, PunctualLight light) {
  require(wanted.kind <= Light::Kind::Directional, "there is no such kind of light");
  for (const float channel : {wanted.color.x, wanted.color.y, wanted.color.z})
    require_within("color", channel, 0.0f, 1.0f);
  require_within("intensity", wanted.intensity, 0.0f, kMaxLightIntensity);
  require_within("size", wanted.size, 0.0f, 1e12f);
  require_within("range", wanted.range, 0.0f, 1e12f);
  require_within("outer_angle", wanted.outer_angle, 0.0f, 180.0f);
  require_within("inner_angle", wanted.inner_angle, 0.0f, wanted.outer_angle);
  light.kind = static_cast<LightKind>(wanted.kind);
  light.color = to_inner(wanted.color);
  light.intensity = wanted.intensity;
  light.size = wanted.size;
  light.range = wanted.range;
  light.inner_angle = wanted.inner_angle;
  light.outer_angle = wanted.outer_angle;
  return clamp_light(std::move(light));
}

}  // namespace

size_t Scene::add_group(const NewNode& node) {
  return state_->scene.nodes.push_back(checked_node(state_->scene, node));
}

size_t Scene::add_mesh(const Mesh& mesh, const NewNode& node) {
  return guarded([&] {
    glimmer::Mesh inner{.positions = rows_of<glimmer::Vec3>(mesh.positions, "positions"),
                        .triangles = rows_of<UVec3>(mesh.triangles, "triangles"),
                        .normals = rows_of<glimmer::Vec3>(mesh.normals, "normals"),
                        .colors = rows_of<Vec4>(mesh.colors, "colors"),
                        .uvs = {rows_of<Vec2>(mesh.uvs, "uvs")}};
    for (glimmer::Vec3& normal : inner.normals) normal = normalize_or(normal, glimmer::Vec3(0.0f));
    return add_shape(state_->scene, std::make_shared<const Geometry>(std::move(inner)), node,
                     !mesh.colors.empty());
  });
}

size_t Scene::add_mesh(const MeshArrays& mesh, const Device& device, const NewNode& node) {
  return guarded([&] {
    const std::shared_ptr<const GpuMesh> inner = read_arrays(device.state_->new_queue(), mesh);
    return add_shape(state_->scene, std::make_shared<const Geometry>(inner), node,
                     !inner->view().colors.empty());
  });
}

size_t Scene::add_points(std::span<const float> positions, std::span<const float> colors,
                         const NewNode& node) {
  return guarded([&] {
    const auto points = rows_of<glimmer::Vec3>(positions, "positions");
    const auto tints = rows_of<Vec4>(colors, "colors");
    require(!points.empty(), "a cloud needs a point");
    require(tints.empty() || tints.size() == points.size(), "there must be one colour for each point");
    return add_shape(state_->scene, make_point_cloud(points, tints), node, !tints.empty());
  });
}

size_t Scene::add_sphere(float radius, const NewNode& node) {
  require_within("radius", radius, 1e-12f, 1e12f);
  return add_shape(state_->scene, make_geometry(SphereRecipe{radius}), node);
}

size_t Scene::add_box(Vec3 size, const NewNode& node) {
  for (const float side : {size.x, size.y, size.z}) require_within("size", side, 0.0f, 1e12f);
  return add_shape(state_->scene, make_geometry(BoxRecipe{to_inner(size)}), node);
}

size_t Scene::add_light(const Light& light, const NewNode& node) {
  glimmer::Node added = checked_node(state_->scene, node);
  added.light = state_->scene.lights.push_back(checked_light(light, {node.name}));
  return state_->scene.nodes.push_back(std::move(added));
}

std::vector<size_t> Scene::add_instances(size_t node, size_t count) {
  const uint32_t original = checked_index(node, node_count(), "node");
  const auto copies = guarded([&] { return duplicate_node(state_->settled(), original, count); });
  return {copies.begin(), copies.end()};
}

void Scene::remove_node(size_t node) {
  glimmer::remove_node(state_->settled(), checked_index(node, node_count(), "node"));
  drop_unused_geometries(state_->scene);
}

std::optional<Light> Scene::light(size_t node) const {
  const uint32_t index = state_->scene.nodes[checked_index(node, node_count(), "node")].light;
  if (index == kNone) return std::nullopt;
  const PunctualLight& found = state_->scene.lights[index];
  return Light{static_cast<Light::Kind>(found.kind),
               to_public(found.color),
               found.intensity,
               found.size,
               found.range,
               found.inner_angle,
               found.outer_angle};
}

void Scene::set_light(size_t node, const Light& light) {
  glimmer::Scene& scene = state_->scene;
  const glimmer::Node& owner = scene.nodes[checked_index(node, node_count(), "node")];
  if (owner.light == kNone) {
    const uint32_t added = scene.lights.push_back(checked_light(light, {owner.name}));
    scene.nodes.edit(node).light = added;
  } else {
    scene.lights.edit(owner.light) = checked_light(light, scene.lights[owner.light]);
  }
}

}  // namespace glimmer::api
