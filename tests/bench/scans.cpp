#include <fstream>

#include <fmt/format.h>

#include "glimmer/engine/renderer.h"
#include "glimmer/engine/stopwatch.h"
#include "glimmer/io/image/write_image.h"
#include "glimmer/io/load_scene.h"
#include "glimmer/math/hash.h"
#include "measures.h"
#include "support/files.h"

namespace glimmer::bench {
namespace {

/// Eight copies of a captured house, with all their harmonics. They overlap in two rows, and fill the
/// picture.
Scene make_splat_street() {
  const Scene house = load_scene(test::data_path("formats/splats/fourth_st.spz")).scene;
  const ScanData& one = *house.geometries[0]->as<Scan>()->data;
  ScanData all{.degree = one.degree};
  for (int copy = 0; copy < 8; ++copy) {
    const int row = copy / 4;
    const Vec3 place(0.1f * (copy % 4) - 0.175f + 0.05f * row, 0.06f * row, -0.12f * row);
    for (const Sphere& point : one.points) all.points.push_back(point.moved(place));
    all.gaussians.insert(all.gaussians.end(), one.gaussians.begin(), one.gaussians.end());
    all.harmonics.insert(all.harmonics.end(), one.harmonics.begin(), one.harmonics.end());
  }
  all.core = core_of(all.points);
  Scene scene = house;
  scene.geometries.edit(0) =
      std::make_shared<const Geometry>(Scan{std::make_shared<const ScanData>(std::move(all))});
  scene.camera = {.eye = {0.0f, -0.02f, 0.3f}, .target = {0.0f, -0.07f, 0.0f}, .fov = 30.0f};
  return scene;
}

/// Hills of a square kilometre, with coloured points at random places and in no order.
void write_survey(const std::filesystem::path& path, uint32_t count) {
  std::ofstream file(path, std::ios::binary);
  file << "ply\nformat binary_little_endian 1.0\nelement vertex " << count
       << "\nproperty float x\nproperty float y\nproperty float z\nproperty uchar red\nproperty uchar green\n"
          "property uchar blue\nproperty uchar alpha\nend_header\n";
  Random random(1);
  for (uint32_t index = 0; index < count; ++index) {
    const Vec2 place = 1000.0f * random.uniform2() - 500.0f;
    const float rise = std::sin(0.013f * place.x) * std::cos(0.017f * place.y);
    const float ripple = std::sin(0.2f * place.x + 3.0f * rise) * std::sin(0.23f * place.y);
    const struct {
      Vec3 position;
      Rgba8 color;
    } point{{place.x, 40.0f * rise + 2.0f * ripple, place.y},
            {to_byte(0.5f + 0.3f * rise), to_byte(0.6f + 0.1f * ripple), 90}};
    file.write(reinterpret_cast<const char*>(&point), sizeof(point));
  }
}

/// `loading` has run since the scene began to load.
void measure_scan(const Device& device, const std::string& name, Scene scene, const Stopwatch& loading,
                  const std::filesystem::path& pictures, Report& report) {
  const double count = scene.geometries[0]->primitive_count();
  const ImageSize size = device.is_cuda() ? ImageSize{1920, 1080} : ImageSize{320, 180};
  Renderer renderer(device);
  scene.output = {size, 1};
  renderer.set_scene(scene);
  renderer.render();
  report.rows.push_back({name, "first picture", "ms", loading.milliseconds()});
  renderer.refine();
  scene.output.samples = device.is_cuda() ? 128 : 4;
  ++scene.paths.seed;
  renderer.set_scene(scene);
  renderer.render();
  report.rows.push_back({name, "samples", "a second", 1000.0 / renderer.stats().ms_per_sample()});
  if (!pictures.empty()) write_image(pictures / (name + ".jpg"), renderer.picture());

  const size_t before = device.memory_use().current;
  Renderer tiny(device);
  scene.output = {{1, 1}, 0};
  tiny.set_scene(scene);
  tiny.refine();
  report.rows.push_back(
      {name, "memory", "bytes each", static_cast<double>(device.memory_use().current - before) / count});
}

}  // namespace

void measure_scans(const Device& device, const std::filesystem::path& pictures, Report& report) {
  const Stopwatch since_splats;
  measure_scan(device, "splats", make_splat_street(), since_splats, pictures, report);

  const test::ScratchFolder folder;
  write_survey(folder.path() / "survey.ply", device.is_cuda() ? 50'000'000 : 2'000'000);
  const Stopwatch since_points;
  Scene scene = load_scene(folder.path() / "survey.ply").scene;
  scene.camera = {.eye = {0, 260, 420}, .target = {0, 0, 130}};
  measure_scan(device, "points", std::move(scene), since_points, pictures, report);
}

}  // namespace glimmer::bench
