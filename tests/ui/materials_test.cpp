// Editing and comparing materials in the real window.
#include "glimmer/io/image/write_image.h"
#include "viewer_window.h"

namespace glimmer::test {
namespace {

bool is_gold(Rgba8 color) { return color.r > color.b + 50 && color.g > color.b + 30; }

using MaterialsTab = ViewerWindow;

TEST_F(MaterialsTab, AMaterialIsPastedAndReset) {
  open();
  ASSERT_TRUE(select(kRedCard, is_red));
  press("ctrl+c");
  ASSERT_TRUE(select(kBlueCard, is_blue));
  press("ctrl+v");
  EXPECT_TRUE(shows(kBlueCard, is_red));
  click("Materials/Reset");
  click(kBackground);  // To be rid of the outline.
  EXPECT_TRUE(shows(rendered(kPicture)));
}

TEST_F(MaterialsTab, AnAssignedMaterialIsSharedUntilItIsCopied) {
  open();
  ASSERT_TRUE(select(kBlueCard, is_blue));
  ASSERT_TRUE(select(kRedCard, is_red));
  resize({kPicture.width, 400});  // The list gets a second row.
  ASSERT_TRUE(shows(kBaseColor + "/Swatch", is_red));
  click("Materials/List/blue");
  click("Materials/Assign");
  EXPECT_TRUE(shows(kRedCard, is_blue));
  click("Materials/Own copy");
  type_into(kBaseColor, "10E010");
  EXPECT_TRUE(shows(kRedCard, is_green));
  EXPECT_TRUE(shows(kBlueCard, is_blue));
}

TEST_F(MaterialsTab, AVariantIsChosen) {
  open_file("ball.glimmer", R"({"glimmer": 1, "environment": {"kind": "color"}, "camera": {},
    "materials": {"Red": {"base_color": [1, 0, 0]}, "Green": {"base_color": [0, 1, 0]}},
    "nodes": {"Ball": {"shape": {"kind": "sphere"}, "material": "Red"}},
    "variants": [{"name": "%s", "materials": {"Ball": "Red"}}, {"name": "%s", "materials": {"Ball": "Green"}}]})");
  ASSERT_TRUE(shows(kMiddle, is_red));
  click("Materials/Variant");
  click("Materials/Variant/%s#2");
  EXPECT_TRUE(shows(kMiddle, is_green));
}

TEST_F(MaterialsTab, TheLibraryShowsAMaterialAndItIsDraggedOntoASurface) {
  open();
  click("Tabs/Library");
  EXPECT_TRUE(shows(Place("Library/Metal/Gold", {0.5f, 0.55f}), is_gold));
  drag("Library/Metal/Gold", kBlueCard);
  EXPECT_TRUE(shows(kBlueCard, is_gold));
  EXPECT_TRUE(shows(kRedCard, is_red));
}

TEST_F(MaterialsTab, AMaterialThatIsKeptIsInTheLibraryAtTheNextStart) {
  open();
  ASSERT_TRUE(select(kBlueCard, is_blue));
  click("Tabs/Library");
  click("Library/Keep the selected");
  ASSERT_TRUE(says("blue.glimmer"));
  quit();
  open();
  ASSERT_TRUE(select(kRedCard, is_red));
  click("Tabs/Library");
  click("Library/My materials/blue");
  EXPECT_TRUE(shows(kRedCard, is_blue));

  std::filesystem::remove(at("data/glimmer/materials/blue.glimmer"));
  click("Library/Search");
  EXPECT_TRUE(lacks("Library/My materials/blue"));
}

TEST_F(MaterialsTab, EveryNewVariantIsRendered) {
  open();
  ASSERT_TRUE(select(kBlueCard, is_blue));
  click("Materials/New variant");
  type_into(scroll_to(kBaseColor), "10E010");
  ASSERT_TRUE(shows(kBlueCard, is_green));
  press("ctrl+s");
  enter("looks.glimmer");
  ASSERT_TRUE(says("Saved"));
  run({"render", "looks.glimmer", "--every-variant", "-o", "a.png", "--size", "30x20", "--spp", "2"});
  EXPECT_TRUE(is_blue(read_png(at("a_Original.png")).at(18, 10)));
  EXPECT_TRUE(is_green(read_png(at("a_Variant.png")).at(18, 10)));
}

TEST_F(MaterialsTab, ATextureIsLoadedShownAndCleared) {
  write_image(folder.path() / "green.png", ByteImage({2, 2}, {0, 220, 0, 255}));
  folder.write("bad.png", "%s%n");
  open();
  ASSERT_TRUE(select(kBlueCard, is_blue));
  click(kBaseColor + "/Texture");
  click("Texture/Image…");
  enter("bad.png");
  ASSERT_TRUE(says("bad.png"));
  click(kBaseColor + "/Texture");
  click("Texture/Image…");
  enter("green.png");
  EXPECT_TRUE(shows(kBlueCard, is_green));
  EXPECT_TRUE(shows(kBaseColor + "/Texture", is_green));
  click(kBaseColor + "/Texture");
  click("Texture/Clear");
  EXPECT_TRUE(shows(kBlueCard, is_white));
}

TEST_F(MaterialsTab, TheSplitViewWipesBetweenTheSnapshotAndTheLivePicture) {
  open();
  press("c");
  press("ctrl+1");  // From behind, the cards change places.
  EXPECT_TRUE(shows(kBlueCard, is_red));
  EXPECT_TRUE(shows(kRedCard, is_red));
  drag(kMiddle, in_picture(0.94f, 0.5f));
  EXPECT_TRUE(shows(kBlueCard, is_blue));
  press("v");
  EXPECT_TRUE(shows(kRedCard, is_blue));
}

}  // namespace
}  // namespace glimmer::test
