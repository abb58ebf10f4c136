#include <fmt/format.h>

#include "glimmer/engine/score_projector.h"
#include "glimmer/io/file_error.h"
#include "glimmer/io/files.h"
#include "glimmer/io/glimmer/dependencies.h"
#include "glimmer/io/paths.h"
#include "glimmer/io/scores/score_tables.h"
#include "glimmer/io/scores/view_files.h"
#include "viewer/cli/options.h"
#include "viewer/cli/report.h"
#include "viewer/cli/scene_source.h"
#include "viewer/cli/values.h"
#include "viewer/system/console.h"
#include "viewer/system/progress.h"

namespace glimmer::viewer {
namespace {

/// How often each view is traced again for the statistics.
constexpr uint32_t kTimedViewLaunchesOnGpu = 5;

std::string parse_table_name(Text text) {
  const std::string extension = lowercase_extension(text);
  if (extension != ".csv" && extension != ".ply")
    throw UsageError("expected a name that ends in .csv or .ply");
  return text;
}

class ProjectCommand final : public Command {
 public:
  CommandHelp help() const override {
    return {"project",
            "Add up posed images of scores in the voxels of a map",
            {"glimmer project corridor.bt --views transforms.json -o heat.csv"}};
  }

  std::vector<OptionGroup> options() override {
    Option map = scene_argument(map_, true);
    map.name = "MAP";
    map.help = "An OctoMap, a .vox model, or a scene that has voxels";
    const Option views{"--views", "FILE", "A NeRF or nerfstudio camera file, in the map's own coordinates",
                       [this](Text text) { views_file_ = parse_name(text); }, true};
    const Option output{"-o,--output", "FILE", "A .csv or .ply of each voxel's centre, sum, count and mean",
                        [this](Text text) { table_file_ = parse_table_name(text); }, true};
    return {
        {"Options",
         {map, views, output, device_option(device_), stats_option(stats_file_), strict_option(loading_)}}};
  }

  void run() override {
    const SceneSource source(map_, loading_);
    check_score_table(table_file_);
    if (!stats_file_.empty()) check_writable(stats_file_);
    const std::vector<ViewEntry> entries = read_view_list(views_file_);
    const auto [device, fallback_reason] = open_device(device_);

    const Document document = source.load_shapes();
    check_outputs(document, entries);
    loading_.warn(document.warnings);
    if (document.summary.voxels == 0) throw FileError(map_, "it has no voxels to project onto");
    say_why_on_cpu(fallback_reason);

    ScoreProjector projector(device, document.scene);
    const Totals totals =
        project(projector, entries, document.scene.origin, device.is_cuda() ? kTimedViewLaunchesOnGpu : 1);
    const std::vector<CellScore> cells = projector.cells();
    write_score_table(table_file_, cells, world_transforms(document.scene), document.scene.origin);

    uint64_t hits = 0;
    for (const CellScore& cell : cells) hits += cell.count;
    if (!stats_file_.empty()) {
      write_file_atomically(
          stats_file_,
          to_json({{"device", device.name()},
                   {"load_ms", document.load_ms},
                   {"build_ms", projector.build_ms()},
                   {"views", entries.size()},
                   {"rays", totals.rays},
                   {"hits", hits},
                   {"voxels", cells.size()},
                   {"mrays_per_s", static_cast<double>(totals.rays) / (1e3 * totals.kernel_ms)}}));
    }
    say(fmt::format("wrote {}: {} of {} rays hit {} voxels", table_file_, hits, totals.rays, cells.size()));
  }

 private:
  struct Totals {
    uint64_t rays = 0;
    double kernel_ms = 0.0;  ///< Measured only for the statistics.
  };

  void check_outputs(const Document& document, std::span<const ViewEntry> entries) const {
    InputFiles inputs = input_files(document.scene, document.provenance);
    inputs.add(views_file_, InputRole::JobData);
    for (const ViewEntry& entry : entries) inputs.add(FileSet{entry.image, entry.mask}, InputRole::JobData);
    inputs.check_outputs({table_file_, stats_file_});
  }

  Totals project(ScoreProjector& projector, std::span<const ViewEntry> entries, DVec3 origin,
                 uint32_t timed_launches) const {
    Totals totals;
    std::vector<std::string> warnings;
    {
      Progress progress;
      for (size_t done = 0; done < entries.size(); ++done) {
        progress.update(static_cast<double>(done) / static_cast<double>(entries.size()),
                        fmt::format("{} of {} views", done, entries.size()));
        const ScoreView view = load_view(entries[done], warnings, origin);
        projector.add(view);
        totals.rays +=
            std::ranges::count_if(view.scores.pixels, [](float score) { return !std::isnan(score); });
        if (!stats_file_.empty()) totals.kernel_ms += projector.measure(view, timed_launches);
      }
    }
    loading_.warn(warnings);
    return totals;
  }

  std::string map_;
  std::string views_file_;
  std::string table_file_;
  std::string stats_file_;
  DeviceChoice device_;
  LoadChoices loading_{.options = {.up = UpAxis::Y}};  ///< That is the scene's own up, so nothing is turned.
};

}  // namespace

std::unique_ptr<Command> make_project_command() { return std::make_unique<ProjectCommand>(); }

}  // namespace glimmer::viewer
