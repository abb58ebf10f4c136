// Selecting several objects, and the tools that cut, label, measure and stage them, in the real window.
#include "glimmer/io/files.h"
#include "glimmer/io/image/write_image.h"
#include "viewer_window.h"

namespace glimmer::test {
namespace {

using LookTools = ViewerWindow;

TEST_F(LookTools, SeveralAreSelectedByABoxAndHiddenFromTheContextMenu) {
  open();
  resize({kPicture.width, 400});  // The menu is long.
  desktop.xdotool({"keydown", "ctrl"});
  drag(in_picture(0.02f, 0.1f), in_picture(0.98f, 0.9f));
  desktop.xdotool({"keyup", "ctrl"});
  ASSERT_TRUE(reads("Status", "2 selected: 2 × 2 × 0 m"));
  desktop.xdotool(pointer_to(locate(kRedCard)) + Arguments{"click", "3"});
  click("Context/Hide or show");
  EXPECT_TRUE(shows(kRedCard, is_white));
  EXPECT_TRUE(shows(kBlueCard, is_white));
  click("Menu/Edit");
  click("Menu/Edit/Undo/Undo the hiding");
  EXPECT_TRUE(shows(kBlueCard, is_blue));
}

TEST_F(LookTools, ALineThatIsDraggedOntoAnotherIsHiddenWithIt) {
  open_file("balls.glimmer", R"({"glimmer": 3, "environment": {"kind": "color"}, "camera": {}, "nodes": {
    "Far": {"shape": {"kind": "sphere"}, "transform": {"translate": [9, 0, 0]}},
    "Red": {"shape": {"kind": "sphere"}, "material": {"base_color": [1, 0, 0]}}}})");
  click("Tabs/Objects");
  desktop.xdotool(pointer_to(locate("Objects/List/Red")) + Arguments{"mousedown", "1"});
  for (const float x : {0.4f, 0.5f, 0.6f}) move_to(locate({"Objects/List/Far", {x, 0.5f}}));
  desktop.xdotool({"mouseup", "1"});
  catch_up();
  ASSERT_TRUE(shows(kMiddle, is_red));
  click("Objects/List/Far/Eye");
  EXPECT_TRUE(shows(kMiddle, is_white));
}

TEST_F(LookTools, AHighlightShowsWhereTheClickIs) {
  open_file("ball.glimmer", R"({"glimmer": 3, "environment": {"kind": "color", "color": 0.05}, "camera": {},
    "backdrop": {"background": "color"},
    "nodes": {"Ball": {"shape": {"kind": "sphere"}, "material": {"metallic": 1, "roughness": 0}}}})");
  const Place spot = in_view(0.1f, -0.1f);
  ASSERT_TRUE(shows(spot, is_dark));
  press("shift+y");
  click(spot);
  EXPECT_TRUE(shows(spot, is_white));
  EXPECT_TRUE(shows(in_view(-0.1f, 0.1f), is_dark));
}

TEST_F(LookTools, AboutNamesTheProgram) {
  open();
  resize({400, kPicture.height});
  click("Menu/Help");
  click("Menu/Help/About Glimmer");
  EXPECT_TRUE(asks("An interactive path tracer"));
}

TEST_F(LookTools, TheManualIsHandedToTheDesktop) {
  permissions(folder.write("xdg-open", "#!/bin/sh\ncp -- \"$1\" part.md && mv part.md opened.md\n"),
              std::filesystem::perms::owner_all);
  setting.variables["PATH"] = folder.path().string() + ":/usr/bin:/bin";
  open();
  resize({400, kPicture.height});
  click("Menu/Help");
  click("Menu/Help/Manual");
  ASSERT_TRUE(eventually([&] { return exists(at("opened.md")); }));
  EXPECT_THAT(read_file(at("opened.md")), testing::HasSubstr("pulley.stl"));
}

TEST_F(LookTools, FullScreenEnlargesThePictureAndGivesItsSizeBack) {
  open();
  move_to(locate(kBackground));
  press("F11");
  EXPECT_TRUE(eventually([&] { return find("Picture").size.width + panels().width >= 1280; }));
  press("F11");
  EXPECT_TRUE(shows(rendered(kPicture)));
}

