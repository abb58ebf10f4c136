#include "support/loading.h"

namespace glimmer {
namespace {

constexpr std::string_view kTetrahedron = R"(Shape "loopsubdiv" "point3 P" [1 1 1  1 -1 -1  -1 1 -1  -1 -1 1]
  "integer indices" [0 1 2  0 2 3  0 3 1  1 3 2] "integer levels" )";

class PbrtShapes : public Loading {
 protected:
  Scene world(const std::string& statements) { return load("a.pbrt", "WorldBegin " + statements).scene; }
  Mesh mesh(const std::string& statement) { return mesh_of(world(statement), 0); }
};

float area_of(const Mesh& mesh) {
  float area = 0.0f;
  for (size_t index = 0; index < mesh.triangles.size(); ++index) area += mesh.triangle(index).area();
  return area;
}

/// The flux of the position through the surface: positive if it faces away from the origin.
float flux_of(const Mesh& mesh) {
  float flux = 0.0f;
  for (size_t index = 0; index < mesh.triangles.size(); ++index) {
    flux += 0.5f * dot(mesh.triangle(index).scaled_normal(), mesh.triangle(index).a);
  }
  return flux;
}

TEST_F(PbrtShapes, QuadricsHaveTheirAreasAndFaceOutward) {
  const Mesh ring =
      mesh(R"(Shape "disk" "float radius" 2 "float innerradius" 1 "float height" 3 "float phimax" 180)");
  EXPECT_NEAR(area_of(ring), 1.5f * kPi, 0.005f);
  EXPECT_NEAR(flux_of(ring) / area_of(ring), 3.0f, 0.005f);
  const Mesh tube = mesh(R"(ReverseOrientation Shape "cylinder" "float radius" 0.5 "float zmax" 2)");
  EXPECT_NEAR(area_of(tube), 3.0f * kPi, 0.005f);
  EXPECT_NEAR(flux_of(tube) / area_of(tube), -0.5f, 0.005f);
  const Mesh cap = mesh(R"(Shape "sphere" "float radius" 2 "float zmin" 1)");
  EXPECT_NEAR(area_of(cap), 4.0f * kPi, 0.02f);
  EXPECT_NEAR(flux_of(cap) / area_of(cap), 2.0f, 0.005f);
}

TEST_F(PbrtShapes, APatchIsCurvedOnlyIfItIsTwisted) {
  const Mesh flat = mesh(R"(Shape "bilinearmesh" "point3 P" [0 0 1  2 0 1  0 3 1  2 3 1])");
  EXPECT_EQ(flat.triangles.size(), 2u);
  EXPECT_FLOAT_EQ(flux_of(flat), 6.0f);
  const Mesh saddle =
      mesh(R"(Shape "bilinearmesh" "point3 P" [0 0 0  1 0 0  0 1 0  1 1 1] "integer indices" [0 1 2 3])");
  EXPECT_GT(saddle.triangles.size(), 50u);
  for (const Vec3 point : saddle.positions) EXPECT_FLOAT_EQ(point.z, point.x * point.y);
}

TEST_F(PbrtShapes, EveryLevelOfSubdivisionLiesOnOneLimitSurface) {
  for (const uint32_t levels : {0u, 1u, 3u}) {
    const Mesh smooth = mesh(std::string(kTetrahedron) + std::to_string(levels));
    EXPECT_EQ(smooth.triangles.size(), 4u << 2 * levels);
    EXPECT_THAT(smooth.positions[0], is_near(Vec3(0.2f)));  // 2/5 of itself and 1/5 of each neighbour.
    EXPECT_THAT(smooth.normals[0], is_near(normalize(Vec3(1.0f))));
  }
  EXPECT_THAT(error_of("a.pbrt", "WorldBegin " + std::string(kTetrahedron) + "16"),
              HasSubstr("line 1: Shape: subdivision"));
}

TEST_F(PbrtShapes, ASubdividedBoundaryIsASpline) {
  const Mesh leaf = mesh(R"(Shape "loopsubdiv" "point3 P" [0 0 0  6 0 0  0 6 0] "integer levels" 5)");
  EXPECT_LT(distance(leaf.positions[0], Vec3(1, 1, 0)), 1e-3f);
}

TEST_F(PbrtShapes, CurvesAreJoinedIntoOneMeshOfTubes) {
  const std::string strand = R"(Shape "curve" "point3 P" [0 0 0  0 4 0  4 4 0  4 0 0] "float width" 0.01 )";
  const Scene scene = world(strand + strand);
  ASSERT_EQ(scene.nodes.size(), 1u);
  EXPECT_LT(distance(scene.geometries[0]->bounds().upper, Vec3(4, 3, 0)), 0.02f);
  const Bounds spline = world(R"(Shape "curve" "string basis" "bspline" "float width" 0.001
    "point3 P" [0 0 0  1 0 0  2 0 0  3 0 0  4 0 0])")
                            .geometries[0]
                            ->bounds();
  EXPECT_NEAR(spline.lower.x, 1.0f, 1e-4f);
  EXPECT_NEAR(spline.upper.x, 3.0f, 1e-4f);
}

TEST_F(PbrtShapes, AnAreaLightsPowerIsSpreadOverItsShape) {
  const Scene scene =
      world(R"(AreaLightSource "diffuse" "float power" 100 Shape "sphere" Scale 2 2 2 Shape "disk")");
  EXPECT_NEAR(material_of(scene, 0).emission_strength * kPi * 4.0f * kPi, 100.0f, 0.1f);
  EXPECT_NEAR(material_of(scene, 1).emission_strength * kPi * 4.0f * kPi, 100.0f, 0.1f);
}

}  // namespace
}  // namespace glimmer
