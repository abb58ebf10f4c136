// What frames keep of those before them, and what they must not.
#include "frames.h"
#include "glimmer/engine/live/frame_pacer.h"
#include "glimmer/film/denoise/filter_input.h"
#include "support/devices.h"
#include "support/stage.h"

namespace glimmer::test {
namespace {

GLIMMER_ON_EACH_DEVICE(MovingPictures);

FloatImage settled(const Device& device, Scene scene) {
  scene.output.samples = 64;
  scene.paths.integrator = Integrator::Plain;
  return render(device, scene);
}

FloatImage columns_of(const FloatImage& image, uint32_t first, uint32_t count) {
  FloatImage part({count, image.size.height});
  for (uint32_t index = 0; index < part.pixels.size(); ++index)
    part.pixels[index] = image.at(first + index % count, index / count);
  return part;
}

/// Cards that show their own colours against black, in a view of 48x48 pixels that are each one unit wide.
struct Cards : Stage {
  Cards() {
    scene.camera = {.eye = 24.0f * kZ, .fov = 90.0f};
    scene.output = {{48, 48}, 1};
  }

  uint32_t add_card(Vec2 size, const Transform& transform, Vec3 color = Vec3(1.0f)) {
    return builder.add_mesh("", make_quad(Vec3(0.0f), size.x * kX, size.y * kY),
                            material({.base_color = color, .unlit = true}), transform);
  }

  void add_lines(float width) {
    for (int line = -3; line <= 3; ++line)
      add_card({width, 100.0f}, rotation(kZ, 7.0f) * translation(6.0f * static_cast<float>(line) * kX));
  }
};

TEST_P(MovingPictures, LinesThinnerThanAPixelAreWholeInFlight) {
  Cards stage;
  stage.add_lines(0.4f);
  Screen screen(device());
  FloatImage flown;
  for (int frame = 0; frame < 24; ++frame) {
    stage.scene.camera.eye.x = stage.scene.camera.target.x = 0.13f * static_cast<float>(frame);
    flown = screen.show(stage.scene);
  }
  const FloatImage reference = settled(device(), stage.scene);
  EXPECT_LT(relative_error(flown, reference),
            0.25f * relative_error(render(device(), stage.scene), reference));
  EXPECT_NEAR(mean_color(flown).x / mean_color(reference).x, 1.0f, 0.1f);
}

TEST_P(MovingPictures, AQuarterOfThePixelsResolveMoreThanAQuarterCould) {
  Cards stage;
  stage.add_lines(1.5f);
  Screen screen(device());
  const FloatImage shown = screen.dwell(stage.scene, 40, 2.0f);
  ASSERT_EQ(shown.size, stage.scene.output.size);
  EXPECT_EQ(screen.film().size, (ImageSize{24, 24}));

  Scene converged = stage.scene;
  converged.output.samples = 256;
  const FloatImage reference = settled(device(), stage.scene);
  EXPECT_LT(relative_error(shown, reference),
            0.5f * relative_error(Screen(device()).show(converged, 2.0f), reference));
}

TEST_P(MovingPictures, AnObjectThatIsDraggedIsSmoothAndLeavesNoTrail) {
  Cards stage;
  stage.add_card({200.0f, 200.0f}, translation(-4.0f * kZ), Vec3(0.2f));
  const uint32_t card = stage.add_card({10.0f, 10.0f}, {});
  Screen screen(device());
  FloatImage shown;
  for (int frame = 0; frame < 20; ++frame) {
    stage.scene.nodes.edit(card).transform =
        translation((1.3f * static_cast<float>(frame) - 13.0f) * kX) * rotation(kZ, 10.0f);
    shown = screen.show(stage.scene);
  }
  const FloatImage reference = settled(device(), stage.scene);
  EXPECT_LT(relative_error(shown, reference),
            0.5f * relative_error(render(device(), stage.scene), reference));
  for (const Vec4 pixel : columns_of(shown, 0, 28).pixels) ASSERT_NEAR(pixel.x, 0.2f, 0.004f);
}

TEST_P(MovingPictures, ASurfaceThatTurnsIntoViewDoesNotTakeOnItsOutline) {
  Cards stage;
  stage.scene.environment = {.kind = EnvironmentKind::Color};
  stage.builder.add_sphere("", {Vec3(0.0f), 14.0f},
                           stage.material({.base_color = Vec3(0.2f), .unlit = true}));
  for (const float coarseness : {1.0f, 2.0f}) {
    Screen screen(device());
    FloatImage shown;
    for (int frame = 0; frame < 12; ++frame) {
      stage.scene.camera.eye = rotation(kY, 6.0f).linear * stage.scene.camera.eye;
      shown = screen.show(stage.scene, coarseness);
    }
    // The ball's outline is 17 pixels from the middle.
    for (uint32_t x = 11; x < 37; ++x) ASSERT_NEAR(shown.at(x, 24).x, 0.2f, 0.004f) << x << " " << coarseness;
  }
}

/// Two floors with a wall between them, seen from above. Each has a broad lamp, and a ball that casts a
/// shadow.
struct TwoRooms : Stage {
  TwoRooms() {
    for (const float side : {-1.0f, 1.0f}) {
      builder.add_mesh("Floor", make_quad(2.0f * side * kX, 4.0f * kZ, 4.0f * kX),
                       material(lambert(Vec3(0.5f))));
      builder.add_rectangle_light("", {2.0f * side, 1.0f, 1.5f}, 1.8f * kY, 3.0f * kX, Vec3(2.0f));
      builder.add_sphere("Ball", {{2.0f * side, 0.3f, 0.3f}, 0.3f}, material(lambert(Vec3(0.5f))));
    }
    builder.add_mesh("Wall", make_box({0.02f, 8.0f, 8.0f}), material(lambert(Vec3(0.0f))));
    scene.camera = {.eye = 10.0f * kY, .up = -kZ, .fov = 11.0f, .orthographic = true};
    scene.paths.max_depth = 2;
    scene.output = {{256, 64}, 1};
  }

