#include <fmt/core.h>

#include "glimmer/engine/renderer.h"
#include "glimmer/io/atomic_write.h"
#include "glimmer/io/image/write_image.h"
#include "viewer/app/still.h"
#include "viewer/cli/options.h"
#include "viewer/cli/progress.h"
#include "viewer/cli/report.h"
#include "viewer/cli/scene_source.h"
#include "viewer/cli/values.h"
#include "viewer/system/console.h"
#include "viewer/system/interrupt.h"

namespace glimmer::viewer {
namespace {

constexpr float kLongestTimeLimit = 1e7f;

/// An option that the file's format would silently drop is a mistake.
void check_output_choices(const std::string& path, const Overrides& overrides) {
  const bool is_exr = image_format_of(path) == ImageFormat::Exr;
  if (overrides.layers && !is_exr) throw UsageError("--layers needs an .exr");
  if (overrides.view.value_or(View::Light) != View::Light && is_exr) {
    throw UsageError("--view needs a .png or .jpg; an .exr takes --layers");
  }
}

class RenderCommand final : public Command {
 public:
  CommandHelp help() const override {
    return {"render",
            "Render a scene to an image file; needs no display",
            {"glimmer render showcase -o showcase.png",
             "glimmer render chair.glb -o chair.exr --env studio.hdr --size 3840x2160 --time-limit 60"}};
  }

  std::vector<OptionGroup> options() override {
    const Option output{"-o,--output", "FILE", "A .png, a .jpg, or an .exr of linear radiance",
                        [this](const std::string& text) { set_output(text); }, true};
    const Option time_limit{
        "--time-limit", "SECONDS", "Stop after this long; alone, it lifts the sample limit",
        [this](const std::string& text) { time_limit_ = parse_number(text, 0.001f, kLongestTimeLimit); }};
    const Option layers{"--layers", "", "Add albedo, normal, depth, id and cost to an .exr",
                        [this](const std::string& /*flag*/) { overrides_.layers = true; }};
    return with_scene_options({scene_argument(scene_, true), output, layers, time_limit,
                               device_option(device_), stats_option(stats_)},
                              loading_, overrides_);
  }

  void run() override {
    check_output_choices(output_, overrides_);
    const SceneSource source(scene_, loading_);
    check_writable(output_);
    if (!stats_.empty()) check_writable(stats_);
    const auto [device, fallback_reason] = open_device(device_);

    if (is_finite(time_limit_) && !overrides_.samples) overrides_.samples = kMaxSamples;
    const Document document = source.load(overrides_);
    check_still(output_, document.scene);
    for (const std::string& warning : document.warnings) say("warning: " + warning);
    if (!fallback_reason.empty()) say("using the CPU: " + fallback_reason);

    Renderer renderer(device);
    const SceneUpdate update = renderer.set_scene(current_moment(document.scene));
    const InterruptWatch watch;
    const OutputSettings& goal = document.scene.output;
    say(fmt::format("rendering {} at {}x{} on {}", source.name(), goal.size.width, goal.size.height,
                    device.name()));
    const Stopwatch stopwatch;
    add_samples(renderer, goal.samples, watch);
    const std::string outcome = fmt::format("wrote {}: {} spp in {}", output_, renderer.stats().samples,
                                            format_duration(stopwatch.seconds()));

    write_still(output_, renderer, document.scene);
    if (!stats_.empty()) write_stats(device, document, update, renderer.stats());
    if (watch.interrupted() && !renderer.finished()) throw std::runtime_error("interrupted; " + outcome);
    say(outcome);
  }

 private:
  void set_output(const std::string& path) {
    if (!image_format_of(path)) throw UsageError("expected a name that ends in .png, .jpg or .exr");
    output_ = path;
  }

  /// Stops early only when every pixel has the same number of samples.
  void add_samples(Renderer& renderer, uint32_t sample_limit, const InterruptWatch& watch) const {
    Progress progress;
    const Stopwatch stopwatch;
    while (!renderer.finished()) {
      const bool even = renderer.step();
      const double time_used = stopwatch.seconds() / time_limit_;
      if (even && (time_used >= 1.0 || watch.interrupted())) return;
      const uint32_t samples = renderer.stats().samples;
      progress.update(std::max(time_used, static_cast<double>(samples) / sample_limit),
                      fmt::format("{} spp", samples));
    }
  }

  void write_stats(const Device& device, const Document& document, const SceneUpdate& update,
                   const RenderStats& stats) const {
    write_file_atomically(stats_, to_json({{"device", device.name()},
                                           {"width", document.scene.output.size.width},
                                           {"height", document.scene.output.size.height},
                                           {"load_ms", document.load_ms},
                                           {"build_ms", update.build_ms},
                                           {"spp", stats.samples},
                                           {"ms_per_sample", stats.ms_per_sample()},
                                           {"rays_per_path", stats.rays_per_path()},
                                           {"denoiser", denoiser_name(document.scene.output.denoiser)},
                                           {"nonfinite_samples", stats.nonfinite_samples},
                                           {"peak_memory_bytes", device.memory_use().peak}}));
  }

  std::string scene_;
  std::string output_;
  std::string stats_;
  float time_limit_ = kInfinity;
  DeviceChoice device_;
  LoadChoices loading_;
  Overrides overrides_;
};

}  // namespace

std::unique_ptr<Command> make_render_command() { return std::make_unique<RenderCommand>(); }

}  // namespace glimmer::viewer
