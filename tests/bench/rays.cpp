#include <fmt/format.h>

#include "glimmer/engine/ray_tracer.h"
#include "glimmer/engine/stopwatch.h"
#include "measures.h"
#include "ray_sets.h"
#include "rival.h"
#include "support/embree_tracer.h"
#include "timing.h"

namespace glimmer::bench {
namespace {

/// Timed with instances where the scene has them. Its hits come from the flattened triangles, as Vulkan's do.
class EmbreeRival final : public Rival {
 public:
  explicit EmbreeRival(const Scene& scene) : flattened_(scene), timed_(flattened_) {
    using Layout = test::EmbreeTracer::Layout;
    const bool is_instanced = summarize(scene).instances > scene.geometries.size();
    const Stopwatch stopwatch;
    timed_ = test::EmbreeTracer(scene, is_instanced ? Layout::Instanced : Layout::Flattened);
    build_ms = stopwatch.milliseconds();
  }

  Result trace(std::span<const Ray> rays, Query query) override {
    std::vector<RayHit> hits(rays.size());
    std::vector<double> times(kLaunchesOnCpu);
    for (double& time : times) {
      const Stopwatch stopwatch;
      timed_.trace(rays, query, hits);
      time = stopwatch.milliseconds();
    }
    flattened_.trace(rays, query, hits);
    Result result{std::vector<float>(hits.size()), static_cast<double>(rays.size()) / (1e3 * median(times))};
    std::ranges::transform(hits, result.distances.begin(), &RayHit::t);
    return result;
  }

 private:
  test::EmbreeTracer flattened_;
  test::EmbreeTracer timed_;
};

std::unique_ptr<Rival> make_rival(const Device& device, const Scene& scene) {
  try {
    if (!device.is_cuda()) return std::make_unique<EmbreeRival>(scene);
    if constexpr (GLIMMER_HAS_VULKAN) return make_vulkan_rival(scene);
    throw std::runtime_error("this build has no Vulkan");
  } catch (const std::exception& error) {
    fmt::print(stderr, "Measuring Glimmer alone: {}\n", error.what());
    return nullptr;
  }
}

/// Compares the hits, and says how the two tracers differ where they do.
void check_agreement(std::span<const RayHit> ours, std::span<const float> theirs, Query query, Row& row,
                     Report& report) {
  size_t nearer = 0;
  size_t farther = 0;
  for (size_t index = 0; index < ours.size(); ++index) {
    const float t = ours[index].t;
    const float other = theirs[index];
    const bool both_hit = is_finite(t) && is_finite(other);
    if (t == other || (both_hit && (query == Query::Any || std::abs(t - other) <= 1e-4f * max(t, 1.0f))))
      continue;
    ++(t < other ? nearer : farther);
  }
  const double agreeing =
      100.0 - 100.0 * static_cast<double>(nearer + farther) / static_cast<double>(ours.size());
  row.note =
      fmt::format("{} rays, {:.4f}% agree ({} nearer, {} farther)", ours.size(), agreeing, nearer, farther);
  report.hits_agree &= agreeing >= 99.99;
}

class RayBench {
 public:
  RayBench(const Device& device, const Workload& workload, Report& report)
      : device_(device),
        workload_(workload),
        report_(report),
        fast_(device, workload.scene),
        refined_(device, workload.scene),
        rival_(make_rival(device, workload.scene)) {}

  void measure_trees() {
    const double first_build_ms = refined_.build_ms();
    refined_.refine();
    std::vector<double> times(device_.is_cuda() ? 7 : 1);
    for (double& time : times) time = RayTracer(device_, workload_.scene).build_ms();
    Row build = new_row("build", "ms", median(times));
    if (rival_) build.rival = rival_->build_ms;
    report_.rows.push_back(build);
    report_.rows.push_back(new_row("refine", "ms", refined_.build_ms() - first_build_ms));

    const auto triangles = static_cast<double>(summarize(workload_.scene).triangles);
    Row size = new_row("size a triangle", "bytes", static_cast<double>(refined_.tree_bytes()) / triangles);
    size.fast_tree = static_cast<double>(fast_.tree_bytes()) / triangles;
    if (rival_ && rival_->bytes) size.rival = static_cast<double>(*rival_->bytes) / triangles;
    size.note = fmt::format("{} triangles", triangles);
    report_.rows.push_back(size);
  }

  std::vector<RayHit> measure(const char* name, std::span<const Ray> rays, Query query) {
    std::vector<RayHit> hits = refined_.trace(rays, query);
    if (rays.empty()) return hits;
    const uint32_t launches = device_.is_cuda() ? kLaunchesOnGpu : kLaunchesOnCpu;
    Row row = new_row(name, "Mrays/s", refined_.measure(rays, query, launches));
    row.fast_tree = fast_.measure(rays, query, launches);
    if (rival_) {
      const Rival::Result theirs = rival_->trace(rays, query);
      row.rival = theirs.mrays_per_s;
      check_agreement(hits, theirs.distances, query, row, report_);
    }
    report_.rows.push_back(row);
    return hits;
  }

 private:
  Row new_row(const char* name, const char* unit, double value) const {
    Row row{workload_.name, name, unit, value};
    const auto published = workload_.optix_on_h100.find(name);
    if (published != workload_.optix_on_h100.end() && device_.name().find("H100") != std::string::npos) {
      row.optix = published->second;
    }
    return row;
  }

  const Device& device_;
  const Workload& workload_;
  Report& report_;
  RayTracer fast_;
  RayTracer refined_;
  std::unique_ptr<Rival> rival_;
};

}  // namespace

void measure_rays(const Device& device, const Workload& workload, ImageSize size, Report& report) {
  RayBench bench(device, workload, report);
  bench.measure_trees();
  const Bounds bounds = summarize(workload.scene).bounds;
  std::vector<Ray> rays = primary_rays(workload.scene.camera, size);
  rays = bounce_rays(rays, bench.measure("primary", rays, Query::Closest), bounds, 1);
  rays = bounce_rays(rays, bench.measure("bounce 1", rays, Query::Closest), bounds, 2);
  bench.measure("bounce 2", rays, Query::Closest);
  bench.measure("bounce 2, any hit", rays, Query::Any);
}

}  // namespace glimmer::bench
