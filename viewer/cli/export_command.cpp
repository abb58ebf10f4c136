#include "glimmer/io/atomic_write.h"
#include "glimmer/io/gltf/write_glb.h"
#include "glimmer/io/paths.h"
#include "viewer/cli/options.h"
#include "viewer/cli/scene_source.h"
#include "viewer/system/console.h"

namespace glimmer::viewer {
namespace {

void warn(const std::vector<std::string>& warnings) {
  for (const std::string& warning : warnings) say("warning: " + warning);
}

class ExportCommand final : public Command {
 public:
  CommandHelp help() const override {
    return {"export",
            "Save a scene, with the options applied, as .glimmer or .glb",
            {"glimmer export chair.obj -o chair.glimmer --up z --units mm --env studio",
             "glimmer export chair.glimmer -o edited.glb"}};
  }

  std::vector<OptionGroup> options() override {
    const Option output{"-o,--output", "FILE", "A .glimmer that refers to the scene's files, or a whole .glb",
                        [this](const std::string& text) { set_output(text); }, true};
    return with_scene_options({scene_argument(scene_, true), output}, loading_, overrides_);
  }

  void run() override {
    const SceneSource source(scene_, loading_);
    check_writable(output_);
    const Document document = source.load(overrides_);
    check_not_imported(output_, document.provenance);
    warn(document.warnings);
    if (lowercase_extension(output_) == ".glb") {
      warn(write_glb(output_, current_moment(document.scene)));
    } else {
      save_scene(output_, document.scene, document.provenance);
    }
    say("wrote " + output_);
  }

 private:
  void set_output(const std::string& path) {
    const std::string extension = lowercase_extension(path);
    if (extension != ".glimmer" && extension != ".glb") {
      throw UsageError("expected a name that ends in .glimmer or .glb");
    }
    output_ = path;
  }

  std::string scene_;
  std::string output_;
  LoadChoices loading_;
  Overrides overrides_;
};

}  // namespace

std::unique_ptr<Command> make_export_command() { return std::make_unique<ExportCommand>(); }

}  // namespace glimmer::viewer
