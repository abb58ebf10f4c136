#include <algorithm>

#include <fmt/format.h>

#include "glimmer/engine/renderer.h"
#include "glimmer/engine/stopwatch.h"
#include "glimmer/film/processed_image.h"
#include "glimmer/io/samples.h"
#include "viewer/cli/options.h"
#include "viewer/cli/values.h"
#include "viewer/doctor/diagnosis.h"
#include "viewer/doctor/facts.h"
#include "viewer/system/console.h"
#include "viewer/system/progress.h"

namespace glimmer::viewer {
namespace {

/// Adds samples for this long, and then to the end of one.
RenderStats converge(Renderer& renderer, const Scene& scene, double seconds) {
  renderer.set_scene(scene);
  const Stopwatch stopwatch;
  for (bool is_done = false; !is_done;) is_done = renderer.step() && stopwatch.seconds() >= seconds;
  return renderer.stats();
}

/// The median milliseconds from a move of the camera to its denoised picture.
double time_flight(Renderer& renderer, Scene scene, double seconds) {
  constexpr size_t kFewestFrames = 3;
  const Vec3 step = 1e-3f * distance(scene.camera.eye, scene.camera.target) * camera_axes(scene.camera).right;
  scene.output.samples = 1;
  ProcessedImage image;
  std::vector<double> times;
  for (const Stopwatch flight; times.size() < kFewestFrames || flight.seconds() < seconds;) {
    scene.camera.eye += times.size() / 32 % 2 == 0 ? step : -step;
    const Stopwatch frame;
    renderer.set_frame(scene);
    renderer.render();
    renderer.post_process(image);
    times.push_back(frame.milliseconds());
  }
  std::ranges::sort(times);
  return times[times.size() / 2];
}

std::string measure_row(const Device& device, const SampleScene& sample, ImageSize size, double seconds) {
  Scene scene = sample.make();
  scene.output = {size, kMaxSamples};
  scene.paths.max_depth = PathSettings::kDefaultDepth;
  Scene plain = scene;
  plain.paths.integrator = Integrator::Plain;

  Renderer renderer(device);
  const Stopwatch starting;
  converge(renderer, plain, 0.0);
  const double first_ms = starting.milliseconds();
  renderer.refine();
  ++plain.paths.seed;
  const RenderStats stats = converge(renderer, plain, seconds);
  const double frame_ms = time_flight(renderer, scene, seconds);
  return fmt::format("| {} | {:.0f} | {:.2f} | {:.1f} | {:.2f} |\n", sample.name, first_ms,
                     stats.ms_per_sample(), static_cast<double>(stats.rays) / (1e3 * stats.render_ms),
                     frame_ms);
}

class BenchCommand final : public Command {
 public:
  CommandHelp help() const override {
    return {"bench", "Time the built-in scenes, and print a table to paste into a report", {"glimmer bench"}};
  }

  std::vector<OptionGroup> options() override {
    const Option size{"--size", "WxH", "The default is 1920x1080 on a GPU, and 320x180 on the CPU",
                      [this](Text text) { size_ = parse_size(text); }};
    const Option limit{"--time-limit", "SECONDS", "For all the timed parts together (default 24)",
                       [this](Text text) { seconds_ = parse_number(text, 0.001f, 1e5f); }};
    return {{"Options", {device_option(device_), size, limit}}};
  }

  void run() override {
    const auto [device, fallback_reason] = open_device(device_);
    say_why_on_cpu(fallback_reason);
    const ImageSize size = size_.value_or(device.is_cuda() ? ImageSize{1920, 1080} : ImageSize{320, 180});
    std::string report = fmt::format("```\n{}```\n\n{}, at {}x{} with {} bounces\n\n",
                                     format_findings(describe_build(build_facts())), device.name(),
                                     size.width, size.height, PathSettings::kDefaultDepth);
    report += "| Scene | First sample, ms | A sample, ms | Million rays a second | A moving frame, ms |\n";
    report += "| --- | --: | --: | --: | --: |\n";
    report += measure_scenes(device, size);
    print_result(report + fmt::format("\nPeak memory: {} MB\n", device.memory_use().peak / 1'000'000));
  }

 private:
  std::string measure_scenes(const Device& device, ImageSize size) const {
    const auto count = static_cast<double>(sample_scenes().size());
    std::string rows;
    Progress progress;
    for (double done = 0.0; const SampleScene& sample : sample_scenes()) {
      progress.update(done++ / count, std::string(sample.name));
      rows += measure_row(device, sample, size, seconds_ / (2.0 * count));
    }
    return rows;
  }

  DeviceChoice device_;
  std::optional<ImageSize> size_;
  double seconds_ = 24.0;
};

}  // namespace

std::unique_ptr<Command> make_bench_command() { return std::make_unique<BenchCommand>(); }

}  // namespace glimmer::viewer
