#include "glimmer/map_projector.h"

#include "arrays.h"
#include "glimmer/engine/score_projector.h"
#include "glimmer/io/scores/score_tables.h"

namespace glimmer::api {

struct MapProjector::State {
  State(const glimmer::Device& device, const glimmer::Scene& map)
      : queue(device), scene(map), engine(device, map) {}

  glimmer::Device queue;
  MemoryReturn memory_return{queue};
  glimmer::Scene scene;
  ScoreProjector engine;
};

MapProjector::MapProjector(const Scene& scene, const Device& device)
    : state_(guarded([&] {
        require_imports(scene.state_->provenance);
        return std::make_unique<State>(device.state_->new_queue(), scene.state_->scene);
      })) {}

MapProjector::~MapProjector() = default;

void MapProjector::add(std::span<const CalibratedCamera> cameras, const ArrayView& scores) {
  guarded([&] {
    std::vector<PosedCamera> posed;
    for (const CalibratedCamera& camera : cameras) {
      std::vector<size_t> shape{cameras.size(), camera.height, camera.width};
      if (cameras.size() == 1 && scores.shape.size() == 2) shape.erase(shape.begin());
      if (scores.shape != shape)
        throw ArgumentError(fmt::format("scores must have the shape {}, not {}", describe_shape(shape),
                                        describe_shape(scores.shape)));
      posed.push_back(to_inner(camera, state_->scene.origin));
    }
    const InputArray input(state_->queue, scores, Element::Float32, "scores");
    for (size_t view = 0; view < posed.size(); ++view) {
      stop_if_asked();
      const size_t pixels = size_t{cameras[view].width} * cameras[view].height;
      state_->engine.add(posed[view], cameras[view].width, {input.data<float>() + view * pixels, pixels});
    }
  });
}

MapTotals MapProjector::totals() const {
  return guarded([&] {
    const std::vector<CellScore> cells = state_->engine.cells();
    const glimmer::Device host = glimmer::Device::cpu();
    const MapTotals totals{new_array(host, Element::Float64, {cells.size(), 3}),
                           new_array(host, Element::Float64, {cells.size()}),
                           new_array(host, Element::Int64, {cells.size()})};
    std::ranges::copy(cell_centers(cells, world_transforms(state_->scene), state_->scene.origin),
                      static_cast<DVec3*>(totals.centers.data()));
    std::ranges::transform(cells, static_cast<double*>(totals.sums.data()), &CellScore::sum);
    std::ranges::transform(cells, static_cast<uint64_t*>(totals.counts.data()), &CellScore::count);
    return totals;
  });
}

}  // namespace glimmer::api
