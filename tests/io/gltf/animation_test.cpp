// The expected values are worked out from the formulas of the glTF 2.0 specification's appendix C.
#include "animated_file.h"

namespace glimmer {
namespace {

using GltfAnimation = AnimatedFile;
using testing::Field;

Vec3 origin_at(const Scene& scene, std::optional<float> time, const std::string& clip = "") {
  return vertices_at(scene, time, clip)[0];
}

/// Where the triangle's node takes the x axis.
Vec3 x_axis_at(Scene scene, float time) {
  scene.playback.time = time;
  return local_transform(scene, 0).linear[0];
}

TEST_F(GltfAnimation, LinearKeysAreJoinedAndTheFirstIsHeldBeforeItsTime) {
  const Scene scene =
      animate_triangle(clip(0, "translation", {1, 3, 4}, floats("VEC3", {1, 0, 0, 5, 2, 0, 5, 2, 8})));
  EXPECT_EQ(origin_at(scene, std::nullopt), Vec3(0.0f));
  EXPECT_EQ(origin_at(scene, 0.0f), Vec3(1, 0, 0));
  EXPECT_EQ(origin_at(scene, 1.5f), Vec3(2.0f, 0.5f, 0.0f));
  EXPECT_EQ(origin_at(scene, 3.0f), Vec3(5, 2, 0));
  EXPECT_EQ(origin_at(scene, 3.75f), Vec3(5, 2, 6));
}

TEST_F(GltfAnimation, AClipShowsItsLastPoseAndThenLoops) {
  const Scene scene = animate_triangle(slide(0, {8, 0, 0}));
  EXPECT_EQ(clip_duration(scene), 2.0f);
  EXPECT_EQ(origin_at(scene, 2.0f).x, 8.0f);
  EXPECT_EQ(origin_at(scene, 2.5f).x, 2.0f);
  EXPECT_EQ(origin_at(scene, 4.0f).x, 0.0f);
}

TEST_F(GltfAnimation, StepsChangeAtTheirKeys) {
  const Scene scene =
      animate_triangle(clip(0, "scale", {0, 1, 2}, floats("VEC3", {1, 1, 1, 2, 3, 4, 5, 5, 5}), "STEP"));
  EXPECT_EQ(vertices_at(scene, 0.99f)[1], Vec3(1, 1, 0));
  EXPECT_EQ(vertices_at(scene, 1.0f)[1], Vec3(2, 3, 0));
  EXPECT_EQ(vertices_at(scene, 1.99f)[1], Vec3(2, 3, 0));
}

// A quarter of the way, the Hermite weights are 27/32, 9/64, 5/32 and -3/64. Tangents are per second.
TEST_F(GltfAnimation, CubicSplinesScaleTheirTangentsByTheTimeBetweenKeys) {
  const std::string output = floats("VEC3", {9, 9, 9, 1, 0, 0, 0, 4, 0, 0, 0, 8, 3, 0, 0, 9, 9, 9});
  const Scene scene = animate_triangle(clip(0, "translation", {1, 3}, output, "CUBICSPLINE"));
  EXPECT_EQ(origin_at(scene, 0.5f), Vec3(1, 0, 0));
  EXPECT_EQ(origin_at(scene, 1.5f), Vec3(1.3125f, 1.125f, -0.75f));
  EXPECT_EQ(origin_at(scene, 3.0f), Vec3(3, 0, 0));
}

TEST_F(GltfAnimation, RotationsTurnEvenlyAndTheShortWay) {
  const std::string third_of_a_turn = floats("VEC4", {0, 0, 0, 1, 0, 0, -0.8660254f, -0.5f});
  const Scene scene = animate_triangle(clip(0, "rotation", {0, 4}, third_of_a_turn));
  EXPECT_THAT(x_axis_at(scene, 1.0f), is_near(Vec3(0.8660254f, 0.5f, 0.0f)));
}

TEST_F(GltfAnimation, ASplineOfRotationsIsNormalised) {
  const std::string output =
      floats("VEC4", {0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0});
  const Scene scene = animate_triangle(clip(0, "rotation", {0, 4}, output, "CUBICSPLINE"));
  // The quaternion (0, 0, 5, 27), over its length.
  EXPECT_THAT(x_axis_at(scene, 1.0f), is_near(Vec3(704, 270, 0) / 754.0f));
}

TEST_F(GltfAnimation, OutputsMayBeQuantisedOrSparse) {
  const std::string quarter_turn = accessor("VEC4", 2,
                                            R"("componentType": 5120, "normalized": true, "bufferView": )" +
                                                view(bytes_of(0x7F000000u, 0x5A5A0000u)));
  EXPECT_THAT(x_axis_at(animate_triangle(clip(0, "rotation", {0, 1}, quarter_turn)), 1.0f),
              is_near(Vec3(0, 1, 0)));

  const std::string indices = view(bytes_of(1u));
  const std::string sparse =
      accessor("VEC3", 3,
               R"("componentType": 5126, "sparse": {"count": 1, "values": {"bufferView": )" +
                   view(bytes_of(Vec3(0, 6, 0))) + R"(}, "indices": {"componentType": 5125, "bufferView": )" +
                   indices + "}}");
  EXPECT_EQ(origin_at(animate_triangle(clip(0, "translation", {0, 1, 2}, sparse)), 1.5f), Vec3(0, 3, 0));
}

TEST_F(GltfAnimation, WhatNoChannelChangesKeepsItsValue) {
  const std::string rest =
      R"({"mesh": 0, "translation": [7, 7, 7], "rotation": [0, 0, 1, 0], "scale": [2, 2, 2]})";
  EXPECT_THAT(vertices_at(open(with_triangle(rest, {slide(0, {8, 0, 0})})).scene, 1.0f)[1],
              is_near(Vec3(2, -2, 0)));
  const std::string matrix = R"({"mesh": 0, "matrix": [-2, 0, 0, 0, 0, -2, 0, 0, 0, 0, 2, 0, 7, 7, 7, 1]})";
  EXPECT_THAT(vertices_at(open(with_triangle(matrix, {slide(0, {8, 0, 0})})).scene, 1.0f)[1],
              is_near(Vec3(2, -2, 0)));
}

TEST_F(GltfAnimation, ASkinFollowsItsJointsAndNotItsNode) {
  const Scene scene = open(bending_arm()).scene;
  EXPECT_LT(farthest_apart(vertices_at(scene, std::nullopt), {{0, 0, 0}, {1, 1, 0}, {0, 2, 0}}), 1e-5f);
  EXPECT_LT(farthest_apart(vertices_at(scene, 1.0f), {{0, 0, 0}, {0.5f, 1.5f, 0}, {-1, 1, 0}}), 1e-5f);
  const float side = std::sqrt(0.5f);
  EXPECT_THAT(vertices_at(scene, 0.5f)[2], is_near(Vec3(-side, 1.0f + side, 0.0f)));
}

TEST_F(GltfAnimation, MorphWeightsComeTargetByTargetWithinEachTangent) {
  const std::string output = floats("SCALAR", {9, 9, 0, 1, 4, 0, 0, 8, 1, 3, 9, 9});
  const std::string animation = clip(0, "weights", {1, 3}, output, "CUBICSPLINE");
  const Scene scene =
      open(morphing_mesh() + R"(, "nodes": [{"mesh": 0}, {"mesh": 0}], "animations": [)" + animation + "]")
          .scene;
  EXPECT_EQ(origin_at(scene, std::nullopt), Vec3(0, 0, 5));
  EXPECT_EQ(origin_at(scene, 1.5f), Vec3(1.28125f, 0.0f, 0.5625f));
  EXPECT_EQ(vertices_at(scene, 1.5f)[3], Vec3(0, 0, 5));
  EXPECT_EQ(scene.geometries[scene.nodes[1].geometry]->rig(), nullptr);
  EXPECT_FALSE(may_move(scene, 0));
}

TEST_F(GltfAnimation, ClipsThatShareATargetAreAlternatives) {
  const std::vector animations{slide(0, {8, 0, 0}, "Go"), slide(0, {0, 8, 0}, "Go"), slide(1, {0, 0, 8})};
  const Scene scene = open(with_triangle(R"({"mesh": 0}, {"mesh": 0})", animations)).scene;
  EXPECT_THAT(clips_of(scene), ElementsAre(Field(&Clip::name, "Go"), Field(&Clip::name, "Go 2"),
                                           Field(&Clip::name, "Clip 3")));
  EXPECT_EQ(origin_at(scene, 1.0f), Vec3(4, 0, 0));
  EXPECT_EQ(vertices_at(scene, 1.0f)[3], Vec3(0, 0, 4));
  EXPECT_EQ(origin_at(scene, 1.0f, "Go 2"), Vec3(0, 4, 0));
  EXPECT_EQ(vertices_at(scene, 1.0f, "Go 2")[3], Vec3(0.0f));
}

TEST_F(GltfAnimation, UpAxisAndUnitsApplyEvenToANodeThatRestsAtNoSize) {
  const std::string grow = clip(0, "scale", {0, 1}, floats("VEC3", {0, 0, 0, 1, 1, 1}));
  const std::string nodes = R"({"mesh": 0, "translation": [0, 0, 1], "scale": [0, 0, 0]}, {"mesh": 0})";
  const Scene scene =
      open(with_triangle(nodes, {grow, slide(1, {0, 8, 0})}), {.up = UpAxis::Z, .scale = 10.0f}).scene;
  EXPECT_THAT(vertices_at(scene, 1.0f)[1], is_near(Vec3(10, 10, -10)));
  EXPECT_THAT(vertices_at(scene, 1.0f)[4], is_near(Vec3(10, 0, -50)));
}

TEST_F(GltfAnimation, ACameraThatIsCarriedGetsAPathForEachClip) {
  const std::string nodes =
      R"({"children": [1]}, {"name": "Eye", "camera": 0, "translation": [0, 0, 5]}, {"mesh": 0})";
  const std::string turn = clip(0, "rotation", {0, 1}, floats("VEC4", {0, 0, 0, 1, 0, 1, 0, 1}));
  const std::string back =
      clip(0, "rotation", {0, 1}, floats("VEC4", {0, 0, 0, 1, 0, -1, 0, 1}), "LINEAR", "Back");
  const Scene scene = open(with_triangle(nodes, {turn, back}) +
                               R"(, "cameras": [{"type": "perspective", "perspective": {"yfov": 0.5}}])",
                           {.scale = 2.0f})
                          .scene;
  ASSERT_EQ(scene.camera_paths.size(), 2u);
  EXPECT_EQ(scene.camera_paths[1].name, "Eye (Back)");
  EXPECT_EQ(scene.playback.path, 0u);
  const auto& [time, camera] = scene.camera_paths[0].keys.at(10);
  EXPECT_FLOAT_EQ(time, 1.0f / 3.0f);
  EXPECT_THAT(camera.eye, is_near(Vec3(5.0f, 0.0f, 8.660254f)));
  EXPECT_THAT(camera_axes(camera).forward, is_near(Vec3(-0.5f, 0.0f, -0.8660254f)));
  EXPECT_EQ(camera.fov, scene.camera.fov);
}

TEST_F(GltfAnimation, ADamagedAnimationIsLeftOutWithAWarning) {
  const std::string two = floats("VEC3", {0, 0, 0, 1, 1, 1});
  const std::vector<std::pair<std::string, std::string>> faults{
      {clip(0, "scale", {1, 0}, two),
       "animations[0].samplers[0].input: there must be times, and they must rise"},
      {clip(0, "scale", {0, 1, 2}, two), "output: it has 2 values, and needs 3"},
      {clip(0, "scale", {0, 1}, two, "CUBICSPLINE"), "it has 2 values, and needs 6"},
      {clip(0, "scale", {0, kInfinity}, two), "must be finite"},
      {clip(0, "scale", {0, 1}, two, "BEZIER"), "interpolation: it is unknown"},
      {clip(0, "rotation", {0, 1}, two), "its type does not suit its use"},
      {clip(9, "scale", {0, 1}, two), "nodes[9] does not exist"},
      {clip(0, "weights", {0, 1}, two), "without morph targets"},
      {clip(0, "pointer", {0, 1}, two), "target.extensions: it is missing"},
  };
  const std::string sound = slide(0, {8, 0, 0});
  for (const auto& [animation, cause] : faults) {
    const LoadedScene loaded = open(with_triangle(R"({"mesh": 0})", {animation, sound}));
    EXPECT_THAT(loaded.warnings, ElementsAre(testing::AllOf(HasSubstr(cause), Not(HasSubstr("a.glb")))));
    EXPECT_EQ(vertices_at(loaded.scene, 1.0f)[1], Vec3(5, 1, 0)) << cause;
  }
}

TEST_F(GltfAnimation, SurvivesDamage) { expect_to_survive_damage("a.glb", file_of(bending_arm())); }

}  // namespace
}  // namespace glimmer
