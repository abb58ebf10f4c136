#include "glimmer/engine/device_scene/conditioning.h"

#include <algorithm>
#include <utility>

#include "glimmer/scene/changes.h"
#include "glimmer/scene/subject.h"

namespace glimmer {
namespace {

float largest_scale(const Transform& transform) {
  const Mat3& m = transform.linear;
  return max(max(length(m[0]), length(m[1])), length(m[2]));
}

/// Where most of a scene's primitives are, and how large they are.
struct Detail {
  Bounds bounds;
  float size = kInfinity;
};

/// The boxes in the world of some primitives, taken evenly from all of the scene's.
std::vector<Bounds> sample_primitives(const Scene& scene, std::span<const PlacedNode> nodes) {
  constexpr uint64_t kSamples = 256;
  const auto geometry_of = [&](const PlacedNode& placed) {
    return scene.geometries[scene.nodes[placed.node].geometry].get();
  };
  uint64_t total = 0;
  for (const PlacedNode& placed : nodes) total += geometry_of(placed)->primitive_count();
  std::vector<Bounds> boxes;
  uint64_t next = 0;
  for (const PlacedNode& placed : nodes) {
    const Geometry& geometry = *geometry_of(placed);
    for (; next < geometry.primitive_count(); next += total / kSamples + 1) {
      const Bounds local = geometry.spot_bounds(static_cast<uint32_t>(next));
      const Bounds box = transform_bounds(placed.to_world, local);
      if (is_finite(box.size()) && local.size() != Vec3(0.0f)) boxes.push_back(box);
    }
    next -= geometry.primitive_count();
  }
  return boxes;
}

/// By the smaller quarter of the primitives, since a ball on a plane is one primitive among three.
Detail find_detail(std::vector<Bounds> boxes) {
  if (boxes.empty()) return {};
  const auto size_of = [](const Bounds& box) { return max_component(box.size()); };
  std::ranges::sort(boxes, {}, size_of);
  Detail detail{.size = size_of(boxes[boxes.size() / 4])};
  for (const Bounds& box : boxes) {
    if (size_of(box) <= 64.0f * detail.size) detail.bounds = merge(detail.bounds, box);
  }
  return detail;
}

}  // namespace

Scene GeometryConditioner::condition(const Scene& scene) {
  const SceneChanges changes = compare_scenes(scene_, scene);
  const Scene before = std::exchange(scene_, scene);
  const bool is_new = changes.structure || changes.removals || !changes.geometries.empty();
  const auto any_node = [&](auto differs) {
    return std::ranges::any_of(changes.nodes,
                               [&](uint32_t node) { return differs(before.nodes[node], scene.nodes[node]); });
  };
  const auto is_rescaled = [](const Node& a, const Node& b) {
    return std::abs(largest_scale(a.transform) - largest_scale(b.transform)) >
           1e-4f * largest_scale(a.transform);
  };
  const auto is_redressed = [&](const Node& a, const Node& b) {
    const bool is_textured = b.geometry != kNone && scene.materials[b.material].parameters.reads_uvs();
    return a.material != b.material || (is_textured && a.transform.linear != b.transform.linear);
  };
  const auto is_retextured = [&](uint32_t index) {
    return index >= before.materials.size() ||
           before.materials[index].parameters.reads_uvs() != scene.materials[index].parameters.reads_uvs();
  };

  if (is_new) {
    for (uint32_t node = 0; node < scene.nodes.size(); ++node) check_node(scene, node);
    treatments_.assign(scene.geometries.size(), {});
    for (uint32_t index = 0; index < treatments_.size(); ++index) {
      if (const auto copy = copies_.find(scene.geometries[index].get()); copy != copies_.end())
        treatments_[index].offset = copy->second.treatment.offset;
    }
  }
  for (const uint32_t node : changes.nodes) check_node(scene, node);
  const bool needs_boxes =
      is_new || any_node(is_redressed) || std::ranges::any_of(changes.materials, is_retextured);
  const bool needs_gradings = is_new || any_node(is_rescaled);
  if (needs_boxes) plan_box_projections();
  if (needs_gradings) plan_gradings();
  if (std::exchange(has_new_offsets_, false) || needs_boxes || needs_gradings) make_copies();

  Scene conditioned = scene;
  conditioned.geometries = results_;
  return conditioned;
}

void GeometryConditioner::add_offsets(std::span<const SurfaceOffset> offsets) {
  for (const auto [geometry, distance] : offsets) treatments_[geometry].offset += distance;
  has_new_offsets_ = true;
}

void GeometryConditioner::plan_box_projections() {
  const std::vector<std::optional<Vec3>> ups = find_meshes_lacking_uvs(scene_);
  for (size_t geometry = 0; geometry < ups.size(); ++geometry) treatments_[geometry].box_up = ups[geometry];
}

void GeometryConditioner::plan_gradings() {
  // Rays leave a triangle by about a millionth of its size, which at this ratio is 2% of the detail's.
  constexpr float kWorstRatio = 0x1p15f;
  constexpr float kRatioAtFocus = 0x1p9f;
  constexpr float kMostCellsAcross = 16.0f;
  Scene at_rest = scene_;
  at_rest.playback = {};
  const std::vector<PlacedNode> nodes = placed_nodes(at_rest);
  const Detail detail = find_detail(sample_primitives(at_rest, nodes));
  const float finest =
      max(kRatioAtFocus * detail.size, max_component(detail.bounds.size()) / kMostCellsAcross);
  for (Treatment& treatment : treatments_) treatment.grading.reset();
  for (const PlacedNode& placed : nodes) {
    const uint32_t index = scene_.nodes[placed.node].geometry;
    const Geometry& geometry = *scene_.geometries[index];
    const float largest = geometry.largest_triangle() * largest_scale(placed.to_world);
    if (largest > max(kWorstRatio * detail.size, 4.0f * finest) && !geometry.rig() &&
        !treatments_[index].grading)
      treatments_[index].grading = {placed.to_world, detail.bounds, finest};
  }
}

void GeometryConditioner::make_copies() {
  auto earlier = std::exchange(copies_, {});
  if (results_.size() != treatments_.size()) results_ = scene_.geometries;
  for (uint32_t index = 0; index < treatments_.size(); ++index) {
    std::shared_ptr<const Geometry> geometry = scene_.geometries[index];
    if (const Treatment& treatment = treatments_[index]; treatment != Treatment{}) {
      auto kept = earlier.extract(geometry.get());
      const bool serves = kept && kept.mapped().treatment == treatment;
      const Copy copy{geometry, treatment, serves ? kept.mapped().result : treat(geometry, treatment)};
      copies_.insert_or_assign(geometry.get(), copy);
      geometry = copy.result;
    }
    if (results_[index] != geometry) results_.edit(index) = geometry;
  }
}

std::shared_ptr<const Geometry> GeometryConditioner::treat(std::shared_ptr<const Geometry> geometry,
                                                           const Treatment& treatment) {
  const auto replace = [&](Geometry next) { geometry = std::make_shared<const Geometry>(std::move(next)); };
  if (treatment.box_up) replace(with_box_uvs(*geometry, *treatment.box_up));
  if (treatment.grading) replace(Geometry(subdivide_toward(*geometry->as<Mesh>(), *treatment.grading)));
  if (treatment.offset != 0.0f) replace(offset_surface(*geometry, treatment.offset));
  return geometry;
}

}  // namespace glimmer
