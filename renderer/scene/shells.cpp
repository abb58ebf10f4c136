#include "glimmer/scene/shells.h"

#include <algorithm>
#include <map>

#include "glimmer/scene/mesh_queries.h"
#include "glimmer/scene/subject.h"

namespace glimmer {
namespace {

const Geometry& geometry_of(const Scene& scene, const PlacedNode& placed) {
  return *scene.geometries[scene.nodes[placed.node].geometry];
}

const MaterialParameters& material_of(const Scene& scene, const PlacedNode& placed) {
  return scene.materials[scene.nodes[placed.node].material].parameters;
}

bool holds(const Bounds& box, Vec3 point) { return merge(box, point) == box; }

/// Whether a mesh faces inward, around a volume that is not just the hollow of a sheet.
bool is_inside_out(const Geometry& geometry) {
  constexpr double kLeastShareOfBox = 0.01;
  const Vec3 size = geometry.bounds().size();
  const double box = double{size.x} * size.y * size.z;
  return box > 0.0 &&
         signed_volume(*geometry.as<Mesh>(), geometry.bounds().center()) < -kLeastShareOfBox * box;
}

/// Decides which inside-out meshes hug a model. A room faces inward too, but its walls look across open
/// space.
class OutlineFinder {
 public:
  OutlineFinder(const Scene& scene, std::span<const PlacedNode> nodes) : scene_(scene), nodes_(nodes) {}

  bool hugs_a_model(const PlacedNode& shell) {
    constexpr uint32_t kProbes = 24;
    constexpr float kWidestGap = 0.08f;
    const Mesh& mesh = *geometry_of(scene_, shell).as<Mesh>();
    const float reach = kWidestGap * max_component(shell.bounds.size());
    const float handedness = determinant(shell.to_world.linear) < 0.0f ? -1.0f : 1.0f;
    float area = 0.0f;
    float hugging_area = 0.0f;
    for (uint32_t probe = 0; probe < kProbes; ++probe) {
      const Triangle triangle =
          transform_triangle(shell.to_world, mesh.triangle(probe * mesh.triangles.size() / kProbes));
      const Ray ray{.origin = (triangle.a + triangle.b + triangle.c) / 3.0f,
                    .direction = handedness * normalize_or(triangle.scaled_normal(), Vec3(0.0f)),
                    .t_max = reach};
      area += triangle.area();
      if (meets_a_front(ray, shell)) hugging_area += triangle.area();
    }
    return hugging_area > 0.6f * area;
  }

 private:
  bool meets_a_front(const Ray& ray, const PlacedNode& shell) {
    const Bounds stretch = merge(Bounds{ray.origin, ray.origin}, ray.origin + ray.t_max * ray.direction);
    return std::ranges::any_of(nodes_, [&](const PlacedNode& other) {
      if (!spend(1) || other.node == shell.node || overlap(stretch, other.bounds).empty()) return false;
      const Geometry& geometry = geometry_of(scene_, other);
      if (!spend(geometry.primitive_count())) return false;
      const Transform to_local = inverse(other.to_world);
      const auto crossing = first_crossing(geometry, {transform_point(to_local, ray.origin), 0.0f,
                                                      to_local.linear * ray.direction, ray.t_max});
      return crossing && crossing->from_front;
    });
  }

  /// The search has no tree, so it gives up after about a second's work, which no outlined character needs.
  bool spend(uint64_t tests) { return (spent_ += tests) < (uint64_t{1} << 27); }

