#include <numeric>

#include <glm/gtc/type_ptr.hpp>

#include "support/grids.h"
#include "vdb_oracles.h"

namespace glimmer {
namespace {

using test::CellCube;
using test::VdbGrid;
using test::VdbValues;

constexpr std::array<double, 16> kSheared{0, 2, 0, 0, -1, 0.5, 0, 0, 0, 0, 3, 0, 10, -20, 30, 1};

/// Cells in several nodes of the root, a tile, and leaves with one, two and three inactive values. Halves
/// hold these values exactly.
VdbGrid mixed_grid(VdbValues values) {
  return {"density",
          {{{-3, -2, -5}, 6, 0.5f},
           {{8, 0, -16}, 8, 0.75f},
           {{1, 9, 2}, 1, 1.5f},
           {{16, 0, 0}, 8, 0.25f, false},
           {{17, 1, 2}, 2, 1.0f},
           {{16, 8, 0}, 3, 0.125f, false},
           {{16, 16, 0}, 8, 0.25f, false},
           {{16, 16, 0}, 2, 0.5f, false},
           {{24, 0, 0}, 3, 0.25f, false},
           {{24, 0, 0}, 2, 0.5f, false}},
          values,
          kSheared};
}

VdbGrid one_cell(const std::string& name, float value) { return {name, {{{0, 0, 0}, 1, value}}}; }

void expect_values(const Scene& scene, const test::VdbSampler& expected, float tolerance = 0.0f) {
  const Cells& cells = cells_of(scene);
  const UVec3 size = cells.size();
  const uint32_t count = size.x * size.y * size.z;
  for (uint32_t index = 0; index < count; index += count > 1'000'000 ? 29 : 1) {
    const UVec3 cell(index % size.x, index / size.x % size.y, index / size.x / size.y);
    const Vec3 center = cell_center(scene, cell);
    ASSERT_NEAR(cells.at(cell), expected(center.x, center.y, center.z), tolerance) << index;
  }
}

/// Each cell's centre is where the plan puts it, and has the value of the last cube that covers it.
void expect_plan(const Scene& scene, const VdbGrid& plan, float tolerance = 0.0f) {
  const glm::dmat4 to_index = inverse(glm::make_mat4(plan.to_world.data()));
  const auto planned = [&](double x, double y, double z) {
    const Vec3 index(to_index * glm::dvec4(x, y, z, 1.0));
    float value = distance(index, round(index)) < 1e-3f ? 0.0f : NAN;
    for (const CellCube& cube : plan.cubes) {
      const Vec3 within = round(index) - Vec3(glm::make_vec3(cube.corner.data()));
      if (within == clamp(within, 0.0f, static_cast<float>(cube.side - 1))) value = 0.0f * value + cube.value;
    }
    return value;
  };
  expect_values(scene, planned, tolerance);
}

class Vdb : public Loading {
 protected:
  LoadedScene open(const std::vector<VdbGrid>& grids, const LoadOptions& options = {}) {
    test::write_openvdb(vdb, grids);
    return load_scene(vdb, options);
  }

  /// Most of such a file is masks and empty tables, so only the bytes that say something are changed.
  void expect_to_survive_sparse_damage(const std::string& name, const std::string& bytes) {
    Random random(1);
    std::vector<size_t> places;
    for (size_t index = 0; index < bytes.size(); ++index) {
      if (bytes[index] != 0) places.push_back(index);
    }
    testing::internal::CaptureStderr();
    for (int trial = 0; trial < 300; ++trial) {
      const size_t place = places[random.bits() % places.size()];
      std::string copy = bytes;
      copy[std::min<size_t>(place + random.bits() % 4, copy.size() - 1)] = static_cast<char>(random.bits());
      std::filesystem::remove(folder.path() / name);
      EXPECT_EQ(error_of(name, copy).find('\n'), std::string::npos);
      std::filesystem::remove(folder.path() / name);
      EXPECT_NE(error_of(name, bytes.substr(0, place)), "no error");
    }
    EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
  }

