#include <fmt/core.h>

#include "glimmer/engine/renderer.h"
#include "glimmer/io/image/write_image.h"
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

/// Camera rays that meet a lamp are noisy however lights are picked, so the rest is also judged on its own.
enum class Part : uint8_t { Whole, Reflected };

struct Result {
  FloatImage whole;
  FloatImage reflected;
  RenderStats stats;

  const FloatImage& image(Part part) const { return part == Part::Whole ? whole : reflected; }
};

Result render_for(Renderer& renderer, Scene scene, double milliseconds,
                  const std::filesystem::path& picture = {}) {
  renderer.set_scene(scene);
  for (bool is_done = false; !is_done;)
    is_done = renderer.step() && renderer.stats().render_ms >= milliseconds;
  Result result{renderer.radiance(), renderer.radiance(), renderer.stats()};
  if (!picture.empty()) write_image(picture, renderer.picture());

  // The same camera rays again, without bounces, give exactly what the lamps added directly.
  scene.paths.max_depth = 0;
  scene.output.samples = result.stats.samples;
  renderer.set_scene(scene);
  renderer.render();
  const FloatImage lamps = renderer.radiance();
  for (size_t index = 0; index < lamps.pixels.size(); ++index)
    result.reflected.pixels[index] -= lamps.pixels[index];
  return result;
}

/// The mean squared error, in units of the image's mean. Multiplying the differences from two independent
/// references leaves their own noise out, as if they had fully converged.
double squared_error(const FloatImage& image, const FloatImage& first, const FloatImage& second) {
  double total = 0.0;
  for (size_t index = 0; index < image.pixels.size(); ++index) {
    total += dot(Vec3(image.pixels[index] - first.pixels[index]),
                 Vec3(image.pixels[index] - second.pixels[index]));
  }
  return total / (3.0 * image.pixels.size() * square(average(test::mean_color(first))));
}

void compare_pickings(Renderer& renderer, Scene scene, double milliseconds,
                      const std::filesystem::path& pictures, Report& report) {
  constexpr double kReferenceFactor = 8.0;
  const std::string name = scene.paths.max_depth == 1 ? "lamps-direct" : "lamps";
  const auto render_next = [&](LightPicking picking, double duration, const std::string& label) {
    ++scene.paths.seed;
    scene.paths.light_picking = picking;
    return render_for(renderer, scene, duration,
                      pictures.empty() ? pictures : pictures / (name + label + ".jpg"));
  };
  const Result first = render_next(LightPicking::ByTree, kReferenceFactor * milliseconds, "-reference-1");
  const Result second = render_next(LightPicking::ByTree, kReferenceFactor * milliseconds, "-reference-2");
  const Result tree = render_next(LightPicking::ByTree, milliseconds, "-tree");
  const Result power = render_next(LightPicking::ByPower, milliseconds, "-power");

  for (const Part part : {Part::Whole, Part::Reflected}) {
    const auto error = [&](const Result& result) {  // A pass that ran past the time is charged for it.
      return squared_error(result.image(part), first.image(part), second.image(part)) *
             result.stats.render_ms / milliseconds;
    };
    report.rows.push_back(
        {.workload = name,
         .measure = part == Part::Whole ? "MSE gain, whole image" : "MSE gain, reflected",
         .unit = "times",
         .glimmer = error(power) / error(tree),
         .note = fmt::format("in {:g} ms: power {:.3g} from {} samples, tree {:.3g} from {}", milliseconds,
                             error(power), power.stats.samples, error(tree), tree.stats.samples)});
  }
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
