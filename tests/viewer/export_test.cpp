// `glimmer export` and the options for loading, in the real program.
#include <gmock/gmock.h>

#include "program_support/program.h"

namespace glimmer::test {
namespace {

using testing::HasSubstr;

class Export : public testing::Test {
 protected:
  Export() {
    write_cards(folder);
    folder.write("views.glimmer", R"({
      "glimmer": 1,
      "environment": {"kind": "color"},
      "imports": {"cards": {"file": "cards.obj"}},
      "cameras": [{"name": "Front", "eye": [0, 0, 4]}, {"name": "Back", "eye": [0, 0, -4]}],
      "camera_paths": [{"name": "Tour", "keys": [{"time": 0}, {"time": 2.5}]}],
      "nodes": {"Dot": {"shape": {"kind": "box", "size": 0.5}}},
      "materials": {"Green": {"base_color": [0, 1, 0]}},
      "variants": [{"name": "Spring", "materials": {"Dot": "Green"}}]
    })");
  }

  Outcome run(const Arguments& arguments) const {
    return Process(glimmer_command(arguments), {folder.path()}).wait();
  }

  std::string succeed(const Arguments& arguments) const {
    const Outcome outcome = run(arguments);
    EXPECT_EQ(outcome.status, 0) << outcome.errors;
    return outcome.output;
  }

  void expect_failure(const Arguments& arguments, int status, const std::string& words) const {
    const Outcome outcome = run(arguments);
    EXPECT_EQ(outcome.status, status);
    EXPECT_THAT(outcome.errors, HasSubstr(words));
  }

  ByteImage render(const Arguments& arguments) const {
    succeed(Arguments{"render", "-o", "out.png", "--device", "cpu"} + arguments);
    return read_png(folder.path() / "out.png");
  }

  std::string contents(const std::string& name) const { return read_whole_file(folder.path() / name); }

  const ScratchFolder folder;
  const Arguments small{"--size", "32x16", "--spp", "4"};
};

TEST_F(Export, TheSavedSceneRendersAsTheOptionsDid) {
  const Arguments options = small + Arguments{"--up", "x", "--units", "in", "--env", "studio", "--fov", "50"};
  folder.write("elsewhere/.keep", "");
  for (const char* scene : {"cards.obj", "views.glimmer", "showcase"}) {
    succeed(Arguments{"export", scene, "-o", "elsewhere/saved.glimmer"} + options);
    EXPECT_EQ(largest_difference(render({"elsewhere/saved.glimmer"}), render(Arguments{scene} + options)), 0)
        << scene;
  }
}

TEST_F(Export, AGlbHoldsTheEditedMaterialsAndTheCamera) {
  const Arguments choices{"--variant", "Spring", "--camera", "Back"};
  succeed(Arguments{"export", "views.glimmer", "-o", "out.glb"} + choices);
  const ByteImage exported = render(Arguments{"out.glb", "--env", "1,1,1"} + small);
  EXPECT_LE(largest_difference(exported, render(Arguments{"views.glimmer"} + choices + small)), 2);
  EXPECT_GT(exported.at(16, 8).g, exported.at(16, 8).r + 100);
}

TEST_F(Export, AFileThatTheSceneImportsIsNotReplaced) {
  succeed({"export", "cards.obj", "-o", "cards.glb"});
  succeed({"export", "cards.glb", "-o", "a.glimmer"});
  const std::string model = contents("cards.glb");
  const std::string scene = contents("a.glimmer");
  expect_failure({"export", "cards.glb", "-o", "./cards.glb"}, 1, "the scene imports this file");
  expect_failure({"export", "a.glimmer", "-o", "cards.glb"}, 1, "the scene imports this file");
  EXPECT_EQ(contents("cards.glb"), model);
  succeed({"export", "a.glimmer", "-o", "a.glimmer"});
  EXPECT_EQ(contents("a.glimmer"), scene);
}

TEST_F(Export, InfoListsCamerasAndVariantsAndFollowsTheUnits) {
  const JsonValues info(succeed({"info", "views.glimmer", "--json", "--up", "z", "--units", "10"}));
  EXPECT_EQ(info.text("/cameras/1"), "Back");
  EXPECT_EQ(info.text("/camera_paths/0/name"), "Tour");
  EXPECT_EQ(info.number("/camera_paths/0/seconds"), 2.5);
  EXPECT_EQ(info.text("/variants/0"), "Spring");
  EXPECT_NEAR(info.number("/bounds/max/0"), 10.0, 1e-3);
  EXPECT_NEAR(info.number("/bounds/max/1"), 2.5, 1e-3);
}

TEST_F(Export, ACameraIsChosenByNameOrNumber) {
  const Arguments scene = Arguments{"views.glimmer"} + small;
  const ByteImage back = render(scene + Arguments{"--eye", "0,0,-4"});
  EXPECT_EQ(largest_difference(render(scene + Arguments{"--camera", "Back"}), back), 0);
  EXPECT_EQ(largest_difference(render(scene + Arguments{"--camera", "1"}), back), 0);
  EXPECT_GT(largest_difference(render(scene), back), 100);
}

TEST_F(Export, WrongChoicesSayWhatThereIs) {
  expect_failure({"info", "views.glimmer", "--camera", "Top"}, 1, "no camera 'Top'; it has 'Front', 'Back'");
  expect_failure({"info", "views.glimmer", "--variant", "Fall"}, 1, "no variant 'Fall'; it has 'Spring'");
  expect_failure({"info", "cards.obj", "--scene", "1"}, 1, "cards.obj: only a glTF file");
  expect_failure({"info", "cards.obj", "--units", "yd"}, 2, "mm|cm|m|in|ft");
  expect_failure({"info", "cards.obj", "--units", "0"}, 2, "expected a number");
  expect_failure({"export", "cards.obj", "-o", "a.fbx"}, 2, ".glimmer or .glb");
}

}  // namespace
}  // namespace glimmer::test
