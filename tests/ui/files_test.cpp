// Opening, undoing, saving and recovering, in the real window.
#include <csignal>

#include "glimmer/io/glimmer/scene_file.h"
#include "glimmer/io/image/write_image.h"
#include "viewer_window.h"

namespace glimmer::test {
namespace {

namespace fs = std::filesystem;

class Files : public ViewerWindow {
 protected:
  void write_lamp(const std::string& color) const {
    folder.write("lamp.glimmer",
                 R"({"glimmer": 1, "environment": {"kind": "color", "color": )" + color + "}}");
  }
};

TEST_F(Files, AnEditIsUndoneRedoneSavedAndReopened) {
  open();
  ASSERT_TRUE(paint_blue_card_green());
  EXPECT_TRUE(is_titled("cards.obj (unsaved)"));
  click(kBackground);  // The selection's outline is no part of the picture.
  press("ctrl+z");
  EXPECT_TRUE(shows(rendered(kPicture)));
  EXPECT_TRUE(is_titled("cards.obj"));
  press("ctrl+shift+z");
  EXPECT_TRUE(shows(kBlueCard, is_green));

  choose_file("ctrl+s", "my %s cards");
  ASSERT_TRUE(is_titled("my %s cards.glimmer"));
  quit();
  const OutputSettings saved = open_scene(at("my %s cards.glimmer")).scene.output;
  EXPECT_EQ(saved, OutputSettings()) << "the window's size and sample limit are not the scene's";

  start_on("my %s cards.glimmer");
  EXPECT_TRUE(shows(kBlueCard, is_green));
  EXPECT_TRUE(shows(kRedCard, is_red));
  EXPECT_THAT(read_whole_file(at("config/glimmer/preferences")), testing::HasSubstr("/cards.obj"));
}

TEST_F(Files, UndoWorksFromTheMenuAndSavingFromWithinAField) {
  open();
  ASSERT_TRUE(paint_blue_card_green());
  click("Menu/Edit");
  click("Menu/Edit/Undo");
  EXPECT_TRUE(shows(kBlueCard, is_blue));

  click(kBaseColor);
  press("ctrl+a");
  desktop.xdotool({"type", "00FF00"});
  choose_file("ctrl+s", "green");
  EXPECT_TRUE(is_titled("green.glimmer"));
  EXPECT_TRUE(shows(kBlueCard, is_green));
}

TEST_F(Files, ADragIsOneStepAndOrbitingIsNone) {
  open();
  click("Tabs/Lighting");
  const Point intensity = locate("Lighting/Environment/Intensity");
  desktop.xdotool(pointer_to(intensity) + Arguments{"mousedown", "1"});
  move_to(intensity - Point(30, 0));
  ASSERT_TRUE(shows(kBackground, [](Rgba8 color) { return color.g < 220; }));
  move_to(intensity - Point(300, 0));
  ASSERT_TRUE(shows(kBackground, is_black));
  desktop.xdotool({"mouseup", "1"});
  orbit_half_a_turn();

  press("ctrl+z");
  EXPECT_TRUE(shows(kRedCard, is_blue));
  EXPECT_TRUE(is_titled("cards.obj"));
  press("Home");
  EXPECT_TRUE(shows(rendered(kPicture)));
}

TEST_F(Files, DropsOpenScenesAndMapsAndABadOneChangesNothing) {
  write_image(at("green.exr"), FloatImage({8, 4}, {0.0f, 1.0f, 0.0f, 1.0f}));
  write_lamp("[0, 0, 1]");
  open();
  desktop.drop(window, {folder.write("cut.glb", "glTF")});
  ASSERT_TRUE(says("cut.glb"));
  EXPECT_TRUE(shows(kRedCard, is_red));
  EXPECT_TRUE(is_titled("cards.obj"));

  desktop.drop(window, {at("lamp.glimmer")});
  EXPECT_TRUE(shows(kBackground, is_blue));
  EXPECT_TRUE(is_titled("lamp.glimmer"));
  desktop.drop(window, {at("green.exr")});
  EXPECT_TRUE(shows(kBackground, is_green));
  EXPECT_TRUE(is_titled("lamp.glimmer (unsaved)"));
  write_image(at("green.exr"), FloatImage({8, 4}, {1.0f, 0.0f, 0.0f, 1.0f}));
  EXPECT_TRUE(shows(kBackground, is_red)) << "the map is watched too";
}

TEST_F(Files, UnsavedWorkIsDroppedOnlyIfTheUserSaysSo) {
  write_lamp("[0, 0, 1]");
  open();
  ASSERT_TRUE(paint_blue_card_green());
  desktop.ask_to_close(window);
  ASSERT_TRUE(asks("cards.obj itself stays as it is"));
  press("Escape");
  ASSERT_TRUE(shows(kBackground, is_white));

  choose_file("ctrl+o", "lamp.glimmer");
  choose_file("Return", "kept");
  ASSERT_TRUE(is_titled("lamp.glimmer"));
  EXPECT_TRUE(exists(at("kept.glimmer")));

  choose_file("ctrl+i", "cards.obj");
  ASSERT_TRUE(is_titled("lamp.glimmer (unsaved)"));
  ASSERT_TRUE(eventually([&] { return has_autosave(); }));
  press("ctrl+q", "Right", "Return");
  EXPECT_EQ(viewer->wait().status, 0);
  EXPECT_TRUE(open_scene(at("lamp.glimmer")).scene.nodes.empty());
  EXPECT_FALSE(has_autosave());
}

TEST_F(Files, WorkIsOfferedBackAfterACrash) {
  write_lamp("[0, 0, 1]");
  open();
  ASSERT_TRUE(paint_blue_card_green());
  ASSERT_TRUE(eventually([&] { return has_autosave(); }));
  viewer->signal(SIGKILL);
  viewer->wait();

  start_on("lamp.glimmer");
  ASSERT_TRUE(is_titled("lamp.glimmer"));
  press("Return");
  EXPECT_TRUE(is_titled("cards.obj (unsaved)"));
  EXPECT_TRUE(shows(kBlueCard, is_green));
  choose_file("ctrl+s", "recovered");
  EXPECT_TRUE(is_titled("recovered.glimmer"));
  EXPECT_TRUE(eventually([&] { return !has_autosave(); }));
}

TEST_F(Files, RecoveredWorkAsksBeforeItReplacesANewerFile) {
  write_lamp("[0, 0, 1]");
  start_on("lamp.glimmer");
  ASSERT_TRUE(shows(kBackground, is_blue));
  choose_file("ctrl+i", "cards.obj");
  ASSERT_TRUE(eventually([&] { return has_autosave(); }));
  viewer->signal(SIGKILL);
  viewer->wait();
  write_lamp("[0, 1, 0]");
  last_write_time(at("lamp.glimmer"), fs::file_time_type::clock::now() + std::chrono::minutes(1));
  const std::string newer = read_whole_file(at("lamp.glimmer"));

  start_on("lamp.glimmer");
  ASSERT_TRUE(is_titled("lamp.glimmer"));
  press("Return");
  ASSERT_TRUE(is_titled("lamp.glimmer (unsaved)"));
  ASSERT_TRUE(shows(kBackground, is_blue));
  press("ctrl+s");
  ASSERT_TRUE(asks("has been changed by another program"));
  press("Escape");
  ASSERT_TRUE(shows(kBackground, [](Rgba8 color) { return color.b > 160; }));
  EXPECT_EQ(read_whole_file(at("lamp.glimmer")), newer);
  press("ctrl+s", "Return");
  ASSERT_TRUE(is_titled("lamp.glimmer"));
  EXPECT_EQ(summarize(open_scene(at("lamp.glimmer")).scene).triangles, 4);
}

TEST_F(Files, AChangedFileReloadsAndKeepsTheCameraAndTheEdits) {
  open();
  ASSERT_TRUE(paint_blue_card_green());
  orbit_half_a_turn();
  ASSERT_TRUE(shows(kBlueCard, is_red));
  folder.write("cards.mtl", "newmtl red %s%n\nKd 0.02 0.02 0.8\nnewmtl blue\nKd 0.02 0.02 0.8\n");
  EXPECT_TRUE(shows(kBlueCard, is_blue));
  EXPECT_TRUE(shows(kRedCard, is_green));

  folder.write("cards.obj", "f 1 2 3\n");
  EXPECT_TRUE(says("cards.obj: "));
  EXPECT_TRUE(shows(kRedCard, is_green));
}

TEST_F(Files, TheScenesOwnFileReloadsUnlessThatWouldLoseEdits) {
  write_lamp("[0, 0, 1]");
  start_on("lamp.glimmer");
  ASSERT_TRUE(shows(kBackground, is_blue));
  write_lamp("[0, 1, 0]");
  ASSERT_TRUE(shows(kBackground, is_green));

  choose_file("ctrl+i", "cards.obj");
  ASSERT_TRUE(is_titled("lamp.glimmer (unsaved)"));
  write_lamp("[1, 0, 0]");
  EXPECT_TRUE(says("has changed on disk"));
  EXPECT_TRUE(shows(kBackground, is_green));
}

TEST_F(Files, ExportsAndRendersWhatTheCommandLineWould) {
  folder.write("shot.glimmer", R"({"glimmer": 1, "imports": {"cards": {"file": "cards.obj"}},
      "environment": {"kind": "sky"}, "camera": {"eye": [1, 1, 5]}, "output": {"size": [61, 47], "samples": 3}})");
  start_on("shot.glimmer");
  ASSERT_TRUE(shows(kRedCard, is_red));
  press("ctrl+r", "Return");
  ASSERT_TRUE(says("Rendered"));
  run({"render", "shot.glimmer", "-o", "expected.png", "--denoiser", "built-in"});
  EXPECT_EQ(read_png(at("shot.png")).size, (ImageSize{61, 47}));
  EXPECT_EQ(largest_difference(read_png(at("shot.png")), read_png(at("expected.png"))), 0);

