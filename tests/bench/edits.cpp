#include <fmt/format.h>

#include "glimmer/math/hash.h"
#include "glimmer/scene/hierarchy.h"
#include "glimmer/scene/recipes.h"
#include "measures.h"
#include "window.h"

namespace glimmer::bench {
namespace {

using Edit = std::function<void(Scene& scene, uint32_t round)>;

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

Scene with_things_to_edit(const Device& device, const Workload& workload) {
  Scene scene = workload.scene;
  scene.output = {window_size(device), 1};
  scene.paths.max_depth = 8;
  add_ball(scene, scene.materials.push_back({"Glow", {.emission_strength = 1.0f}}));
  scene.nodes.push_back(
      {.transform = translation(scene.camera.eye), .light = scene.lights.push_back({}), .id = new_node_id()});
  return scene;
}

}  // namespace

void measure_edits(const Device& device, const Workload& workload, Report& report) {
  const uint32_t rounds = device.is_cuda() ? 16 : 2;
  Scene scene = with_things_to_edit(device, workload);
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

void measure_interruptions(const Device& device, const Workload& workload, Report& report) {
  constexpr float kLongestPauseMs = 100.0f;
  const uint32_t rounds = device.is_cuda() ? 10 : 1;
  const uint32_t settled = device.is_cuda() ? 8 : 3;
  Scene scene = with_things_to_edit(device, workload);
  scene.output.samples = 4096;
  Window window(device, scene.output.size);
  window.select(scene.nodes[pieces_by_size(scene).front()].id);
  window.submit(scene);
  Random random(3);
  std::vector<double> waits;
  for (const auto& [name, edit] : edits_of(scene)) {
    for (uint32_t round = 0; round < rounds; ++round) {
      window.present_until([&](uint32_t samples) { return samples >= settled; });
      edit(scene, round);
      const double pause_ms = random.uniform(0.0f, kLongestPauseMs);
      for (const Stopwatch pause; pause.milliseconds() < pause_ms;) window.present_next();
      const Stopwatch stopwatch;
      window.submit(scene);
      // A frame of the old scene has more samples, and a coarse one has none.
      window.present_until([&](uint32_t samples) { return samples > 0 && samples < settled; });
      waits.push_back(stopwatch.milliseconds());
    }
  }
  Row row = summary_of(waits, workload.name, "interrupting: 95%");
  std::ranges::sort(waits);
  row.note = fmt::format("median {:.2f}, {}, of {}", row.glimmer, row.note, waits.size());
  row.glimmer = waits[waits.size() * 95 / 100];
  report.rows.push_back(row);
}

}  // namespace glimmer::bench
