// Materials, comparing and the camera, in the real window.
#include "glimmer/io/image/write_image.h"
#include "viewer_window.h"

namespace glimmer::test {
namespace {

constexpr int kLeft = kPicture.width + 60;  // The thirds of a row of buttons.
constexpr int kMiddle = kPicture.width + 165;
constexpr int kRight = kPicture.width + 270;

constexpr int kRow = 20;
constexpr Point kPresetsButton{kLeft, 133};
constexpr Point kResetButton{kRight, 159};
constexpr Point kClearButton{kRight, 191};
constexpr Point kBaseColorSlot{kPicture.width + 307, kBaseColorField.y};
constexpr Point kFirstCamera{kMiddle, 54};
constexpr Point kAddCameraButton{kLeft, 121};
constexpr Point kCameraNameField{kRight, 147};
constexpr Point kWidthField{kMiddle, 199};
constexpr Point kHeightField{kRight - 20, 199};
constexpr Point kCenter{kPicture.width / 2, kPicture.height / 2};

bool is_gold(Rgba8 color) { return color.r > color.b + 50 && color.g > color.b + 30; }

class Looks : public ViewerWindow {
 protected:
  bool shows_at(Point corner, const ByteImage& expected) const {
    return eventually([&] {
      const ByteImage image = screen();
      const auto [width, height] = expected.size;
      if (image.size.width < corner.x + width || image.size.height < corner.y + height) return false;
      ByteImage part(expected.size);
      for (uint32_t y = 0; y < height; ++y)
        std::copy_n(&image.at(corner.x, corner.y + y), width, &part.at(0, y));
      return largest_difference(part, expected) == 0;
    });
  }
};

TEST_F(Looks, AMaterialIsPastedAndReset) {
  open();
  ASSERT_TRUE(select(kRedCard, is_red));
  press("ctrl+c");
  ASSERT_TRUE(select(kBlueCard, is_blue));
  press("ctrl+v");
  EXPECT_TRUE(shows(kBlueCard, is_red));
  click(kResetButton);
  click(kBackground);  // To be rid of the outline.
  EXPECT_TRUE(shows(rendered(kPicture)));
}

TEST_F(Looks, AnAssignedMaterialIsSharedUntilItIsCopied) {
  open();
  ASSERT_TRUE(select(kBlueCard, is_blue));
  ASSERT_TRUE(select(kRedCard, is_red));
  resize({kPanels.width + kPicture.width, kPanels.height + 280});  // The list gets a second row.
  ASSERT_TRUE(shows({kPicture.width + 281, kBaseColorField.y + kRow}, is_red));
  click({kMiddle, 100});
  click({kMiddle, kPresetsButton.y + kRow});  // Assign.
  EXPECT_TRUE(shows(kRedCard, is_blue));
  click({kRight, kPresetsButton.y + kRow});  // Own copy.
  type_into({kBaseColorField.x, kBaseColorField.y + kRow}, "10E010");
  EXPECT_TRUE(shows(kRedCard, is_green));
  EXPECT_TRUE(shows(kBlueCard, is_blue));
}

TEST_F(Looks, AVariantIsChosen) {
  open_file("ball.glimmer", R"({"glimmer": 1, "environment": {"kind": "color"}, "camera": {},
    "materials": {"Red": {"base_color": [1, 0, 0]}, "Green": {"base_color": [0, 1, 0]}},
    "nodes": {"Ball": {"shape": {"kind": "sphere"}, "material": "Red"}},
    "variants": [{"name": "%s", "materials": {"Ball": "Red"}}, {"name": "%s", "materials": {"Ball": "Green"}}]})");
  ASSERT_TRUE(shows(kCenter, is_red));
  click({kRight, 53});
  click({kRight, 102});
  EXPECT_TRUE(shows(kCenter, is_green));
}

TEST_F(Looks, APresetIsApplied) {
  open();
  ASSERT_TRUE(select(kBlueCard, is_blue));
  click(kPresetsButton);
  click({kPresetsButton.x + 30, kPresetsButton.y + 18});  // Metal.
  click({kPresetsButton.x + 170, 107});                   // Gold.
  EXPECT_TRUE(shows(kBlueCard, is_gold));
}

TEST_F(Looks, ATextureIsLoadedShownAndCleared) {
  write_image(folder.path() / "green.png", ByteImage({2, 2}, {0, 220, 0, 255}));
  folder.write("bad.png", "%s%n");
  open();
  ASSERT_TRUE(select(kBlueCard, is_blue));
  click(kBaseColorSlot);
  enter("bad.png");
  ASSERT_TRUE(says("bad.png"));
  click(kBaseColorSlot);
  enter("green.png");
  EXPECT_TRUE(shows(kBlueCard, is_green));
  EXPECT_TRUE(shows(kBaseColorSlot, is_green));
  click(kBaseColorSlot);
  click(kClearButton);
  EXPECT_TRUE(shows(kBlueCard, is_white));
}

TEST_F(Looks, TheSplitViewWipesBetweenTheSnapshotAndTheLivePicture) {
  open();
  press("c");
  press("ctrl+1");  // From behind, the cards change places.
  EXPECT_TRUE(shows(kBlueCard, is_red));
  EXPECT_TRUE(shows(kRedCard, is_red));
  drag("1", kCenter, {300, 120});
  EXPECT_TRUE(shows(kBlueCard, is_blue));
  press("v");
  EXPECT_TRUE(shows(kRedCard, is_blue));
}

TEST_F(Looks, AClickedPointIsCentredAndTheSelectionIsFramed) {
  open();
  press("o");
  click(kBlueCard);
  EXPECT_TRUE(shows({kCenter.x - 15, kCenter.y}, is_blue));
  ASSERT_TRUE(select({kRedCard.x - 15, kRedCard.y}, is_red));
  press("f");
  EXPECT_TRUE(shows({kCenter.x, 40}, is_red));
}

TEST_F(Looks, TheFrameHoldsTheRenderOfACameraInAWindowOfAnyShape) {
  open_file("shot.glimmer", R"({"glimmer": 1, "imports": {"cards": {"file": "cards.obj"}},
    "environment": {"kind": "color"}, "display": {"denoise": false}, "output": {"size": [160, 240], "samples": 2},
    "camera": {}, "cameras": [{"name": "Side", "eye": [2, 1, 3], "shift": [0.1, -0.1]}]})");
  ASSERT_EQ(run({"render", "shot.glimmer", "--camera", "Side", "-o", "side.png"}).status, 0);
  const ByteImage expected = read_png(folder.path() / "side.png");
  click(kCameraTab);
  click(kFirstCamera);
  EXPECT_TRUE(shows_at({80, 0}, expected));
  resize({kPanels.width + 160, kPanels.height + 400});
  EXPECT_TRUE(shows_at({0, 80}, expected));
}

