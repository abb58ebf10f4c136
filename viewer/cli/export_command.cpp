#include "glimmer/io/files.h"
#include "glimmer/io/glimmer/collect.h"
#include "glimmer/io/glimmer/export_glb.h"
#include "glimmer/io/import/gzip.h"
#include "glimmer/io/paths.h"
#include "viewer/cli/export_grid.h"
#include "viewer/cli/options.h"
#include "viewer/cli/scene_source.h"
#include "viewer/cli/values.h"
#include "viewer/system/console.h"

namespace glimmer::viewer {
namespace {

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
    return with_scene_options(
        {scene_argument(scene_, true), output, collect, outside, grid, device_option(device_)}, loading_,
        overrides_);
  }

  void run() override {
    settle_output();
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
  /// Throws UsageError if the options do not suit the output.
  void settle_output() {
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
    warn(document.warnings);
    export_grid(output_, document.scene, grid_, device_);
  }

  void write_scene(const Document& document) const {
    save_scene(output_, document.scene, document.provenance);
    warn(document.warnings);
  }

  void write_with_files(const Document& document) const {
    const ExportReport report =
        collects_ ? collect_scene(output_, document.scene, document.provenance, outside_)
                  : export_glb(output_, current_moment(document.scene), document.provenance, outside_);
    warn(document.warnings);
    warn(report.warnings);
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
