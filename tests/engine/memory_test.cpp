// What a Renderer and a RayTracer do when memory runs out.
#include <atomic>

#include <gmock/gmock.h>

#include "glimmer/device/faults.h"
#include "glimmer/engine/device_scene/texture_budget.h"
#include "glimmer/engine/ray_tracer.h"
#include "glimmer/film/processed_image.h"
#include "support/own_device.h"
#include "support/stage.h"

namespace glimmer::test {
namespace {

using testing::HasSubstr;

GLIMMER_ON_EACH_DEVICE(Memory);

constexpr uint32_t kBall = 1;

/// Lets a given number of allocations pass, and refuses the next.
class Squeeze {
 public:
  enum class Way : uint8_t {
    Limit,  ///< It lowers the limit to one byte too few, where it stays.
    Host,   ///< With std::bad_alloc, once.
  };

  Squeeze(const Device& kind, Way way)
      : way_(way),
        real_(reopened(kind)),
        device_(with_faults(real_, {.before_allocating = [this](size_t bytes) { count(bytes); }})) {}

  const Device& device() const { return device_; }
  void after(int allocations) { left_ = allocations; }

  /// Returns whether it had come to a refusal.
  bool relax() {
    const bool has_refused = left_.exchange(-1) < 0;
    real_.limit_memory(SIZE_MAX);
    return has_refused;
  }

 private:
  void count(size_t bytes) {
    if (left_-- != 0) return;
    if (way_ == Way::Host) throw std::bad_alloc();
    real_.limit_memory(real_.memory_use().current + bytes - 1);
  }

