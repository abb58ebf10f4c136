// `glimmer project` and the viewer's heat map, on maps whose results can be worked out by hand.
#include <gmock/gmock.h>

#include "glimmer/io/glimmer/scene_file.h"
#include "glimmer/math/rainbow.h"
#include "program_support/program.h"
#include "program_support/small_map.h"
#include "support/scenes.h"
#include "viewer/materials/heat_map.h"

namespace glimmer::test {
namespace {

using testing::HasSubstr;

class Project : public testing::Test {
 protected:
  Project() { write_small_map(folder); }

  Outcome run(const Arguments& arguments) const {
    return Process(glimmer_command(Arguments{"project"} + arguments), {folder.path()}).wait();
  }

  std::string contents(const std::string& name) const { return read_whole_file(folder.path() / name); }

  const ScratchFolder folder;
};

TEST_F(Project, WritesEachCellInTheMapsOwnCoordinates) {
  const Outcome outcome =
      run({"map.bt", "--views", "transforms.json", "-o", "heat.csv", "--stats", "stats.json"});
  ASSERT_EQ(outcome.status, 0) << outcome.errors;
  EXPECT_EQ(contents("heat.csv"), kSmallMapTable);
  const JsonValues stats(contents("stats.json"));
  EXPECT_EQ(stats.number("/rays"), 23);
  EXPECT_EQ(stats.number("/hits"), 15);
  EXPECT_EQ(stats.number("/voxels"), 4);
  EXPECT_GT(stats.number("/mrays_per_s"), 0);
}

TEST_F(Project, WritesPly) {
  ASSERT_EQ(run({"map.bt", "--views", "transforms.json", "-o", "heat.ply"}).status, 0);
  const std::string bytes = contents("heat.ply");
  const auto last = [&]<class Number>(Number value, size_t from_end) {
    bytes.copy(reinterpret_cast<char*>(&value), sizeof value, bytes.size() - from_end);
    return value;
  };
  EXPECT_EQ(last(0.0, 20), 16.0);
  EXPECT_EQ(last(0u, 12), 4u);
  EXPECT_EQ(last(0.0, 8), 4.0);
  const SceneSummary points = summarize(load_scene(folder.path() / "heat.ply").scene);
  EXPECT_EQ(points.shapes, 4u);
  EXPECT_LT(distance(points.bounds.center(), Vec3(0.5f, 0.5f, 0.75f)), 1e-5f);
}

TEST_F(Project, SaysWhatIsWrongAndWritesNothing) {
  const auto expect_failure = [&](const Arguments& arguments, int status, const std::string& cause) {
    const Outcome outcome = run(arguments);
    EXPECT_EQ(outcome.status, status);
    EXPECT_THAT(outcome.errors, HasSubstr(cause));
    EXPECT_FALSE(exists(folder.path() / "heat.csv"));
  };
  expect_failure({"map.bt", "--views", "transforms.json", "-o", "heat.txt"}, 2, ".csv or .ply");
  expect_failure({"cornell-box", "--views", "transforms.json", "-o", "heat.csv"}, 1, "no voxels");
  folder.write("fisheye.json",
               R"({"camera_model": "OPENCV_FISHEYE", )" + contents("transforms.json").substr(1));
  expect_failure({"map.bt", "--views", "fisheye.json", "-o", "heat.csv"}, 1, "OPENCV_FISHEYE");
  folder.write("scores.exr", "not an image");
  expect_failure({"map.bt", "--views", "transforms.json", "-o", "heat.csv"}, 1, "scores.exr");
}

TEST_F(Project, AMapsCoordinatesFollowItThroughLoadingMovingAndSaving) {
  OpenedScene opened = open_scene(folder.path() / "map.bt", {.scale = 2.0f});
  const auto top_corner = [&] {
    return transform_point(map_to_world(opened.scene, opened.provenance, 0), {0, 0, 1});
  };
  EXPECT_EQ(top_corner(), Vec3(0, 2, 0));
  opened.scene.nodes.edit(0).transform.translation = {5, 0, 0};
  save_scene(folder.path() / "moved.glimmer", opened.scene, opened.provenance);
  EXPECT_THAT(contents("moved.glimmer"), testing::Not(HasSubstr("blocks")));
  opened = open_scene(folder.path() / "moved.glimmer");
  EXPECT_LT(distance(top_corner(), Vec3(5, 2, 0)), 1e-5f);
}

TEST_F(Project, TheHeatMapAddsUpAndShowsTheLegendsColours) {
  Scene scene = load_scene(folder.path() / "map.bt", {.up = UpAxis::Y}).scene;
  scene.nodes.edit(0).transform = rotation({1, 2, 3}, 30.0f) * scene.nodes[0].transform;
  scene.output = {{2, 2}, 4};
  viewer::HeatMap heat;
  heat.add(scene, std::vector<CellScore>{{0, {0, 0, 1}, 1, 2.0}, {0, {1, 1, 1}, 1, 1.0}});
  heat.add(scene, std::vector<CellScore>{{0, {0, 1, 1}, 10, 30.0}, {0, {1, 1, 1}, 99, 599.0}});
  const auto color_over = [&](Vec2 cell) {
    Scene shown = scene;
    const auto above = [&](float z) {
      return transform_point(scene.nodes[0].transform, Vec3(cell + 0.5f, z));
    };
    shown.camera = {.eye = above(9.0f), .target = above(2.0f), .fov = 1.0f};
    heat.show_in(shown);
    return linear_to_srgb(mean_color(render(Device::cpu(), shown)));
  };

  heat.paint(viewer::HeatMeasure::Mean);
  EXPECT_EQ(heat.cell_count(), 3u);
  EXPECT_EQ(heat.value_at(0.25), 3.0);
  EXPECT_LT(distance(color_over({0, 1}), rainbow(0.25f)), 0.005f);
  EXPECT_LT(distance(color_over({1, 1}), rainbow(1.0f)), 0.005f);
  heat.paint(viewer::HeatMeasure::Coverage);
  EXPECT_EQ(heat.value_at(0.5), 10.0);
  EXPECT_LT(distance(color_over({0, 1}), rainbow(0.5f)), 0.005f);

  scene.nodes.edit(0).geometry = kNone;
  EXPECT_TRUE(heat.cells(scene).empty());
}

}  // namespace
}  // namespace glimmer::test
