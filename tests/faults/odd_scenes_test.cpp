// Empty, vanished, broken, tiny and vast scenes, through each command.
#include "program_support/odd_scenes.h"

#include "glimmer/io/image/read_image.h"
#include "glimmer/math/ray.h"
#include "glimmer/math/ray_hit.h"
#include "program_support/program_fixture.h"
#include "support/npy_bytes.h"
#include "support/scenes.h"

namespace glimmer::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class OddScenes : public Program {
 protected:
  OddScenes() { folder.write("plain.glimmer", cards_scene("1")); }

  FloatImage radiance(const Arguments& arguments) const {
    render(Arguments{"-o", "out.exr", "--spp", "16", "--stats", "stats.json"} + arguments);
    EXPECT_EQ(JsonValues(contents("stats.json")).number("/nonfinite_samples"), 0);
    return std::get<FloatImage>(read_image(folder.path() / "out.exr"));
  }

  /// Of one ray toward the blue card, from twice the scale away.
  Outcome trace(const std::string& scene, float scale = 1.0f) const {
    const std::vector<Ray> rays{{scale * Vec3(0.5f, 0.25f, 2.0f), 0.0f, {0, 0, -1}, kInfinity}};
    folder.write("rays.npy", npy_file(npy_header("<f4", "(1, 8)"), array_bytes(rays)));
    return run({"trace", scene, "--rays", "rays.npy", "-o", "hits.npy"});
  }

  float traced_distance() const { return npy_values<RayHit>(contents("hits.npy")).at(0).t; }

  /// It is framed, lit and hit as the plain cards are, and so are both of its exports.
  void expect_plain_cards(const std::string& scene, float scale = 1.0f) const {
    EXPECT_LT(relative_error(radiance({scene}), radiance({"plain.glimmer"})), 1e-3f);
    ASSERT_EQ(run({"export", scene, "-o", "copy.glimmer"}).status, 0);
    ASSERT_EQ(run({"export", scene, "-o", "copy.glb"}).status, 0);
    for (const std::string& file : Arguments{scene, "copy.glimmer", "copy.glb"}) {
      ASSERT_EQ(trace(file, scale).status, 0) << file;
      EXPECT_NEAR(traced_distance() / scale, 2.0f, 1e-5f) << file;
      const JsonValues info(run({"info", file, "--json"}).output);
      EXPECT_NEAR(info.number("/bounds/max/1") / scale, 1.0, 1e-4) << file;
    }
  }
};

TEST_F(OddScenes, AnEmptyOneShowsItsEnvironmentAndIsHitByNothing) {
  folder.write("empty.glimmer", R"({"glimmer": 2})");
  EXPECT_EQ(mean_color(radiance({"empty.glimmer", "--denoise", "--auto-exposure"})), Vec3(0.0f));
  const Vec3 grey =
      mean_color(radiance({"empty.glimmer", "--env", ".5,.5,.5", "--ground", "--turntable", "--time", "1"}));
  EXPECT_LT(distance(grey, Vec3(0.5f)), 1e-4f);
  EXPECT_THAT(run({"info", "empty.glimmer", "--json"}).output, HasSubstr(R"("bounds": null)"));
  ASSERT_EQ(trace("empty.glimmer").status, 0);
  EXPECT_EQ(traced_distance(), kInfinity);

  EXPECT_EQ(run({"export", "empty.glimmer", "-o", "copy.glb"}).status, 0);
  expect_one_line({"info", "copy.glb"}, 1, "no surface to show");
  expect_one_line({"export", "empty.glimmer", "-o", "grid.nrrd"}, 1, "no grid");
}

TEST_F(OddScenes, ALackOfLightIsMentionedOnlyWhereItWouldShow) {
  folder.write("dark.glimmer", R"({"glimmer": 2})");
  const Arguments picture = {"render", "dark.glimmer", "-o", "out.png", "--size", "1x1", "--spp", "1"};
  EXPECT_THAT(run(picture).errors, HasSubstr("no light"));
  EXPECT_THAT(run(picture + Arguments{"--env", "sky"}).errors, Not(HasSubstr("no light")));
  EXPECT_THAT(trace("dark.glimmer").errors, Not(HasSubstr("no light")));
}

TEST_F(OddScenes, WhatIsScaledToNothingIsNeitherSeenNorFramedAndGivesNoLight) {
  folder.write("vanished.glimmer", cards_scene("1", kVanishedNodes));
  expect_plain_cards("vanished.glimmer");
}

