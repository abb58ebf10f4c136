#include <fmt/format.h>

#include "glimmer/engine/score_projector.h"
#include "glimmer/io/load_scene.h"
#include "measures.h"
#include "support/files.h"

namespace glimmer::bench {
namespace {

ScoreView even_view(const Camera& camera, ImageSize size) {
  return {to_posed_camera(camera, size), Image<float>(size, 0.5f)};
}

double share_filled(const Device& device, const Scene& scene) {
  const ImageSize size{160, 90};
  ScoreProjector projector(device, scene);
  projector.add(even_view(scene.camera, size));
  double hits = 0.0;
  for (const CellScore& cell : projector.cells()) hits += static_cast<double>(cell.count);
  return hits / static_cast<double>(size.pixel_count());
}

/// Approaches the model from one side until it fills half of the picture.
void fill_half_of_picture(const Device& device, Scene& scene, Vec3 side) {
  const Bounds bounds = summarize(scene).bounds;
  Vec3 offset = length(bounds.size()) * 2.0f * normalize(side);
  for (int step = 0; step < 200; ++step, offset *= 0.97f) {
    scene.camera = {.eye = bounds.center() + offset, .target = bounds.center()};
    if (share_filled(device, scene) >= 0.5) return;
  }
  throw std::runtime_error("the model never fills half of the picture");
}

}  // namespace

void measure_voxels(const Device& device, const std::filesystem::path& pictures, Report& report) {
  for (const auto& [file, side] : {std::pair{"voxels/octomap/geb079.bt", Vec3(1.0f, 0.8f, 0.7f)},
                                   {"voxels/vox/study.vox", Vec3(-1.0f, 0.9f, -1.2f)}}) {
    const std::filesystem::path path = test::data_path(file);
    Workload workload{path.filename(), load_scene(path).scene};
    fmt::print(stderr, "Measuring {}\n", workload.name);
    fill_half_of_picture(device, workload.scene, side);
    measure_frames(device, workload, pictures, report);

    const ScoreView view = even_view(workload.scene.camera, {1920, 1080});
    const double milliseconds =
        ScoreProjector(device, workload.scene).measure(view, device.is_cuda() ? 21 : 1);
    report.rows.push_back({workload.name, "projection", "Mrays/s",
                           static_cast<double>(view.scores.pixels.size()) / (1e3 * milliseconds)});
  }
}

}  // namespace glimmer::bench
