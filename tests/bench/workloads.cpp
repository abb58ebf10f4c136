#include "workloads.h"

#include "glimmer/device/cpu/parallel_for.h"
#include "glimmer/io/image/read_image.h"
#include "glimmer/io/load_scene.h"
#include "support/files.h"
#include "support/scenes.h"

namespace glimmer::bench {
namespace {

Scene load_outdoors(const char* file, const Camera& camera) {
  Scene scene = load_scene(test::data_path(file)).scene;
  scene.camera = camera;
  scene.environment = {.kind = EnvironmentKind::Image,
                       .image = std::make_shared<const FloatImage>(
                           read_environment_map(test::data_path("env/noon_grass_1k.hdr")))};
  return scene;
}

Mesh make_tree(Random& random) {
  Mesh tree = make_surface(10, 5, [](float u, float v) {
    return Vec3(0.12f * unit_circle(u).y, 2.0f * v, 0.12f * unit_circle(u).x);
  });
  tree.normals.clear();
  tree.uvs = {};
  while (tree.triangles.size() < 2500) {
    const Vec3 direction = test::random_direction(random);
    const Vec3 center = Vec3(0, 2.6f, 0) + direction * random.uniform(0.6f, 1.2f);
    tree.triangles.push_back(static_cast<uint32_t>(tree.positions.size()) + UVec3(0, 1, 2));
    for (int corner = 0; corner < 3; ++corner)
      tree.positions.push_back(center + random.uniform3(-0.1f, 0.1f));
  }
  return tree;
}

float terrain_height(Vec2 point) {
  float height = 0.0f;
  float frequency = 0.6f;
  for (int octave = 0; octave < 9; ++octave, frequency *= 1.93f) {
    point = Vec2(0.8f * point.x - 0.6f * point.y, 0.6f * point.x + 0.8f * point.y) + 0.37f;
    height += 0.07f / frequency * unit_circle(frequency * point.x).x * unit_circle(frequency * point.y).y;
  }
  return height;
}

}  // namespace

Workload load_workload(const std::string& name) {
  if (name == "sponza") {
    return {
        name,
        load_outdoors("bench/sponza/sponza.obj", {.eye = {-120, 20, -4}, .target = {0, 35, -4}, .fov = 60}),
        {{"primary", 2387},
         {"bounce 1", 762},
         {"bounce 2", 627},
         {"bounce 2, any hit", 753},
         {"build", 1.50}}};
  }
  if (name == "dragon") {
    return {name,
            load_outdoors("bench/dragon/dragon_vrip.ply",
                          {.eye = {0, 0.14f, 0.28f}, .target = {-0.005f, 0.122f, 0}, .fov = 35}),
            {{"primary", 4748}, {"bounce 1", 643}, {"build", 3.04}}};
  }
  if (name == "kitchen") {
    Scene scene = load_scene(test::data_path("bench/kitchen/scene-v4.pbrt")).scene;
    scene.camera = {.eye = {1.211005f, 1.804748f, 3.852392f},
                    .target = {0.772905f, 1.763078f, 2.954433f},
                    .fov = 35.9834f};
    return {name,
            scene,
            {{"primary", 3639},
             {"bounce 1", 1439},
             {"bounce 2", 1272},
             {"bounce 2, any hit", 1537},
             {"build", 4.81}}};
  }
  if (name == "forest") return {name, make_forest(4000)};
  return {std::filesystem::path(name).filename(), load_scene(name).scene};
}

/// The reader gives it that depth and albedo. The plume is tall, so the camera lies on its side.
Workload load_smoke() {
  return {"smoke", load_outdoors("volumes/openvdb/smoke.vdb",
                                 {.eye = {-5, 30, 62}, .target = {-5, 30, 0}, .up = {-1, 0, 0}, .fov = 39})};
}

Scene make_forest(uint32_t trees) {
  Scene scene;
  SceneBuilder builder(scene, "forest");
  Random random(1);
  const float reach = 1.6f * std::sqrt(static_cast<float>(trees));
  builder.add_mesh("Ground", make_quad(Vec3(0.0f), {0, 0, 2.2f * reach}, {2.2f * reach, 0, 0}),
                   builder.add_material("Soil", lambert({0.3f, 0.22f, 0.15f})));
  const uint32_t geometry = builder.add_geometry(make_tree(random));
  const uint32_t material = builder.add_material("Leaves", lambert({0.2f, 0.45f, 0.1f}));
  for (uint32_t index = 0; index < trees; ++index) {
    const Transform place = translation(random.uniform3(-reach, reach) * Vec3(1, 0, 1));
    const Transform turn = rotation({0, 1, 0}, random.uniform(0.0f, 360.0f));
    builder.add_node(
        {"Tree", kNone, place * turn * scaling(random.uniform3(0.7f, 1.3f)), geometry, material});
  }
  scene.camera = {.eye = {0.0f, 14.0f, 0.8f * reach}, .target = {0.0f, 0.0f, 0.5f * reach}, .fov = 45.0f};
  scene.environment.kind = EnvironmentKind::Sky;
  return scene;
}

Scene make_terrain(uint64_t triangles) {
  const auto cells = static_cast<uint32_t>(std::ceil(std::sqrt(static_cast<double>(triangles) / 2.0)));
  const uint32_t side = cells + 1;
  Mesh mesh{std::vector<Vec3>(size_t{side} * side), std::vector<UVec3>(size_t{2} * cells * cells)};
  parallel_for(side * side, [&](uint32_t begin, uint32_t end) {
    for (uint32_t vertex = begin; vertex < end; ++vertex) {
      const glm::uvec2 corner(vertex % side, vertex / side);
      const Vec2 point = 2.0f * Vec2(corner) / static_cast<float>(cells) - 1.0f;
      mesh.positions[vertex] = {point.x, terrain_height(point), point.y};
      if (corner.x == cells || corner.y == cells) continue;
      const size_t cell = size_t{corner.y} * cells + corner.x;
      mesh.triangles[2 * cell] = vertex + UVec3(0, side, side + 1);
      mesh.triangles[2 * cell + 1] = vertex + UVec3(0, side + 1, 1);
    }
  });
  Scene scene = test::scene_of(std::move(mesh));
  scene.camera = {.eye = {0.0f, 0.6f, 1.1f}, .target = {0.0f, 0.0f, 0.25f}};
  scene.environment.kind = EnvironmentKind::Sky;
  return scene;
}

}  // namespace glimmer::bench
