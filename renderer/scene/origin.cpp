#include "glimmer/scene/origin.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <limits>

namespace glimmer {
namespace {

/// Something is far if its distance exceeds both of these: a length, and a multiple of its own size.
constexpr double kNearDistance = 1024.0;
constexpr double kNearSizes = 32.0;

constexpr size_t kMostSites = 4096;

/// Where a part of the content is.
struct Site {
  DVec3 position;
  double radius = 0.0;
  double weight = 1.0;
};

double largest_coordinate(DVec3 v) { return std::max({std::abs(v.x), std::abs(v.y), std::abs(v.z)}); }

bool is_far(double distance, double size) { return distance > std::max(kNearDistance, kNearSizes * size); }

template <class Measure>
double weighted_median(std::vector<Site>& sites, Measure measure) {
  std::ranges::sort(sites, {}, measure);
  double remaining = 0.0;
  for (const Site& site : sites) remaining += 0.5 * site.weight;
  for (const Site& site : sites) {
    remaining -= site.weight;
    if (remaining <= 0.0) return measure(site);
  }
  return measure(sites.back());
}

/// The middle of the sites if `present` is far from it, or else `present`.
DVec3 origin_among(std::vector<Site> sites, DVec3 present) {
  std::erase_if(sites, [](const Site& site) { return !is_finite(Vec3(site.position + site.radius)); });
  if (sites.empty()) return present;
  DVec3 middle;
  for (int axis = 0; axis < 3; ++axis)
    middle[axis] = weighted_median(sites, [axis](const Site& site) { return site.position[axis]; });
  const double size = weighted_median(
      sites, [&](const Site& site) { return largest_coordinate(site.position - middle) + site.radius; });
  if (!is_far(largest_coordinate(middle - present), size)) return present;
  return is_far(largest_coordinate(middle), size) ? DVec3(glm::round(Vec3(middle))) : DVec3(0.0);
}

/// Where the geometry has an origin, that stands for it, since one stray vertex would move its box.
std::optional<Site> site_of(const Scene& scene, const Node& node, const PreciseTransform& to_world) {
  if (node.geometry == kNone) return std::nullopt;
  const Geometry& geometry = *scene.geometries[node.geometry];
  if (geometry.bounds().empty()) return std::nullopt;
  const double weight = std::max(geometry.primitive_count(), 1u);
  if (node.origin != DVec3(0.0)) return Site{transform_point(to_world, node.origin), 0.0, weight};
  const Vec3 reach = transform_magnitudes(Mat3(to_world.linear), 0.5f * geometry.bounds().size());
  return Site{transform_point(to_world, DVec3(geometry.bounds().center())), max_component(reach), weight};
}

/// Geometry, lights and motion are all tied to the origin that a node has.
bool is_plain_group(const Node& node, const StatedPlacement& placement) {
  return node.geometry == kNone && node.light == kNone && !node.animation && !placement.end_transform;
}

void move_scene_origin(Scene& scene, DVec3 origin) {
  if (origin == scene.origin) return;
  const auto move = [&](Camera& camera) { camera = change_origin(camera, scene.origin, origin); };
  move(scene.camera);
  for (uint32_t index = 0; index < scene.cameras.size(); ++index) move(scene.cameras.edit(index).camera);
  for (uint32_t index = 0; index < scene.camera_paths.size(); ++index) {
    for (CameraKey& key : scene.camera_paths.edit(index).keys) move(key.camera);
  }
  Turntable& turntable = scene.playback.turntable;
  if (turntable != Turntable{})
    turntable.pivot = relative_point(DVec3(turntable.pivot) + scene.origin, origin);
  scene.origin = origin;
}

/// For each node, the distance from the scene's origin to the nearest geometry that it has or holds.
std::vector<double> content_distances(const Scene& scene, std::span<const PreciseTransform> to_world) {
  std::vector<double> distances(scene.nodes.size(), std::numeric_limits<double>::infinity());
  for (uint32_t index = scene.nodes.size(); index-- > 0;) {
    const Node& node = scene.nodes[index];
    if (const std::optional<Site> site = site_of(scene, node, to_world[index]))
      distances[index] = std::min(distances[index], largest_coordinate(site->position - scene.origin));
    if (node.parent != kNone) distances[node.parent] = std::min(distances[node.parent], distances[index]);
  }
  return distances;
}

}  // namespace

DVec3 stated_point(Vec3 point, DVec3 origin) {
  constexpr int kSureDigits = std::numeric_limits<double>::digits10;
  DVec3 stated = as_decimal(point) + origin;
  for (int axis = 0; axis < 3; ++axis) {
    std::array<char, 32> text{};
    const auto end = std::to_chars(text.data(), text.data() + text.size(), stated[axis],
                                   std::chars_format::general, kSureDigits);
    std::from_chars(text.data(), end.ptr, stated[axis]);
  }
  return stated;
}

DVec3 origin_for_box(DVec3 first, DVec3 second) {
  return origin_among({{0.5 * (first + second), 0.5 * largest_coordinate(second - first)}}, DVec3(0.0));
}

DVec3 origin_for(std::span<const DVec3> points) {
  std::vector<Site> sites;
  const size_t step = points.size() / kMostSites + 1;
  for (size_t index = 0; index < points.size(); index += step) sites.push_back({points[index]});
  return origin_among(std::move(sites), DVec3(0.0));
}

RelativePoints make_relative(std::span<const DVec3> stated) {
  RelativePoints relative{.origin = origin_for(stated)};
  relative.points.reserve(stated.size());
  for (const DVec3 point : stated) relative.points.push_back(relative_point(point, relative.origin));
  return relative;
}

DVec3 parent_origin(const Scene& scene, const Node& node) {
  return node.parent == kNone ? scene.origin : scene.nodes[node.parent].origin;
}

PreciseTransform stated_transform(const Scene& scene, const Node& node, const Transform& relative) {
  PreciseTransform stated = widen(relative);
  stated.translation += parent_origin(scene, node) - stated.linear * node.origin;
  return stated;
}

Transform relative_transform(const Scene& scene, const Node& node, const PreciseTransform& stated) {
  return {Mat3(stated.linear),
          relative_point(transform_point(stated, node.origin), parent_origin(scene, node))};
}

StatedPlacement stated_placement(const Scene& scene, const Node& node) {
  StatedPlacement placement{stated_transform(scene, node, node.transform)};
  if (node.end_transform) placement.end_transform = stated_transform(scene, node, *node.end_transform);
  return placement;
}

std::vector<StatedPlacement> stated_placements(const Scene& scene) {
  std::vector<StatedPlacement> placements;
  placements.reserve(scene.nodes.size());
  for (const Node& node : scene.nodes) placements.push_back(stated_placement(scene, node));
  return placements;
}

void place_node(const Scene& scene, Node& node, const StatedPlacement& placement) {
  node.transform = relative_transform(scene, node, placement.transform);
  node.end_transform.reset();
  if (placement.end_transform) node.end_transform = relative_transform(scene, node, *placement.end_transform);
}

bool has_origins(const Scene& scene) {
  return scene.origin != DVec3(0.0) ||
         std::ranges::any_of(scene.nodes, [](const Node& node) { return node.origin != DVec3(0.0); });
}

void choose_origins(Scene& scene, std::span<const StatedPlacement> placements) {
  std::vector<PreciseTransform> to_world;
  std::vector<Site> sites;
  const size_t step = scene.nodes.size() / kMostSites + 1;
  size_t instances = 0;
  for (const Node& node : scene.nodes) {
    const PreciseTransform& own = placements[to_world.size()].transform;
    to_world.push_back(node.parent == kNone ? own : to_world[node.parent] * own);
    if (node.geometry == kNone || instances++ % step != 0) continue;
    if (const std::optional<Site> site = site_of(scene, node, to_world.back())) sites.push_back(*site);
  }
  move_scene_origin(scene, origin_among(std::move(sites), scene.origin));

  const std::vector<double> distances = content_distances(scene, to_world);
  for (uint32_t index = 0; index < scene.nodes.size(); ++index) {
    Node node = scene.nodes[index];
    if (node.geometry == kNone) node.origin = DVec3(0.0);
    if (is_plain_group(node, placements[index])) {
      const DVec3 origin = transform_point(inverse(to_world[index]), scene.origin);
      const double distance = largest_coordinate(to_world[index].translation - scene.origin);
      if (is_far(distance, distances[index]) && is_finite(Vec3(origin))) node.origin = origin;
    }
    place_node(scene, node, placements[index]);
    if (node != scene.nodes[index]) scene.nodes.edit(index) = std::move(node);
  }
}

Camera change_origin(Camera camera, DVec3 from, DVec3 to) {
  camera.eye = relative_point(DVec3(camera.eye) + from, to);
  camera.target = relative_point(DVec3(camera.target) + from, to);
  return camera;
}

}  // namespace glimmer
