// Which rays meet an object or a light, and the notice that explains a black picture, in the real window.
#include "glimmer/io/glimmer/scene_file.h"
#include "viewer_window.h"

namespace glimmer::test {
namespace {

/// A white wall fills the view, with a red block before it and a mirror at its right. The sun comes from the
/// right at 45 degrees, so the block's shadow falls to the left. The mirror faces the block.
constexpr const char* kBlockScene = R"({"glimmer": 2, "camera": {}, "display": {"denoise": false}, "nodes": {
    "Wall": {"shape": {"kind": "box", "size": [20, 20, 0.1]}, "transform": {"translate": [0, 0, -1.25]},
             "material": {"base_color": [1, 1, 1], "specular": 0}},
    "Block": {"shape": {"kind": "box", "size": [0.8, 2, 0.1]}, "material": {"base_color": [1, 0, 0], "specular": 0}},
    "Mirror": {"shape": {"kind": "box", "size": [0.6, 0.6, 0.01]}, "casts_shadows": false,
               "transform": {"translate": [1.05, 0, 1.5], "rotate": [0, -83.6, 0]},
               "material": {"base_color": [1, 1, 1], "metallic": 1, "roughness": 0}},
    "Sun": {"light": {"kind": "directional", "intensity": 4},
            "transform": {"translate": [0, 9, 0], "rotate": [0, 45, 0]}}}})";

const Place kBlock = in_view(0.0f, -0.2f);
const Place kShadow = in_view(-0.266f, -0.1f);
const Place kInMirror = in_view(0.412f, 0.0f);

// The block reflects red noise onto the wall, so these two look only at green.
bool is_lit_wall(Rgba8 color) { return color.g > 150; }
bool is_in_shade(Rgba8 color) { return color.g < 120; }

class Lighting : public ViewerWindow {
 protected:
  void toggle(const std::string& name) const { click(scroll_to(name)); }

  /// The visibility that the node has in a saved copy of the scene.
  Visibility saved_visibility(const std::string& node) const {
    choose_file("ctrl+shift+s", "saved");
    EXPECT_TRUE(is_titled("saved.glimmer"));
    for (const Node& each : open_scene(at("saved.glimmer")).scene.nodes) {
      if (each.name == node) return each.visibility;
    }
    throw std::runtime_error("the saved scene has no " + node);
  }
};

TEST_F(Lighting, EachOfAnObjectsVisibilitySwitchesHidesItFromOneKindOfRay) {
  open_file("block.glimmer", kBlockScene);
  ASSERT_TRUE(shows(kBlock, is_red) && shows(kShadow, is_in_shade) && shows(kInMirror, is_red));
  click("Tabs/Objects");
  click("Objects/List/Block");

  toggle("Objects/Visibility/To the camera");
  EXPECT_TRUE(shows(kBlock, is_lit_wall));
  EXPECT_TRUE(shows(kShadow, is_in_shade) && shows(kInMirror, is_red));
  press("ctrl+z");
  ASSERT_TRUE(shows(kBlock, is_red));

  toggle("Objects/Visibility/In reflections");
  EXPECT_TRUE(shows(kInMirror, is_lit_wall));
  EXPECT_TRUE(shows(kBlock, is_red) && shows(kShadow, is_in_shade));

  toggle("Objects/Visibility/Casts shadows");
  EXPECT_TRUE(shows(kShadow, is_lit_wall));
  EXPECT_TRUE(shows(kBlock, is_red));
  const Visibility saved = saved_visibility("Block");
  EXPECT_TRUE(saved.seen_by_camera);
  EXPECT_FALSE(saved.seen_in_reflections);
  EXPECT_FALSE(saved.casts_shadows);
}

TEST_F(Lighting, ASunHasOnlyTheSwitchForShadows) {
  open_file("block.glimmer", kBlockScene);
  ASSERT_TRUE(shows(kShadow, is_in_shade));
  click("Tabs/Lighting");
  toggle("Lighting/Visibility/Casts shadows");
  EXPECT_TRUE(shows(kShadow, is_lit_wall));
  EXPECT_THAT(widgets().names("Lighting/Visibility/"), testing::SizeIs(1));
  EXPECT_FALSE(saved_visibility("Sun").casts_shadows);
}

TEST_F(Lighting, ALampThatIsHiddenFromTheCameraStillGivesLight) {
  folder.write("lamp.glimmer", R"({"glimmer": 2, "camera": {}, "display": {"denoise": false}, "nodes": {
    "Wall": {"shape": {"kind": "box", "size": [20, 20, 0.1]}, "material": {"base_color": [0, 1, 0], "specular": 0}},
    "Lamp": {"shape": {"kind": "sphere", "radius": 0.3}, "transform": {"translate": [0, 0, 1]},
             "material": {"emission_color": [1, 1, 1], "emission_strength": 8}}}})");
  start_on("lamp.glimmer");
  ASSERT_TRUE(shows(kMiddle, is_white));
  click("Tabs/Lighting");
  toggle("Lighting/Visibility/To the camera");
  EXPECT_TRUE(shows(kMiddle, is_green));
  EXPECT_FALSE(saved_visibility("Lamp").seen_by_camera);
}

TEST_F(Lighting, WithoutLightTheCardsAreBlack) {
  open();
  click("Tabs/Lighting");
  type_into("Lighting/Environment/Intensity", "0");
  EXPECT_TRUE(shows(kRedCard, is_black));
  EXPECT_TRUE(reads("Notices", "the scene has no light"));
}

TEST_F(Lighting, ANoticeSaysWhyThePictureIsBlackUntilThatIsMended) {
  folder.write("cell.glimmer", R"({"glimmer": 2, "camera": {}, "environment": {"kind": "none"},
    "imports": {"cards": {"file": "cards.obj"}}, "nodes": {"Cell": {"shape": {"kind": "box", "size": 20}}}})");
  start_on("cell.glimmer");
  ASSERT_TRUE(reads("Notices", "The picture is black because the scene has no light"));
  EXPECT_TRUE(shows(kRedCard, is_black));
  const auto is_amber = [](Rgba8 color) { return color.r > 200 && color.g > 150 && color.b < 110; };
  EXPECT_GT(std::ranges::count_if(capture("Notices").pixels, is_amber), 50) << "it is drawn as a warning";

  click("Tabs/Lighting");
  click("Lighting/Environment/Colour");
  ASSERT_TRUE(reads("Notices", "the camera is shut in by 'Cell'"));

  click("Tabs/Objects");
  click("Objects/List/Cell/Eye");
  EXPECT_TRUE(shows(kRedCard, is_red));
  EXPECT_TRUE(lacks("Notices"));
}

}  // namespace
}  // namespace glimmer::test
