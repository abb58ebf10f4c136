#include <fmt/core.h>

#include "glimmer/engine/score_projector.h"
#include "glimmer/io/load_scene.h"
#include "measures.h"
#include "support/files.h"

namespace glimmer::bench {
namespace {

struct Aim {
  const char* file;
  Camera camera;
};

/// Returns the share of the picture that the voxels fill.
double measure_projection(const Device& device, const Workload& workload, Report& report) {
  const ImageSize size{1920, 1080};
  const ScoreView view{to_posed_camera(workload.scene.camera, size), Image<float>(size, 0.5f)};
  ScoreProjector projector(device, workload.scene);
  projector.add(view);
  const std::vector<CellScore> cells = projector.cells();
  const auto rays = static_cast<double>(size.pixel_count());
  double filled = 0.0;
  for (const CellScore& cell : cells) filled += static_cast<double>(cell.count) / rays;
  report.rows.push_back(
      {.workload = workload.name,
       .measure = "projection",
       .unit = "Mrays/s",
       .glimmer = rays / (1e3 * projector.measure(view, device.is_cuda() ? 21 : 1)),
       .note = fmt::format("{:.0f}% of the rays hit {} voxels", 100.0 * filled, cells.size())});
  return filled;
}

}  // namespace

void measure_voxels(const Device& device, const std::filesystem::path& pictures, Report& report) {
  // Each camera has its model fill half of the picture.
  for (const auto& [file, camera] : {Aim{"voxels/octomap/geb079.bt", {}}, Aim{"voxels/vox/study.vox", {}}}) {
    const std::filesystem::path path = test::data_path(file);
    fmt::print(stderr, "Measuring {}\n", path.filename().string());
    Workload workload{path.filename(), load_scene(path).scene};
    workload.scene.camera = camera;
    measure_projection(device, workload, report);
    measure_frames(device, workload, pictures, report);
  }
}

}  // namespace glimmer::bench
