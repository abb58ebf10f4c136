// Procedures, labels, sections, photographers' units and staging in scene files.
#include "glimmer/io/ies/ies.h"
#include "glimmer/scene/recipes.h"
#include "saving.h"

namespace glimmer {
namespace {

/// 200 candela over the lower half of the sphere.
constexpr std::string_view kDownlight =
    "IESNA:LM-63-2002\r\n[MANUFAC] M\xFCller\r\nTILT=NONE\r\n1 -1 4 2 1 1 2 0 0 0\r\n0.5 1 10\r\n0, "
    "90\r\n0\r\n"
    "100\r\n100\r\n";

class SavedLooks : public Saving {
 protected:
  SavedLooks() { folder.write("down.ies", kDownlight); }

  OpenedScene open_current(const std::string& sections) const {
    return open_scene(folder.write("looks.glimmer", R"({"glimmer": 3, )" + sections + "}"));
  }
};

TEST_F(SavedLooks, EveryFieldComesBack) {
  const OpenedScene opened = open_current(R"(
    "camera": {"panoramic": true},
    "environment": {"kind": "daylight", "sun_size": 3, "sun_at": {"latitude": 10, "date": [2024, 2, 29]}},
    "backdrop": {"file": "wood.png", "shadow_strength": 0.5, "reflection": 0.2, "blur": 0.3},
    "display": {"contrast": 0.1, "bloom": 0.2, "vignette": 0.3, "brighten_interiors": true},
    "output": {"region": [0.1, 0.2, 0.3, 0.4]},
    "materials": {"Oak": {"edge_radius": 0.01, "bump_height": 0.002,
      "base_color_texture": {"procedure": "wood", "size": [1, 2, 3], "low": [0.1, 0.2, 0.3], "amount": 0.7},
      "bump_texture": {"file": "wood.png", "mapping": "cylindrical", "offset": [1, 2, 3], "rotate": [4, 5, 6]}}},
    "nodes": {"Part": {"shape": {"kind": "box"}, "material": "Oak"},
              "Logo": {"parent": "Part", "shape": {"kind": "label", "size": [2, 1], "depth": 0.5}},
              "Cut": {"parent": "Part", "shape": {"kind": "section", "wedge": true, "caps": "material"}},
              "Lamp": {"light": {"profile": {"file": "down.ies"}, "size": 0.1}}})");
  EXPECT_THAT(opened.warnings, IsEmpty());
  const Scene saved = round_trip(opened).scene;
  const MaterialParameters& oak = saved.materials[index_of(saved.materials, "Oak")].parameters;
  EXPECT_EQ(oak.texture(TextureSlot::BaseColor).settings.amount, 0.7f);
  EXPECT_EQ(oak.texture(TextureSlot::Bump).placement, (TexturePlacement{Vec3(1), {1, 2, 3}, {4, 5, 6}}));
  EXPECT_EQ(*recipe_of<LabelRecipe>(saved, index_of(saved.nodes, "Logo")), (LabelRecipe{{2, 1}, 0.5f}));
  EXPECT_EQ(*recipe_of<SectionRecipe>(saved, index_of(saved.nodes, "Cut")),
            (SectionRecipe{true, Caps::Material}));
  EXPECT_EQ(saved.environment.clock, (SunClock{.latitude = 10, .date = {2024, 2, 29}}));
  EXPECT_NE(saved.backdrop.image, nullptr);
  EXPECT_NEAR(saved.lights[0].intensity * lumens_per_intensity(saved.lights[0]), 200.0f * 2.0f * kPi, 0.1f);
}

TEST_F(SavedLooks, PhotographersUnitsBecomeTheScenesOwn) {
  const Scene scene = open_current(R"("camera": {"focal_length": 12}, "nodes": {
    "Bulb": {"light": {"lumens": 800}}, "Sun": {"light": {"kind": "directional", "lux": 1366}}})")
                          .scene;
  EXPECT_NEAR(scene.camera.fov, 90.0f, 1e-4f);
  EXPECT_NEAR(scene.lights[0].intensity, 800.0f / (4.0f * kPi * 683.0f), 1e-6f);
  EXPECT_NEAR(scene.lights[1].intensity, 2.0f, 1e-5f);
  EXPECT_THAT(error_from([&] { open_current(R"("camera": {"focal_length": 12, "fov": 30})"); }),
              HasSubstr("together with 'fov'"));
}

TEST_F(SavedLooks, MissingFilesAreNamedAndOutliveASave) {
  const OpenedScene opened = open_current(
      R"("backdrop": {"file": "gone.png"}, "nodes": {"Lamp": {"light": {"profile": {"file": "gone.ies"}}}})");
  EXPECT_THAT(opened.warnings, testing::UnorderedElementsAre(HasSubstr("gone.png"), HasSubstr("gone.ies")));
  round_trip(opened);
  EXPECT_THAT(text_of("saved.glimmer"), testing::AllOf(HasSubstr("gone.png"), HasSubstr("gone.ies")));
}

TEST(Ies, AQuadrantStandsForAllFour) {
  const FloatImage shares =
      parse_ies("TILT=INCLUDE\n1 2 0 90 1 1\n1 -1 1 2 2 1 2 0 0 0 1 1 10  0 180  0 90  8 8 2 2", "a.ies")
          .shares;
  // Columns are 2 degrees wide, so these are all 29 degrees from the x axis.
  for (const uint32_t column : {14u, 75u, 104u, 165u})
    EXPECT_NEAR(shares.at(column, 100).x, 1.0f - 0.75f * 29.0f / 90.0f, 1e-5f);
}

TEST(Ies, DamageGivesOneLineOrAProfile) {
  EXPECT_THAT(error_from([] { parse_ies(replaced(kDownlight, "0, 90", "0 x"), "a.ies"); }),
              HasSubstr("line 6: expected a vertical angle"));
  for (const std::string& copy : damaged_copies(kDownlight)) {
    const std::string error = error_from([&] { EXPECT_GT(parse_ies(copy, "a.ies").candela, 0.0f); });
    EXPECT_EQ(error.find('\n'), std::string::npos) << error;
  }
}

}  // namespace
}  // namespace glimmer
