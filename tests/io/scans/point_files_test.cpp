#include "../glimmer/saving.h"
#include "glimmer/scene/origin.h"
#include "glimmer/scene/recipes.h"

namespace glimmer {
namespace {

class PointFiles : public Loading {
 protected:
  static const ScanData& points_in(const Scene& scene) { return *scene.geometries[0]->as<Scan>()->data; }

  static DVec3 place_of(const Scene& scene, size_t point) {
    return scene.origin +
           DVec3(transform_point(world_transforms(scene)[0], points_in(scene).points[point].center));
  }

  /// LAS 1.2 with points of format 2, or 1.4 with format 7. Two points are 12,345 units apart on each axis.
  static std::string las_file(bool is_recent, const std::string& projection = "", uint16_t id = 0) {
    using Short = uint16_t;
    std::string file(is_recent ? 375 : 227, '\0');
    const auto put = [&](size_t place, const std::string& bytes) {
      file.replace(place, bytes.size(), bytes);
    };
    const auto header = static_cast<Short>(file.size());
    file += bytes_of(Short{0}) + "LASF_Projection" +
            bytes_of('\0', id, static_cast<Short>(projection.size())) + std::string(32, ' ') + projection;
    put(0, "LASF");
    put(24, bytes_of('\1', is_recent ? '\4' : '\2'));
    put(94, bytes_of(header, static_cast<uint32_t>(file.size()), 1u, is_recent ? '\7' : '\2',
                     static_cast<Short>(is_recent ? 38 : 26), is_recent ? 0u : 2u));
    put(131, bytes_of(0.001, 0.001, 0.001, 500'000.0, 5'400'000.0, 100.0));
    if (is_recent) put(247, bytes_of(uint64_t{2}));
    for (const int step : {0, 12'345}) {
      file += bytes_of(step, step, step, static_cast<Short>(step));
      file += is_recent ? bytes_of(Short{0}, '\6') + std::string(13, '\0') : bytes_of('\0', '\6', 0);
      file += bytes_of(Short{255}, Short{128}, Short{0}) + (is_recent ? "xx" : "");
    }
    return file;
  }
};

TEST_F(PointFiles, LasKeepsMillimetresFarFromZeroAndAllThatItsPointsHave) {
  for (const bool is_recent : {false, true}) {
    const Scene scene = load("a.las", las_file(is_recent)).scene;
    EXPECT_LT(glm::distance(place_of(scene, 1), DVec3(500'012.345, 112.345, -5'400'012.345)), 2e-4);
    const PointAttributes& second = points_in(scene).attributes[1];
    EXPECT_EQ(second.color, (Rgba8{255, 128, 0}));
    EXPECT_EQ(second.intensity, 65535);
    EXPECT_EQ(second.category, 6);
  }
}

TEST_F(PointFiles, LasUnitsBecomeMetres) {
  const auto step_in = [&](const std::string& projection, uint16_t id) {
    const Scene scene = load("a.las", las_file(true, projection, id)).scene;
    return Vec3(place_of(scene, 1) - place_of(scene, 0)) / 12.345f;
  };
  EXPECT_THAT(step_in(R"(COMPD_CS["a",PROJCS["b",GEOGCS["c",UNIT["degree",0.0174]],UNIT["metre",1]],
                         VERT_CS["d",UNIT["US survey foot",0.3048006,AUTHORITY["EPSG","9003"]]]])",
                      2112),
              is_near(Vec3(1.0f, 0.3048f, -1.0f)));
  using Short = uint16_t;
  EXPECT_THAT(step_in(bytes_of(uint64_t{1}, Short{3076}, Short{0}, Short{1}, Short{9002}), 34735),
              is_near(Vec3(0.3048f, 0.3048f, -0.3048f)));
}

TEST_F(PointFiles, BadLasFilesSayWhy) {
  std::string file = las_file(false);
  EXPECT_THAT(error_of("a.las", file.substr(0, file.size() - 1)),
              HasSubstr("truncated: it has 1 of its 2 points"));
  expect_to_survive_damage("a.las", las_file(true, "PROJCS[UNIT[\"m\",1]]", 2112));
  file[104] = '\x82';
  EXPECT_THAT(error_of("a.las", file), HasSubstr("packed as LAZ; unpack it"));
  EXPECT_THAT(error_of("a.laz", file), HasSubstr("unpack it to .las"));
}

TEST_F(PointFiles, TextInEachDialectGivesTheSamePoints) {
  for (const char* text :
       {"1.5 2 3 255 0 0\n4 5 6 0 9 0\n", "\xEF\xBB\xBF# A scan\r\n1.5,2,3,255,0,0\r\n\r\n4,5,6,0,9,0",
        "1.5, 2, 3, 255, 0, 0\n4, 5, 6, 0, 9, 0\n", "1,5;2;3;255;0;0\n4;5;6;0;9;0\n",
        "1,5\t2\t3\t255\t0\t0\n4\t5\t6\t0\t9\t0\n", "1\n1.5 2 3 -900 255 0 0\n1\n4 5 6 700 0 9 0\n",
        "1.5 2 3 255 0 0 0.25\n4 5 6 0 9 0 0.5\n", "1.5 2 3 0 0 1 255 0 0\n4 5 6 0.6 0.8 0 0 9 0\n",
        "//X Y Z Range Time R G B\n2\n1.5 2 3 7 7 255 0 0\n4 5 6 7 7 0 9 0\n"}) {
    const Scene scene = load("a.xyz", text).scene;
    ASSERT_EQ(points_in(scene).points.size(), 2u) << text;
    EXPECT_EQ(place_of(scene, 0), DVec3(1.5, 3, -2)) << text;
    ASSERT_TRUE(points_in(scene).has_colors) << text;
    EXPECT_EQ(points_in(scene).attributes[1].color, (Rgba8{0, 9, 0})) << text;
  }
  EXPECT_FALSE(points_in(load("a.xyz", "0 0 0 0 0 1\n1 1 1 1 0 0\n").scene).has_colors)
      << "those are normals";
}

TEST_F(PointFiles, BadTextSaysWhere) {
  EXPECT_THAT(error_of("a.pts", "3\n0 0 0\n1 1 1\n"), HasSubstr("truncated: it has 2 of its 3 points"));
  EXPECT_THAT(error_of("a.xyz", "0 0 0\n1 1\n"), HasSubstr("line 2: it has 2 values"));
  EXPECT_THAT(error_of("a.xyz", "0 0 0\n1 x 1\n"), HasSubstr("line 2: 'x' is not a number"));
  EXPECT_THAT(error_of("a.xyz", "1\nwater\nO 0 0 0\n"), HasSubstr("no line starts with the three numbers"));
}

TEST_F(PointFiles, PlyMayHaveLongIntegersWideColoursAndIntensities) {
  const auto file = [](uint16_t red) {
    return "ply\nformat binary_little_endian 1.0\nelement vertex 2\nproperty int64 time\nproperty float x\n"
           "property float y\nproperty float z\nproperty ushort red\nproperty ushort green\nproperty ushort "
           "blue\n"
           "property float intensity\nend_header\n" +
           bytes_of(int64_t{-1}, 1.0f, 2.0f, 3.0f, red, 0, 0.2f) +
           bytes_of(int64_t{7}, 4.0f, 5.0f, 6.0f, red, 0, 0.3f);
  };
  for (const uint16_t red : {255, 65535}) {
    const Scene scene = load("a.ply", file(red)).scene;
    EXPECT_EQ(place_of(scene, 1), DVec3(4, 5, 6));
    EXPECT_EQ(points_in(scene).attributes[0].color, (Rgba8{255, 0, 0}));
    EXPECT_EQ(points_in(scene).attributes[1].intensity, 65535);
  }
}

using SavedScans = Saving;

TEST_F(SavedScans, KeepTheirStyleTheirCropAndTheirCopies) {
  OpenedScene opened = open_scene(folder.write("a.xyz", "0 0 0\n1 1 1\n"));
  Scene& scene = opened.scene;
  scene.nodes.edit(0).points = {2.5f, PointColors::Height};
  scene.nodes.push_back({.name = "Copy", .geometry = 0, .material = 0, .id = 7});
  scene.nodes.push_back({.name = "Crop",
                         .parent = 0,
                         .geometry = scene.geometries.push_back(make_geometry(SectionRecipe{.crop = true})),
                         .material = 0,
                         .id = 8});
  save_scene(at("a.glimmer"), scene, opened.provenance);
  const Scene again = load_scene(at("a.glimmer")).scene;
  EXPECT_EQ(node_named(again, "a").points, (PointStyle{2.5f, PointColors::Height}));
  EXPECT_EQ(node_named(again, "Copy").geometry, node_named(again, "a").geometry);
  EXPECT_TRUE(recipe_of<SectionRecipe>(again, index_of(again.nodes, "Crop"))->crop);
}

}  // namespace
}  // namespace glimmer
