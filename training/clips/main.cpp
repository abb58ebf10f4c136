// Renders clips of random scenes for the denoiser to learn from. See docs/dev/denoiser.md.
#include <atomic>
#include <future>

#include <CLI/CLI.hpp>
#include <fmt/core.h>

#include "clip.h"
#include "glimmer/device/open_device.h"
#include "glimmer/engine/stopwatch.h"

namespace glimmer::training {
namespace {

constexpr int kShotsInScene = 4;

struct Options {
  std::filesystem::path folder;
  double seconds = 120.0;
  uint32_t seed = 0;
  uint32_t side = 192;
  uint32_t samples = 256;
};

/// Returns how many clips it wrote.
uint32_t render_clips(const Device& device, const Options& options, std::atomic<uint32_t>& next_scene) {
  const Stopwatch stopwatch;
  ClipRenderer renderer(device, options.samples);
  uint32_t count = 0;
  while (count == 0 || stopwatch.seconds() < options.seconds) {
    const uint32_t number = next_scene++;
    Dice dice(hash(options.seed, number));
    const RandomScene scene = make_random_scene(dice);
    for (int shot = 0; shot < kShotsInScene && (count == 0 || stopwatch.seconds() < options.seconds);
         ++shot) {
      const auto path = options.folder / fmt::format("{}-{:05}-{}.npy", options.seed, number, shot);
      count += renderer.render(Shot(scene, options.side, dice), dice, path) ? 1 : 0;
    }
  }
  return count;
}

int run(int argc, char** argv) {
  Options options;
  CLI::App app("Renders clips of random scenes for the denoiser to learn from");
  app.add_option("folder", options.folder)->required()->check(CLI::ExistingDirectory);
  app.add_option("--seconds", options.seconds, "For how long");
  app.add_option("--seed", options.seed, "Chooses the scenes");
  app.add_option("--side", options.side, "Of a frame, in pixels")
      ->check(CLI::IsMember({32, 64, 128, 192, 256}));
  app.add_option("--samples", options.samples, "For each pixel of a target")->check(CLI::Range(48, 65536));
  CLI11_PARSE(app, argc, argv);

  const Device device = open_device({}).device;
  std::atomic<uint32_t> next_scene = 0;
  // Such small pictures leave most of a GPU idle, so several are rendered at once.
  std::vector<std::future<uint32_t>> workers(device.is_cuda() ? 10 : 1);
  for (std::future<uint32_t>& worker : workers)
    worker = std::async(std::launch::async,
                        [&] { return render_clips(device.new_queue(Urgency::Normal), options, next_scene); });
  uint32_t count = 0;
  for (std::future<uint32_t>& worker : workers) count += worker.get();
  fmt::print("wrote {} clips of {} scenes\n", count, next_scene.load());
  return 0;
}

}  // namespace
}  // namespace glimmer::training

int main(int argc, char** argv) try {
  return glimmer::training::run(argc, argv);
} catch (const std::exception& error) {
  std::fprintf(stderr, "glimmer_clips: %s\n", error.what());
  return 1;
}
