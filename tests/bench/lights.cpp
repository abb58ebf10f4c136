#include <fmt/format.h>

#include "convergence.h"
#include "measures.h"
#include "support/scenes.h"

namespace glimmer::bench {
namespace {

constexpr uint32_t kLampCount = 10'000;

/// Small panels that face every way, spread evenly through the building. Their powers span 100 times.
Scene make_lamplit_sponza() {
  Scene scene = load_workload("sponza").scene;
  scene.environment = {};
  const Bounds bounds = summarize(scene).bounds;
  const float side = 1e-3f * max_component(bounds.size());
  SceneBuilder builder(scene, "lamps");
  const uint32_t panel = builder.add_geometry(make_quad(Vec3(0.0f), {side, 0, 0}, {0, side, 0}));
  Random random(1);
  for (uint32_t lamp = 0; lamp < kLampCount; ++lamp) {
    const Frame frame = frame_about(test::random_direction(random));
    const Vec3 place = bounds.lower + bounds.size() * random.uniform3(0.05f, 0.95f);
    const Vec3 color = random.uniform3(0.5f, 1.0f);
    const Vec3 radiance = color / average(color) * 15.0f * std::pow(100.0f, random.uniform());
    builder.add_node({.transform = {Mat3(frame.x, frame.y, frame.z), place},
                      .geometry = panel,
                      .material = builder.add_material("Lamp", emitter(radiance))});
  }
  return scene;
}

/// The same camera rays again, without bounces, give exactly what the lamps added directly.
TimedImage without_lamps(Renderer& renderer, Scene scene, TimedImage result) {
  scene.paths.max_depth = 0;
  scene.output.samples = result.stats.samples;
  renderer.set_scene(scene);
  renderer.render();
  const FloatImage lamps = renderer.radiance();
  for (size_t index = 0; index < lamps.pixels.size(); ++index)
    result.image.pixels[index] -= lamps.pixels[index];
  return result;
}

struct Contest {
  Reference reference;
  TimedImage tree;
  TimedImage power;

  Row row(const std::string& name, const std::string& measure, ErrorScale scale) const {
    return {.workload = name,
            .measure = measure,
            .unit = "times",
            .glimmer = error_by_time(power, reference, scale) / error_by_time(tree, reference, scale),
            .note = fmt::format("{} samples by power, {} by tree", power.stats.samples, tree.stats.samples)};
  }
};

void compare_pickings(Renderer& renderer, Scene scene, double milliseconds,
                      const std::filesystem::path& pictures, Report& report) {
  constexpr double kReferenceFactor = 8.0;
  const std::string name = scene.paths.max_depth == 1 ? "lamps-direct" : "lamps";
  // Camera rays that meet a lamp are noisy however lights are picked, so the rest is also judged on its own.
  Contest whole;
  Contest reflected;
  const auto render_next = [&](LightPicking picking, double duration, const std::string& label) {
    ++scene.paths.seed;
    scene.paths.light_picking = picking;
    const TimedImage result = render_for(renderer, scene, duration,
                                         pictures.empty() ? pictures : pictures / (name + label + ".jpg"));
    return std::tuple(result, without_lamps(renderer, scene, result));
  };
  std::tie(whole.reference.first, reflected.reference.first) =
      render_next(LightPicking::ByTree, kReferenceFactor * milliseconds, "-reference-1");
  std::tie(whole.reference.second, reflected.reference.second) =
      render_next(LightPicking::ByTree, kReferenceFactor * milliseconds, "-reference-2");
  std::tie(whole.tree, reflected.tree) = render_next(LightPicking::ByTree, milliseconds, "-tree");
  std::tie(whole.power, reflected.power) = render_next(LightPicking::ByPower, milliseconds, "-power");

  report.rows.push_back(reflected.row(name, "MSE gain, reflected", ErrorScale::ImageMean));
  report.rows.push_back(whole.row(name, "MSE gain, whole image", ErrorScale::ImageMean));
  report.rows.push_back(whole.row(name, "relative MSE gain, whole image", ErrorScale::Pixel));
}

/// How long the light tables take to follow a change to the last material, which must emit.
void measure_edit(Renderer& renderer, Scene scene, const std::string& name, Report& report) {
  renderer.set_scene(scene);
  scene.materials.edit(scene.materials.size() - 1).parameters.emission_strength *= 2.0f;
  report.rows.push_back({name, "edit of an emitter", "ms", renderer.set_scene(scene).total_ms});
}

}  // namespace

void measure_lights(const Device& device, const std::filesystem::path& pictures, Report& report) {
  Scene scene = make_lamplit_sponza();
  scene.output = {device.is_cuda() ? ImageSize{1280, 720} : ImageSize{96, 54}, kMaxSamples};
  scene.paths.integrator =
      Integrator::Plain;  // The lamps' own light can be taken away only if it has the same rays.
  Renderer renderer(device);
  measure_edit(renderer, scene, "lamps", report);
  renderer.refine();
  for (const uint32_t depth : {1u, 8u}) {
    scene.paths.max_depth = depth;
    compare_pickings(renderer, scene, device.is_cuda() ? 250.0 : 600.0, pictures, report);
  }

  Scene glowing = make_terrain(1'000'000);
  glowing.materials.edit(glowing.materials.size() - 1).parameters = emitter(Vec3(1.0f));
  measure_edit(renderer, glowing, "glowing-1M", report);
}

}  // namespace glimmer::bench