TEST_F(OddScenes, TrianglesWithNanCornersAreLeftOutWithAWarning) {
  folder.write("broken.obj", contents("cards.obj") + kBrokenFaces);
  folder.write("broken.glimmer", cards_scene("1", "", "broken.obj"));
  expect_plain_cards("broken.glimmer");
  EXPECT_THAT(run({"info", "broken.obj"}).output, HasSubstr("NaN or infinite are not shown: 2"));
  folder.write("nowhere.obj", "v nan 0 0\nv nan 1 0\nv nan 0 1\nf 1 2 3\n");
  expect_one_line({"render", "nowhere.obj", "-o", "out.png"}, 1, "NaN");
}

TEST_F(OddScenes, AMissingEnvironmentMapIsNamedAndTheRestRenders) {
  folder.write("lost.glimmer", R"({"glimmer": 2, "environment": {"kind": "image", "file": "gone.hdr"},
      "nodes": {"Lamp": {"shape": {"kind": "sphere"}, "material": {"emission_strength": 9}}}})");
  folder.write("lost.pbrt", R"(WorldBegin  LightSource "infinite" "string filename" "gone.hdr"
      Translate 0 0 3  AreaLightSource "diffuse"  Shape "sphere")");
  for (const char* scene : {"lost.glimmer", "lost.pbrt"}) {
    EXPECT_THAT(run({"info", scene}).output, HasSubstr("gone.hdr")) << scene;
    EXPECT_GT(mean_color(radiance({scene, "--size", "16x16"})).x, 0.01f) << scene;
  }
}

TEST_F(OddScenes, TinyAndVastOnesLookLikeTheOrdinaryOne) {
  for (const char* scale : {"1e-3", "1e5"}) {
    folder.write("scaled.glimmer", cards_scene(scale));
    expect_plain_cards("scaled.glimmer", std::stof(scale));
  }
}

TEST_F(OddScenes, OptionsAtTheEndsOfTheirRangesGiveFiniteLightAndAFileThatOpens) {
  const std::vector<Arguments> extremes = {
      {"--eye", "1e12,1e12,1e12", "--target", "-1e12,-1e12,-1e12", "--fov", "179", "--orthographic"},
      {"--eye", "0,1e-11,0", "--target", "0,0,0", "--fov", "0.01", "--env", "1e9,1e9,1e9", "--exposure",
       "40"},
      {"--aperture", "1e12", "--focus", "1e-12", "--units", "1e9", "--env", "daylight:-6,360,10"},
      {"--time", "1e6", "--turn-time", "0.01", "--fps", "0.01", "--shutter", "1", "--units", "1e-9"},
      {"--clip", "(rest pose)", "--max-depth", "1024", "--seed", "4294967295"}};
  for (const Arguments& options : extremes) {
    SCOPED_TRACE(testing::PrintToString(options));
    EXPECT_TRUE(is_finite(mean_color(radiance(Arguments{"cards.obj"} + options))));
    EXPECT_EQ(run(Arguments{"export", "cards.obj", "-o", "copy.glimmer"} + options).status, 0);
    EXPECT_EQ(run({"info", "copy.glimmer"}).status, 0);
  }
}

// From the middle of a ball every ray meets the surface squarely. Radiance in glass is n² times that outside.
TEST_F(OddScenes, ACameraInsideGlassSeesWhatFresnelAndBeerSay) {
  constexpr float kReflected = 0.04f;
  const Vec3 kept(1.0f, 0.5f, 0.25f);  // Over one radius.
  const Vec3 expected = square(1.5f) * (1.0f - kReflected) * kept / (1.0f - kReflected * kept * kept);
  folder.write("ball.glimmer", R"({"glimmer": 2, "environment": {"kind": "color"},
      "camera": {"eye": [0, 0, 0], "target": [0, 0, -1]},
      "nodes": {"Ball": {"shape": {"kind": "sphere"}, "material": {"base_color": 1, "transmission": 1,
        "roughness": 0, "ior": 1.5, "attenuation_color": [1, 0.5, 0.25], "attenuation_distance": 1}}}})");
  for (const char* units : {"1", "1e-3", "1e5"}) {
    const Vec3 seen = mean_color(radiance({"ball.glimmer", "--units", units, "--spp", "128"}));
    EXPECT_LT(distance(seen / expected, Vec3(1.0f)), 0.005f)
        << units << ": " << seen.x << ' ' << seen.y << ' ' << seen.z;
  }
}

}  // namespace
}  // namespace glimmer::test
