#include "frames.h"
#include "glimmer/film/denoise/stages.h"
#include "glimmer/film/film.h"
#include "glimmer/film/processed_image.h"
#include "glimmer/film/snapshot.h"
#include "glimmer/io/samples.h"
#include "support/own_device.h"
#include "support/stage.h"

namespace glimmer::test {
namespace {

GLIMMER_ON_EACH_DEVICE(Denoising);

constexpr std::array kFilters = {DenoiseFilter::Analytic, DenoiseFilter::Learned};

/// The Cornell box from within, below its lamp, whose edge would make up most of any error.
Scene box(uint32_t samples, StillDenoiser denoiser = StillDenoiser::None) {
  Scene scene = make_cornell_box();
  const Bounds bounds = summarize(scene).bounds;
  scene.camera.target = bounds.center() - 0.3f * bounds.size().y * kY;
  scene.camera.fov *= 0.6f;
  scene.paths.max_depth = 3;
  scene.output = {{64, 64}, samples, denoiser};
  return scene;
}

FloatImage converged(const Device& device, Scene scene) {
  scene.output = {scene.output.size, 256};
  scene.paths.seed = 99;
  return render(device, scene);
}

FloatImage for_window(const Device& device, Rendered& renderer) {
  ProcessedImage image;
  renderer.post_process(image);
  return image.radiance(device);
}

TEST_P(Denoising, LowersTheErrorAndKeepsTheBrightness) {
  const FloatImage reference = converged(device(), box(1));
  for (const uint32_t samples : {1u, 4u}) {
    const FloatImage raw = render(device(), box(samples));
    for (const DenoiseFilter filter : kFilters) {
      Scene scene = box(samples, StillDenoiser::BuiltIn);
      scene.display.denoise_filter = filter;
      const FloatImage denoised = render(device(), scene);
      EXPECT_LT(relative_error(denoised, reference), 0.6f * relative_error(raw, reference));
      EXPECT_NEAR(average(mean_color(denoised) / mean_color(raw)), 1.0f, 0.02f) << samples;
    }
  }
}

TEST_P(Denoising, TheLearnedFilterLowersTheErrorAtAnyBrightnessAndScale) {
  Scene scene = box(2, StillDenoiser::BuiltIn);
  const FloatImage reference = converged(device(), scene);
  scene.display.denoise_filter = DenoiseFilter::Learned;
  const FloatImage learned = render(device(), scene);
  EXPECT_LT(relative_error(learned, reference), 0.6f * relative_error(render(device(), box(2)), reference));
  EXPECT_NEAR(average(mean_color(learned) / mean_color(reference)), 1.0f, 0.02f);

  constexpr float kFactor = 1024.0f;
  scene.camera.eye *= kFactor;
  scene.camera.target *= kFactor;
  for (uint32_t index = 0; index < scene.nodes.size(); ++index) {
    if (scene.nodes[index].parent == kNone)
      scene.nodes.edit(index).transform = scaling(Vec3(kFactor)) * scene.nodes[index].transform;
  }
  for (uint32_t index = 0; index < scene.materials.size(); ++index)
    scene.materials.edit(index).parameters.emission_strength /= kFactor;
  FloatImage scaled = render(device(), scene);
  for (Vec4& pixel : scaled.pixels) pixel *= kFactor;
  EXPECT_LT(relative_error(scaled, learned), 0.01f);
}

TEST_P(Denoising, ARareBrightSampleLeavesNoPatch) {
  Stage stage;
  stage.add_floor(0.0f, 100.0f, lambert(Vec3(0.5f)));
  stage.scene.environment = {.kind = EnvironmentKind::Color};
  stage.scene.camera = {.eye = {0.0f, 4.0f, 0.1f}};
  stage.scene.output = {{96, 96}, 16, StillDenoiser::BuiltIn};
  for (const DenoiseFilter filter : kFilters) {
    stage.scene.display.denoise_filter = filter;
    Rendered renderer(device(), stage.scene);
    FilmSnapshot samples = renderer.snapshot();
    constexpr float kSun = 5000.0f;
    for (const uint32_t x : {30, 60, 63})
      samples.passes[PassId::Light].at(x, 48) += Vec4(Vec3(kSun), square(kSun)) / 16.0f;
    renderer.finish_with(samples);
    for (const Vec4 pixel : renderer.radiance().pixels) ASSERT_NEAR(pixel.y, 0.5f, 0.02f);
  }
}

TEST_P(Denoising, LeavesTexturesAndTheEdgesOfLampsSharp) {
  ByteImage speckles({16, 16});
  Random random(1);
  for (Rgba8& texel : speckles.pixels)
    texel = {to_byte(random.uniform(0.5f, 1.0f)), to_byte(random.uniform(0.5f, 1.0f)), 255};
  Stage stage;
  MaterialParameters floor = lambert(Vec3(1.0f));
  floor.texture(TextureSlot::BaseColor).texture =
      stage.builder.add_texture({"", std::make_shared<const AnyImage>(speckles)});
  stage.add_floor(0.0f, 4.0f, floor);
  MaterialParameters glowing = floor;
  glowing.emission_strength = 3.0f;
  stage.add_floor(1e-4f, 1.0f, glowing);
  stage.scene.environment = {.kind = EnvironmentKind::Color};  // Which leaves no noise to remove.
  stage.scene.camera = {.eye = {0.0f, 4.0f, 0.1f}};
  stage.scene.output = {{32, 32}, 4};
  stage.scene.paths.max_depth = 1;
  const FloatImage raw = render(device(), stage.scene);
  stage.scene.output.denoiser = StillDenoiser::BuiltIn;
  for (const DenoiseFilter filter : kFilters) {
    stage.scene.display.denoise_filter = filter;
    EXPECT_LT(relative_error(render(device(), stage.scene), raw), 0.005f);
  }
}

TEST_P(Denoising, ItsGuidesAreOfWhatShowsThroughSmoothGlass) {
  const Vec3 color(0.8f, 0.2f, 0.1f);
  Stage stage;
  stage.add_floor(0.0f, 100.0f, lambert(color));
  stage.add_floor(1.0f, 100.0f,
                  {.base_color = Vec3(1.0f), .roughness = 0.0f, .transmission = 1.0f, .thin_walled = true});
  stage.scene.environment = {.kind = EnvironmentKind::Color};
  stage.scene.camera = {.eye = {0.0f, 4.0f, 0.1f}};
  stage.scene.output = {{16, 16}, 8, StillDenoiser::BuiltIn};
  const Rendered renderer(device(), stage.scene);
  const std::vector<GuidePixel> guides = renderer.film().guides.pixels.download();
  ASSERT_EQ(guides.size(), 256u);
  for (const GuidePixel& guide : guides) {
    ASSERT_LT(distance(guide.albedo, color), 1e-4f);
    ASSERT_NEAR(guide.position.y, 0.0f, 1e-4f);
  }
}

TEST_P(Denoising, FadesOutAsThePictureConverges) {
  Stage stage;
  stage.add_floor(0.0f, 10.0f, lambert(Vec3(0.5f)));
  stage.builder.add_rectangle_light("", 1.5f * kY, 2.0f * kX, 2.0f * kZ, Vec3(1.0f));
  stage.scene.camera = {.eye = {0.0f, 1.0f, 0.1f}};
  float last = kInfinity;
  for (const uint32_t samples : {2u, 32u, 4096u}) {
    stage.scene.output = {{12, 12}, samples};
    Rendered renderer(device(), stage.scene);
    const float effect = relative_error(for_window(device(), renderer), renderer.radiance());
    EXPECT_LT(effect, std::exchange(last, effect));
    EXPECT_EQ(effect == 0.0f, samples == 4096);
  }
}

TEST_P(Denoising, InFlightItDrawsOnEarlierFrames) {
  Scene scene = box(1, StillDenoiser::BuiltIn);
  Screen screen(device());
  FloatImage flown;
  for (int step = 0; step < 16; ++step) {
    scene.camera.eye += 0.004f * distance(scene.camera.eye, scene.camera.target) * kX;
    flown = screen.show(scene);
  }
  const FloatImage reference = converged(device(), scene);
  EXPECT_LT(relative_error(flown, reference), 0.6f * relative_error(render(device(), scene), reference));
}

TEST_P(Denoising, AtRestThePastDropsOut) {
  // The two have the same last frame, and have come from opposite sides.
  const auto arrive_from = [&](float side) {
    Scene scene = box(1);
    Screen screen(device());
    scene.camera.eye.x += side * 0.01f * distance(scene.camera.eye, scene.camera.target);
    screen.show(scene);
    return screen.show(box(32)).pixels;
  };
  EXPECT_EQ(arrive_from(-1.0f), arrive_from(1.0f));
}

TEST_P(Denoising, SmoothsTheGroundsShadow) {
  Stage stage;
  stage.builder.add_sphere("", {}, stage.material(lambert(Vec3(0.0f))));
  stage.scene.environment = {.kind = EnvironmentKind::Color};
  stage.scene.backdrop = {.background = Background::Color, .ground = true};
  stage.scene.camera = {.eye = {2.0f, 3.0f, 0.1f}, .target = {2.0f, -1.0f, 0.0f}, .fov = 20.0f};
  stage.scene.output = {{48, 48}, 2};
  const FloatImage reference = converged(device(), stage.scene);
  const float raw = relative_error(render(device(), stage.scene), reference);
  stage.scene.output.denoiser = StillDenoiser::BuiltIn;
  EXPECT_LT(relative_error(render(device(), stage.scene), reference), 0.25f * raw);
}

TEST_P(Denoising, AFilesStripsJoinUpToTheWindowsWholePicture) {
  for (Scene scene : {box(1), make_cloud()}) {
    scene.paths.max_depth = 2;
    scene.backdrop = {.background = Background::Color, .ground = true};
    scene.output = {{10, 1203}, 2, StillDenoiser::BuiltIn};
    Rendered renderer(device(), scene);
    EXPECT_TRUE(renderer.radiance().pixels == for_window(device(), renderer).pixels);

    scene.display.view = View::Albedo;
    renderer.redo(scene);
    EXPECT_TRUE(renderer.layers().at(PassId::Albedo).pixels == for_window(device(), renderer).pixels);
  }
}

TEST_P(Denoising, TheLearnedFiltersStripsJoinUpToo) {
  Scene scene = box(1, StillDenoiser::BuiltIn);
  scene.output.size = {3, 1100};
  scene.display.denoise_filter = DenoiseFilter::Learned;
  Rendered renderer(device(), scene);
  EXPECT_TRUE(renderer.radiance().pixels == for_window(device(), renderer).pixels);
}

TEST_P(Denoising, ATallerFileTakesNoMoreMemoryToDenoise) {
  const auto bytes_to_denoise = [&](uint32_t height) {
    const Device own = reopened(device());
    Scene scene = box(1, StillDenoiser::BuiltIn);
    scene.output.size = {8, height};
    Rendered renderer(own, scene);
    renderer.refine();
    // This lifts what is in use above any earlier peak.
    const Buffer<uint8_t> ballast(own, own.memory_use().peak);
    const size_t before = own.memory_use().current;
    const size_t result_bytes = renderer.radiance().pixels.size() * sizeof(Vec4);
    return own.memory_use().peak - before - result_bytes;
  };
  EXPECT_EQ(bytes_to_denoise(4000), bytes_to_denoise(2000));
}

TEST_P(Denoising, TheBestIsOpenImageDenoiseOrElseTheBuiltInOne) {
  const FloatImage best = render(device(), box(4, StillDenoiser::Best));
  const bool is_built_in = best.pixels == render(device(), box(4, StillDenoiser::BuiltIn)).pixels;
  EXPECT_NE(is_built_in, can_use_open_image_denoise());
  const FloatImage reference = converged(device(), box(1));
  EXPECT_LT(relative_error(best, reference), 0.6f * relative_error(render(device(), box(4)), reference));
}

TEST(DimFireflies, KeepsAClusterOfGlintsFromTheFilterButNotTheRimOfALitPatch) {
  constexpr uint32_t kSide = 32;
  constexpr float kSamples = 256.0f;
  std::vector<Estimate> estimates(size_t{kSide} * kSide, {Vec3(1.0f), 1.0f});
  const auto at = [](uint32_t x, uint32_t y) { return y * kSide + x; };
  for (uint32_t y = 0; y < kSide; ++y) {
    for (uint32_t x = 0; x < kSide; ++x) {
      const bool is_glint = x >= 5 && x < 8 && y >= 5 && y < 8;
      // A single sample has made each so bright.
      if (is_glint || x >= 20) estimates[at(x, y)] = {Vec3(200.0f), kSamples * square(200.0f)};
    }
  }
  estimates[at(5, 5)] = {Vec3(5000.0f), kSamples * square(5000.0f)};
  std::vector<Estimate> output(estimates.size());
  const kernels::DimFireflies dim{{.size = {kSide, kSide}, .estimates = estimates}, kSamples, output};
  for (uint32_t index = 0; index < estimates.size(); ++index) dim(index);
  EXPECT_FALSE(output[at(5, 5)].is_usable());
  EXPECT_FALSE(output[at(6, 6)].is_usable());
  EXPECT_EQ(output[at(9, 6)].mean, Vec3(1.0f));
  EXPECT_EQ(output[at(20, 16)].mean, Vec3(200.0f));
}

}  // namespace
}  // namespace glimmer::test
