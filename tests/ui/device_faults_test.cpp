// The real window, when the device runs out of memory or fails. With a GPU, the failures are real.
#include <csignal>

#include "glimmer/io/image/write_image.h"
#include "viewer_window.h"

namespace glimmer::test {
namespace {

class DeviceFaults : public ViewerWindow {
 protected:
  DeviceFaults() {
    setting.variables["GLIMMER_DEVICE_MEMORY"] = "16M";
    setting.variables["GLIMMER_DEVICE_FAULT"] = "fault";
    open();
  }

  /// It takes 32 MiB.
  std::filesystem::path write_huge_map() const {
    write_image(at("huge.exr"), FloatImage({2048, 1024}, {1.0f, 0.0f, 0.0f, 1.0f}));
    return at("huge.exr");
  }

  /// Returns whether the dialog came up. The hook is taken away again, but the failure lasts.
  bool crash() const {
    folder.write("fault", "");
    drag(in_picture(0.02f, 0.5f),
         in_picture(0.04f, 0.5f));  // A click on kBackground must not count as a double one.
    const bool has_asked = says("Rendering has stopped") && asks("Switch to the CPU");
    std::filesystem::remove(at("fault"));
    return has_asked;
  }
};

TEST_F(DeviceFaults, ASceneThatDoesNotFitLeavesTheLastWithItsEditsAndUndo) {
  write_huge_map();
  folder.write("huge.glimmer", R"({"glimmer": 1, "environment": {"file": "huge.exr"}})");
  ASSERT_TRUE(paint_blue_card_green());
  desktop.drop(window, {at("huge.glimmer")});
  ASSERT_TRUE(asks("Save your work"));
  click("Question/Don't save");
  ASSERT_TRUE(says("Cannot show huge.glimmer: the scene does not fit"));
  EXPECT_TRUE(says("32.0 MiB more were needed"));
  EXPECT_TRUE(is_titled("cards.obj (unsaved)"));
  EXPECT_TRUE(shows(kBlueCard, is_green));
  press("ctrl+z");
  EXPECT_TRUE(shows(kBlueCard, is_blue));
  EXPECT_TRUE(is_titled("cards.obj"));
}

TEST_F(DeviceFaults, AnEditThatDoesNotFitIsOwnedUpToAndCanBeSavedOrUndone) {
  resize({640, kPicture.height});  // With a GPU's long name, a narrow notice would cover the cards.
  desktop.drop(window, {write_huge_map()});
  ASSERT_TRUE(says("The picture lacks your latest edits"));
  EXPECT_TRUE(is_titled("cards.obj (unsaved)"));
  orbit_half_a_turn();
  EXPECT_TRUE(shows(kRedCard, is_blue)) << "the earlier scene follows the camera";

  choose_file("ctrl+s", "kept");
  ASSERT_TRUE(is_titled("kept.glimmer"));
  EXPECT_THAT(read_whole_file(at("kept.glimmer")), testing::HasSubstr("huge.exr"));
  press("ctrl+z", "Home");
  resize(kPicture);
  EXPECT_TRUE(shows(rendered(kPicture)));
}

TEST_F(DeviceFaults, AWindowThatIsTooLargeGetsFewerPixelsUntilItShrinks) {
  resize({800, 600});
  ASSERT_TRUE(says("The picture has fewer pixels than the window"));
  EXPECT_TRUE(shows(kRedCard, is_red));
  EXPECT_TRUE(shows(kBlueCard, is_blue));
  resize(kPicture);
  EXPECT_TRUE(shows(rendered(kPicture)));
}

TEST_F(DeviceFaults, ARenderToAFileThatDoesNotFitLeavesTheWindowAtWork) {
  choose_file("ctrl+r", "large");
  ASSERT_TRUE(says("does not fit"));
  EXPECT_FALSE(exists(at("large.png")));
  EXPECT_TRUE(paint_blue_card_green());
}

TEST_F(DeviceFaults, AfterAFailureTheCpuGoesOnWithTheSameEditsViewAndUndo) {
  ASSERT_TRUE(paint_blue_card_green());
  orbit_half_a_turn();
  ASSERT_TRUE(shows(kRedCard, is_green));
  ASSERT_TRUE(crash());
  EXPECT_TRUE(has_autosave());

  press("Return");
  ASSERT_TRUE(says("Now rendering on the CPU"));
  press("ctrl+z");
  EXPECT_TRUE(shows(kRedCard, is_blue));
  EXPECT_TRUE(is_titled("cards.obj"));
  click(kBackground);
  press("Home");
  EXPECT_TRUE(shows(rendered(kPicture, {"--device", "cpu"})));
  EXPECT_THAT(quit().text("/device"), testing::StartsWith("CPU"));
}

TEST_F(DeviceFaults, WithoutTheCpuTheWorkCanStillBeSavedAndTheProgramEndsCleanly) {
  ASSERT_TRUE(paint_blue_card_green());
  ASSERT_TRUE(crash());
  press("Escape");
  ASSERT_TRUE(shows(kBackground, is_white)) << "the last picture stays";
  choose_file("ctrl+s", "kept");
  ASSERT_TRUE(is_titled("kept.glimmer"));
  quit();
  start_on("kept.glimmer");
  EXPECT_TRUE(shows(kBlueCard, is_green));
}

TEST_F(DeviceFaults, TheCpuIsOfferedEvenIfThereCanBeNoAutosave) {
  std::filesystem::remove_all(at("state"));
  folder.write("state", "a file, where a folder should be");
  ASSERT_TRUE(paint_blue_card_green());
  ASSERT_TRUE(crash());
  EXPECT_TRUE(says("unsaved work is in " + at("cards-unsaved-").string()));
  press("Return");
  ASSERT_TRUE(says("Now rendering on the CPU"));
  press("ctrl+z");
  EXPECT_TRUE(shows(kBlueCard, is_blue));
}

TEST_F(DeviceFaults, WorkOutlastsAFailureThatTakesTheProcessWithIt) {
  ASSERT_TRUE(paint_blue_card_green());
  ASSERT_TRUE(crash());
  viewer->signal(SIGKILL);
  viewer->wait();
  start(kView);
  ASSERT_TRUE(is_titled("cards.obj") && asks("unsaved work on cards.obj"));
  ASSERT_TRUE(shows(kBackground, [](Rgba8 color) { return color.g > 50; })) << "the picture is behind it";
  click("Question/Recover");
  EXPECT_TRUE(shows(kBlueCard, is_green));
}

}  // namespace
}  // namespace glimmer::test
