// Projection and the heat map, in the real window.
#include <sstream>

#include "program_support/small_map.h"
#include "viewer_window.h"

namespace glimmer::test {
namespace {

constexpr Point kViewsButton{60, 50};
constexpr Point kThisViewButton{230, 50};
constexpr Point kExportButton{80, 159};
constexpr Point kClearScoresButton{210, 159};

// The map's top face, which is to the right of the panel.
constexpr Point kColdestCell{500, 250};
constexpr Point kHottestCell{500, 150};

class HeatMapPanel : public ViewerWindow {
 protected:
  HeatMapPanel() {
    write_small_map(folder);
    start({"map.bt", "--spp", "1", "--env", "1,1,1", "--denoiser", "none", "--eye", "-0.25,4,-0.49",
           "--target", "-0.25,0,-0.5", "--fov", "37"},
          {600, 400});
    if (!shows(kBackground, is_white)) throw std::runtime_error("the picture never appeared");
    press("n");
  }

  bool shows_panel() const {
    return shows(kViewsButton, [](Rgba8 color) { return !is_white(color); });
  }
};

TEST_F(HeatMapPanel, ViewsAreShownExportedAndCleared) {
  ASSERT_TRUE(shows_panel());
  type_into(kViewsButton, "transforms.json");
  ASSERT_TRUE(shows(kHottestCell, is_red));
  EXPECT_TRUE(shows(kColdestCell, is_blue));
  EXPECT_THAT(desktop.title(window), testing::Not(testing::HasSubstr("unsaved")));

  type_into(kExportButton, "heat.csv");
  ASSERT_TRUE(says("Exported"));
  EXPECT_EQ(read_whole_file(folder.path() / "heat.csv"), kSmallMapTable);

  click(kClearScoresButton);
  EXPECT_TRUE(shows(kColdestCell, [](Rgba8 color) { return !is_blue(color); }));
}

TEST_F(HeatMapPanel, TheCameraCanTurnToVoxelsThatHaveNoScore) {
  constexpr Point kMiddle{300, 200};
  constexpr Point kUnscoredCell{430, 160};  // Seen from the front.
  const auto is_grey = [](Rgba8 color) { return !is_white(color) && std::abs(color.r - color.b) < 20; };
  ASSERT_TRUE(shows_panel());
  type_into(kViewsButton, "transforms.json");
  ASSERT_TRUE(shows(kHottestCell, is_red));
  press("1");
  ASSERT_TRUE(shows(kColdestCell, is_white) && shows(kUnscoredCell, is_grey) && shows(kMiddle, is_white));
  press("o");
  click(kUnscoredCell);
  EXPECT_TRUE(shows(kMiddle, is_grey));
}

TEST_F(HeatMapPanel, TheCurrentViewCoversWhatItSees) {
  ASSERT_TRUE(shows_panel());
  click(kThisViewButton);
  ASSERT_TRUE(shows(kExportButton, [](Rgba8 color) { return !is_white(color); }));
  type_into(kExportButton, "coverage.csv");
  ASSERT_TRUE(says("Exported"));

  std::istringstream table(read_whole_file(folder.path() / "coverage.csv"));
  double rays = 0.0;
  std::string field;
  for (int index = 0; std::getline(table, field, ','); ++index) {
    if (index > 5 && index % 5 == 4) rays += std::stod(field);
  }
  // The top is 200 pixels square, and one side shows as a strip of 12.5 by 175.
  EXPECT_NEAR(rays, 200 * 200 + 12.5 * 175, 400);
}

}  // namespace
}  // namespace glimmer::test
