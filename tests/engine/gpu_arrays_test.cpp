// Meshes, images and poses that are given in a device's memory, against the same ones given on the host.
#include <gmock/gmock.h>

#include "glimmer/device/buffer.h"
#include "glimmer/engine/gpu_image.h"
#include "glimmer/engine/gpu_mesh.h"
#include "glimmer/engine/gpu_poses.h"
#include "support/devices.h"
#include "support/stage.h"

namespace glimmer::test {
namespace {

GLIMMER_WITH_EACH_TRACER(GpuArrays);

std::shared_ptr<const GpuMesh> send_mesh(const Device& device, const Mesh& mesh) {
  const Buffer positions(device, mesh.positions);
  const Buffer normals(device, mesh.normals);
  const Buffer uvs(device, mesh.uvs[0]);
  const Buffer colors(device, mesh.colors);
  const Buffer triangles(device, mesh.triangles);
  const auto numbers = [](const auto& buffer) { return reinterpret_cast<const float*>(buffer.data()); };
  return read_mesh(device, {.vertex_count = static_cast<uint32_t>(positions.size()),
                            .triangle_count = static_cast<uint32_t>(triangles.size()),
                            .positions = numbers(positions),
                            .normals = numbers(normals),
                            .uvs = numbers(uvs),
                            .colors = numbers(colors),
                            .triangles = reinterpret_cast<const int32_t*>(triangles.data())});
}

/// A shape on a floor under a lamp. Its node is the last.
Scene lit_on_floor(std::shared_ptr<const Geometry> geometry, const SharedImage& image = {}) {
  Stage stage;
  stage.add_floor(-1.5f, 20.0f, lambert(Vec3(0.5f)));
  stage.builder.add_sphere_light("", {{2.0f, 5.0f, 3.0f}, 0.5f}, Vec3(100.0f));
  MaterialParameters paint = lambert(Vec3(0.8f));
  if (image) paint.texture(TextureSlot::BaseColor).texture = stage.builder.add_texture({"", image});
  stage.builder.add_node(
      {.geometry = stage.scene.geometries.push_back(std::move(geometry)), .material = stage.material(paint)});
  stage.scene.camera = {.eye = 5.0f * kZ};
  stage.scene.output = {{24, 24}, 2};
  return stage.scene;
}

TEST_P(GpuArrays, AMeshRendersAsOneFromTheHostAndIsDownloadedOnlyWhenAskedFor) {
  Mesh mesh = make_ball(100, 0.2f);
  mesh.uvs[0].clear();
  for (const Vec3 position : mesh.positions) {
    mesh.colors.emplace_back(0.5f + 0.4f * position, 1.0f);
    mesh.uvs[0].emplace_back(position);
  }
  FloatImage stripes({2, 1}, Vec4(1.0f));
  stripes.pixels[0].x = 0.0f;
  const SharedImage image = std::make_shared<const AnyImage>(stripes);
  const std::shared_ptr<const GpuMesh> sent = send_mesh(device(), mesh);
  const auto on_device = std::make_shared<const Geometry>(sent);
  const auto on_host = std::make_shared<const Geometry>(mesh);
  EXPECT_EQ(on_device->bounds(), on_host->bounds());
  EXPECT_EQ(on_device->largest_triangle(), on_host->largest_triangle());
  EXPECT_LT(relative_error(render(device(), lit_on_floor(on_device, image)),
                           render(device(), lit_on_floor(on_host, image))),
            1e-3f);
  EXPECT_FALSE(sent->is_downloaded());

  EXPECT_EQ(on_device->as<Mesh>()->positions, mesh.positions);
  EXPECT_EQ(on_device->as<Mesh>()->triangles, mesh.triangles);
  EXPECT_EQ(on_device->as<Mesh>()->colors, mesh.colors);
  EXPECT_EQ(on_device->as<Mesh>()->uvs, mesh.uvs);
}

TEST_P(GpuArrays, ABadMeshIsRefused) {
  const auto refuses = [](const char* message) {
    return testing::ThrowsMessage<std::invalid_argument>(testing::HasSubstr(message));
  };
  Mesh mesh = make_box(Vec3(1.0f));
  for (const auto vertex : {static_cast<uint32_t>(mesh.positions.size()), kNone}) {
    mesh.triangles.back().z = vertex;
    EXPECT_THAT([&] { send_mesh(device(), mesh); }, refuses("uses a vertex"));
  }
  mesh.positions.back().y = kInfinity;
  EXPECT_THAT([&] { send_mesh(device(), mesh); }, refuses("positions must be finite"));
  EXPECT_TRUE(Geometry(send_mesh(device(), {})).bounds().empty());
}

TEST_P(GpuArrays, AnImageRendersAsOneFromTheHostAndStaysOnItsGpu) {
  ByteImage image({301, 150});
  std::vector<uint8_t> numbers;
  for (Random random(1); Rgba8 & pixel : image.pixels) {
    pixel = {to_byte(random.uniform()), to_byte(random.uniform()),
             static_cast<uint8_t>(numbers.size() / 600)};
    numbers.insert(numbers.end(), {pixel.r, pixel.g, pixel.b});
  }
  const SharedImage sent = read_pixels<uint8_t>(device(), {image.size, Buffer(device(), numbers).data(), 3});
  const auto box = std::make_shared<const Geometry>(make_box(Vec3(2.0f)));
  EXPECT_LT(relative_error(render(device(), lit_on_floor(box, sent)),
                           render(device(), lit_on_floor(box, std::make_shared<const AnyImage>(image)))),
            0.01f);
  EXPECT_EQ(sent.on_gpu() && !sent.on_gpu()->is_downloaded(), device().is_cuda());
  EXPECT_EQ(std::get<ByteImage>(*sent).pixels, image.pixels);

  const Buffer negative(device(), std::vector{0.5f, -1.0f});
  EXPECT_THROW(read_pixels<float>(device(), {{2, 1}, negative.data(), 1}), std::invalid_argument);
}

TEST_P(GpuArrays, PosesAreDownloadedForColourOnlyIfTheyMoveLamps) {
  if (GetParam() == "cpu_embree") GTEST_SKIP() << "Embree reads the host's";
  for (const bool are_lamps : {false, true}) {
    Scene scene = lit_on_floor(std::make_shared<const Geometry>(make_box(Vec3(0.1f))));
    std::vector<uint32_t> nodes{scene.nodes.size() - 1};
    scene.materials.edit(scene.nodes[nodes[0]].material).parameters.emission_strength =
        are_lamps ? 1.0f : 0.0f;
    while (nodes.size() < 300) nodes.push_back(scene.nodes.push_back(scene.nodes[nodes[0]]));

    Renderer renderer(device());
    Random random(2);
    for (int frame = 0; frame < 3; ++frame) {
      std::vector<float> matrices;
      for (size_t node = 0; node < nodes.size(); ++node) {
        const Vec3 place = random.uniform3(-1.0f, 1.0f);
        matrices.insert(matrices.end(), {1, 0, 0, place.x, 0, 1, 0, place.y, 0, 0, 1, place.z});
      }
      scene.poses = read_poses(device(), prepare_to_pose(scene, nodes), Buffer(device(), matrices).data(), 3);
      renderer.set_scene(scene);
      renderer.render();
      EXPECT_EQ(scene.poses->on_gpu()->is_downloaded(), frame == 0 || are_lamps);
    }
    settle_poses(scene);
    EXPECT_LT(relative_error(renderer.radiance(), render(device(), scene)), 1e-3f);
  }
}

}  // namespace
}  // namespace glimmer::test
