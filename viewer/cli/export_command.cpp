#include "glimmer/io/atomic_write.h"
#include "glimmer/io/gltf/write_glb.h"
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
             "glimmer export chair.glimmer -o edited.glb", "glimmer export smoke.vdb -o smoke.nrrd"}};
  }

  std::vector<OptionGroup> options() override {
    const Option output{"-o,--output", "FILE",
                        "A .glimmer that refers to the scene's files, a whole .glb, or a .nrrd",
                        [this](Text text) { set_output(text); }, true};
    const Option grid{"--grid", "NAME", "Which grid a .nrrd gets: a node's name, or a number from 0",
                      [this](Text text) { grid_ = parse_name(text); }};
    return with_scene_options({scene_argument(scene_, true), output, grid, device_option(device_)}, loading_,
                              overrides_);
  }

  void run() override {
    const std::string extension = lowercase_extension(output_);
    if (!grid_.empty() && extension != ".nrrd") throw UsageError("--grid is only for a .nrrd");
    const SceneSource source(scene_, loading_);
    check_writable(output_);
    const Document document = extension == ".nrrd" ? source.load_shapes(overrides_) : source.load(overrides_);
    check_not_imported(output_, document.provenance);
    warn(document.warnings);
    if (extension == ".nrrd") {
      export_grid(output_, document.scene, grid_, device_);
    } else if (extension == ".glb") {
      warn(write_glb(output_, current_moment(document.scene)));
    } else {
      save_scene(output_, document.scene, document.provenance);
    }
    say("wrote " + output_);
  }

 private:
  void set_output(const std::string& path) {
    const std::string extension = lowercase_extension(path);
    if (extension != ".glimmer" && extension != ".glb" && extension != ".nrrd") {
      throw UsageError("expected a name that ends in .glimmer or .glb, or in .nrrd for a grid");
    }
    output_ = path;
  }

  std::string scene_;
  std::string output_;
  std::string grid_;
  DeviceChoice device_;
  LoadChoices loading_;
  Overrides overrides_;
};

}  // namespace

std::unique_ptr<Command> make_export_command() { return std::make_unique<ExportCommand>(); }

}  // namespace glimmer::viewer
