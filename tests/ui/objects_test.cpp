// Selecting, moving, hiding and adding objects in the real window.
#include "viewer_window.h"

namespace glimmer::test {
namespace {

bool is_orange(Rgba8 color) { return color.r > 240 && color.g > 140 && color.g < 180 && color.b < 70; }

class ObjectsInTheWindow : public ViewerWindow {
 protected:
  /// Whether the outline crosses the middle row of the picture, to the right of this fraction of its width.
  bool has_outline_beyond(float fraction) const {
    const ByteImage image = capture();
    const auto [width, height] = image.size;
    const Rgba8* row = &image.pixels.at(size_t{width} * (height / 2));
    return std::any_of(row + std::lround(fraction * width), row + width, is_orange);
  }

  /// The red card's outline ends in the middle, so it does not count.
  bool outlines_blue_card() const {
    return eventually([&] { return has_outline_beyond(0.625f); });
  }

  void select_blue_card() const {
    click(kBlueCard);
    ASSERT_TRUE(outlines_blue_card());
  }
};

TEST_F(ObjectsInTheWindow, TheOutlineIsOnTheScreenButNotInASavedPicture) {
  open();
  select_blue_card();
  press("F12");
  ASSERT_TRUE(says("cards-001.png"));
  EXPECT_EQ(largest_difference(read_png(folder.path() / "cards-001.png"), rendered(kPicture)), 0);
  press("Escape");
  EXPECT_TRUE(eventually([&] { return !has_outline_beyond(0.0f); }));
}

TEST_F(ObjectsInTheWindow, HidingIsolatingAndDeleting) {
  open();
  select_blue_card();
  press("h");
  EXPECT_TRUE(shows(kBlueCard, is_white));
  press("shift+h");
  EXPECT_TRUE(shows(kBlueCard, is_blue));
  EXPECT_TRUE(shows(kRedCard, is_white));
  press("ctrl+h");
  EXPECT_TRUE(shows(kRedCard, is_red));
  press("Delete");
  EXPECT_TRUE(shows(kBlueCard, is_white));
  press("ctrl+z");
  EXPECT_TRUE(shows(kBlueCard, is_blue));
}

TEST_F(ObjectsInTheWindow, TheGizmoMovesAlongOneAxisAndEscapeCancels) {
  // The gizmo is at the card's middle, which is 0.14 from the picture's. The card is 0.275 wide.
  const Place arrow = in_view(0.333f, 0.0f);
  const Place left_behind = in_view(0.042f, 0.21f);
  const Place reached = in_view(0.458f, 0.21f);
  open();
  select_blue_card();
  press("g");
  desktop.xdotool(pointer_to(locate(arrow)) + Arguments{"mousedown", "1"} +
                  pointer_to(locate(in_view(0.583f, -0.417f))));
  EXPECT_TRUE(shows(reached, is_blue));
  EXPECT_TRUE(shows(left_behind, is_white));
  desktop.xdotool({"key", "Escape", "mouseup", "1"});
  EXPECT_TRUE(shows(left_behind, is_blue));

  drag(arrow, in_view(0.583f, 0.0f));
  EXPECT_TRUE(shows(reached, is_blue));
  EXPECT_TRUE(shows(kRedCard, is_red)) << "the camera must not have moved";
  press("Escape");
  press("ctrl+z");
  EXPECT_TRUE(shows(rendered(kPicture)));
}

TEST_F(ObjectsInTheWindow, ARenamedObjectIsFoundHiddenAndSelectedInTheOutliner) {
  open();
  click("Tabs/Objects");
  select_blue_card();
  type_into("Objects/Name", "A blue %s##card");
  press("Escape");
  type_into("Objects/Search", "BLUE");
  const std::string row = "Objects/List/A blue %s##card";
  ASSERT_TRUE(has(row));
  EXPECT_THAT(widgets().names("Objects/List/"), testing::ElementsAre(row, row + "/Eye"));
  click(row + "/Eye");
  EXPECT_TRUE(shows(kBlueCard, is_white));
  click(row + "/Eye");
  click(row);
  EXPECT_TRUE(outlines_blue_card());
}

TEST_F(ObjectsInTheWindow, AnObjectIsGivenAPlaceToMoveTo) {
  const Place above_the_card = in_view(0.146f, -0.333f);
  open();
  click("Tabs/Objects");
  select_blue_card();
  resize({kPicture.width, 480});
  ASSERT_TRUE(shows(kBlueCard, is_blue) && shows(above_the_card, is_white));
  click("Objects/Moves");
  type_into("Objects/When the shutter closes/Position/Y", "1.5");
  EXPECT_TRUE(shows(above_the_card, [](Rgba8 color) { return color.b > color.r + 20; }));
}

TEST_F(ObjectsInTheWindow, AnAddedLightShinesAndItsMarkerSelectsIt) {
  const Place marker = in_picture(0.2f, 0.2f);
  open();
  const auto brightness = [&] {
    const Rgba8 color = desktop.capture(window, {locate(in_view(-0.167f, 0.0f)), {1, 1}}).pixels.at(0);
    return color.r + color.g + color.b;
  };
  const int unlit = brightness();
  click("Menu/Add");
  click("Menu/Add/Point light");
  EXPECT_TRUE(eventually([&] { return brightness() > unlit + 10; }));
  press("Escape");
  EXPECT_TRUE(shows(marker, is_white));
  click(marker);
  EXPECT_TRUE(shows(marker, is_orange));
  press("Delete");
  EXPECT_TRUE(shows(rendered(kPicture)));
}

}  // namespace
}  // namespace glimmer::test
