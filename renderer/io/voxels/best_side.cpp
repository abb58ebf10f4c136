#include "glimmer/io/voxels/best_side.h"

#include <set>

#include "glimmer/scene/subtrees.h"
#include "glimmer/scene/voxel_tree.h"

namespace glimmer {
namespace {

/// How many pairs of node and colour show in a coarse parallel projection of the voxels' centres.
size_t count_visible_things(const Scene& scene, const Bounds& bounds, const CameraAxes& axes) {
  constexpr int kSide = 64;
  std::vector<std::pair<float, uint64_t>> nearest(size_t{kSide} * kSide, {kInfinity, 0});
  const Mat3 to_view = transpose(Mat3(axes.right, axes.up, axes.forward)) * (kSide / length(bounds.size()));
  const Transform to_pixels{to_view, 0.5f * kSide - to_view * bounds.center()};
  const std::vector<Transform> transforms = world_transforms(scene);
  const std::vector<bool> hidden = hidden_nodes(scene);
  for (uint32_t node = 0; node < scene.nodes.size(); ++node) {
    const uint32_t geometry = scene.nodes[node].geometry;
    if (hidden[node] || geometry == kNone || !scene.geometries[geometry]->as<VoxelTree>()) continue;
    const Transform project = to_pixels * transforms[node];
    for (const Voxel& voxel : scene.geometries[geometry]->as<VoxelTree>()->voxels()) {
      const Vec3 place = transform_point(project, voxel.bounds().center());
      if (!(place.x >= 0.0f && place.x < kSide && place.y >= 0.0f && place.y < kSide)) continue;
      auto& pixel = nearest[static_cast<size_t>(place.y) * kSide + static_cast<size_t>(place.x)];
      if (place.z < pixel.first)
        pixel = {place.z, uint64_t{node} << 32 | std::bit_cast<uint32_t>(voxel.color)};
    }
  }
  std::set<uint64_t> things;
  for (const auto& [depth, thing] : nearest) things.insert(thing);
  return things.size();
}

}  // namespace

void view_from_best_side(LoadedScene& loaded) {
  constexpr uint64_t kMaxVoxels = 1 << 24;  // Anything larger is a landscape, and would take long.
  constexpr float kNarrowestUsualAspect = 4.0f / 3.0f;
  Scene& scene = loaded.scene;
  const SceneSummary summary = summarize(scene);
  if (summary.voxels > kMaxVoxels) return;

  const Camera usual = scene.camera;
  size_t to_beat = 2 * count_visible_things(scene, summary.bounds, camera_axes(usual));
  for (const float degrees : {90.0f, 180.0f, 270.0f}) {
    Camera turned = usual;
    turned.eye = usual.target + rotation(usual.up, degrees).linear * (usual.eye - usual.target);
    const size_t count = count_visible_things(scene, summary.bounds, camera_axes(turned));
    if (count <= to_beat) continue;
    to_beat = count;
    scene.camera = frame_bounds(turned, summary.bounds, kNarrowestUsualAspect);
    loaded.has_camera = true;
  }
}

}  // namespace glimmer