TEST_F(LookTools, ASectionShowsItsCap) {
  open_file("ball.glimmer", R"({"glimmer": 3, "environment": {"kind": "color"}, "camera": {},
    "nodes": {"Ball": {"shape": {"kind": "sphere"}, "material": {"base_color": [0, 0, 1]}}}})");
  resize({kPicture.width, 400});
  click("Menu/Add");
  click("Menu/Add/Section plane");
  click(scroll_to("Objects/Caps"));
  click("Objects/Caps/The section's material");
  EXPECT_TRUE(shows(in_view(-0.15f, 0.1f), is_red));
}

TEST_F(LookTools, ALabelGoesWhereTheClickIs) {
  write_image(at("logo.png"), ByteImage({2, 2}, {0, 220, 0, 255}));
  open();
  resize({kPicture.width, 400});
  click("Menu/Add");
  click("Menu/Add/Label…");
  enter("logo.png");
  ASSERT_TRUE(has("Prompt"));
  click(kBlueCard);
  EXPECT_TRUE(shows(kBlueCard, is_green));
  EXPECT_TRUE(shows(in_view(0.167f, 0.1f), is_blue));
}

TEST_F(LookTools, AMeasurementRunsFromCornerToCorner) {
  open();
  press("ctrl+m");
  click(in_view(-0.3f, -0.3f));  // These are a few pixels inside the corners.
  catch_up();
  click(in_view(0.3f, 0.3f));
  EXPECT_TRUE(has("Measurement/2.828 m"));
}

TEST_F(LookTools, UnitsChangeTheDimensionsAndCanBeUndone) {
  open();
  click("Tabs/Objects");
  click(scroll_to("Objects/File/Units"));
  click("Objects/File/Units/Inches");
  EXPECT_TRUE(reads("Status", "50.8 × 50.8 × 0 mm"));
  press("ctrl+z");
  EXPECT_TRUE(reads("Status", "2 × 2 × 0 m"));
  press("7", "Home");
  EXPECT_TRUE(shows(rendered(kPicture))) << "the first view is that of the former units again";
}

TEST_F(LookTools, AProcedureIsChosenForASlot) {
  open();
  resize({kPicture.width, 400});
  ASSERT_TRUE(select(kBlueCard, is_blue));
  click(scroll_to(kBaseColor + "/Texture"));
  click("Texture/Noise");
  type_into("Texture/Low", "000000");
  type_into("Texture/High", "000000");
  press("Escape");
  EXPECT_TRUE(shows(kBlueCard, is_dark));
  EXPECT_TRUE(shows(kBlueCard, [](Rgba8 color) { return !is_blue(color); }));
}

TEST_F(LookTools, ARegionIsRenderedAndShown) {
  open_file("small.glimmer", R"({"glimmer": 3, "environment": {"kind": "color"}, "camera": {},
    "output": {"size": [32, 24], "samples": 1}})");
  click("Menu/Camera");
  click("Menu/Camera/Choose a region to render…");
  drag(in_picture(0.25f, 0.25f), in_picture(0.75f, 0.5f));
  choose_file("ctrl+r", "part.png");
  ASSERT_TRUE(reads("Rendered", "part.png"));
  EXPECT_EQ(read_png(at("part.png")).size, (ImageSize{16, 6}));
}

TEST_F(LookTools, AModelFirstLooksAsAStagedRenderDoes) {
  const Arguments view = {"cards.obj", "--spp", "2", "--denoiser", "none"};
  start(view);
  run(Arguments{"render", "--stage", "-o", "staged.png", "--size", to_text(kPicture)} + view);
  const ByteImage staged = read_png(at("staged.png"));
  EXPECT_TRUE(shows(staged));
  EXPECT_EQ(staged.at(0, 0), (Rgba8{239, 239, 239}));
}

TEST_F(LookTools, TheFirstStartOffersTheSamples) {
  start({"--spp", "1", "--max-depth", "0"}, {400, 400});
  click("Welcome/Samples/cornell-box");
  EXPECT_TRUE(reads("Status", "Scene: "));
  EXPECT_TRUE(is_titled("cornell-box"));
  EXPECT_TRUE(lacks("Welcome"));
}

}  // namespace
}  // namespace glimmer::test
