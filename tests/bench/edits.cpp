#include <condition_variable>
#include <mutex>

#include <fmt/core.h>

#include "glimmer/device/buffer.h"
#include "glimmer/engine/live_renderer.h"
#include "glimmer/engine/stopwatch.h"
#include "glimmer/scene/hierarchy.h"
#include "glimmer/scene/recipes.h"
#include "measures.h"

namespace glimmer::bench {
namespace {

using Edit = std::function<void(Scene& scene, uint32_t round)>;

/// Stands in for the window: it submits a scene, sleeps until there is a frame, and presents it.
class Window {
 public:
  struct Times {
    double update_ms;
    double present_ms;
  };

  Window(const Device& device, ImageSize size)
      : live_(device,
              [this] {
                const std::scoped_lock lock(mutex_);
                news_.notify_all();
              }),
        pixels_(live_.display_device(), size.pixel_count()) {}

  /// Each edit finds the renderer idle, so that the next frame is certain to be its own.
  Times show(const Scene& scene) {
    const uint64_t before = live_.status().frame;
    const Stopwatch stopwatch;
    live_.submit(scene);
    wait_until([&](const LiveStatus& status) { return status.frame > before || status.finished; });
    live_.present(scene.display, scene.output.size, pixels_.data());
    const double present_ms = stopwatch.milliseconds();
    wait_until(&LiveStatus::finished);
    return {live_.status().update.total_ms, present_ms};
  }

  void select(NodeId node) { live_.select(node); }

 private:
  void wait_until(const std::function<bool(const LiveStatus&)>& holds) {
    std::unique_lock lock(mutex_);
    news_.wait(lock, [&] { return holds(live_.status()) || !live_.status().error.empty(); });
    if (!live_.status().error.empty()) throw std::runtime_error(live_.status().error);
  }

  std::mutex mutex_;
  std::condition_variable news_;
  LiveRenderer live_;
  Buffer<Rgba8> pixels_;
};

/// The largest come first, as the worst cases.
std::vector<uint32_t> pieces_by_size(const Scene& scene) {
  std::vector<uint32_t> pieces;
  for (uint32_t node = 0; node < scene.nodes.size(); ++node) {
    if (scene.nodes[node].geometry != kNone) pieces.push_back(node);
  }
  if (pieces.empty()) throw std::runtime_error("the scene has nothing to edit");
  std::ranges::stable_sort(pieces, std::greater(), [&](uint32_t node) {
    return scene.geometries[scene.nodes[node].geometry]->primitive_count();
  });
  return pieces;
}

void add_ball(Scene& scene, uint32_t material) {
  const float radius = 0.01f * distance(scene.camera.eye, scene.camera.target);
  scene.nodes.push_back({.transform = translation(scene.camera.target),
                         .geometry = scene.geometries.push_back(make_geometry(SphereRecipe{radius})),
                         .material = material,
                         .id = new_node_id()});
}

/// They are made in this order, each several times over, and none is undone.
std::vector<std::pair<const char*, Edit>> edits_of(const Scene& original) {
  const std::vector<uint32_t> pieces = pieces_by_size(original);
  const uint32_t largest = pieces.front();
  const uint32_t paint = original.nodes[largest].material;
  const uint32_t glow = original.materials.size() - 1;
  const uint32_t bulb = original.lights.size() - 1;
  const float step = 1e-3f * distance(original.camera.eye, original.camera.target);
  const auto move = [step](Scene& scene, uint32_t node) {
    scene.nodes.edit(node).transform.translation.y += step;
  };
  return {
      {"camera", [=](Scene& scene, uint32_t) { scene.camera.eye.y += step; }},
      {"material",
       [=](Scene& scene, uint32_t round) {
         scene.materials.edit(paint).parameters.roughness = 0.11f + 0.05f * round;
       }},
      {"emission",
       [=](Scene& scene, uint32_t) { scene.materials.edit(glow).parameters.emission_strength *= 1.1f; }},
      {"point light", [=](Scene& scene, uint32_t) { scene.lights.edit(bulb).intensity *= 1.1f; }},
      {"hide or show",
       [=](Scene& scene, uint32_t) { scene.nodes.edit(largest).hidden = !scene.nodes[largest].hidden; }},
      {"first move", [=](Scene& scene, uint32_t round) { move(scene, pieces[round % pieces.size()]); }},
      {"move", [=](Scene& scene, uint32_t) { move(scene, largest); }},
      {"move, with the ground",
       [=](Scene& scene, uint32_t) {
         scene.backdrop.ground = true;
         move(scene, largest);
       }},
      {"add",
       [=](Scene& scene, uint32_t) {
         scene.backdrop.ground = false;
         add_ball(scene, paint);
       }},
      {"delete", [=](Scene& scene, uint32_t) { remove_node(scene, pieces_by_size(scene).front()); }},
  };
}

}  // namespace

void measure_edits(const Device& device, const Workload& workload, Report& report) {
  const uint32_t rounds = device.is_cuda() ? 16 : 2;
  Scene scene = workload.scene;
  scene.output = {device.is_cuda() ? ImageSize{1920, 1080} : ImageSize{320, 180}, 1};
  scene.paths.max_depth = 8;
  add_ball(scene, scene.materials.push_back({"Glow", {.emission_strength = 1.0f}}));
  scene.nodes.push_back(
      {.transform = translation(scene.camera.eye), .light = scene.lights.push_back({}), .id = new_node_id()});

  Window window(device, scene.output.size);
  window.select(scene.nodes[pieces_by_size(scene).front()].id);
  for (int warm_up = 0; warm_up < 3; ++warm_up, ++scene.paths.seed) window.show(scene);
  for (const auto& [name, edit] : edits_of(scene)) {
    std::vector<double> updates;
    std::vector<double> presents;
    for (uint32_t round = 0; round < rounds; ++round) {
      edit(scene, round);
      const auto [update_ms, present_ms] = window.show(scene);
      updates.push_back(update_ms);
      presents.push_back(present_ms);
    }
    report.rows.push_back(summary_of(updates, workload.name, fmt::format("{}: update", name)));
    report.rows.push_back(summary_of(presents, workload.name, fmt::format("{}: to pixels", name)));
  }
}

}  // namespace glimmer::bench