  MaterialParameters& material_of(uint32_t node) {
    return scene.materials.edit(scene.nodes[node].material).parameters;
  }
};

/// How many samples each pixel's light rests on, as a mean over some columns.
struct HistoryGauge {
  explicit HistoryGauge(Screen& screen, const Device& device) {
    screen.watch_filter([this, device](const FilterInput& input) {
      const std::vector<Lineage> lineages = download<Lineage>(device, input.frame.lineages);
      samples = FloatImage(input.frame.size);
      for (size_t index = 0; index < lineages.size(); ++index)
        samples.pixels[index] = Vec4(lineages[index].samples);
    });
  }

  float mean(uint32_t first, uint32_t count) const { return mean_color(columns_of(samples, first, count)).x; }

  FloatImage samples;
};

TEST_P(MovingPictures, WhatWasFilteredBesideAnOutlineDoesNotOutliveIt) {
  Cards stage;
  stage.scene.environment = {.kind = EnvironmentKind::Color};
  const uint32_t grey = stage.material(lambert(Vec3(0.5f)));
  stage.builder.add_mesh("", make_quad(-8.0f * kZ, 200.0f * kX, 200.0f * kY), grey);
  const uint32_t card = stage.builder.add_mesh("", make_quad(Vec3(0.0f), 12.0f * kX, 12.0f * kY), grey);
  Screen screen(device());
  std::vector<Lineage> middle_row;
  screen.watch_filter([&](const FilterInput& input) {
    middle_row = download<Lineage>(device(), input.frame.lineages.subspan(size_t{24} * 48, 48));
  });
  screen.dwell(stage.scene, 4);
  constexpr size_t kBesideCard = 17;
  EXPECT_NE(middle_row[kBesideCard].source, kNone);

  stage.scene.nodes.edit(card).transform = translation(4.0f * kX);
  screen.show(stage.scene);
  EXPECT_EQ(middle_row[kBesideCard].source, kNone);
  EXPECT_GT(middle_row[kBesideCard].samples, 1.0f) << "its samples still serve";
  EXPECT_NE(middle_row[kBesideCard - 3].source, kNone);
}

TEST_P(MovingPictures, AnEditToALampShowsAtOnceAndSparesTheHistoryElsewhere) {
  for (const Vec3 color : {Vec3(0.05f), Vec3(0.5f, 0.9f, 1.0f)}) {
    TwoRooms stage;
    Screen screen(device());
    const HistoryGauge history(screen, device());
    screen.dwell(stage.scene, 12);
    stage.material_of(1).emission_color = color;
    const FloatImage shown = screen.show(stage.scene);
    EXPECT_GT(history.mean(192, 64), 12.0f);
    // A lamp that is only tinted scales all of its light alike, so there the history still serves too.
    EXPECT_EQ(history.mean(8, 80) > 8.0f, color.z == 1.0f) << history.mean(8, 80);
    const Vec3 ratio = mean_color(columns_of(shown, 8, 112)) /
                       mean_color(columns_of(settled(device(), stage.scene), 8, 112));
    EXPECT_LT(max_component(magnitudes(ratio - 1.0f)), 0.1f);
  }
}

TEST_P(MovingPictures, NoTraceOfAnOldMaterialIsLeftAfterThreeFrames) {
  TwoRooms stage;
  stage.material_of(0).base_color = {0.9f, 0.0f, 0.0f};
  Screen screen(device());
  screen.dwell(stage.scene, 12);
  stage.material_of(0).base_color = {0.0f, 0.0f, 0.9f};
  screen.show(stage.scene);
  // The grey ball had the floor's red on it too, and now has as much red as green.
  for (const Vec4 pixel : columns_of(screen.dwell(stage.scene, 2), 0, 120).pixels)
    ASSERT_NEAR(pixel.x, pixel.y, 0.01f);
}

TEST_P(MovingPictures, TheHistorySurvivesADragButTheShadowDoesNotLag) {
  TwoRooms stage;
  Screen screen(device());
  const HistoryGauge history(screen, device());
  screen.dwell(stage.scene, 8);
  const FloatImage before = settled(device(), stage.scene);
  FloatImage shown;
  for (int frame = 1; frame <= 6; ++frame) {
    stage.scene.nodes.edit(2).transform =
        translation(0.15f * static_cast<float>(frame) * kX) * TwoRooms().scene.nodes[2].transform;
    shown = screen.show(stage.scene);
  }
  EXPECT_GT(history.mean(192, 64), 13.0f);
  const FloatImage after = shrink(columns_of(settled(device(), stage.scene), 32, 88), 8);
  EXPECT_LT(relative_error(shrink(columns_of(shown, 32, 88), 8), after),
            0.5f * relative_error(shrink(columns_of(before, 32, 88), 8), after));
}

TEST_P(MovingPictures, AVideoOfSixteenSamplesShimmersFarLessThanItsStills) {
  TwoRooms stage;
  stage.scene.output = {{96, 24}, 16, StillDenoiser::BuiltIn};
  Screen screen(device());
  screen.use = FramesFor::Video;
  const FloatImage before = screen.dwell(stage.scene, 8);
  const FloatImage after = screen.dwell(stage.scene, 1);
  const FloatImage still = render(device(), stage.scene);
  ++stage.scene.paths.seed;
  const auto floor_of = [](const FloatImage& image) { return shrink(columns_of(image, 4, 40), 4); };
  EXPECT_LT(relative_error(floor_of(after), floor_of(before)),
            0.33f * relative_error(floor_of(render(device(), stage.scene)), floor_of(still)));
}

TEST_P(MovingPictures, AFrameWithoutHistoryIsTheDenoisedStill) {
  TwoRooms stage;
  stage.scene.output.denoiser = StillDenoiser::BuiltIn;
  Screen screen(device());
  screen.dwell(stage.scene, 3);
  stage.scene.paths.max_depth = 1;
  EXPECT_EQ(screen.show(stage.scene).pixels, render(device(), stage.scene).pixels);
}

TEST(FramePacer, RendersFewerPixelsOnASlowDeviceAndDoesNotWaver) {
  const ImageSize size{1000, 1000};
  FramePacer pacer(true);
  pacer.note(size.pixel_count(), 20.0);
  EXPECT_EQ(pacer.coarseness_for(size), 1.0f);
  for (const double milliseconds : {130.0, 140.0, 125.0, 150.0, 80.0}) {
    pacer.note(size.pixel_count(), milliseconds);
    EXPECT_EQ(pacer.coarseness_for(size), 2.0f) << milliseconds;
  }
  pacer.note(size.pixel_count(), 1e6);
  EXPECT_EQ(pacer.coarseness_for(size), kCoarsest);
  pacer.note(size.pixel_count(), 10.0);
  EXPECT_EQ(pacer.coarseness_for(size), 1.0f);
}

}  // namespace
}  // namespace glimmer::test
