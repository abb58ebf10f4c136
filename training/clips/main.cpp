// Renders clips of random scenes for the denoiser to learn from. See docs/dev/denoiser.md.
#include <atomic>
#include <future>

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include "clip.h"
#include "glimmer/device/open_device.h"
#include "glimmer/engine/stopwatch.h"

namespace glimmer::training {
namespace {

constexpr int kShotsInScene = 2;

struct Options {
  std::filesystem::path folder;
  double seconds = 120.0;
  uint32_t seed = 0;
  uint32_t side = 384;
  uint32_t samples = 96;
  uint32_t most_clips = 1800;
};

/// What the threads share.
struct Progress {
  Stopwatch stopwatch;
  std::atomic<uint32_t> scenes = 0;
  std::atomic<uint32_t> clips = 0;

  bool is_done(const Options& options) const {
    return clips >= options.most_clips || (clips > 0 && stopwatch.seconds() > options.seconds);
  }
};

void render_clips(const Device& device, const Options& options, Progress& progress) {
  ClipRenderer renderer(device, options.samples);
  while (!progress.is_done(options)) {
    const uint32_t number = progress.scenes++;
    Dice dice(hash(options.seed, number));
    const RandomScene scene = make_random_scene(dice);
    for (int shot = 0; shot < kShotsInScene && !progress.is_done(options); ++shot) {
      const auto path = options.folder / fmt::format("{}-{:05}-{}.npy", options.seed, number, shot);
      progress.clips += renderer.render(Shot(scene, options.side, dice), dice, path) ? 1 : 0;
    }
  }
}

int run(int argc, char** argv) {
  Options options;
  CLI::App app("Renders clips of random scenes for the denoiser to learn from");
  app.add_option("folder", options.folder)->required()->check(CLI::ExistingDirectory);
  app.add_option("--seconds", options.seconds, "For how long");
  app.add_option("--clips", options.most_clips, "How many are enough. One of the usual size takes 30 MB");
  app.add_option("--seed", options.seed, "Chooses the scenes");
  app.add_option("--side", options.side, "Of a frame, in pixels")
      ->check(CLI::IsMember({32, 64, 128, 256, 384}));
  app.add_option("--samples", options.samples, "For each pixel of a target")->check(CLI::Range(48, 65536));
  CLI11_PARSE(app, argc, argv);

  const Device device = open_device({}).device;
  Progress progress;
  // Such small pictures leave most of a GPU idle, so several are rendered at once.
  std::vector<std::future<void>> workers(device.is_cuda() ? 12 : 1);
  for (std::future<void>& worker : workers)
    worker = std::async(std::launch::async,
                        [&] { render_clips(device.new_queue(Urgency::Normal), options, progress); });
  for (std::future<void>& worker : workers) worker.get();
  fmt::print("wrote {} clips of {} scenes\n", progress.clips.load(), progress.scenes.load());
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
