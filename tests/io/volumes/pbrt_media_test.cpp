#include "support/grids.h"
#include "vdb_oracles.h"

namespace glimmer {
namespace {

constexpr std::string_view kFog =
    R"(MakeNamedMedium "fog" "string type" "homogeneous" "float scale" 2 "float g" 0.5
  "rgb sigma_a" [1 0 0] "rgb sigma_s" [1 1 0.5] "rgb Le" [1 2 4] "float Lescale" 3
)";
constexpr std::string_view kBoundary = R"( Material "interface" MediumInterface "fog" "" )";
constexpr std::string_view kBall = R"( Shape "sphere" "float radius" 2 )";

/// The flux of the position through a mesh, over three: its volume, if it faces outward.
float enclosed_volume(const Mesh& mesh) {
  float volume = 0.0f;
  for (size_t index = 0; index < mesh.triangles.size(); ++index)
    volume += dot(mesh.triangle(index).scaled_normal(), mesh.triangle(index).a) / 6.0f;
  return volume;
}

Bounds box_of(const Scene& scene, uint32_t node) {
  return transform_bounds(scene.nodes[node].transform,
                          scene.geometries[scene.nodes[node].geometry]->bounds());
}

class PbrtMedia : public Loading {
 protected:
  template <class... Parts>
  static std::string text(const Parts&... parts) {
    return (std::string("WorldBegin ") += ... += parts);
  }

  template <class... Parts>
  LoadedScene world(const Parts&... parts) {
    return load("a.pbrt", text(parts...));
  }

