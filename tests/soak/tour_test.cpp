// Takes the program through every feature, briefly, for a sanitizer to watch.
#include "feature_scenes.h"
#include "glimmer/io/image/write_image.h"
#include "program_support/program_fixture.h"
#include "support/npy_bytes.h"

namespace glimmer::test {
namespace {

class Tour : public Program {
 protected:
  Tour() { write_feature_scenes(folder); }

  /// What the command's --stats hold.
  JsonValues visit(const Arguments& arguments) const {
    const Outcome outcome = run(arguments + Arguments{"--device", device_to_use(), "--stats", "stats.json"});
    if (outcome.status != 0) throw std::runtime_error(testing::PrintToString(arguments) + outcome.errors);
    return JsonValues(contents("stats.json"));
  }

  void expect_finite(const Arguments& arguments) const {
    EXPECT_EQ(visit(Arguments{"render"} + arguments).number("/nonfinite_samples"), 0);
  }

  void expect_picture(const Arguments& arguments) const {
    SCOPED_TRACE(testing::PrintToString(arguments));
    expect_finite(arguments + Arguments{"-o", "tour.png"});
    const ByteImage picture = read_png(folder.path() / "tour.png");
    EXPECT_GT(largest_difference(picture, ByteImage(picture.size, picture.at(0, 0))), 16) << "it is blank";
  }
};

TEST_F(Tour, RendersEachScene) {
  for (const char* scene : kFeatureScenes) expect_picture({scene, "--denoiser", "built-in"});
}

TEST_F(Tour, RendersWithEachOption) {
  expect_picture({"lights.glimmer", "--integrator", "auto"});
  expect_picture({"lights.glimmer", "--light-picking", "power", "--solid-panes", "--auto-exposure"});
  expect_picture({"lights.glimmer", "--light-search", "light", "--clamp", "2", "--orthographic"});
  expect_picture({"media.glimmer", "--size", "9x701", "--denoiser", "built-in"});  // In two strips.
  expect_picture({"shapes.glimmer", "--view", "cost", "--background", "#ffffff"});
  expect_finite({"media.glimmer", "--layers", "--light-search", "material", "-o", "layers.exr"});
  expect_finite({"motion.glimmer", "--frames", "0:3", "--denoiser", "built-in", "-o", "frame_#.png"});
}

TEST_F(Tour, RendersEachKindOfOutput) {
  expect_picture({"staged.glimmer", "--projection", "equirect", "--set", "display.bloom=1"});
  expect_picture({"staged.glimmer", "--region", "11,3,23,19", "--denoiser", "built-in"});
  expect_picture({"triangles.glimmer", "--stage", "--background-blur", "0.5"});
  expect_finite({"scans.glimmer", "--layers", "-o", "scans.exr"});
  EXPECT_EQ(
      run({"render", "staged.glimmer", "--every-variant", "--device", device_to_use(), "-o", "v.png"}).status,
      0);

  expect_finite({"lights.glimmer", "--sample-range", "0:1", "-o", "first.exr"});
  expect_finite({"lights.glimmer", "--sample-range", "1:3", "-o", "rest.exr"});
  EXPECT_EQ(run({"merge", "first.exr", "rest.exr", "-o", "merged.exr"}).status, 0);
}

/// Guiding needs 2,048 pixels, and adaptive sampling some tens of samples.
TEST_F(Tour, LearnsWhereTheLightIs) {
  expect_picture({"caustics.glimmer", "--size", "61x35", "--spp", "40", "--noise", "0.001"});
}

TEST_F(Tour, ReconstructsAMovingPicture) {
  for (const char* filter : {"analytic", "learned"}) {
    expect_finite({"motion.glimmer", "--frames", "0:3", "--spp", "1", "--denoiser", "live",
                   "--denoise-filter", filter, "--render-scale", "0.7", "-o", "live_#.png"});
  }
}

TEST_F(Tour, ExportsWhatCanBeRenderedAgain) {
  ASSERT_EQ(run({"export", "staged.glimmer", "--set", "materials.Oak.base_color_texture=null", "--set",
                 "materials.Print.base_color_texture=null", "-o", "staged.glb"})
                .status,
            0);
  expect_picture({"staged.glb", "--size", "45x27", "--spp", "1"});

  // Each has one image to bake, since under a sanitizer several take so long that it passes for a hang.
  constexpr std::array kParts = {
      R"({"shape": {"kind": "box"}, "material": {"base_color_texture": {"procedure": "tiles"}}})",
      R"({"shape": {"kind": "sphere"},
          "material": {"base_color_texture": {"file": "sky.exr", "mapping": "box"}}})"};
  for (const char* part : kParts) {
    folder.write("part.glimmer", R"({"glimmer": 3, "nodes": {"Part": )" + std::string(part) + "}}");
    ASSERT_EQ(run({"export", "part.glimmer", "-o", "baked.glb"}).status, 0);
    expect_picture({"baked.glb", "--size", "45x27", "--spp", "1", "--env", "sky"});
  }
  ASSERT_EQ(run({"export", "scans.glimmer", "--collect", "-o", "collected/scans.glimmer"}).status, 0);
  expect_picture({"collected/scans.glimmer"});
}

TEST_F(Tour, TracesRaysThroughRefinedTrees) {
  std::vector<float> rays;
  constexpr int kRays = 333;
  for (int ray = 0; ray < kRays; ++ray)
    rays.insert(rays.end(), {0.0f, 0.1f, 5.0f, 0.0f, 0.4f - 0.8f * ray / kRays, 0.0f, -1.0f, 99.0f, 0.5f});
  folder.write("rays.npy", npy_file(npy_header("<f4", "(333, 9)"), array_bytes(rays)));
  for (const char* scene : {"triangles.glimmer", "shapes.glimmer", "instances.glimmer", "motion.glimmer"}) {
    const Arguments trace = {"trace", scene, "--rays", "rays.npy", "-o", "hits.npy", "--tree", "refined"};
    EXPECT_GT(visit(trace).number("/hits"), 0) << scene;
  }
}

TEST_F(Tour, ProjectsScores) {
  // The second view is the larger, so that the table of sums has to grow.
  write_image(folder.path() / "larger.exr", FloatImage({45, 27}, Vec4(1.0f)));
  folder.write("two.json", R"({"camera_angle_x": 0.7, "frames": [
      {"file_path": "scores", "transform_matrix": [[1, 0, 0, 0.5], [0, 1, 0, 0.5], [0, 0, 1, 3], [0, 0, 0, 1]]},
      {"file_path": "larger", "transform_matrix": [[1, 0, 0, 0.5], [0, 1, 0, 0.5], [0, 0, 1, 4], [0, 0, 0, 1]]}]})");
  EXPECT_GT(visit({"project", "map.bt", "--views", "two.json", "-o", "heat.csv"}).number("/hits"), 24);
}

}  // namespace
}  // namespace glimmer::test