  Way way_;
  std::atomic<int> left_ = -1;
  Device real_;
  Device device_;
};

Texture plain_texture(uint32_t side) {
  return {.image = std::make_shared<const AnyImage>(ByteImage({side, side}, {200, 100, 50, 255}))};
}

/// Merged and instanced meshes, a shape, a texture, each kind of light, a ground and the denoiser.
Scene varied_scene() {
  Stage stage;
  MaterialParameters textured = lambert(Vec3(0.8f));
  textured.texture(TextureSlot::BaseColor).texture = stage.builder.add_texture(plain_texture(4));
  stage.add_floor(-1.0f, 4.0f, textured);
  const uint32_t grey = stage.material(lambert(Vec3(0.5f)));
  stage.builder.add_mesh("Ball", make_ball(4), grey);
  const uint32_t twin = stage.builder.add_geometry(make_ball(4, 0.1f));
  for (const float x : {-2.0f, 2.0f})
    stage.builder.add_node({.transform = {.translation = x * kX}, .geometry = twin, .material = grey});
  stage.builder.add_sphere_light("Lamp", {2.0f * kY, 0.3f}, Vec3(9.0f));
  stage.builder.place_light({}, 3.0f * kY);
  Scene& scene = stage.scene;
  scene.environment = sampled_grey_map(0.5f);
  scene.backdrop.ground = true;
  scene.camera = {.eye = {0.0f, 1.0f, 6.0f}};
  scene.paths.max_depth = 2;
  scene.output = {.size = {8, 6}, .samples = 1, .denoiser = StillDenoiser::BuiltIn};
  return scene;
}

Scene small_scene() {
  Scene scene = scene_of(make_ball(3));
  scene.camera = {.eye = 4.0f * kZ};
  scene.output = {{4, 4}, 1};
  return scene;
}

/// Refuses each allocation in turn that takes a renderer from one scene's image to the other's. Returns how
/// many times it could not make do.
int sweep(const Device& kind, Squeeze::Way way, const Scene& before, const Scene& after) {
  const FloatImage image_before = render(kind, before);
  const FloatImage image_after = render(kind, after);
  Squeeze squeeze(kind, way);
  Rendered renderer(squeeze.device(), before);
  renderer.clear();
  const size_t idle_bytes = squeeze.device().memory_use().current;

  int refusals = 0;
  for (int allocation = 0; !testing::Test::HasFailure(); ++allocation) {
    SCOPED_TRACE(allocation);
    renderer.redo(before);
    squeeze.after(allocation);
    try {
      renderer.redo(after);
      EXPECT_TRUE(renderer.radiance().pixels == image_after.pixels);
    } catch (const OutOfDeviceMemory& error) {
      EXPECT_THAT(error.what(), testing::ContainsRegex("does not fit; .* out of memory"));
      ++refusals;
    }
    if (!squeeze.relax()) break;
    renderer.redo(before);
    EXPECT_TRUE(renderer.radiance().pixels == image_before.pixels);
    renderer.clear();
    EXPECT_EQ(squeeze.device().memory_use().current, idle_bytes);
  }
  return refusals;
}

void sweep_both_ways(const Device& kind, const Scene& before, const Scene& after) {
  EXPECT_GT(sweep(kind, Squeeze::Way::Limit, before, after), 0);
  EXPECT_EQ(sweep(kind, Squeeze::Way::Host, before, after), 0) << "a second try would have done";
}

TEST_P(Memory, EachAllocationOfALoadMayFail) { sweep_both_ways(device(), small_scene(), varied_scene()); }

TEST_P(Memory, EachAllocationOfAResizeMayFail) {
  const Scene before = varied_scene();
  Scene after = before;
  after.output.size = {20, 12};
  sweep_both_ways(device(), before, after);
}

TEST_P(Memory, EachAllocationOfAnEditMayFail) {
  const Scene before = varied_scene();
  Scene after = before;
  after.textures.edit(0) = plain_texture(64);
  after.geometries.edit(after.nodes[kBall].geometry) = std::make_shared<const Geometry>(make_ball(6));
  after.nodes.edit(kBall + 1).transform.translation.y += 0.5f;
  after.materials.edit(0).parameters.base_color = Vec3(0.3f);
  sweep_both_ways(device(), before, after);
}

TEST_P(Memory, EachAllocationOfRefiningMayFailAndTheFastTreesServeOn) {
  const Scene scene = varied_scene();
  std::vector<Ray> rays;
  for (int step = -25; step <= 25; ++step) rays.push_back({{0.1f * step, 0.1f, 5.0f}, 0.0f, -kZ});
  const auto distances = [&](RayTracer& tracer) {
    std::vector<float> found;
    for (const RayHit& hit : tracer.trace(rays, Query::Closest)) found.push_back(hit.t);
    return found;
  };
  RayTracer unrefined(device(), scene);
  const std::vector<float> expected = distances(unrefined);
  ASSERT_LT(expected[25], 5.0f);
  for (const Squeeze::Way way : {Squeeze::Way::Limit, Squeeze::Way::Host}) {
    Squeeze squeeze(device(), way);
    int allocation = 0;
    for (bool has_refused = true; has_refused && !HasFailure(); ++allocation) {
      RayTracer tracer(squeeze.device(), scene);
      squeeze.after(allocation);
      tracer.refine();
      has_refused = squeeze.relax();
      EXPECT_EQ(distances(tracer), expected) << allocation;
    }
    EXPECT_GT(allocation, 40);
  }
}

TEST_P(Memory, QueuesAndTheRefinerGiveWayAndTheImageStaysTheSame) {
  Scene scene = scene_of(make_ball(40));
  scene.camera = {.eye = 3.0f * kZ};
  scene.paths.max_depth = 2;
  scene.output = {device().is_cuda() ? ImageSize{640, 480} : ImageSize{128, 64}, 3};
  const Device roomy = reopened(device());
  const FloatImage expected = render(roomy, scene);

  // It allows a third of what queues for one sample would take.
  const Device tight = reopened(device());
  Renderer renderer(tight);
  renderer.set_scene(scene);
  const size_t limit = tight.memory_use().current + 60 * scene.output.size.pixel_count();
  ASSERT_GT(roomy.memory_use().peak, limit);
  tight.limit_memory(limit);
  renderer.render();
  EXPECT_TRUE(renderer.radiance().pixels == expected.pixels);
}

TEST(TextureBudget, CompressesTheLargestFirstAndHalvesOnlyOnceAllAreCompressed) {
  constexpr size_t kMebibyte = 1 << 20;
  const TextureStorage large{{2048, 2048}, TexelFormat::Rgba8};  // 21.3 MiB with its levels.
  const TextureStorage odd{{1022, 1021}, TexelFormat::Rgba8};    // 5.3
  const TextureStorage grey{{1024, 1024}, TexelFormat::Grey8};   // 1.3
  const TextureStorage small{{64, 64}, TexelFormat::Rgba8};
  const auto fit = [&](size_t mebibytes) {
    return fit_textures(std::array{odd, large, grey, small}, mebibytes * kMebibyte);
  };
  const auto compressed = [](uint32_t side) { return TextureStorage{{side, side}, TexelFormat::Bc7}; };
  EXPECT_EQ(fit(29), (std::vector{odd, large, grey, small}));
  EXPECT_EQ(fit(13), (std::vector{odd, compressed(2048), grey, small}));
  EXPECT_EQ(fit(9), (std::vector{compressed(1024), compressed(2048), grey, small}));
  EXPECT_EQ(fit(5), (std::vector{compressed(1024), compressed(1024), grey, small}));
  EXPECT_EQ(fit(0), (std::vector{compressed(64), compressed(64), {{64, 64}, TexelFormat::Grey8}, small}));
}

TEST(TextureBudget, LeavesRoomForTheGeometryAndThePictureButNeverAll) {
  constexpr size_t kFree = 3'000'000'000;
  EXPECT_EQ(texture_budget(kFree, 1'000'000, 2'000'000), kFree - 128'000'000 - 1'024'000'000);
  EXPECT_EQ(texture_budget(kFree, 0, 33'000'000), kFree / 2);
  EXPECT_EQ(texture_budget(kFree, 50'000'000, 0), kFree / 8);
}

TEST_P(Memory, TexturesThatDoNotFitAGpuAreReducedWithANotice) {
  if (!device().is_cuda()) GTEST_SKIP() << "a CPU reads the scene's own images";
  Stage stage;
  MaterialParameters textured = lambert(Vec3(1.0f));
  textured.texture(TextureSlot::BaseColor).texture =
      stage.builder.add_texture(plain_texture(4096));  // 85 MiB.
  stage.add_floor(0.0f, 4.0f, textured);
  Scene& scene = stage.scene;
  scene.environment = {.kind = EnvironmentKind::Color};
  scene.camera = {.eye = {0.0f, 1.0f, 0.5f}};
  scene.output = {{16, 16}, 4};
  const Vec3 expected = mean_color(render(device(), scene));

  for (const auto& [mebibytes, loss] :
       {std::pair{256, ""}, {64, "compressed 1 and scaled down 0"}, {32, "compressed 1 and scaled down 1"}}) {
    const Device tight = reopened(device());
    tight.limit_memory(size_t{1024} * 1024 * mebibytes);
    Rendered renderer(tight, small_scene());
    renderer.redo(scene);
    EXPECT_LT(length(mean_color(renderer.radiance()) - expected), 0.01f) << mebibytes;
    EXPECT_EQ(renderer.texture_loss().empty(), mebibytes == 256);
    EXPECT_THAT(renderer.texture_loss(), HasSubstr(loss));
  }
}

TEST_P(Memory, WhatALargePictureTookGoesWithItsScene) {
  Scene large = small_scene();
  large.output = {{96, 64}, 2};
  large.display.denoise = true;
  const auto held_after = [&](const std::vector<Scene>& scenes) {
    const Device own = reopened(device());
    Renderer renderer(own);
    for (const Scene& scene : scenes) {
      renderer.set_scene(scene);
      renderer.render();
      ProcessedImage image;
      renderer.post_process(image);
    }
    return own.memory_use().current;
  };
  EXPECT_LT(held_after({large, small_scene()}), held_after({small_scene()}) + held_after({large}) / 100);
}

TEST_P(Memory, SamplesOutlastAPictureThatThereWasNoRoomToDevelop) {
  const Device own = reopened(device());
  const Scene scene = varied_scene();
  const Rendered renderer(own, scene);
  own.limit_memory(1);
  EXPECT_THAT([&] { return renderer.picture(); },
              testing::ThrowsMessage<OutOfDeviceMemory>(HasSubstr("a picture of 8x6 does not fit")));
  own.limit_memory(SIZE_MAX);
  EXPECT_TRUE(renderer.radiance().pixels == render(device(), scene).pixels);
}

TEST_P(Memory, RayQueriesTakeNoneForTexturesOrLights) {
  const auto bytes_for = [](const Scene& scene) {
    const Device own = reopened(device());
    const RayTracer tracer(own, scene);
    return own.memory_use().current;
  };
  const Scene lit = varied_scene();
  Scene bare = lit;
  bare.textures.edit(0) = plain_texture(1);
  bare.environment = {.kind = EnvironmentKind::None};
  bare.lights.edit(0).intensity = 0.0f;
  EXPECT_EQ(bytes_for(lit), bytes_for(bare));
}

}  // namespace
}  // namespace glimmer::test
