#include <csignal>

#include "glimmer/io/image/write_image.h"
#include "viewer_window.h"

namespace glimmer::test {
namespace {

using testing::HasSubstr;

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

TEST_F(ViewerWindow, ReportsOnlyTheWidgetsThatCanBeUsed) {
  open();
  EXPECT_EQ(panels(), (ImageSize{340, 56}));
  EXPECT_EQ(find("Picture").corner, Point(0, 28));
  click("Tabs/Camera");
  ASSERT_TRUE(has("Camera/Add"));
  EXPECT_FALSE(widgets().has(kBaseColor)) << "it is on another tab";
  EXPECT_FALSE(widgets().has("Camera/Delete")) << "it is disabled";
  EXPECT_FALSE(widgets().has("Camera/Lens/Focus")) << "it is below the end of the window";
  click("Camera/Add");
  EXPECT_TRUE(has("Camera/Delete"));
  scroll_to("Camera/Lens/Focus");
  EXPECT_FALSE(widgets().has("Camera/Add"));
}

TEST_F(ViewerWindow, RestsOnceThePictureIsFinished) {
  open();
  EXPECT_TRUE(rests());
}

TEST_F(ViewerWindow, TheCopyPathCanBeForcedAndResized) {
  open({"--display", "copy"});
  resize({401, 251});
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
  orbit_half_a_turn();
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
  EXPECT_TRUE(shows(in_view(0.167f, -0.375f), is_blue));
}

TEST_F(ViewerWindow, AClickedSurfacesMaterialCanBeEdited) {
  open();
  ASSERT_TRUE(select(kBlueCard, is_blue));
  type_into(kBaseColor, "10E010");
  EXPECT_TRUE(shows(kBlueCard, is_green));
  EXPECT_TRUE(shows(kRedCard, is_red));
  EXPECT_TRUE(select(kRedCard, is_red));
}

TEST_F(ViewerWindow, TypingNeverMovesTheCamera) {
  open();
  type_into("Materials/Filter", "wwdqfp");
  click("Tabs/Render");
  type_into("Render/Sampling/Bounces", "0");
  EXPECT_TRUE(shows(rendered(kPicture, {"--max-depth", "0"})));
  EXPECT_FALSE(exists(folder.path() / "cards-001.png"));
}

TEST_F(ViewerWindow, LoadsAnEnvironmentAndSurvivesABadOne) {
  write_image(folder.path() / "green.exr", FloatImage({8, 4}, {0.0f, 1.0f, 0.0f, 1.0f}));
  open();
  click("Tabs/Lighting");
  type_into(scroll_to("Lighting/Map/Path"), "%s%n.hdr");
  EXPECT_TRUE(says("%s%n.hdr"));
  type_into("Lighting/Map/Path", "green.exr");
  EXPECT_TRUE(shows(kBackground, is_green));
}

TEST_F(ViewerWindow, ThePictureFollowsTheWindowsSize) {
  open();
  resize_window({1, 1});
  EXPECT_TRUE(shows(rendered({1, 1})));
  desktop.xdotool(
      {"windowunmap", "--sync", std::to_string(window), "windowmap", "--sync", std::to_string(window)});
  resize({133, 77});
  EXPECT_TRUE(shows(rendered({133, 77})));
  move_to(locate(kBackground));
  press("Tab");
  EXPECT_TRUE(shows(rendered({panels().width + 133, panels().height + 77})));
}

TEST_F(ViewerWindow, PickingHoldsAtALargerScale) {
  setting.variables["GLIMMER_UI_SCALE"] = "1.5";
  open();
  EXPECT_EQ(panels(), (ImageSize{510, 84}));
  resize({kPicture.width, 480});
  ASSERT_TRUE(shows(rendered({kPicture.width, 480})));
  EXPECT_TRUE(select(in_view(0.021f, 0.0f), is_blue));  // This is 10 pixels from where the cards meet.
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