  folder.write("shot.glb", "an older export");
  press("ctrl+e", "Return", "KP_Enter");  // GLFW drops a key that comes twice in a millisecond.
  ASSERT_TRUE(says("Exported"));
  EXPECT_EQ(summarize(load_scene(at("shot.glb")).scene).triangles, 4);
}

TEST_F(Files, ALongRenderCanBeCancelled) {
  folder.write("long.glimmer", R"({"glimmer": 1, "imports": {"cards": {"file": "cards.obj"}},
      "environment": {"kind": "color"}, "output": {"samples": 16000000}})");
  start_on("long.glimmer");
  ASSERT_TRUE(shows(kBackground, is_white));
  press("ctrl+r", "Return");
  const Place in_progress_box = in_picture(0.1f, 0.09f);
  ASSERT_TRUE(shows(in_progress_box, is_dark));
  click("Tasks/Rendering long.png at 1280×720/Cancel");
  EXPECT_TRUE(lacks("Tasks") && shows(in_progress_box, is_white));
  press("ctrl+q");
  EXPECT_EQ(viewer->wait().status, 0);
  EXPECT_FALSE(exists(at("long.png")));
}

TEST_F(Files, ATypedNameIsKeptInAnotherFolder) {
  std::filesystem::create_directory(at("home"));
  setting.variables["HOME"] = at("home");
  open();
  press("ctrl+s");
  ASSERT_TRUE(has("File dialog/Name"));
  desktop.xdotool({"type", "mine"});
  click("File dialog/Home");
  click("File dialog/Save");
  EXPECT_TRUE(says("home/mine.glimmer"));
}

TEST_F(Files, AFieldsShortcutsFollowTheKeyboardsLayout) {
  desktop.xdotool({"key", "shift"});  // The first key from xdotool brings a layout of its own.
  ASSERT_EQ(Process({"setxkbmap", "-display", desktop.name(), "fr"}).wait().status, 0);
  open();
  press("ctrl+s");
  ASSERT_TRUE(has("File dialog/Name"));
  desktop.xdotool({"type", "wrong"});
  press("ctrl+a");
  enter("right");
  EXPECT_TRUE(is_titled("right.glimmer"));
}

TEST_F(Files, TheSideBarsWidthIsRemembered) {
  folder.write("config/glimmer/preferences", "side_bar_width nan\n\xff\xfe zoom\nzoom 0\n");
  open();
  const uint32_t width = find("Side bar").size.width;
  EXPECT_EQ(width, 340) << "the default";
  const Point edge = locate("Side bar edge");
  drag(edge, edge - Point(60, 0));
  EXPECT_TRUE(shows(rendered({kPicture.width - 60, kPicture.height})));
  quit();
  open();
  EXPECT_EQ(find("Side bar").size.width, width + 60);
}

}  // namespace
}  // namespace glimmer::test
