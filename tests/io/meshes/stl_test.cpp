#include "support/loading.h"

namespace glimmer {
namespace {

using Stl = Loading;

constexpr std::string_view kText = R"(solid left wing
  facet normal -1.#IND 0 0
    outer loop
      vertex 0 0 0
      vertex 1.5E+000 0 0
      vertex 0 1 0
    endloop
  endfacet
endsolid left wing
SOLID
FACET NORMAL 0 0 1 OUTER LOOP VERTEX 0 0 2 VERTEX 1 0 2 VERTEX 1 1 2 VERTEX 0 1 2 ENDLOOP ENDFACET
ENDSOLID
)";

std::string binary(std::string title, uint32_t declared, const std::vector<uint16_t>& spare_bits) {
  title.resize(80, ' ');
  std::string bytes = title + bytes_of(declared);
  for (const uint16_t bits : spare_bits)
    bytes += bytes_of(Vec3(0.0f), Vec3(1, 2, 3), Vec3(4, 5, 6), Vec3(7, 8, 0), bits);
  return bytes;
}

TEST_F(Stl, EachSolidOfTextIsANode) {
  const auto [scene, warnings, has_camera, read_as] = load("part.STL", kText);
  EXPECT_THAT(warnings, IsEmpty());
  ASSERT_EQ(scene.nodes.size(), 2u);
  EXPECT_EQ(scene.nodes[0].name, "left wing");
  EXPECT_EQ(scene.nodes[1].name, "part");
  EXPECT_EQ(mesh_of(scene, 0).triangle(0).b, Vec3(1.5f, 0, 0));
  EXPECT_EQ(mesh_of(scene, 1).triangles.size(), 2u);
}

TEST_F(Stl, ZIsUpUnlessToldOtherwise) {
  const std::filesystem::path path = folder.write("part.stl", kText);
  EXPECT_EQ(load_scene(path).scene.nodes[0].transform.linear * Vec3(0, 0, 1), Vec3(0, 1, 0));
  EXPECT_EQ(load_scene(path, {.up = UpAxis::Y}).scene.nodes[0].transform, Transform{});
}

TEST_F(Stl, BinaryMayBeginLikeTextAndLackItsCount) {
  for (const std::string& bytes : {binary("solid a", 2, {0, 0x2020}), binary("solid a", 0, {0, 0}),
                                   binary("solid a", 2, {0, 0}) + "\n"}) {
    const Scene scene = load("a.stl", bytes).scene;
    ASSERT_EQ(mesh_of(scene, 0).triangles.size(), 2u);
    EXPECT_EQ(mesh_of(scene, 0).triangle(1).c, Vec3(7, 8, 0));
    EXPECT_THAT(mesh_of(scene, 0).colors, IsEmpty());
  }
}

TEST_F(Stl, BothKindsOfColour) {
  EXPECT_EQ(mesh_of(load("a.stl", binary("", 1, {0x801F})).scene, 0).colors[0], Vec4(0, 0, 1, 1));
  const Scene scene = load("a.stl", binary("COLOR=" + bytes_of(Rgba8{0, 255, 0}), 2, {0x001F, 0x8000})).scene;
  EXPECT_EQ(mesh_of(scene, 0).colors[0], Vec4(1, 0, 0, 1));
  EXPECT_EQ(mesh_of(scene, 0).colors[3], Vec4(0, 1, 0, 1));
}

TEST_F(Stl, ErrorsNameThePlace) {
  EXPECT_THAT(error_of("a.stl", replaced(kText, "1.5E", "1,5E")),
              HasSubstr("line 5: expected a number, and found '1,5E+000'"));
  EXPECT_THAT(error_of("a.stl", kText.substr(0, kText.find("endloop"))), HasSubstr("the end of the file"));
  EXPECT_THAT(error_of("a.stl", binary("solid", 4'000'000'000, {0})), HasSubstr("1 of 4000000000 triangles"));
  EXPECT_THAT(load("a.stl", kText.substr(0, kText.find("endsolid"))).warnings,
              ElementsAre(HasSubstr("cut short")));
}

TEST_F(Stl, SurvivesDamage) {
  expect_to_survive_damage("a.stl", kText);
  expect_to_survive_damage("a.stl", binary("solid COLOR=", 2, {1, 2}));
}

}  // namespace
}  // namespace glimmer