TEST_F(Looks, ABookmarkAndTheOutputsSizeAreSavedForRendering) {
  open();
  drag("1", kBackground, {70, 40});
  press("5");
  click(kCameraTab);
  click(kAddCameraButton);
  type_into(kCameraNameField, "Hero ##%s");
  type_into(kWidthField, "320");
  type_into(kHeightField, "100");
  choose_file("ctrl+s", "shot");
  ASSERT_TRUE(eventually([&] { return exists(folder.path() / "shot.glimmer"); }));
  ASSERT_EQ(run({"render", "shot.glimmer", "--camera", "Hero ##%s", "--spp", "2", "-o", "hero.png"}).status,
            0);
  const ByteImage hero = read_png(folder.path() / "hero.png");
  EXPECT_EQ(hero.size, (ImageSize{320, 100}));
  EXPECT_TRUE(shows_at({0, 70}, hero));
}

/// The wall ahead is red at the height of someone on the floor, and green for someone on the step.
TEST_F(Looks, AWalkerStandsOnTheFloorAndClimbsAStep) {
  open_file("room.glimmer", R"({"glimmer": 1, "environment": {"kind": "color"},
    "camera": {"eye": [0, 6, 5], "target": [0, 6, 0]}, "nodes": {
    "Floor": {"shape": {"kind": "plane"}, "transform": {"scale": 10000}},
    "Step": {"shape": {"kind": "box", "size": [2000, 0.6, 20]}, "transform": {"translate": [1000.3, 0, 0]}},
    "Low": {"shape": {"kind": "box", "size": [4000, 0.3, 1]}, "transform": {"translate": [0, 1.65, 0]},
            "material": {"base_color": [1, 0, 0], "unlit": true}},
    "High": {"shape": {"kind": "box", "size": [4000, 0.3, 1]}, "transform": {"translate": [0, 1.95, 0]},
             "material": {"base_color": [0, 1, 0], "unlit": true}}}})");
  press("l");
  ASSERT_TRUE(shows(kCenter, is_red));
  desktop.xdotool({"keydown", "d"});
  EXPECT_TRUE(shows(kCenter, is_green));
  desktop.xdotool({"keyup", "d"});
}

}  // namespace
}  // namespace glimmer::test
