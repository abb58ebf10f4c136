// Photographers' units, against published values.
#include <gtest/gtest.h>

#include "glimmer/math/color.h"
#include "glimmer/scene/camera_rays.h"
#include "glimmer/scene/color_temperature.h"
#include "glimmer/scene/light.h"
#include "glimmer/scene/sun_position.h"

namespace glimmer {
namespace {

TEST(Units, AFiftyMillimetreLensSeesTwentySevenDegrees) {
  EXPECT_NEAR(fov_of_focal_length(50.0f), 26.99f, 0.01f);
  EXPECT_NEAR(focal_length_of(90.0f), 12.0f, 1e-4f);
}

TEST(Units, AtFTwoItsRaysLeaveFromADiscOfTwentyFiveMillimetres) {
  Camera camera{.fov = fov_of_focal_length(50.0f)};
  camera.aperture = convert_f_stop(2.0f, camera.fov);
  float widest = 0.0f;
  for (const Vec2 u : {Vec2(1, 0), Vec2(1, 0.5f), Vec2(0.5f, 1), Vec2(1, 1)})
    widest = max(widest, distance(CameraRays(camera, 1.0f).ray(Vec2(0.5f), u).origin, camera.eye));
  EXPECT_NEAR(widest, 0.0125f, 1e-5f);
}

TEST(Units, TungstenHasTheColourOfIlluminantA) {
  // The two tabulated chromaticities as linear sRGB. The scene's white is that of 6500 K.
  const Vec3 expected = Vec3(1.845f, 0.826f, 0.233f) / Vec3(1.043f, 0.984f, 1.035f);
  EXPECT_LT(distance(color_of_temperature(2856.0f), expected / expected.r), 0.02f);
  EXPECT_LT(distance(color_of_temperature(6500.0f), Vec3(1.0f)), 1e-3f);
  EXPECT_NEAR(temperature_of_color(color_of_temperature(3200.0f)), 3200.0f, 1.0f);
}

TEST(Units, LumensAreCandelasTimesTheSolidAngle) {
  EXPECT_NEAR(lumens_per_intensity({}), 683.0f * 4.0f * kPi, 0.1f);
  // A cone of 60 degrees to each side is a quarter of the sphere.
  EXPECT_NEAR(lumens_per_intensity({.kind = LightKind::Spot, .inner_angle = 60.0f, .outer_angle = 60.0f}),
              683.0f * kPi, 0.1f);
}

TEST(Units, TheSunIsWhereTheAlmanacHasIt) {
  // The example of NREL's Solar Position Algorithm (Reda and Andreas 2004), less 0.016 degrees of refraction.
  const Daylight golden = with_sun_at({}, {39.742476f, -105.1786f, {2003, 10, 17}, 12.508333f, -7.0f});
  EXPECT_NEAR(golden.elevation, 39.872f, 0.02f);
  EXPECT_NEAR(golden.azimuth + 360.0f, 194.340f, 0.02f);
  // At the June solstice, noon in Sydney has it in the north.
  const Daylight sydney = with_sun_at({}, {-33.87f, 150.0f, {2026, 6, 21}, 12.03f, 10.0f});
  EXPECT_NEAR(sydney.elevation, 90.0f - 33.87f - 23.44f, 0.02f);
  EXPECT_NEAR(sydney.azimuth, 0.0f, 0.1f);
  EXPECT_FALSE(is_real_date({.date = {2026, 2, 29}}));
}

TEST(Units, APanoramaIsLevelAndGoesAllAround) {
  const CameraRays rays({.eye = {1, 2, 3}, .target = {1, 0, 0}, .panoramic = true}, 2.0f);
  const auto off = [&](Vec2 point, Vec3 expected) { return distance(rays.ray(point).direction, expected); };
  EXPECT_LT(off({0.5f, 0.5f}, {0, 0, -1}), 1e-5f);
  EXPECT_LT(off({0.75f, 0.5f}, {1, 0, 0}), 1e-5f);
  EXPECT_LT(off({0.0f, 0.25f}, normalize(Vec3(0, 1, 1))), 1e-5f);
  EXPECT_LT(distance(rays.project({-4, -3, 3}).value_or(Vec2(0.0f)), Vec2(0.25f, 0.75f)), 1e-5f);
}

}  // namespace
}  // namespace glimmer