  static std::string medium(const std::string& parameters) {
    return text(R"(Translate 10 0 0 MakeNamedMedium "fog" "string type" )", parameters, kBoundary, kBall);
  }
};

TEST_F(PbrtMedia, AnInterfaceEnclosesFogThatMayBeDefinedLater) {
  const LoadedScene loaded = world(kBoundary, kBall, kFog);
  ASSERT_EQ(loaded.scene.nodes.size(), 1u);
  const MaterialParameters& fog = material_of(loaded.scene, 0);
  EXPECT_TRUE(fog.medium_only);
  EXPECT_EQ(fog.medium_density * fog.medium_extinction, Vec3(4, 2, 1));
  EXPECT_EQ(fog.medium_albedo, Vec3(0.5f, 1, 1));
  EXPECT_EQ(fog.medium_anisotropy, 0.5f);
  EXPECT_EQ(fog.medium_emission_strength * fog.medium_emission_color, Vec3(3, 6, 12));
  EXPECT_THAT(loaded.warnings, IsEmpty());
}

TEST_F(PbrtMedia, GlassHoldsItsMediumAndAnOpaqueShapeHasNone) {
  const Scene scene =
      world(R"(MakeNamedMedium "fog" "string type" "homogeneous" "string preset" "Ketchup" )",
            R"(Material "dielectric")", kBall, R"(MediumInterface "fog" "")", kBall,
            R"(MediumInterface "fog")", kBall, R"(MediumInterface "fog" "" Material "diffuse")", kBall)
          .scene;
  ASSERT_EQ(scene.nodes.size(), 4u);
  const MaterialParameters& filled = material_of(scene, 1);
  EXPECT_TRUE(filled.is_solid());
  EXPECT_THAT(filled.medium_density * filled.medium_extinction, is_near(Vec3(0.241f, 1.04f, 1.48f)));
  for (const uint32_t node : {0, 2, 3}) EXPECT_FALSE(material_of(scene, node).has_medium()) << node;
}

TEST_F(PbrtMedia, FogIsEnclosedHoweverItsBoundaryIsWritten) {
  const std::string points =
      R"( Shape "trianglemesh" "point3 P" [0 0 0  1 0 0  0 2 0  0 0 3] "integer indices" )";
  const std::string whole = points + "[0 2 1  0 1 3  0 3 2  1 2 3]";
  const std::string halves = points + "[0 2 1  0 1 3]" + points + "[0 3 2  1 2 3]";
  const std::string reversed = R"(ReverseOrientation MediumInterface "" "fog")";
  for (const std::string& shapes :
       {whole, halves, reversed + whole, reversed + halves, "Scale -1 1 1" + halves}) {
    const LoadedScene loaded = world(kFog, kBoundary, shapes);
    ASSERT_EQ(loaded.scene.nodes.size(), 1u) << shapes;
    EXPECT_FLOAT_EQ(enclosed_volume(mesh_of(loaded.scene, 0)), 1.0f) << shapes;
    EXPECT_THAT(loaded.warnings, IsEmpty()) << shapes;
  }
  const Scene instanced = world(kFog, kBoundary, R"(ObjectBegin "o")", kBall,
                                R"(ObjectEnd ObjectInstance "o" ObjectInstance "o")")
                              .scene;
  EXPECT_EQ(summarize(instanced).instances, 2u);
}

TEST_F(PbrtMedia, AnOpenBoundaryHasFogBehindItAcrossTheScene) {
  const LoadedScene loaded = world(kFog, kBall, kBoundary, R"(Shape "disk" "float height" 1)");
  const Bounds fog = box_of(loaded.scene, 1);
  EXPECT_NEAR(fog.upper.z, 1.0f, 1e-4f);
  EXPECT_LT(distance(fog.lower, Vec3(-2.0f)), 0.2f);
  EXPECT_THAT(loaded.warnings, ElementsAre(HasSubstr("up to its boundary")));
}

TEST_F(PbrtMedia, TheCamerasMediumSurroundsItAndTheScene) {
  const std::string camera =
      std::string(kFog) + R"(MediumInterface "" "fog" Translate 0 0 9 Camera "perspective" )";
  const LoadedScene loaded = load("a.pbrt", camera + text(kBall));
  const Bounds fog = box_of(loaded.scene, 1);
  EXPECT_TRUE(material_of(loaded.scene, 1).medium_only);
  EXPECT_LT(fog.lower.z, -9.0f);
  EXPECT_GT(fog.upper.z, 2.0f);
  EXPECT_THAT(loaded.warnings, ElementsAre(HasSubstr("box around the scene")));
  EXPECT_EQ(
      load("a.pbrt", camera + text(kBoundary, R"(Shape "sphere" "float radius" 20)")).scene.nodes.size(), 1u);
}

TEST_F(PbrtMedia, AUniformGridLiesWhereItIsDefined) {
  const LoadedScene loaded =
      load("a.pbrt", medium(R"("uniformgrid" "integer nx" 2 "integer nz" 2 "float density" [1 2 3 4]
    "point3 p0" [-1 0 0] "point3 p1" [1 1 4] "rgb Le" [1 1 1] "float Lescale" [0 0 5 0])"));
  ASSERT_EQ(loaded.scene.nodes.size(), 1u);
  EXPECT_EQ(cells_of(loaded.scene).at({0, 0, 1}), 3.0f);
  EXPECT_THAT(cell_center(loaded.scene, {0, 0, 1}), is_near(Vec3(9.5f, 0.5f, 3.0f)));
  EXPECT_THAT(all_values(grid_of(loaded.scene).emission), ElementsAre(0, 0, 5, 0));
  EXPECT_EQ(material_of(loaded.scene, 0).medium_density, 2.0f);
  EXPECT_THAT(loaded.warnings, IsEmpty());
}

TEST_F(PbrtMedia, ANanoVdbGlowsAsABlackBodyThatPeaksAtOne) {
  test::write_nanovdb(folder.path() / "fire.nvdb",
                      {{"density", {{{0, 0, 0}, 1, 0.5f}}}, {"temperature", {{{0, 0, 0}, 1, 53.0f}}}});
  const LoadedScene loaded =
      load("a.pbrt", medium(R"("nanovdb" "string filename" "fire.nvdb" "float Lescale" 2
    "float temperatureoffset" 1 "float temperaturescale" 100)"));
  EXPECT_THAT(cell_center(loaded.scene, UVec3(1)), is_near(Vec3(10, 0, 0)));
  EXPECT_EQ(cells_of(loaded.scene).at(UVec3(1)), 0.5f);
  EXPECT_EQ(material_of(loaded.scene, 0).medium_emission_strength, 2.0f);
  // At 5200 K the peak is near the eye's, whose response sums to 106.9 nm.
  const Cells glow = grid_of(loaded.scene).emission.value_or(Cells(UVec3(3), 3));
  EXPECT_NEAR(luminance({glow.at(UVec3(1), 0), glow.at(UVec3(1), 1), glow.at(UVec3(1), 2)}), 105.5f, 1.5f);
  EXPECT_THAT(loaded.warnings, IsEmpty());
}

TEST_F(PbrtMedia, OtherKindsAreApproximatedAndSaySo) {
  const LoadedScene colored =
      load("a.pbrt", medium(R"("rgbgrid" "rgb sigma_s" [1 3 2] "rgb sigma_a" [3 1 2])"));
  EXPECT_THAT(all_values(cells_of(colored.scene)), ElementsAre(4));
  EXPECT_THAT(all_values(grid_of(colored.scene).albedo), ElementsAre(0.25f, 0.75f, 0.5f));
  EXPECT_THAT(colored.warnings, ElementsAre(HasSubstr("rgbgrid")));
  const LoadedScene cloud = load("a.pbrt", medium(R"("cloud")"));
  EXPECT_TRUE(grid_of(cloud.scene).declared());
  EXPECT_THAT(cloud.warnings, ElementsAre(HasSubstr("another shape")));
}

TEST_F(PbrtMedia, AnRgbGridsEmissionAloneIsNotNormalised) {
  const Scene scene =
      load("a.pbrt", medium(R"("rgbgrid" "rgb sigma_a" [1 1 1] "rgb Le" [1 0.5 0] "float Lescale" 2)")).scene;
  EXPECT_THAT(all_values(grid_of(scene).emission), ElementsAre(1.0f, 0.5f, 0.0f));
  EXPECT_NEAR(material_of(scene, 0).medium_emission_strength, 2.0f * 106.857f, 0.01f);
}

TEST_F(PbrtMedia, FaultsAreNamed) {
  const auto refusal = [&](const std::string& parameters) { return error_of("a.pbrt", medium(parameters)); };
  EXPECT_THAT(error_of("a.pbrt", text(kBoundary, kBall)),
              testing::ContainsRegex("line 1: MediumInterface: .fog. is never defined"));
  EXPECT_THAT(refusal(R"("steam")"), HasSubstr("must be homogeneous"));
  EXPECT_THAT(refusal(R"("uniformgrid")"), HasSubstr("float density"));
  EXPECT_THAT(refusal(R"("uniformgrid" "integer nx" 9999 "float density" 1)"),
              HasSubstr("1 values for 9999 cells"));
  EXPECT_THAT(refusal(R"("uniformgrid" "point3 p1" [1 0 1] "float density" 1)"),
              HasSubstr("line 1: MakeNamedMedium: its box is flat"));
  EXPECT_THAT(refusal(R"("nanovdb" "string filename" "gone.nvdb")"),
              testing::ContainsRegex("line 1.*gone.nvdb: No such"));
}

TEST_F(PbrtMedia, TheVolumetricCausticHasFogBehindItsFrontWall) {
  const std::filesystem::path path = test::data_path("pbrt/volumetric-caustic/scene-v4.pbrt");
  if (!exists(path)) GTEST_SKIP() << path << " is not there";
  const Scene scene = load_scene(path).scene;
  const uint32_t last = scene.nodes.size() - 1;
  EXPECT_EQ(material_of(scene, last).medium_density, 1.0f);
  EXPECT_NEAR(box_of(scene, last).upper.z, 1.0f, 1e-4f);
  EXPECT_LT(box_of(scene, last).lower.z, -1.0f);
}

}  // namespace
}  // namespace glimmer
