#include <fmt/format.h>

#include "glimmer/engine/ray_tracer.h"
#include "glimmer/engine/renderer.h"
#include "glimmer/math/hash.h"
#include "measures.h"
#include "timing.h"

namespace glimmer::bench {

void measure_top_level(const Device& device, Report& report) {
  Scene scene = make_forest(100'000);
  Renderer renderer(device);
  renderer.set_scene(scene);
  Random random(1);
  std::vector<double> builds;
  std::vector<double> edits;
  for (uint32_t move = 0; move < kLaunchesOnGpu; ++move) {
    scene.nodes.edit(1 + random.bits() % (scene.nodes.size() - 1)).transform.translation.x += 1.0f;
    const SceneUpdate update = renderer.set_scene(scene);
    builds.push_back(update.build_ms);
    edits.push_back(update.total_ms);
  }
  report.rows.push_back({.workload = "100k instances",
                         .measure = "top level after a move",
                         .unit = "ms",
                         .glimmer = median(builds),
                         .note = fmt::format("the whole edit takes {:.2f} ms", median(edits))});
}

void measure_build(const Device& device, const Workload& terrain, Report& report) {
  const auto triangles = static_cast<double>(summarize(terrain.scene).triangles);
  const double first_ms = RayTracer(device, terrain.scene).build_ms();
  RayTracer tracer(device, terrain.scene);
  const double build_ms = tracer.build_ms();
  const auto fast_bytes = static_cast<double>(tracer.tree_bytes());
  const auto fast_peak = static_cast<double>(device.memory_use().peak);
  tracer.refine();

  const auto add = [&](Row row) {
    row.workload = terrain.name;
    report.rows.push_back(std::move(row));
  };
  add({.measure = "build",
       .unit = "ms",
       .glimmer = build_ms,
       .note = fmt::format("{:.2f} ns a triangle; the first build takes {:.0f} ms",
                           1e6 * build_ms / triangles, first_ms)});
  add({.measure = "refine", .unit = "ms", .glimmer = tracer.build_ms() - build_ms});
  add({.measure = "size a triangle",
       .unit = "bytes",
       .glimmer = static_cast<double>(tracer.tree_bytes()) / triangles,
       .fast_tree = fast_bytes / triangles});
  add({.measure = "peak a triangle",
       .unit = "bytes",
       .glimmer = static_cast<double>(device.memory_use().peak) / triangles,
       .fast_tree = fast_peak / triangles,
       .note = "the mesh included"});
}

}  // namespace glimmer::bench
