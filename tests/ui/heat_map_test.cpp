// Projection and the heat map, in the real window.
#include <sstream>

#include "program_support/held_file.h"
#include "program_support/small_map.h"
#include "viewer_window.h"

namespace glimmer::test {
namespace {

// These are on the map's top face, which is to the right of the panel.
const Place kColdestCell = in_view(0.5f, 0.125f);
const Place kHottestCell = in_view(0.5f, -0.125f);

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

  bool shows_panel() const { return shows("Heat map/Views…", is_not_white); }
};

TEST_F(HeatMapPanel, ViewsAreShownExportedAndCleared) {
  ASSERT_TRUE(shows_panel());
  type_into("Heat map/Views…", "transforms.json");
  ASSERT_TRUE(shows(kHottestCell, is_red));
  EXPECT_TRUE(shows(kColdestCell, is_blue));
  EXPECT_THAT(desktop.title(window), testing::Not(testing::HasSubstr("unsaved")));

  type_into("Heat map/Export…", "heat.csv");
  ASSERT_TRUE(says("Exported"));
  EXPECT_EQ(read_whole_file(folder.path() / "heat.csv"), kSmallMapTable);

  click("Heat map/Clear");
  EXPECT_TRUE(shows(kColdestCell, [](Rgba8 color) { return !is_blue(color); }));
}

TEST_F(HeatMapPanel, ALongProjectionHoldsUpNoSave) {
  ASSERT_TRUE(shows_panel());
  {
    const HeldFile scores(at("scores.exr"));
    if (!scores.holds()) GTEST_SKIP() << "this file system cannot make a load wait";
    type_into("Heat map/Views…", "transforms.json");
    ASSERT_TRUE(scores.is_wanted());
    choose_file("ctrl+s", "kept.glimmer");
    EXPECT_TRUE(is_titled("kept.glimmer"));
    EXPECT_TRUE(has("Tasks/Projecting/Cancel"));
  }
  EXPECT_TRUE(shows(kHottestCell, is_red));
}

TEST_F(HeatMapPanel, TheCameraCanTurnToVoxelsThatHaveNoScore) {
  const Place unscored_cell = in_view(0.325f, -0.1f);  // Seen from the front.
  const auto is_grey = [](Rgba8 color) { return !is_white(color) && std::abs(color.r - color.b) < 20; };
  ASSERT_TRUE(shows_panel());
  type_into("Heat map/Views…", "transforms.json");
  ASSERT_TRUE(shows(kHottestCell, is_red));
  press("1");
  ASSERT_TRUE(shows(kColdestCell, is_white) && shows(unscored_cell, is_grey) && shows(kMiddle, is_white));
  press("o");
  click(unscored_cell);
  EXPECT_TRUE(shows(kMiddle, is_grey));
}

TEST_F(HeatMapPanel, TheCurrentViewCoversWhatItSees) {
  ASSERT_TRUE(shows_panel());
  click("Heat map/This view");
  ASSERT_TRUE(shows("Heat map/Export…", is_not_white));
  type_into("Heat map/Export…", "coverage.csv");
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
