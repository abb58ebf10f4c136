// Coordinates at which floats are half a metre apart, through every format and command.
#include <fmt/format.h>

#include "glimmer/io/encodings.h"
#include "glimmer/math/precise_transform.h"
#include "glimmer/math/ray_hit.h"
#include "program_support/program_fixture.h"
#include "support/npy_bytes.h"

namespace glimmer::test {
namespace {

using testing::HasSubstr;

/// The corners of a ramp that is 10 cm long and rises by 2 cm along x.
constexpr std::array<const char*, 3> kCorners = {"512345.1 5412345.2 310.3", "512345.2 5412345.2 310.32",
                                                 "512345.1 5412345.3 310.3"};

std::string each_corner(std::string_view before, std::string_view after) {
  std::string text;
  for (const char* corner : kCorners) text.append(before).append(corner).append(after);
  return text;
}

std::string ramp_obj() { return each_corner("v ", "\n") + "f 1 2 3\n"; }

std::string ramp_ply() {
  return "ply\nformat ascii 1.0\nelement vertex 3\nproperty double x\nproperty double y\nproperty double z\n"
         "element face 1\nproperty list uchar int vertex_indices\nend_header\n" +
         each_corner("", "\n") + "3 0 1 2\n";
}

/// The ramp about zero, as mesh 0, with these nodes.
std::string ramp_gltf(std::string_view nodes, std::string_view more = "") {
  const std::vector<float> positions{0, 0, 0, 0.1f, 0, 0.02f, 0, 0.1f, 0};
  return fmt::format(R"({{"asset": {{"version": "2.0"}}, "scenes": [{{"nodes": [0]}}], "nodes": {}, {}
      "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0}}}}]}}],
      "accessors": [{{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}}],
      "bufferViews": [{{"buffer": 0, "byteLength": 36}}],
      "buffers": [{{"byteLength": 36, "uri": "data:application/octet-stream;base64,{}"}}]}})",
                     nodes, more, encode_base64(array_bytes(positions)));
}

std::vector<std::pair<std::string, std::string>> ramp_files() {
  const std::string triangle = R"(Shape "trianglemesh" "point3 P" )";
  return {
      {"a.obj", ramp_obj()},
      {"stray.obj", ramp_obj() + "v 0 0 0\n"},
      {"a.ply", ramp_ply()},
      {"a.stl", "solid\nfacet normal 0 0 1\nouter loop\n" + each_corner("vertex ", "\n") +
                    "endloop\nendfacet\nendsolid\n"},
      {"root.gltf", ramp_gltf(R"([{"mesh": 0, "translation": [512345.1, 5412345.2, 310.3]}])")},
      {"turned.gltf",
       ramp_gltf(R"([{"rotation": [0, 0, 0.7071067811865476, 0.7071067811865476], "children": [1]},
          {"mesh": 0, "matrix": [0, -1, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, 5412345.2, -512345.1, 310.3, 1]}])")},
      {"cesium.gltf",
       ramp_gltf(R"([{"mesh": 0}])",
                 R"("extensions": {"CESIUM_RTC": {"center": [512345.1, -310.3, 5412345.2]}},)")},
      {"points.pbrt", "WorldBegin\n" + triangle + "[" + each_corner(" ", "") + "]"},
      {"moved.pbrt",
       "Scale -1 1 1\nLookAt 512345.3 5412345.1 312  512345 5412345 310  0 1 0\nCamera "
       "\"perspective\"\nWorldBegin\n"
       "Translate 512345.1 5412345.2 310.3\n" +
           triangle + "[0 0 0  0.1 0 0.02  0 0.1 0]"},
      {"included.pbrt", R"(WorldBegin Shape "plymesh" "string filename" "a.ply")"},
      {"own.glimmer",
       R"({"glimmer": 2, "nodes": {"site": {}, "ramp": {"parent": "site",
          "shape": {"kind": "mesh", "triangles": [[0, 1, 2]],
          "positions": [[512345.1, 5412345.2, 310.3], [512345.2, 5412345.2, 310.32],
                        [512345.1, 5412345.3, 310.3]]}}}})"},
      {"near.gltf",
       ramp_gltf(R"([{"mesh": 0, "name": "Ramp", "translation": [512345.1, 5412345.2, 310.3]}])")},
      {"placed.glimmer",
       R"({"glimmer": 2, "imports": {"ramp": {"file": "near.gltf", "transform": {"translate": [0.5, 0.25, 0]},
          "nodes": {"Ramp": {"transform": {"translate": [512344.6, 5412344.95, 310.3]}}}}}})"},
  };
}

class Surveyed : public Program {
 protected:
  /// How far a ray of doubles goes from `start` along `direction`.
  float distance_in(const Arguments& scene, DVec3 start, DVec3 direction = {0, 0, -1}) const {
    const std::vector<double> ray{start.x, start.y, start.z, 0, direction.x, direction.y, direction.z, 10};
    folder.write("rays.npy", npy_file(npy_header("<f8", "(1, 8)"), array_bytes(ray)));
    const Outcome outcome = run(Arguments{"trace", "--rays", "rays.npy", "-o", "hits.npy"} + scene);
    EXPECT_EQ(outcome.status, 0) << outcome.errors;
    return npy_values<RayHit>(contents("hits.npy")).at(0).t;
  }

