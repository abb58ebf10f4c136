#include <algorithm>

#include <fmt/format.h>

#include "glimmer/engine/ray_tracer.h"
#include "glimmer/io/files.h"
#include "glimmer/io/glimmer/dependencies.h"
#include "glimmer/io/npy/ray_files.h"
#include "viewer/cli/options.h"
#include "viewer/cli/report.h"
#include "viewer/cli/scene_source.h"
#include "viewer/cli/values.h"
#include "viewer/system/console.h"

namespace glimmer::viewer {
namespace {

enum class TreeChoice : uint8_t { Auto, Fast, Refined };
constexpr const char* kTreeChoices = "auto|fast|refined";  // In TreeChoice's order.

/// Beyond this, refining the trees is taken to be worth its time.
constexpr size_t kManyRaysOnGpu = 1'000'000;

/// Odd, so that one launch is the median.
constexpr uint32_t kTimedLaunchesOnGpu = 21;
constexpr uint32_t kTimedLaunchesOnCpu = 3;

class TraceCommand final : public Command {
 public:
  CommandHelp help() const override {
    return {"trace",
            "Find where a NumPy array of rays meets a scene",
            {"glimmer trace room.glb --rays rays.npy -o hits.npy",
             "glimmer trace room.glb --rays rays.npy -o blocked.npy --any-hit --stats stats.json"}};
  }

  std::vector<OptionGroup> options() override {
    const Option rays{"--rays", "FILE",
                      "A .npy of N x 8 floats: origin, t_min, direction, t_max; or 9, with the time",
                      [this](Text text) { rays_file_ = parse_name(text); }, true};
    const Option output{"-o,--output", "FILE", "A .npy of N records: t, u, v, normal, instance, primitive",
                        [this](Text text) { hits_file_ = parse_name(text); }, true};
    const Option any_hit{"--any-hit", "", "Take the first hit found, which need not be the closest",
                         [this](Text) { query_ = Query::Any; }};
    const Option tree{
        "--tree", "KIND", "fast (to build), refined (faster to trace) or auto (the default)",
        [this](Text text) { tree_ = static_cast<TreeChoice>(parse_choice(text, kTreeChoices)); }};
    return {{"Options",
             {scene_argument(scene_, true), rays, output, any_hit, tree, device_option(device_),
              stats_option(stats_file_)}},
            load_options(loading_),
            moment_options(overrides_.playback)};
  }

  void run() override {
    const SceneSource source(scene_, loading_);
    check_writable(hits_file_);
    if (wants_stats()) check_writable(stats_file_);
    TimedRays read = read_timed_rays(rays_file_);  // The rays are checked before the scene's long load.
    const auto [device, fallback_reason] = open_device(device_);

    const Document document = source.load_shapes(overrides_);
    InputFiles inputs = input_files(document.scene, document.provenance);
    inputs.add(rays_file_, InputRole::JobData);
    inputs.check_outputs({hits_file_, stats_file_});
    loading_.warn(document.warnings);
    if (document.scene.origin != DVec3(0.0)) read = read_timed_rays(rays_file_, document.scene.origin);
    const auto& [rays, times] = read;
    warn_of_rotated_axes(document);
    say_why_on_cpu(fallback_reason);

    RayTracer tracer(device, document.scene);
    const double build_ms = tracer.build_ms();
    const bool refined = should_refine(device, document.summary, rays.size());
    if (refined) tracer.refine();
    const uint64_t hit_count = write_and_count(tracer.trace(rays, query_, times));

    if (wants_stats()) {
      const uint32_t launches = device.is_cuda() ? kTimedLaunchesOnGpu : kTimedLaunchesOnCpu;
      write_file_atomically(stats_file_,
                            to_json({{"device", device.name()},
                                     {"tree", refined ? "refined" : "fast"},
                                     {"load_ms", document.load_ms},
                                     {"build_ms", build_ms},
                                     {"refine_ms", tracer.build_ms() - build_ms},
                                     {"rays", rays.size()},
                                     {"hits", hit_count},
                                     {"mrays_per_s", tracer.measure(rays, query_, launches, times)}}));
    }
    say(fmt::format("wrote {}: {} of {} rays hit", hits_file_, hit_count, rays.size()));
  }

 private:
  bool wants_stats() const { return !stats_file_.empty(); }

  /// Without this warning, rays in the file's own axes would miss for no visible reason.
  void warn_of_rotated_axes(const Document& document) const {
    UpAxis up = loading_.options.up;
    if (!document.provenance.own && !document.scene.nodes.empty()) {
      if (const auto model = import_of(document.scene, document.provenance, 0)) up = model->read_as.up;
    }
    if (up == UpAxis::Usual || up == UpAxis::Y) return;
    const char* turned = "x, -y, -z";
    if (up == UpAxis::Z) turned = "x, z, -y";
    if (up == UpAxis::X) turned = "-y, x, z";
    say(fmt::format(
        "the file is turned to y up, so its (x, y, z) is ({}) for rays and hits; --up y keeps its own axes",
        turned));
  }

  bool should_refine(const Device& device, const SceneSummary& scene, size_t ray_count) const {
    if (tree_ != TreeChoice::Auto) return tree_ == TreeChoice::Refined;
    // A measured rate should be that of the trees which the renderer settles on.
    if (device.is_cuda()) return wants_stats() || ray_count > kManyRaysOnGpu;
    return ray_count > kManyRaysForEachPrimitiveOnCpu * (scene.triangles + scene.shapes);
  }

  /// Returns how many of the rays hit.
  uint64_t write_and_count(std::span<const RayHit> hits) const {
    write_hits(hits_file_, hits);
    return std::ranges::count_if(hits, [](const RayHit& hit) { return hit.instance >= 0; });
  }

  std::string scene_;
  std::string rays_file_;
  std::string hits_file_;
  std::string stats_file_;
  Query query_ = Query::Closest;
  TreeChoice tree_ = TreeChoice::Auto;
  DeviceChoice device_;
  LoadChoices loading_;
  Overrides overrides_;
};

}  // namespace

std::unique_ptr<Command> make_trace_command() { return std::make_unique<TraceCommand>(); }

}  // namespace glimmer::viewer
