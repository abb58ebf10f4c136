#include "glimmer/io/files.h"
#include "glimmer/io/glimmer/dependencies.h"
#include "glimmer/io/samples.h"
#include "glimmer/platform/system.h"
#include "viewer/app/spare_memory.h"
#include "viewer/app/viewer.h"
#include "viewer/cli/options.h"
#include "viewer/cli/report.h"
#include "viewer/cli/scene_source.h"
#include "viewer/cli/values.h"
#include "viewer/window/gpu_offload.h"
#include "viewer/window/window_error.h"

namespace glimmer::viewer {
namespace {

/// The window ignores a scene's own sample limit, which is meant for files, since nobody waits for it to
/// finish.
constexpr uint32_t kViewerSamples = 4096;
constexpr const char* kDisplayChoices = "auto|interop|copy";  // In DisplayChoice's order.

Report describe_session(const SessionStats& stats) {
  return {{"device", stats.device},
          {"display", stats.display.name},
          {"display_reason", stats.display.reason},
          {"gl_vendor", stats.display.gl_vendor},
          {"width", stats.size.width},
          {"height", stats.size.height},
          {"load_ms", stats.load_ms},
          {"build_ms", stats.build_ms},
          {"spp", stats.render.samples},
          {"ms_per_sample", stats.render.ms_per_sample()},
          {"rays_per_path", stats.render.rays_per_path()},
          {"nonfinite_samples", stats.render.nonfinite_samples},
          {"samples_per_second", stats.samples_per_second.value()},
          {"frames", stats.present_ms.count()},
          {"develop_ms", stats.develop_ms.value()},
          {"present_ms", stats.present_ms.value()},
          {"swap_ms", stats.swap_ms.value()},
          {"first_picture_ms", stats.first_picture_ms},
          {"longest_response_ms", stats.longest_response_ms}};
}

Document load_another(const std::string& scene, ImageSize picture_size) {
  return SceneSource(scene).load({.framing_aspect = picture_size.aspect(), .stages = true});
}

ViewerOutcome run_viewer_or_advise(const ViewerSetup& setup) {
  try {
    return run_viewer(setup);
  } catch (const WindowError& error) {
    throw std::runtime_error(
        std::string(error.what()) +
        "; `glimmer doctor` says what to do, and `glimmer render SCENE -o picture.png` needs no window");
  }
}

class ViewCommand final : public Command {
 public:
  CommandHelp help() const override {
    return {"",
            "Glimmer shows a 3D scene path traced, in a window where you can fly through it and edit it",
            {"glimmer", "glimmer chair.glb --env studio.hdr", "glimmer render showcase -o showcase.png"}};
  }

  std::vector<OptionGroup> options() override {
    const Option display{
        "--display", "PATH", "How frames reach the window: auto, interop or copy",
        [this](Text text) { display_ = static_cast<DisplayChoice>(parse_choice(text, kDisplayChoices)); }};
    return with_scene_options(
        {scene_argument(scene_, false), device_option(device_), display, stats_option(stats_)}, loading_,
        overrides_);
  }

  void run() override {
    const SceneSource source(scene_.empty() ? std::string(sample_scenes().front().name) : scene_, loading_);
    if (!stats_.empty()) check_writable(stats_);
    SpareMemory::prepare_heap();
    // This forks, so it comes before opening a device starts any thread.
    if (device_.kind != DeviceChoice::Kind::Cpu && has_nvidia_hardware()) prefer_nvidia_for_opengl();
    const OpenedDevice opened = open_device(device_);

    const auto load = [&](ImageSize picture_size) {
      Overrides overrides = overrides_;
      overrides.framing_aspect = picture_size.aspect();
      overrides.stages = true;
      overrides.size.reset();  // These two are the window's, and must not be saved with the scene.
      overrides.samples.reset();
      Document document = source.load(overrides);
      if (loading_.is_strict) loading_.warn(document.warnings);
      input_files(document.scene, document.provenance).check_outputs({stats_});
      return document;
    };
    const auto [stats, inputs] =
        run_viewer_or_advise({opened, display_, overrides_.size, overrides_.samples.value_or(kViewerSamples),
                              source.location(), load, load_another, stats_, scene_.empty()});
    if (stats_.empty()) return;
    inputs.check_outputs({stats_});
    write_file_atomically(stats_, to_json(describe_session(stats)));
  }

 private:
  std::string scene_;
  std::string stats_;
  DeviceChoice device_;
  LoadChoices loading_;
  DisplayChoice display_ = DisplayChoice::Auto;
  Overrides overrides_;
};

}  // namespace

std::unique_ptr<Command> make_view_command() { return std::make_unique<ViewCommand>(); }

}  // namespace glimmer::viewer
