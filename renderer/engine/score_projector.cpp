#include "glimmer/engine/score_projector.h"

#include "glimmer/engine/device_scene/device_scene.h"
#include "glimmer/integrator/projection/score_tally.h"
#include "glimmer/scene/property_animation.h"

namespace glimmer {
namespace {

void check_voxel_instances(const DeviceScene& placed) {
  const Scene& scene = placed.scene();
  if (summarize(scene).voxels == 0) throw std::invalid_argument("the scene has no voxels to project onto");
  for (uint32_t instance = CellKey::kMostInstances; instance < placed.instances().size(); ++instance) {
    if (!scene.geometries[scene.nodes[placed.instances().node(instance)].geometry]->as<VoxelTree>()) continue;
    throw std::invalid_argument("to be projected onto, voxels must be among the scene's first 65535 objects");
  }
}

}  // namespace

ScoreProjector::ScoreProjector(const Device& device, const Scene& scene)
    : device_(device),
      scene_(std::make_unique<DeviceScene>(device, DeviceScene::Purpose::OpaqueRays)),
      tally_(std::make_unique<ScoreTally>(device)),
      build_ms_(scene_->update(with_played_properties(scene)).build_ms) {
  check_voxel_instances(*scene_);
}

ScoreProjector::~ScoreProjector() = default;

void ScoreProjector::add(const PosedCamera& camera, uint32_t width, std::span<const float> scores) {
  const World world = scene_->world();
  tally_->add(scene_->tracer(), world.scene, camera, width, scores);
}

std::vector<CellScore> ScoreProjector::cells() const {
  const std::vector<CellTotal> totals = tally_->download();
  std::vector<CellScore> cells;
  cells.reserve(totals.size());
  for (const auto& [key, count, sum] : totals)
    cells.push_back({scene_->instances().node(key.instance()), key.cell(), count, sum});
  return cells;
}

double ScoreProjector::measure(const ScoreView& view, uint32_t launches) const {
  const World world = scene_->world();
  ScoreTally scratch(device_);
  std::vector<double> times(launches + 1);
  for (double& time : times)
    time =
        scratch.add(scene_->tracer(), world.scene, view.camera, view.scores.size.width, view.scores.pixels);
  std::sort(times.begin() + 1, times.end());
  return times[(launches + 1) / 2];
}

}  // namespace glimmer
