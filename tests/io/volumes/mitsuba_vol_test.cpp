#include "support/grids.h"

namespace glimmer {
namespace {

std::string vol_header(glm::ivec4 sizes, int encoding = 1, Vec3 upper = {3, 4, 5}) {
  return "VOL\3" + bytes_of(encoding, sizes, Vec3(1.0f), upper);
}

using MitsubaVol = Loading;

TEST_F(MitsubaVol, FillsItsBoxWithXFastest) {
  const LoadedScene loaded = load("smoke.vol", vol_header({2, 1, 2, 1}) + bytes_of(1.0f, 2.0f, 3.0f, 4.0f));
  EXPECT_EQ(cells_of(loaded.scene).at({0, 0, 1}), 3.0f);
  EXPECT_THAT(cell_center(loaded.scene, {0, 0, 1}), is_near(Vec3(1.5f, 2.5f, 4.0f)));
  EXPECT_EQ(loaded.scene.nodes[0].name, "smoke");
  EXPECT_EQ(loaded.scene.environment.kind, EnvironmentKind::Sky);
  EXPECT_THAT(loaded.warnings, IsEmpty());
}

TEST_F(MitsubaVol, ACubeHasAnOpticalDepthOfTenWhateverItsValuesAndUnits) {
  const auto path = folder.write("a.vol", vol_header({1, 1, 1, 1}, 1, Vec3(5.0f)) + bytes_of(250.0f));
  for (const float scale : {1.0f, 0.001f}) {
    const MaterialParameters medium = material_of(load_scene(path, {.scale = scale}).scene, 0);
    EXPECT_TRUE(medium.medium_only);
    EXPECT_NEAR(medium.medium_density * 250.0f * 4.0f * scale, 10.0f, 1e-4f);
  }
}

TEST_F(MitsubaVol, ThreeChannelsAreAColor) {
  const Scene scene = load("a.vol", vol_header({1, 1, 1, 3}) + bytes_of(0.5f, 2.0f, 1.0f)).scene;
  EXPECT_THAT(all_values(cells_of(scene)), ElementsAre(2.0f));
  EXPECT_THAT(all_values(grid_of(scene).albedo), ElementsAre(0.25f, 1.0f, 0.5f));
}

TEST_F(MitsubaVol, ReadsHalvesAndBytes) {
  EXPECT_EQ(cells_of(load("a.vol", vol_header({1, 1, 1, 1}, 2) + "\1\x3C").scene).highest(),
            1.0f + 1.0f / 1024);
  EXPECT_EQ(cells_of(load("a.vol", vol_header({1, 1, 1, 1}, 3) + "\x33").scene).highest(), 0.2f);
}

TEST_F(MitsubaVol, ValuesThatAreNoDensityAreCounted) {
  const LoadedScene loaded =
      load("a.vol", vol_header({4, 1, 1, 1}, 1, Vec3(NAN)) + bytes_of(-1.0f, NAN, INFINITY, 2.0f, 'x'));
  EXPECT_THAT(all_values(cells_of(loaded.scene)), ElementsAre(0, 0, 0, 2));
  EXPECT_THAT(loaded.warnings, ElementsAre(HasSubstr("its box"), HasSubstr("goes on"),
                                           HasSubstr("1 negative"), HasSubstr("2 NaN or infinite")));
}

TEST_F(MitsubaVol, FaultsAreNamed) {
  EXPECT_THAT(error_of("a.vol", "mesh3d"), HasSubstr("byte 0: this is not"));
  EXPECT_THAT(error_of("a.vol", "VOL\2"), HasSubstr("version is 2"));
  EXPECT_THAT(error_of("a.vol", vol_header({1, 1, 1, 1}, 4)), HasSubstr("encoding is 4"));
  EXPECT_THAT(error_of("a.vol", vol_header({1, 1, 1, 6})), HasSubstr("6 channels"));
  EXPECT_THAT(error_of("a.vol", vol_header({1, 0, 1, 1})), HasSubstr("its size is 1 x 0"));
  EXPECT_THAT(error_of("a.vol", vol_header({9999, 9999, 9999, 1})), HasSubstr("values in all"));
  EXPECT_THAT(error_of("a.vol", vol_header({999, 999, 999, 1})), HasSubstr("byte 48: the file is truncated"));
  EXPECT_THAT(error_of("a.vol", vol_header({1, 1, 1, 1}) + bytes_of(0.0f)), HasSubstr("nothing to show"));
}

TEST_F(MitsubaVol, SurvivesDamage) {
  expect_to_survive_damage("a.vol", vol_header({2, 1, 1, 3}) + bytes_of(1.0f, 2.0f, 3.0f, 4.0f, 5.0f, 6.0f));
}

}  // namespace
}  // namespace glimmer
