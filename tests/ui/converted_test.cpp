// Files that a converter reads, in the real window.
#include "viewer_window.h"

namespace glimmer::test {
namespace {

class ConvertedFiles : public ViewerWindow {
 protected:
  ConvertedFiles() { setting.variables["XDG_CACHE_HOME"] = at("cache"); }

  void write_cube(const std::string& second_color) const {
    folder.write("cube.usda", R"(#usda 1.0
def Cube "Cube" (variants = { string paint = "first" }; prepend variantSets = "paint") {
  variantSet "paint" = {
    "first" { color3f[] primvars:displayColor = [(1, 0, 0)]
    }
    "second" { color3f[] primvars:displayColor = [)" +
                                  second_color + "]\n}\n}\n}\n");
  }
};

TEST_F(ConvertedFiles, AVariantIsChosenAndOutlivesAChangeToTheFile) {
  write_cube("(0, 0, 1)");
  start_on("cube.usda");
  ASSERT_TRUE(shows(kMiddle, is_red));
  click("Tabs/Objects");
  click(scroll_to("Objects/File/paint"));
  click("Objects/File/paint/second");
  ASSERT_TRUE(shows(kMiddle, is_blue));
  write_cube("(0, 1, 0)");
  EXPECT_TRUE(shows(kMiddle, is_green));
}

TEST_F(ConvertedFiles, ASlowConversionShowsItsStepAndCanBeCancelled) {
  const std::filesystem::path converter =
      folder.write("slow", "#!/bin/sh\necho '{\"step\": \"pondering\"}'\nexec sleep 600\n");
  permissions(converter, std::filesystem::perms::owner_all);
  setting.variables["GLIMMER_BLENDER"] = converter;
  folder.write("a.blend", "BLENDER");
  open();
  choose_file("ctrl+o", "a.blend");
  ASSERT_TRUE(reads("Tasks", "Blender: pondering"));
  click("Tasks/Loading a.blend/Cancel");
  EXPECT_TRUE(lacks("Tasks") && shows(rendered(kPicture)));
}

}  // namespace
}  // namespace glimmer::test
