#include <fmt/format.h>

#include "glimmer/engine/renderer.h"
#include "measures.h"
#include "support/moving.h"
#include "support/scenes.h"
#include "window.h"

namespace glimmer::bench {
namespace {

constexpr uint32_t kTumblersInARow = 100;
constexpr uint32_t kTubeSteps = 317;  // 200,978 triangles.

/// 10,000 balls that each tumble by a curve of their own, on a platform that turns, round a skinned tube.
Scene make_carousel() {
  Scene scene;
  SceneBuilder builder(scene, "carousel");
  const uint32_t paint = builder.add_material("Paint", plastic({0.8f, 0.3f, 0.1f}, 0.4f));
  builder.add_mesh("Floor", make_quad(Vec3(0.0f), {0, 0, 400}, {400, 0, 0}),
                   builder.add_material("Floor", lambert(Vec3(0.5f))));
  builder.add_node({.transform = scaling(Vec3(12.0f)),
                    .geometry = scene.geometries.push_back(test::make_bending_tube(kTubeSteps)),
                    .material = paint});
  const uint32_t ball = builder.add_geometry(test::make_ball(24, 0.2f));
  const uint32_t platform = builder.add_node({.animation = test::spinning({0, 1, 0}, 30.0f)});
  Random random(7);
  for (uint32_t index = 0; index < kTumblersInARow * kTumblersInARow; ++index) {
    const Vec2 cell =
        3.0f * (Vec2(glm::uvec2(index % kTumblersInARow, index / kTumblersInARow)) - 0.5f * kTumblersInARow);
    const Vec3 place(cell.x, 1.2f, cell.y);
    builder.add_node({.parent = platform,
                      .transform = translation(place),
                      .geometry = ball,
                      .material = paint,
                      .animation = test::spinning(test::random_direction(random), 360.0f, place)});
  }
  scene.environment = {.kind = EnvironmentKind::Daylight};
  scene.camera = {.eye = {0.0f, 30.0f, 70.0f}, .target = {0.0f, 5.0f, 0.0f}};
  scene.paths.max_depth = 4;
  return scene;
}

void measure_playing(const Device& device, Scene scene, const char* name, Report& report) {
  const uint32_t frames = device.is_cuda() ? 29 : 3;
  Renderer renderer(device);
  std::vector<double> updates;
  std::vector<double> samples;
  for (uint32_t frame = 0; frame < frames; ++frame) {
    scene.playback.time = static_cast<float>(frame) / scene.playback.fps;
    const SceneUpdate update = renderer.set_scene(scene);
    renderer.render();
    if (frame < 2) continue;  // These load the scene, and give what deforms a tree of its own.
    updates.push_back(update.total_ms);
    samples.push_back(renderer.stats().ms_per_sample());
  }
  report.rows.push_back(summary_of(updates, "carousel", fmt::format("{}: update", name)));
  report.rows.push_back(summary_of(samples, "carousel", fmt::format("{}: one sample", name)));
}

/// As in the viewer, the scene follows the clock, so that a newer one is always waiting.
void measure_watching(const Device& device, Scene scene, const char* name, Report& report) {
  scene.output.samples = 4096;
  Window window(device, scene.output.size);
  const Stopwatch clock;
  const auto next_frame_is_whole = [&] {
    for (;;) {
      scene.playback.time = static_cast<float>(std::fmod(clock.seconds(), 1.0));
      window.submit(scene);
      const std::optional<uint32_t> samples = window.present_next();
      if (samples && *samples <= 1) return *samples == 1;  // One with more has not moved.
    }
  };
  for (int warm_up = 0; warm_up < (device.is_cuda() ? 30 : 2); ++warm_up) next_frame_is_whole();

  uint32_t whole = 0;
  uint32_t coarse = 0;
  const Stopwatch stopwatch;
  while (stopwatch.seconds() < 3.0) ++(next_frame_is_whole() ? whole : coarse);
  const double seconds = stopwatch.seconds();
  report.rows.push_back({.workload = "carousel",
                         .measure = fmt::format("{}: whole frames", name),
                         .unit = "1/s",
                         .glimmer = whole / seconds,
                         .note = fmt::format("and {:.2f} coarse ones", coarse / seconds)});
}

}  // namespace

void measure_motion(const Device& device, Report& report) {
  Scene scene = make_carousel();
  scene.output = {window_size(device), 1};
  measure_playing(device, scene, "sharp", report);
  measure_watching(device, scene, "sharp", report);
  scene.playback.shutter = 0.5f;
  measure_playing(device, scene, "blurred", report);
  measure_watching(device, scene, "blurred", report);
}

}  // namespace glimmer::bench
