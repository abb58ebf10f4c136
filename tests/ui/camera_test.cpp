// The camera's commands and its tab, in the real window.
#include "glimmer/io/glimmer/scene_file.h"
#include "viewer_window.h"

namespace glimmer::test {
namespace {

class CameraTab : public ViewerWindow {
 protected:
  /// Where the picture begins, from the top left of the space that the panels leave for it.
  Point picture_offset() const { return find("Picture").corner - Point(0, find("Menu").size.height); }
};

TEST_F(CameraTab, AClickedPointIsCentredAndTheSelectionIsFramed) {
  open();
  press("o");
  click(kBlueCard);
  EXPECT_TRUE(shows(in_view(-0.06f, 0.0f), is_blue));
  ASSERT_TRUE(select(in_view(-0.23f, 0.0f), is_red));
  press("f");
  EXPECT_TRUE(shows(in_view(0.0f, -0.33f), is_red));
}

TEST_F(CameraTab, TheFrameHoldsTheRenderOfACameraInAWindowOfAnyShape) {
  open_file("shot.glimmer", R"({"glimmer": 1, "imports": {"cards": {"file": "cards.obj"}},
    "environment": {"kind": "color"}, "display": {"denoise": false}, "output": {"size": [160, 240], "samples": 2},
    "camera": {}, "cameras": [{"name": "Side", "eye": [2, 1, 3], "shift": [0.1, -0.1]}]})");
  ASSERT_EQ(run({"render", "shot.glimmer", "--camera", "Side", "-o", "side.png"}).status, 0);
  const ByteImage expected = read_png(folder.path() / "side.png");
  click("Tabs/Camera");
  click("Camera/List/Side");
  EXPECT_TRUE(shows(expected));
  EXPECT_EQ(picture_offset(), Point(80, 0));
  resize({160, 400});
  EXPECT_TRUE(shows(expected));
  EXPECT_EQ(picture_offset(), Point(0, 80));
}

TEST_F(CameraTab, ABookmarkAndTheOutputsSizeAreSavedForRendering) {
  open();
  drag(kBackground, in_picture(0.2f, 0.15f));
  press("5");
  click("Tabs/Camera");
  click("Camera/Add");
  type_into("Camera/Name", "Hero ##%s");
  type_into("Camera/Output/Size/Width", "320");
  type_into("Camera/Output/Size/Height", "100");
  choose_file("ctrl+s", "shot");
  ASSERT_TRUE(eventually([&] { return exists(folder.path() / "shot.glimmer"); }));
  ASSERT_EQ(run({"render", "shot.glimmer", "--camera", "Hero ##%s", "--spp", "2", "-o", "hero.png"}).status,
            0);
  const ByteImage hero = read_png(folder.path() / "hero.png");
  EXPECT_EQ(hero.size, (ImageSize{320, 100}));
  EXPECT_TRUE(shows(hero));
  EXPECT_EQ(picture_offset(), Point(0, 70));
}

/// The wall ahead is red at the height of someone on the floor, and green for someone on the step.
TEST_F(CameraTab, AWalkerStandsOnTheFloorAndClimbsAStep) {
  open_file("room.glimmer", R"({"glimmer": 1, "environment": {"kind": "color"},
    "camera": {"eye": [0, 6, 5], "target": [0, 6, 0]}, "nodes": {
    "Floor": {"shape": {"kind": "plane"}, "transform": {"scale": 10000}},
    "Step": {"shape": {"kind": "box", "size": [2000, 0.6, 20]}, "transform": {"translate": [1000.3, 0, 0]}},
    "Low": {"shape": {"kind": "box", "size": [4000, 0.3, 1]}, "transform": {"translate": [0, 1.65, 0]},
            "material": {"base_color": [1, 0, 0], "unlit": true}},
    "High": {"shape": {"kind": "box", "size": [4000, 0.3, 1]}, "transform": {"translate": [0, 1.95, 0]},
             "material": {"base_color": [0, 1, 0], "unlit": true}}}})");
  press("l");
  ASSERT_TRUE(shows(kMiddle, is_red));
  desktop.xdotool({"keydown", "d"});
  EXPECT_TRUE(shows(kMiddle, is_green));
  desktop.xdotool({"keyup", "d"});
}

TEST_F(CameraTab, TheNearClipHidesWhatIsInTheWay) {
  open_file("wall.glimmer", R"({"glimmer": 2, "environment": {"kind": "color"}, "camera": {},
    "imports": {"cards": {"file": "cards.obj"}}, "nodes": {
    "Wall": {"shape": {"kind": "box", "size": [1.5, 1.5, 0.1]}, "transform": {"translate": [0, 0, 2]},
             "material": {"base_color": [0, 1, 0]}}}})");
  ASSERT_TRUE(shows(kRedCard, is_green));
  click("Tabs/Camera");
  const std::string field = scroll_to("Camera/Lens/Near clip");
  type_into(field, "4");  // The wall is 3 from the eye, and the cards are 5.
  EXPECT_TRUE(shows(kRedCard, is_red));
  type_into(field, "6");
  EXPECT_TRUE(shows(kRedCard, is_white));
  press("ctrl+z");
  EXPECT_TRUE(shows(kRedCard, is_red));
  choose_file("ctrl+shift+s", "clipped");
  ASSERT_TRUE(is_titled("clipped.glimmer"));
  EXPECT_EQ(open_scene(at("clipped.glimmer")).scene.camera.near_clip, 4.0f);
  type_into(field, "-1");
  EXPECT_TRUE(shows(kRedCard, is_green));
}

/// Floats are half a metre apart this far out, so the fields must not pass through one.
TEST_F(CameraTab, SurveyedPositionsAreTypedToTheMillimetre) {
  folder.write(
      "site.obj",
      "v 512344 5412344 310\nv 512346 5412344 310\nv 512346 5412346 310\nv 512344 5412346 310\nf 1 2 3 4\n");
  start({"site.obj", "--up", "z", "--spp", "1", "--env", "1,1,1"}, {kPicture.width, 600});
  ASSERT_TRUE(is_titled("site.obj"));
  click("Tabs/Camera");
  type_into("Camera/View/Position/Z", "-5412340.123");
  click("Tabs/Objects");
  click("Objects/List/site");
  EXPECT_TRUE(has("Objects/Visibility/Casts shadows")) << "the last field needs no scrolling";
  type_into("Objects/Position/X", "512345.678");
  choose_file("ctrl+s", "site");
  ASSERT_TRUE(is_titled("site.glimmer"));

  const Scene scene = open_scene(at("site.glimmer")).scene;
  EXPECT_NEAR(scene.origin.z + scene.camera.eye.z, -5412340.123, 1e-4);
  EXPECT_NEAR(scene.origin.x + world_transforms(scene).back().translation.x, 512345.678, 1e-4);
}

}  // namespace
}  // namespace glimmer::test
