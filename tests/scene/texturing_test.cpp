// Where the mappings put a point, and what the procedures' patterns are.
#include <gmock/gmock.h>

#include "glimmer/scene/texturing/lookup.h"

namespace glimmer {
namespace {

MATCHER_P2(is_at, u, v, "") { return distance(Vec2(arg), Vec2(u, v)) < 1e-5f; }

/// Reads an image whose red and green are its own coordinates.
Vec4 mapped(Mapping mapping, const TexturePlacement& placement, Vec3 position, Vec3 normal) {
  return look_up({.texture = 0, .mapping = mapping, .placement = placement},
                 {.position = position, .normal = normalize(normal)},
                 [](Vec2 uv, float /*footprint*/) { return Vec4(uv, 0.0f, 1.0f); })
      .color;
}

TEST(Mappings, APlaneHasItsSizeOffsetAndTurn) {
  const Vec3 front(0, 0, 1);
  EXPECT_THAT(mapped(Mapping::Planar, {.size = {4, 2, 1}}, {1, 0.5f, 9}, front), is_at(0.75f, 0.25f));
  EXPECT_THAT(mapped(Mapping::Planar, {{4, 2, 1}, {1, 1, 0}}, {1, 0.5f, 9}, front), is_at(0.5f, 0.75f));
  // A quarter turn about z takes the image's right to the object's top, and one about y takes it to -z.
  EXPECT_THAT(mapped(Mapping::Planar, {.rotation = {0, 0, 90}}, {0, 0.25f, 0}, front), is_at(0.75f, 0.5f));
  EXPECT_THAT(mapped(Mapping::Planar, {.rotation = {0, 90, 0}}, {0, 0, -0.25f}, front), is_at(0.75f, 0.5f));
  EXPECT_THAT(mapped(Mapping::Planar, {.rotation = {90, 0, 0}}, {0, 0, 0.25f}, front), is_at(0.5f, 0.25f));
}

TEST(Mappings, EveryWallOfABoxIsUprightAndUnmirroredFromOutside) {
  const Vec3 up(0, 1, 0);
  for (const Vec3 out : {Vec3(1, 0, 0), Vec3(-1, 0, 0), Vec3(0, 0, 1), Vec3(0, 0, -1)}) {
    const Vec3 point = 3.0f * out + 0.25f * cross(up, out) + 0.125f * up;
    EXPECT_THAT(mapped(Mapping::Box, {}, point, out + 0.9f * up), is_at(0.75f, 0.375f));
  }
  EXPECT_THAT(mapped(Mapping::Box, {}, {0.25f, 3, -0.125f}, up), is_at(0.75f, 0.375f));
}

TEST(Mappings, TriplanarSidesBlendEvenlyBetweenThem) {
  const Vec3 point(0.1f, 0.2f, 0.3f);
  EXPECT_THAT(mapped(Mapping::Triplanar, {}, point, {0.1f, 0, 1}), is_at(0.6f, 0.3f));
  EXPECT_THAT(mapped(Mapping::Triplanar, {}, point, {1, 0, 1}), is_at((0.6f + 0.2f) / 2, 0.3f));
}

TEST(Mappings, ACylinderMeasuresAlongItsArc) {
  // A quarter of the way round a cylinder that is 2 across is an arc of half of pi.
  EXPECT_THAT(mapped(Mapping::Cylindrical, {.size = {2 * kPi, 4, 2}}, {7, 1, 0}, {1, 0, 0}),
              is_at(0.75f, 0.25f));
}

float level_at(const TextureBinding& binding, Vec3 position, float width = 0.0f) {
  return look_up(binding, {.position = position, .width = width}, [](Vec2, float) { return Vec4(0.0f); })
      .color.x;
}

TextureBinding pattern(Procedure procedure, Vec3 size = Vec3(1.0f)) {
  return with_mean({.mapping = Mapping::Planar, .procedure = procedure, .placement = {size}});
}

TEST(Procedures, FilteringCalmsEveryPatternAndKeepsItsMean) {
  constexpr int kPoints = 20000;
  for (auto number = uint8_t{1}; number <= static_cast<uint8_t>(Procedure::Scratches); ++number) {
    SCOPED_TRACE(+number);
    const TextureBinding binding = pattern(static_cast<Procedure>(number));
    const auto mean_and_variance = [&](float width) {
      Random random(1);
      glm::dvec2 sums(0.0);
      for (int point = 0; point < kPoints; ++point) {
        const double level = level_at(binding, random.uniform3(-200.0f, 200.0f), width);
        sums += glm::dvec2(level, level * level) / double{kPoints};
      }
      return glm::dvec2(sums.x, sums.y - sums.x * sums.x);
    };
    const glm::dvec2 sharp = mean_and_variance(0.0f);
    EXPECT_GT(sharp.y, 1e-3);
    for (const float width : {0.1f, 0.7f, 5.0f})
      EXPECT_NEAR(mean_and_variance(width).x, sharp.x, 0.03) << width;
    EXPECT_LT(mean_and_variance(5.0f).y, 1e-7);
  }
}

TEST(Procedures, TilesAndBricksHaveTheirJointsWhereTheirSizeSays) {
  const TextureBinding tiles = pattern(Procedure::Tiles, {0.2f, 0.1f, 1});
  const TextureBinding bricks = pattern(Procedure::Bricks, {0.2f, 0.1f, 1});
  EXPECT_EQ(level_at(tiles, {0.4f, 0.15f, 0}), 0.0f);
  EXPECT_EQ(level_at(tiles, {0.5f, 0.2f, 0}), 0.0f);
  EXPECT_GE(level_at(tiles, {0.5f, 0.15f, 0}), 0.8f);
  EXPECT_EQ(level_at(bricks, {0.5f, 0.15f, 0}), 0.0f) << "odd rows are shifted by half a brick";
  // Joints of 10 mm leave 190 by 90 of each 200 by 100, and the tiles' shades run from 0.8 to 1.
  EXPECT_NEAR(tiles.settings.mean, 0.9f * 0.95f * 0.9f, 0.015f);
}

TEST(Procedures, NoiseIsZeroOnItsLatticeAndSmoothAcrossIt) {
  EXPECT_EQ(gradient_noise({3, -7, 12}), 0.0f);
  EXPECT_NEAR(gradient_noise({2.9999f, 0.3f, -0.6f}), gradient_noise({3.0001f, 0.3f, -0.6f}), 1e-3f);
  EXPECT_NEAR(pattern(Procedure::Noise).settings.mean, 0.5f, 0.02f);
}

TEST(Procedures, BrushingRunsStraightOrInCircles) {
  TextureBinding straight = pattern(Procedure::Brushing);
  TextureBinding radial = pattern(Procedure::RadialBrushing);
  straight.settings.amount = radial.settings.amount = 0.0f;
  EXPECT_EQ(level_at(straight, {1, 2.3f, 0}), level_at(straight, {40, 2.3f, 0}));
  EXPECT_NE(level_at(straight, {1, 2.3f, 0}), level_at(straight, {1, 2.8f, 0}));
  EXPECT_NEAR(level_at(radial, {1.5f, 0, 2}), level_at(radial, {-2.5f, 0, 0}), 1e-5f);
  const Vec3 across = pattern_at(radial, {3, 0, 4}, {0, 1, 0}, 0.0f).across;
  EXPECT_NEAR(std::abs(dot(across, Vec3(0.6f, 0, 0.8f))), 1.0f, 1e-6f);
}

TEST(Procedures, AWeavesThreadsTakeTurnsOnTop) {
  const auto runs_up = [](Procedure procedure, float x) {
    return pattern_at(pattern(procedure), {x, 0.5f, 0}, {0, 0, 1}, 0.0f).across.x == 1.0f;
  };
  for (int thread = 0; thread < 8; ++thread) {
    EXPECT_EQ(runs_up(Procedure::Weave, thread + 0.5f), thread % 2 == 0);
    EXPECT_EQ(runs_up(Procedure::CarbonFibre, thread + 0.5f), thread % 4 < 2);
  }
}

}  // namespace
}  // namespace glimmer
