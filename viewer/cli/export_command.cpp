#include "glimmer/engine/grid_cells.h"
#include "glimmer/io/files.h"
#include "glimmer/io/glimmer/export.h"
#include "glimmer/io/import/decompress.h"
#include "glimmer/io/paths.h"
#include "glimmer/io/text.h"
#include "glimmer/io/volumes/write_nrrd.h"
#include "glimmer/scene/subtrees.h"
#include "viewer/cli/options.h"
#include "viewer/cli/scene_source.h"
#include "viewer/cli/values.h"
#include "viewer/system/console.h"

namespace glimmer::viewer {
namespace {

std::vector<uint32_t> nodes_with_grids(const Scene& scene) {
  const std::vector<bool> hidden = hidden_nodes(scene);
  std::vector<uint32_t> nodes;
  for (uint32_t index = 0; index < scene.nodes.size(); ++index) {
    const uint32_t geometry = scene.nodes[index].geometry;
    if (!hidden[index] && geometry != kNone && scene.geometries[geometry]->as<Grid>()) nodes.push_back(index);
  }
  return nodes;
}

uint32_t choose_grid_node(const Scene& scene, const std::string& choice) {
  const std::vector<uint32_t> nodes = nodes_with_grids(scene);
  if (nodes.empty()) throw std::runtime_error("the scene shows no grid to write as NRRD");
  if (choice.empty() && nodes.size() == 1) return nodes[0];

  const auto name_of = [&](uint32_t node) { return scene.nodes[node].name; };
  const auto matches = std::ranges::count(nodes, choice, name_of);
  if (matches == 1) return *std::ranges::find(nodes, choice, name_of);
  const size_t number = glimmer::parse_number<size_t>(choice).value_or(nodes.size());
  if (number < nodes.size()) return nodes[number];

  std::string message =
      choice.empty() || matches > 1 ? "there are several grids" : "there is no grid " + excerpt(choice);
  for (size_t index = 0; index < nodes.size(); ++index) {
    message += index == 0 ? "; give --grid a name or a number: " : ", ";
    message += std::to_string(index) + " " + excerpt(name_of(nodes[index]));
  }
  throw std::runtime_error(message);
}

/// Writes one of the grids that a scene shows as NRRD. `choice` is a node's name or a number from 0, and may
/// be empty if there is only one. The device is opened only to fill a declared grid. Returns any warnings.
std::vector<std::string> export_grid(const std::filesystem::path& path, const Scene& scene,
                                     const std::string& choice, const DeviceChoice& device) {
  const uint32_t node = choose_grid_node(scene, choice);
  const Grid& grid = *scene.geometries[scene.nodes[node].geometry]->as<Grid>();
  const Transform placement = node_to_world(scene, node) * grid.placement;
  if (grid.declared()) {
    const auto [opened, fallback_reason] = open_device(device);
    say_why_on_cpu(fallback_reason);
    write_nrrd(path, density_cells(opened, grid), placement);
  } else {
    write_nrrd(path, std::get<Cells>(grid.density), placement);
  }
  if (!grid.albedo && !grid.emission) return {};
  return {"only the grid's density is written, and not its colours or its glow"};
}

class ExportCommand final : public Command {
 public:
  CommandHelp help() const override {
    return {"export",
            "Save a scene, with the options applied, as .glimmer or .glb, or its grid as .nrrd",
            {"glimmer export chair.obj -o chair.glimmer --up z --units mm --env studio",
             "glimmer export chair.glimmer -o edited.glb", "glimmer export room.glimmer --collect -o parcel",
             "glimmer export smoke.vdb -o smoke.nrrd"}};
  }

  std::vector<OptionGroup> options() override {
    const Option output{"-o,--output", "FILE",
                        "A .glimmer that refers to the scene's files, a whole .glb, or a .nrrd",
                        [this](Text text) { output_ = parse_name(text); }, true};
    const Option collect{"--collect", "",
                         "Put copies of all that the scene reads beside the .glimmer; -o may name a folder",
                         [this](Text) { collects_ = true; }};
    const Option outside{"--include-outside", "",
                         "Also export the images that a model or scene names from outside its own folder",
                         [this](Text) { outside_ = OutsideFiles::Include; }};
    const Option grid{"--grid", "NAME", "Which grid a .nrrd gets: a node's name, or a number from 0",
                      [this](Text text) { grid_ = parse_name(text); }};
    return with_scene_options({scene_argument(scene_, true), output, collect, outside, grid,
                               stage_option(overrides_), device_option(device_)},
                              loading_, overrides_);
  }

  void run() override {
    resolve_output();
    const SceneSource source(scene_, loading_);
    if (!collects_) check_writable(output_);  // A collection makes its own folder.
    const std::string extension = lowercase_extension(output_);
    if (extension == ".nrrd") {
      write_grid(source.load_shapes(overrides_));
    } else if (extension == ".glb" || collects_) {
      write_with_files(source.load_whole(overrides_));
    } else {
      write_scene(source.load(overrides_));
    }
    say("wrote " + output_);
  }

 private:
  /// Names the scene's file within a collection's folder. Throws UsageError if the options do not suit the
  /// output.
  void resolve_output() {
    const auto is_format = [&] {
      const std::string extension = lowercase_extension(output_);
      return extension == ".glimmer" || extension == ".glb" || extension == ".nrrd";
    };
    if (collects_ && !is_format())
      output_ =
          std::filesystem::path(output_) / (shortened_stem(without_gzip_extension(scene_)) + ".glimmer");
    if (!is_format()) {
      throw UsageError("--output '" + output_ +
                       "': expected a name that ends in .glimmer or .glb, or in .nrrd for a grid");
    }
    const std::string extension = lowercase_extension(output_);
    if (!grid_.empty() && extension != ".nrrd") throw UsageError("--grid is only for a .nrrd");
    if (collects_ && extension != ".glimmer") throw UsageError("--collect is for a .glimmer or a folder");
    if (outside_ == OutsideFiles::Include && !collects_ && extension != ".glb")
      throw UsageError("--include-outside is for a .glb, or for --collect");
  }

  void write_grid(const Document& document) const {
    input_files(document.scene, document.provenance).check_outputs({output_});
    loading_.warn(document.warnings);
    loading_.warn(export_grid(output_, document.scene, grid_, device_));
  }

  void write_scene(const Document& document) const {
    loading_.warn(document.warnings);
    save_scene(output_, document.scene, document.provenance);
  }

  void write_with_files(const Document& document) const {
    loading_.warn(document.warnings);
    const ExportReport report =
        collects_ ? collect_scene(output_, document.scene, document.provenance, outside_)
                  : export_glb(output_, current_moment(document.scene), document.provenance, outside_);
    loading_.warn(report.warnings);
    if (!report.left_out.empty()) say("to pass on what was left out too, add --include-outside");
  }

  std::string scene_;
  std::string output_;
  std::string grid_;
  bool collects_ = false;
  OutsideFiles outside_ = OutsideFiles::LeaveOut;
  DeviceChoice device_;
  LoadChoices loading_;
  Overrides overrides_;
};

}  // namespace

std::unique_ptr<Command> make_export_command() { return std::make_unique<ExportCommand>(); }

}  // namespace glimmer::viewer