  const Scene& scene_;
  std::span<const PlacedNode> nodes_;
  uint64_t spent_ = 0;
};

/// Whether all of the mesh faces toward `center`, or all of it away. Walls that have a thickness do both.
bool is_one_skin(const Mesh& mesh, Vec3 center) {
  std::array<bool, 2> faces{};
  for (size_t index = 0; index < mesh.triangles.size(); ++index) {
    const Triangle triangle = mesh.triangle(index);
    const float outward = dot(normalize_or(triangle.scaled_normal(), Vec3(0.0f)),
                              normalize_or(triangle.a - center, Vec3(0.0f)));
    // The triangles at a sphere's poles are slivers whose normals mean nothing.
    const bool is_sliver = triangle.area() < 1e-5f * length_squared(triangle.bounds().size());
    if (!is_sliver && std::abs(outward) > 0.1f) faces[outward > 0.0f ? 1 : 0] = true;
  }
  return faces[0] != faces[1];
}

/// Whether the mesh has no window. It may be open below, where a hemisphere stands on the ground.
bool is_closed_above(Mesh mesh, const PlacedNode& placed) {
  // Exporters round the two sides of a seam differently.
  const float cell = 1e-4f * max_component(placed.bounds.size());
  for (Vec3& position : mesh.positions)
    position = cell * glm::round(transform_point(placed.to_world, position) / cell + 0.25f);
  const std::vector<uint32_t> welded = weld_vertices(mesh);
  std::map<std::pair<uint32_t, uint32_t>, int> open_edges;
  for (const UVec3 corners : mesh.triangles) {
    for (int corner = 0; corner < 3; ++corner) {
      const uint32_t from = welded[corners[corner]];
      const uint32_t to = welded[corners[(corner + 1) % 3]];
      if (from != to) open_edges[std::minmax(from, to)] += from < to ? 1 : -1;
    }
  }
  const float rim = placed.bounds.lower.y + 0.02f * placed.bounds.size().y;
  return std::ranges::all_of(open_edges, [&](const auto& edge) {
    return edge.second == 0 ||
           max(mesh.positions[edge.first.first].y, mesh.positions[edge.first.second].y) <= rim;
  });
}

bool has_lamp_within(const Scene& scene, std::span<const PlacedNode> nodes, const PlacedNode& dome) {
  const std::vector<Transform> transforms = world_transforms(scene);
  for (uint32_t index = 0; index < scene.nodes.size(); ++index) {
    const uint32_t light = scene.nodes[index].light;
    if (light == kNone || scene.lights[light].kind == LightKind::Directional) continue;
    if (holds(dome.bounds, transforms[index].translation)) return true;
  }
  return std::ranges::any_of(nodes, [&](const PlacedNode& placed) {
    return placed.node != dome.node && is_lamp(scene, scene.nodes[placed.node]);
  });
}

/// Whether light from outside is meant to reach what the dome holds.
bool wants_outside_light(const Scene& scene, std::span<const PlacedNode> nodes, const PlacedNode& dome) {
  const MaterialParameters& material = material_of(scene, dome);
  if (material.unlit) return true;
  if (material.transmission > 0.0f) return false;
  if (max_component(material.emission()) == 0.0f) return !has_lamp_within(scene, nodes, dome);
  // A dome that glows is the sky itself, and only a sun needs a way in.
  return std::ranges::any_of(scene.lights,
                             [](const PunctualLight& light) { return light.kind == LightKind::Directional; });
}

}  // namespace

void let_light_through_outlines(Scene& scene) {
  const std::vector<PlacedNode> nodes = placed_nodes(scene);
  OutlineFinder finder(scene, nodes);
  std::map<uint32_t, bool> verdicts;  // By geometry, since a crowd repeats one character.
  for (const PlacedNode& placed : nodes) {
    const Geometry& geometry = geometry_of(scene, placed);
    const MaterialParameters& material = material_of(scene, placed);
    if (!material.culls_back() || material.transmission > 0.0f || !geometry.as<Mesh>()) continue;
    const auto [verdict, is_new] = verdicts.try_emplace(scene.nodes[placed.node].geometry);
    if (is_new) verdict->second = is_inside_out(geometry) && finder.hugs_a_model(placed);
    if (verdict->second)
      scene.nodes.edit(placed.node).visibility = {.seen_in_reflections = false, .casts_shadows = false};
  }
}

void let_light_through_sky_dome(Scene& scene) {
  constexpr size_t kMostTriangles = 200'000;
  const std::vector<PlacedNode> nodes = placed_nodes(scene);
  if (nodes.size() < 2) return;
  // A ground may be wider than the dome, but is not as tall.
  const PlacedNode& dome =
      *std::ranges::max_element(nodes, {}, [](const PlacedNode& placed) { return placed.bounds.size().y; });
  const Geometry& geometry = geometry_of(scene, dome);
  if (!geometry.as<Mesh>() || geometry.primitive_count() > kMostTriangles) return;

  const Bounds room = padded(dome.bounds, 0.05f * dome.bounds.size());
  const auto held = std::ranges::count_if(
      nodes, [&](const PlacedNode& placed) { return holds(room, placed.bounds.center()); });
  if (10 * held < 9 * std::ssize(nodes)) return;
  // A case around a machine's parts faces outward, and is seen from there.
  const bool holds_a_camera = std::ranges::any_of(
      scene.cameras, [&](const NamedCamera& view) { return holds(dome.bounds, view.camera.eye); });
  if (!holds_a_camera && !is_inside_out(geometry)) return;
  if (is_one_skin(*geometry.as<Mesh>(), geometry.bounds().center()) &&
      is_closed_above(*geometry.as<Mesh>(), dome) && wants_outside_light(scene, nodes, dome))
    scene.nodes.edit(dome.node).visibility.casts_shadows = false;
}

}  // namespace glimmer
