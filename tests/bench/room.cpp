#include "convergence.h"
#include "measures.h"
#include "support/scenes.h"

namespace glimmer::bench {
namespace {

enum class Glazing : uint8_t { None, Thin, Solid };

/// A room of 6 by 3 by 6 with a window of 3 by 1.6 in its left wall, and the sun shining in.
Scene make_sunlit_room(Glazing glazing) {
  Scene scene{.camera = {.eye = {2.0f, 1.5f, 2.8f}, .target = {-1.0f, 1.0f, -1.0f}, .fov = 55.0f},
              .environment = {.kind = EnvironmentKind::Daylight,
                              .daylight = {.elevation = 30.0f, .azimuth = -100.0f}},
              .display = {.tone_map = ToneMap::Agx, .auto_exposure = true}};
  SceneBuilder builder(scene, "room");
  const uint32_t plaster = builder.add_material("Plaster", lambert(Vec3(0.7f)));
  const auto add_block = [&](Vec3 lower, Vec3 upper, uint32_t material) {
    builder.add_mesh("Block", make_box(upper - lower), material, translation(0.5f * (lower + upper)));
  };
  add_block({-3.2f, -0.2f, -3.2f}, {3.2f, 0.0f, 3.2f},
            builder.add_material("Floor", lambert({0.5f, 0.35f, 0.2f})));
  add_block({-3.2f, 3.0f, -3.2f}, {3.2f, 3.2f, 3.2f}, plaster);
  add_block({-3.2f, 0.0f, -3.2f}, {3.2f, 3.0f, -3.0f}, plaster);
  add_block({-3.2f, 0.0f, 3.0f}, {3.2f, 3.0f, 3.2f}, plaster);
  add_block({3.0f, 0.0f, -3.0f}, {3.2f, 3.0f, 3.0f}, plaster);
  add_block({-3.2f, 0.0f, -3.0f}, {-3.0f, 0.9f, 3.0f}, plaster);
  add_block({-3.2f, 2.5f, -3.0f}, {-3.0f, 3.0f, 3.0f}, plaster);
  add_block({-3.2f, 0.9f, -3.0f}, {-3.0f, 2.5f, -1.5f}, plaster);
  add_block({-3.2f, 0.9f, 1.5f}, {-3.0f, 2.5f, 3.0f}, plaster);
  add_block({-1.0f, 0.0f, -1.2f}, {0.0f, 0.7f, -0.2f}, plaster);

  MaterialParameters pane = glass(1.5f);
  pane.thin_walled = glazing == Glazing::Thin;
  const uint32_t window = builder.add_material("Window", pane);
  if (glazing == Glazing::Solid) add_block({-3.19f, 0.8f, -1.6f}, {-3.18f, 2.6f, 1.6f}, window);
  if (glazing == Glazing::Thin)
    builder.add_mesh("Pane", make_quad({-3.19f, 1.7f, 0.0f}, {0.0f, 1.8f, 0.0f}, {0.0f, 0.0f, 3.2f}), window);
  return scene;
}

double measure_room(const Device& device, Glazing glazing, const std::filesystem::path& picture) {
  const double milliseconds = device.is_cuda() ? 150.0 : 600.0;
  Scene scene = make_sunlit_room(glazing);
  scene.output = {device.is_cuda() ? ImageSize{1280, 720} : ImageSize{96, 54}, kMaxSamples};
  Renderer renderer(device);
  const auto render_next = [&](double duration, const std::filesystem::path& file) {
    ++scene.paths.seed;
    return render_for(renderer, scene, duration, file);
  };
  const Reference reference{render_next(4.0 * milliseconds, {}), render_next(4.0 * milliseconds, {})};
  return error_by_time(render_next(milliseconds, picture), reference, ErrorScale::Pixel);
}

}  // namespace

void measure_glazing(const Device& device, const std::filesystem::path& pictures, Report& report) {
  const auto picture = [&](const std::string& name) {
    return pictures.empty() ? pictures : pictures / (name + ".jpg");
  };
  const double open = measure_room(device, Glazing::None, picture("room-open"));
  for (const auto& [glazing, name] :
       {std::pair(Glazing::Thin, "room-thin"), std::pair(Glazing::Solid, "room-solid")}) {
    report.rows.push_back({name, "time to equal error, over an open window's", "times",
                           measure_room(device, glazing, picture(name)) / open});
  }
}

}  // namespace glimmer::bench