  void expect_ramp(const Arguments& scene) const {
    SCOPED_TRACE(testing::PrintToString(scene));
    EXPECT_NEAR(distance_in(scene, {512345.15, 5412345.22, 311.3}), 0.99f, 1e-5f);
  }
};

TEST_F(Surveyed, EveryFormatAndExportKeepsItsPrecision) {
  for (const auto& [name, text] : ramp_files()) {
    SCOPED_TRACE(name);
    folder.write(name, text);
    expect_ramp({name, "--up", "y"});
    for (const char* copy : {"copy.glb", "copy.glimmer"}) {
      ASSERT_EQ(run({"export", name, "--up", "y", "-o", copy}).status, 0);
      expect_ramp({copy});
    }
  }
}

TEST_F(Surveyed, InfoSpeaksTheFilesCoordinates) {
  folder.write("a.obj", ramp_obj());
  const JsonValues info(run({"info", "a.obj", "--json"}).output);
  EXPECT_NEAR(info.number("/bounds/min/0"), 512345.1, 1e-5);
  EXPECT_NEAR(info.number("/bounds/max/1"), 5412345.3, 1e-5);
  EXPECT_THAT(run({"info", "a.obj"}).output, HasSubstr(",5412345.2,"));

  folder.write(
      "a.nrrd",
      "NRRD0004\ntype: uchar\ndimension: 3\nsizes: 1 1 1\nspace dimension: 3\nencoding: ascii\n"
      "space directions: (0.1,0,0) (0,0.1,0) (0,0,0.1)\nspace origin: (512345.1,5412345.2,310.3)\n\n9\n");
  EXPECT_NEAR(JsonValues(run({"info", "a.nrrd", "--json"}).output).number("/bounds/min/1"), 5412345.15, 1e-5);
}

TEST_F(Surveyed, UnitsAndTheUpAxisApplyInFullPrecision) {
  folder.write("a.obj", ramp_obj());
  const DVec3 start = 0.3048 * DVec3(512345.15, 311.3, -5412345.22);
  EXPECT_NEAR(distance_in({"a.obj", "--up", "z", "--units", "ft"}, start, {0, -1, 0}), 0.3048f * 0.99f,
              1e-5f);
}

TEST_F(Surveyed, AViewIsThatOfTheSameModelAtZero) {
  folder.write("far.obj", ramp_obj());
  folder.write("near.obj", "v 0.1 0.2 0.3\nv 0.2 0.2 0.32\nv 0.1 0.3 0.3\nf 1 2 3\n");
  const Arguments far{"far.obj", "--eye", "512345.13,5412345.24,310.5", "--target",
                      "512345.14,5412345.24,310.3"};
  render(
      {"near.obj", "--eye", "0.13,0.24,0.5", "--target", "0.14,0.24,0.3", "--spp", "16", "-o", "near.png"});
  render(far + Arguments{"--spp", "16", "-o", "far.png"});
  ASSERT_EQ(run(Arguments{"export", "-o", "saved.glimmer"} + far).status, 0);
  EXPECT_THAT(contents("saved.glimmer"), HasSubstr("[512345.13, 5412345.24, 310.5]"));
  render({"saved.glimmer", "--spp", "16", "-o", "saved.png"});
  for (const char* name : {"far.png", "saved.png"})
    EXPECT_LE(largest_difference(read_png(folder.path() / "near.png"), read_png(folder.path() / name)), 1)
        << name;
}

TEST_F(Surveyed, TraceSaysWhenItHasTurnedAFile) {
  folder.write(
      "a.stl",
      "solid\nfacet\nouter loop\nvertex 0 0 2\nvertex 1 0 2\nvertex 0 1 2\nendloop\nendfacet\nendsolid");
  EXPECT_EQ(distance_in({"a.stl"}, {0.25, 3, -0.25}, {0, -1, 0}), 1.0f);
  const Arguments trace{"trace", "a.stl", "--rays", "rays.npy", "-o", "hits.npy"};
  EXPECT_THAT(run(trace).errors, HasSubstr("its (x, y, z) is (x, z, -y)"));
  EXPECT_THAT(run(trace + Arguments{"--up", "y"}).errors, testing::Not(HasSubstr("turned")));

  // That -y is up shows only in what this file holds, and not in its name.
  std::string splat = "ply\nformat ascii 1.0\nelement vertex 1\n";
  for (const char* name : {"x", "y", "z", "f_dc_0", "f_dc_1", "f_dc_2", "opacity", "scale_0", "scale_1",
                           "scale_2", "rot_0", "rot_1", "rot_2", "rot_3"})
    splat.append("property float ").append(name).append("\n");
  folder.write("a.ply", splat + "end_header\n0 0 0 1 1 1 2 -1 -1 -1 1 0 0 0\n");
  EXPECT_THAT(run({"trace", "a.ply", "--rays", "rays.npy", "-o", "hits.npy"}).errors,
              HasSubstr("its (x, y, z) is (x, -y, -z)"));
}

}  // namespace
}  // namespace glimmer::test
