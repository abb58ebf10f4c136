#include <csignal>

#include "glimmer/io/image/write_image.h"
#include "viewer_window.h"

namespace glimmer::test {
namespace {

using testing::HasSubstr;

constexpr Point kMapPathField{kPicture.width + 100, 183};
constexpr Point kBouncesField{kPicture.width + 200, 79};

TEST_F(ViewerWindow, ShowsTheSceneByTheBestPathAndLeavesNoLitter) {
  open();
  EXPECT_TRUE(shows(kRedCard, is_red));
  const JsonValues stats = quit();
  const bool both_on_nvidia =
      !stats.text("/device").starts_with("CPU") && stats.text("/gl_vendor").starts_with("NVIDIA");
  EXPECT_EQ(stats.text("/display"), both_on_nvidia ? "interop" : "copy") << stats.text("/display_reason");
  EXPECT_EQ(stats.number("/width"), kPicture.width);
  EXPECT_GE(stats.number("/frames"), 1);
  EXPECT_GT(stats.number("/first_picture_ms"), stats.number("/load_ms"));
  EXPECT_FALSE(exists(folder.path() / "imgui.ini"));
}

TEST_F(ViewerWindow, RestsOnceThePictureIsFinished) {
  open();
  EXPECT_TRUE(rests());
}

TEST_F(ViewerWindow, TheCopyPathCanBeForcedAndResized) {
  open({"--display", "copy"});
  resize({kPanels.width + 401, kPanels.height + 251});
  EXPECT_TRUE(shows(rendered({401, 251})));
  EXPECT_EQ(quit().text("/display"), "copy");
}

TEST_F(ViewerWindow, InteropThatIsImpossibleFailsClearly) {
  const Outcome outcome = run({"cards.obj", "--device", "cpu", "--display", "interop"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.errors, HasSubstr("cannot use --display interop"));
}

TEST_F(ViewerWindow, ABadFileClosesItWithOneLine) {
  folder.write("cut.glb", "glTF");
  const Outcome outcome = run({"cut.glb"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.errors, testing::MatchesRegex("glimmer: [^\n]*cut.glb[^\n]*\n"));
}

TEST_F(ViewerWindow, DraggingOrbitsAndHomeReturns) {
  open();
  drag("1", {10, 120}, {534, 120});  // Half a turn, ending over the panels.
  EXPECT_TRUE(shows(kRedCard, is_blue));
  EXPECT_TRUE(shows(kBlueCard, is_red));
  press("Home");
  EXPECT_TRUE(shows(rendered(kPicture)));
}

TEST_F(ViewerWindow, KeysFlyAndFramingBringsTheSceneBack) {
  open();
  desktop.xdotool({"keydown", "d"});
  EXPECT_TRUE(shows(kBlueCard, is_white));
  desktop.xdotool({"keyup", "d", "key", "--delay", "0", "f"});
  EXPECT_TRUE(shows({kBlueCard.x, 30}, is_blue));
}

TEST_F(ViewerWindow, AClickedSurfacesMaterialCanBeEdited) {
  open();
  ASSERT_TRUE(select(kBlueCard, is_blue));
  type_into(kBaseColorField, "10E010");
  EXPECT_TRUE(shows(kBlueCard, is_green));
  EXPECT_TRUE(shows(kRedCard, is_red));
  EXPECT_TRUE(select(kRedCard, is_red));
}

TEST_F(ViewerWindow, TypingNeverMovesTheCamera) {
  open();
  type_into(kFilterField, "wwdqfp");
  click(kRenderTab);
  type_into(kBouncesField, "0");
  EXPECT_TRUE(shows(rendered(kPicture, {"--max-depth", "0"})));
  EXPECT_FALSE(exists(folder.path() / "cards-001.png"));
}

TEST_F(ViewerWindow, LoadsAnEnvironmentAndSurvivesABadOne) {
  write_image(folder.path() / "green.exr", FloatImage({8, 4}, {0.0f, 1.0f, 0.0f, 1.0f}));
  open();
  click(kLightingTab);
  type_into(kMapPathField, "%s%n.hdr");
  EXPECT_TRUE(says("%s%n.hdr"));
  type_into(kMapPathField, "green.exr");
  EXPECT_TRUE(shows(kBackground, is_green));
}

TEST_F(ViewerWindow, ThePictureFollowsTheWindowsSize) {
  open();
  resize({1, 1});
  menu_height = 0;
  EXPECT_TRUE(shows(rendered({1, 1})));
  desktop.xdotool(
      {"windowunmap", "--sync", std::to_string(window), "windowmap", "--sync", std::to_string(window)});
  resize({kPanels.width + 133, kPanels.height + 77});
  menu_height = 28;
  EXPECT_TRUE(shows(rendered({133, 77})));
  move_to(kBackground);
  press("Tab");
  menu_height = 0;
  EXPECT_TRUE(shows(rendered({kPanels.width + 133, kPanels.height + 77})));
}

TEST_F(ViewerWindow, PickingHoldsAtALargerScale) {
  setting.variables["GLIMMER_UI_SCALE"] = "1.5";
  menu_height = 42;
  open();
  resize({kPicture.width + kPanels.width * 3 / 2, 480 + kPanels.height * 3 / 2});
  ASSERT_TRUE(shows(rendered({kPicture.width, 480})));
  click({170, 240});
  EXPECT_TRUE(shows({kPicture.width + 281 * 3 / 2, (kBaseColorField.y + 20) * 3 / 2}, is_blue));
}

TEST_F(ViewerWindow, SavesWhatRenderWouldWithoutOverwriting) {
  folder.write("cards-001.png", "precious");
  open();
  press("F12");
  ASSERT_TRUE(says("cards-002.png"));
  EXPECT_EQ(largest_difference(read_png(folder.path() / "cards-002.png"), rendered(kPicture)), 0);
  EXPECT_EQ(read_whole_file(folder.path() / "cards-001.png"), "precious");
}

TEST_F(ViewerWindow, AnInterruptClosesItInGoodOrder) {
  open();
  viewer->signal(SIGINT);
  EXPECT_EQ(viewer->wait().status, 0);
  EXPECT_TRUE(exists(folder.path() / "stats.json"));
}

}  // namespace
}  // namespace glimmer::test