  std::string vdb = folder.path() / "a.vdb";
  std::string nvdb = folder.path() / "a.nvdb";
};

TEST_F(Vdb, OpenVdbInEveryPackingAndPrecision) {
  for (const VdbValues values : {VdbValues::Float, VdbValues::Double, VdbValues::Half}) {
    for (const unsigned compression : {0, 1, 2, 3, 4, 6}) {
      SCOPED_TRACE(testing::Message() << static_cast<int>(values) << " " << compression);
      test::write_openvdb(vdb, {mixed_grid(values)}, compression);
      const LoadedScene loaded = load_scene(vdb);
      EXPECT_EQ(cells_of(loaded.scene).size(), UVec3(32, 28, 26));
      expect_plan(loaded.scene, mixed_grid(values));
      EXPECT_THAT(loaded.warnings, IsEmpty());
    }
  }
}

TEST_F(Vdb, NanoVdbInEveryPackingAndPrecision) {
  using enum VdbValues;
  int codec = 0;
  for (const auto& [values, tolerance] : {std::pair(Float, 0.0f),
                                          {Float, 0.0f},
                                          {Float, 0.0f},
                                          {Double, 0.0f},
                                          {Fp4, 0.034f},
                                          {Fp8, 0.002f},
                                          {Fp16, 1e-5f},
                                          {FpN, 0.001f}}) {
    SCOPED_TRACE(testing::Message() << static_cast<int>(values) << " " << codec % 3);
    test::write_nanovdb(nvdb, {mixed_grid(values)}, codec++ % 3);
    const Scene scene = load_scene(nvdb).scene;
    EXPECT_EQ(cells_of(scene).size(), UVec3(32, 28, 26));
    expect_plan(scene, mixed_grid(values), tolerance);
  }
}

TEST_F(Vdb, ANanoVdbMayBeABareBlockOrSeveralSegments) {
  test::write_nanovdb(nvdb, {one_cell("heat", 2.0f), one_cell("density", 3.0f)}, 0);
  EXPECT_EQ(cells_of(load_scene(nvdb).scene).highest(), 3.0f);
  test::write_nanovdb(nvdb, {one_cell("heat", 2.0f)}, 0);
  const std::string file = test::read_whole_file(nvdb);
  EXPECT_EQ(cells_of(load("b.nvdb", "NanoVDB1" + file.substr(file.rfind("NanoVDB") + 8)).scene).highest(),
            2.0f);
}

TEST_F(Vdb, SimpleTransformsAndLargeTiles) {
  VdbGrid plan{"density", {{{-128, 0, 128}, 128, 2.0f}}};
  for (const auto [y_scale, shift] : {std::array{2.0, 0.0}, {3.0, 0.0}, {2.0, 5.0}, {3.0, 5.0}}) {
    plan.to_world = {2, 0, 0, 0, 0, y_scale, 0, 0, 0, 0, 2, 0, shift, 0, -shift, 1};
    const Scene scene = open({plan}).scene;
    EXPECT_EQ(cells_of(scene).size(), UVec3(130));
    expect_plan(scene, plan);
  }
}

TEST_F(Vdb, ALevelSetBecomesItsInside) {
  const VdbGrid plan{.name = "surface",
                     .cubes = {{{0, 0, 0}, 20, -3.0f, false}, {{0, 0, 0}, 1, 0.25f}, {{1, 0, 0}, 1, -0.25f}},
                     .background = 3.0f,
                     .is_level_set = true};
  const LoadedScene loaded = open({plan});
  const std::vector<float> values = all_values(cells_of(loaded.scene));
  EXPECT_EQ(std::accumulate(values.begin(), values.end(), 0.0f), 20 * 20 * 20 - 1);
  EXPECT_EQ(cells_of(loaded.scene).at({1, 1, 1}), 0.25f);
  EXPECT_THAT(loaded.warnings, IsEmpty());
}

TEST_F(Vdb, TheDensityIsChosenUnlessAnotherIsAskedFor) {
  VdbGrid copy{.name = "copy", .to_world = kSheared, .shares_first_tree = true};
  std::vector grids{one_cell("fuel", 1.0f), copy, one_cell("density", 2.0f),
                    VdbGrid{"v", {}, VdbValues::Vector}};
  EXPECT_EQ(cells_of(open(grids).scene).highest(), 2.0f);
  EXPECT_THAT(open(grids).warnings,
              ElementsAre(testing::ContainsRegex("--scene chooses among .fuel., .copy., .density.$")));
  EXPECT_EQ(cells_of(open(grids, {.scene = "0"}).scene).highest(), 1.0f);
  copy.cubes = grids[0].cubes;
  expect_plan(open(grids, {.scene = "copy"}).scene, copy);
  EXPECT_THAT(error_from([&] { open(grids, {.scene = "v"}); }), HasSubstr("there is no grid"));
  EXPECT_THAT(error_from([&] { open({grids[3]}); }), HasSubstr("no grid of float"));
  EXPECT_EQ(cells_of(open({grids[3], grids[0]}).scene).highest(), 1.0f);
  test::write_openvdb(vdb, grids, 0, true);
  EXPECT_EQ(cells_of(load_scene(vdb).scene).highest(), 2.0f);
}

TEST_F(Vdb, TemperatureGlows) {
  const Scene scene = open({{"density", {{{0, 0, 0}, 3, 1.0f}}},
                            {"temperature", {{{1, 0, 0}, 1, 20.0f}, {{2, 0, 0}, 1, 40.0f}}}})
                          .scene;
  const Cells glow = grid_of(scene).emission.value_or(Cells(UVec3(5), 3));
  const auto color = [&](uint32_t x) {
    return Vec3(glow.at({x, 1, 1}, 0), glow.at({x, 1, 1}, 1), glow.at({x, 1, 1}, 2));
  };
  EXPECT_EQ(color(1), Vec3(0.0f));
  EXPECT_LT(distance(color(2) / color(2).x, Vec3(1.0f, 0.26f, 0.01f)), 0.03f);  // 2000 K.
  EXPECT_LT(distance(color(3), Vec3(1.0f, 0.48f, 0.15f)), 0.03f);               // 3000 K.
  EXPECT_GT(material_of(scene, 0).medium_emission_strength, 0.0f);
}

TEST_F(Vdb, ValuesThatAreNoDensityAreCounted) {
  const LoadedScene loaded =
      open({{.cubes = {{{0, 0, 0}, 1, 1.0f}, {{1, 0, 0}, 2, -1.0f}, {{5, 0, 0}, 1, INFINITY}},
             .background = 0.5f}});
  EXPECT_EQ(cells_of(loaded.scene).size(), UVec3(3));
  EXPECT_THAT(loaded.warnings,
              ElementsAre(HasSubstr("8 negative"), HasSubstr("1 NaN"), HasSubstr("background")));
}

TEST_F(Vdb, FaultsAreNamed) {
  const auto refusal = [&](const VdbGrid& plan) { return error_from([&] { open({plan}); }); };
  EXPECT_THAT(refusal({"a", {{{0, 0, 0}, 4096, 1.0f}}}), HasSubstr("fills more than"));
  EXPECT_THAT(refusal({"a", {{{0, 0, 0}, 1024, 1.0f}}}), HasSubstr("tiles fill more than"));
  EXPECT_THAT(refusal({"a", {{{0, 0, 0}, 1, 1.0f}, {{99'999, 0, 0}, 1, 1.0f}}}), HasSubstr("over the limit"));
  EXPECT_THAT(refusal({"a", {{{2'000'000'000, 0, 0}, 1, 1.0f}}}), HasSubstr("beyond the limit"));
  EXPECT_THAT(refusal(one_cell("a", 0.0f)), HasSubstr("nothing to show"));
  std::string file = test::read_whole_file(vdb);
  EXPECT_THAT(error_of("b.vdb", replaced(file, "ScaleMap", "OtherMap")), HasSubstr("OtherMap"));
  EXPECT_THAT(error_of("b.nvdb", file), HasSubstr("not a NanoVDB file"));
  EXPECT_THAT(error_of("b.vdb", file.replace(8, 4, bytes_of(300))),
              HasSubstr("byte 12: its format's version is 300"));

  test::write_nanovdb(nvdb, {one_cell("a", 1.0f)}, 0);
  file = test::read_whole_file(nvdb);
  EXPECT_THAT(error_of("b.vdb", file), HasSubstr("not an OpenVDB file"));
  const size_t root = file.rfind("NanoVDB") + 672 + 64;
  const size_t upper = root + 96;
  std::string shared = file;  // The upper node's second slot gets the child of its first.
  shared.replace(upper + 8256 + 8, 8, file.substr(upper + 8256, 8))[upper + 4128] = 3;
  EXPECT_THAT(error_of("b.nvdb", shared), HasSubstr("nodes overlap"));
  EXPECT_THAT(error_of("b.nvdb", file.replace(root + 64 + 8, 8, bytes_of(int64_t{-32}))),
              HasSubstr("damaged"));
  EXPECT_THAT(error_of("b.nvdb", file.replace(8, 4, bytes_of(29 << 21))), HasSubstr("version is 29"));
}

TEST_F(Vdb, SurvivesDamageInSilence) {
  VdbGrid plan = mixed_grid(VdbValues::Float);
  plan.cubes.erase(plan.cubes.begin(), plan.cubes.begin() + 2);
  for (const unsigned compression : {2, 3, 6}) {
    test::write_openvdb(vdb, {plan}, compression);
    expect_to_survive_sparse_damage("b.vdb", test::read_whole_file(vdb));
  }
  plan.values = VdbValues::FpN;
  for (const int codec : {0, 1, 2}) {
    test::write_nanovdb(nvdb, {plan}, codec);
    expect_to_survive_sparse_damage("b.nvdb", test::read_whole_file(nvdb));
  }
}

TEST_F(Vdb, PublishedFilesAreAsTheLibrariesReadThem) {
  const std::filesystem::path data = test::data_path("volumes");
  if (!exists(data)) GTEST_SKIP() << data << " is not there";
  const std::filesystem::path smoke = data / "openvdb/smoke.vdb";
  const std::filesystem::path teapot = data / "nanovdb/teapot_cloud-RENDER-0.85.nvdb";
  expect_values(load_scene(smoke).scene, test::sample_openvdb(smoke, "density"));
  expect_values(load_scene(teapot).scene, test::sample_nanovdb(teapot, "density"));
}

}  // namespace
}  // namespace glimmer
