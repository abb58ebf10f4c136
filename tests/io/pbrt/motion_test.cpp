#include "glimmer/scene/animation.h"
#include "support/loading.h"

namespace glimmer {
namespace {

using PbrtMotion = Loading;

constexpr std::string_view kSliding = R"(WorldBegin ActiveTransform StartTime Translate 1 0 0
  ActiveTransform EndTime Translate 5 0 0 ActiveTransform All Translate 0 2 0 Shape "sphere")";

Vec3 origin_of(const Scene& scene, uint32_t node, float share) {
  return local_transform(scene, node, share).translation;
}

TEST_F(PbrtMotion, AShapeGoesFromOneTransformToTheOther) {
  const LoadedScene loaded = load("a.pbrt", kSliding);
  EXPECT_EQ(origin_of(loaded.scene, 0, 0.0f), Vec3(1, 2, 0));
  EXPECT_EQ(origin_of(loaded.scene, 0, 1.0f), Vec3(5, 2, 0));
  EXPECT_THAT(loaded.warnings, IsEmpty());
}

TEST_F(PbrtMotion, TheShutterSeesItsPartOfTheTransformTimes) {
  const auto with_shutter = [&](const std::string& open, const std::string& close) {
    return load("a.pbrt", R"(TransformTimes 2 6 Camera "perspective" "float shutteropen" )" + open +
                              R"( "float shutterclose" )" + close + " " + std::string(kSliding));
  };
  const Scene part = with_shutter("3", "5").scene;
  EXPECT_EQ(origin_of(part, 0, 0.0f), Vec3(2, 2, 0));
  EXPECT_EQ(origin_of(part, 0, 1.0f), Vec3(4, 2, 0));
  EXPECT_FALSE(may_move(with_shutter("7", "8").scene, 0));
  EXPECT_THAT(with_shutter("0", "8").warnings, ElementsAre(HasSubstr("TransformTimes")));
}

TEST_F(PbrtMotion, InstancesMoveAndBlocksRestoreBothTransforms) {
  const Scene scene = load("a.pbrt", R"(WorldBegin ObjectBegin "ball" Shape "sphere" ObjectEnd
    TransformBegin ActiveTransform EndTime Rotate 90 0 0 1 CoordinateSystem "turning" TransformEnd
    Translate 0 0 1 Shape "sphere"
    CoordSysTransform "turning" ObjectInstance "ball")")
                          .scene;
  EXPECT_FALSE(may_move(scene, 0));
  EXPECT_THAT(local_transform(scene, 1, 1.0f / 3.0f).linear[0], is_near(Vec3(0.8660254f, 0.5f, 0.0f)));
  EXPECT_FALSE(may_move(scene, 2));
}

// In pbrt's camera space x is right, y is up and z is forward, and the transforms take the world into it.
TEST_F(PbrtMotion, TheCameraMovesInItsOwnAxesWhetherMirroredOrNot) {
  for (const std::string mirror : {"", "Scale -1 1 1 "}) {
    const Scene scene =
        load("a.pbrt", "ActiveTransform EndTime Rotate -40 0 1 0 Translate -2 0 -4 ActiveTransform All " +
                           mirror + R"(LookAt 3 4 5 0 0 0 0 1 0
      Camera "perspective" "float shutterclose" 0.5 WorldBegin Shape "sphere")")
            .scene;
    EXPECT_THAT(scene.camera.motion.travel, is_near(Vec3(1, 0, 2))) << mirror;
    EXPECT_THAT(scene.camera.motion.turn, is_near(Vec3(0.0f, glm::radians(20.0f), 0.0f))) << mirror;
    EXPECT_FALSE(may_move(scene, 0));
  }
}

TEST_F(PbrtMotion, Mistakes) {
  EXPECT_THAT(error_of("a.pbrt", "ActiveTransform Later WorldBegin"), HasSubstr("StartTime, EndTime or All"));
  EXPECT_THAT(error_of("a.pbrt", "TransformTimes 1 WorldBegin"), HasSubstr("two times"));
  EXPECT_THAT(error_of("a.pbrt", R"(ActiveTransform EndTime Scale 0 1 1 Camera "perspective" WorldBegin)"),
              HasSubstr("singular"));
  EXPECT_THAT(load("a.pbrt", std::string(kSliding) + R"( LightSource "point")").warnings,
              ElementsAre(HasSubstr("LightSource does not move")));
}

}  // namespace
}  // namespace glimmer
