// Selecting, moving, hiding and adding objects in the real window.
#include "viewer_window.h"

namespace glimmer::test {
namespace {

bool is_orange(Rgba8 color) { return color.r > 240 && color.g > 140 && color.g < 180 && color.b < 70; }

class ObjectsInTheWindow : public ViewerWindow {
 protected:
  /// Whether, in time, the outline crosses the middle row of the picture between these columns.
  bool outlines(int from, int to) const {
    return eventually([&] {
      const ByteImage image = screen();
      int crossings = 0;
      for (int x = from; x < to && !image.pixels.empty(); ++x)
        crossings += is_orange(image.at(x, kRedCard.y));
      return crossings > 0;
    });
  }

  void select_blue_card() const {
    click(kBlueCard);
    ASSERT_TRUE(outlines(kBlueCard.x, kPicture.width));
  }
};

TEST_F(ObjectsInTheWindow, TheOutlineIsOnTheScreenButNotInASavedPicture) {
  open();
  select_blue_card();
  press("F12");
  ASSERT_TRUE(says("cards-001.png"));
  EXPECT_EQ(largest_difference(read_png(folder.path() / "cards-001.png"), rendered(kPicture)), 0);
  press("Escape");
  EXPECT_TRUE(eventually([&] {
    const ByteImage image = screen();
    return std::none_of(&image.at(0, kRedCard.y), &image.at(kPicture.width, kRedCard.y), is_orange);
  }));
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
  // The card's middle is at x = 193, and it is 66 pixels wide.
  constexpr Point kArrow{240, 120};
  constexpr Point kLeftBehind{170, 170};
  constexpr Point kReached{270, 170};
  open();
  select_blue_card();
  press("g");
  desktop.xdotool(pointer_to(kArrow) + Arguments{"mousedown", "1"} + pointer_to({kArrow.x + 60, 20}));
  EXPECT_TRUE(shows(kReached, is_blue));
  EXPECT_TRUE(shows(kLeftBehind, is_white));
  desktop.xdotool({"key", "Escape", "mouseup", "1"});
  EXPECT_TRUE(shows(kLeftBehind, is_blue));

  drag("1", kArrow, {kArrow.x + 60, 120});
  EXPECT_TRUE(shows(kReached, is_blue));
  EXPECT_TRUE(shows(kRedCard, is_red)) << "the camera must not have moved";
  press("Escape");
  press("ctrl+z");
  EXPECT_TRUE(shows(rendered(kPicture)));
}

TEST_F(ObjectsInTheWindow, ARenamedObjectIsFoundHiddenAndSelectedInTheOutliner) {
  constexpr Point kSearchField{kPicture.width + 100, 53};
  constexpr Point kFirstRow{kPicture.width + 100, 82};
  constexpr Point kFirstEye{kPicture.width + 305, 82};
  constexpr Point kNameField{kPicture.width + 200, 200};
  open();
  click(kObjectsTab);
  select_blue_card();
  type_into(kNameField, "A blue %s##card");
  press("Escape");
  type_into(kSearchField, "BLUE");
  click(kFirstEye);
  EXPECT_TRUE(shows(kBlueCard, is_white));
  click(kFirstEye);
  click(kFirstRow);
  EXPECT_TRUE(outlines(kBlueCard.x, kPicture.width));
}

TEST_F(ObjectsInTheWindow, AnObjectIsGivenAPlaceToMoveTo) {
  constexpr uint32_t kHeight = 480;
  constexpr Point kMovesSwitch{kPicture.width + 126, 348};
  constexpr Point kEndHeightField{kPicture.width + 220, 400};
  constexpr Point kAboveTheCard{230, 80};
  open();
  click(kObjectsTab);
  select_blue_card();
  resize({kPanels.width + kPicture.width, kPanels.height + kHeight});
  ASSERT_TRUE(shows({kAboveTheCard.x, 300}, is_blue) && shows(kAboveTheCard, is_white));
  click(kMovesSwitch);
  type_into(kEndHeightField, "1.5");
  EXPECT_TRUE(shows(kAboveTheCard, [](Rgba8 color) { return color.b > color.r + 20; }));
}

TEST_F(ObjectsInTheWindow, AnAddedLightShinesAndItsMarkerSelectsIt) {
  constexpr Point kAddMenu{142, -14};
  constexpr Point kPointLightItem{166, 147};
  constexpr Point kMarker{kPicture.width / 5, kPicture.height / 5};
  open();
  const auto brightness = [&] {
    const Rgba8 color = screen().at(kRedCard.x, kRedCard.y);
    return color.r + color.g + color.b;
  };
  const int unlit = brightness();
  click(kAddMenu);
  click(kPointLightItem);
  EXPECT_TRUE(eventually([&] { return brightness() > unlit + 10; }));
  press("Escape");
  EXPECT_TRUE(shows(kMarker, is_white));
  click(kMarker);
  EXPECT_TRUE(shows(kMarker, is_orange));
  press("Delete");
  EXPECT_TRUE(shows(rendered(kPicture)));
}

}  // namespace
}  // namespace glimmer::test
