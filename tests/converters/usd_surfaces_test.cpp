// Shapes, subdivision and materials.
#include "usd.h"

namespace glimmer {
namespace {

std::string subdivided_cube(const std::string& name, const std::string& tags) {
  return "def Mesh \"" + name + R"(" {
    uniform token subdivisionScheme = "catmullClark"
    int[] faceVertexCounts = [4, 4, 4, 4, 4, 4]
    int[] faceVertexIndices = [0, 1, 3, 2, 4, 6, 7, 5, 0, 4, 5, 1, 2, 3, 7, 6, 0, 2, 6, 4, 1, 5, 7, 3]
    point3f[] points = [(-1, -1, -1), (-1, -1, 1), (-1, 1, -1), (-1, 1, 1),
                        (1, -1, -1), (1, -1, 1), (1, 1, -1), (1, 1, 1)]
    )" + tags +
         "\n}\n";
}

// The limit of a corner with three edges is (9 v + 4 (sum of neighbours) + (sum of diagonals)) / 24.
TEST_F(Usd, SubdivisionReachesTheLimitSurfaceAndCreasesStaySharp) {
  const Scene scene = open(subdivided_cube("Soft", "") + subdivided_cube("Sharp", R"(
    int[] creaseIndices = [0, 1, 3, 2, 0, 4, 6, 7, 5, 4, 0, 4, 1, 5, 2, 6, 3, 7]
    int[] creaseLengths = [5, 5, 2, 2, 2, 2]
    float[] creaseSharpnesses = [10, 10, 10, 10, 10, 10])"));
  EXPECT_THAT(points_of(scene, "Soft"), testing::Contains(is_near(Vec3(0.5f))));
  EXPECT_THAT(points_of(scene, "Sharp"), testing::Contains(is_near(Vec3(1.0f))));
  const Mesh& sharp = mesh_of(scene, mesh_called(scene, "Sharp"));
  ASSERT_GT(sharp.normals.size(), 100u);
  for (const Vec3 normal : sharp.normals) EXPECT_NEAR(max_component(magnitudes(normal)), 1.0f, 1e-4f);
}

TEST_F(Usd, ShapesHaveTheirVolumes) {
  const Scene scene = open(R"(def Sphere "Sphere" { double radius = 2
    }
    def Cylinder "Cylinder" { double height = 3; uniform token axis = "X"
    }
    def Cone "Cone" { double height = 3
    }
    def Capsule "Capsule" { double radius = 1; double height = 1
    }
    def Cube "Cube" {})");
  for (const auto& [name, expected] : std::map<std::string, float>{{"Sphere", 32 * kPi / 3},
                                                                   {"Cylinder", 3 * kPi},
                                                                   {"Cone", kPi},
                                                                   {"Capsule", 7 * kPi / 3},
                                                                   {"Cube", 8}}) {
    const Mesh& mesh = mesh_of(scene, mesh_called(scene, name));
    float volume = 0.0f;
    for (size_t face = 0; face < mesh.triangles.size(); ++face) {
      const auto [a, b, c] = mesh.triangle(face);
      volume += dot(a, cross(b, c)) / 6.0f;
    }
    EXPECT_NEAR(volume, expected, 0.01f * expected) << name;
  }
  EXPECT_NEAR(box_of(points_of(scene, "Cylinder")).upper.x, 1.5f, 1e-5f);
}

TEST_F(Usd, CurvesBecomeTubesAndPointsBalls) {
  const Scene scene = open(R"(def BasisCurves "Arch" {
      int[] curveVertexCounts = [4]
      point3f[] points = [(0, 0, 0), (0, 4, 0), (4, 4, 0), (4, 0, 0)]
      float[] widths = [0.2] (interpolation = "constant")
    }
    def Points "Dust" { point3f[] points = [(0, 0, 0)]; float[] widths = [3]
    })");
  EXPECT_NEAR(box_of(points_of(scene, "Arch")).upper.y, 3.1f, 0.03f);
  const Geometry& dust = *scene.geometries[scene.nodes[mesh_called(scene, "Dust")].geometry];
  EXPECT_NEAR(dust.bounds().size().x, 3.0f, 1e-3f);
}

TEST_F(Usd, ASubsetWearsItsOwnPreviewSurface) {
  ByteImage image({2, 1}, Rgba8{255, 0, 0});
  image.at(1, 0) = {0, 255, 0};
  write_image(folder.write("maps/t.png", ""), image);
  const Scene scene = open(R"(def Mesh "M" {
      uniform token subdivisionScheme = "none"
      int[] faceVertexCounts = [3, 3]
      int[] faceVertexIndices = [0, 1, 2, 0, 2, 3]
      point3f[] points = [(0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 1, 0)]
      color3f[] primvars:displayColor = [(0, 0, 1)]
      texCoord2f[] primvars:map = [(0.25, 0.75)] (interpolation = "faceVarying")
      int[] primvars:map:indices = [0, 0, 0, 0, 0, 0]
      def GeomSubset "Half" (prepend apiSchemas = ["MaterialBindingAPI"]) {
        uniform token familyName = "materialBind"
        int[] indices = [1]
        rel material:binding = </Paint>
      }
    }
    def Material "Paint" {
      token outputs:surface.connect = </Paint/S.outputs:surface>
      def Shader "S" { uniform token info:id = "UsdPreviewSurface"
        color3f inputs:diffuseColor.connect = </Paint/T.outputs:rgb>
        float inputs:roughness.connect = </Paint/T.outputs:g>
        float inputs:metallic = 1; color3f inputs:emissiveColor = (4, 2, 0)
        token outputs:surface
      }
      def Shader "T" { uniform token info:id = "UsdUVTexture"
        asset inputs:file = @maps/t.png@; float4 inputs:scale = (1, 0.5, 1, 1)
        float2 inputs:st.connect = </Paint/X.outputs:result>
        float3 outputs:rgb; float outputs:g
      }
      def Shader "X" { uniform token info:id = "UsdTransform2d"
        float2 inputs:in.connect = </Paint/R.outputs:result>
        float2 inputs:translation = (0.5, 0); float2 outputs:result
      }
      def Shader "R" { uniform token info:id = "UsdPrimvarReader_float2"
        string inputs:varname = "map"; float2 outputs:result
      }
    })");
  const uint32_t first = mesh_called(scene, "M");
  EXPECT_EQ(material_of(scene, first).base_color, Vec3(0, 0, 1));
  const MaterialParameters& paint = material_of(scene, first + 1);
  const Vec2 uv = mesh_of(scene, first + 1).uvs[0].at(0);
  EXPECT_EQ(uv, Vec2(0.25f, 0.25f));
  EXPECT_THAT(paint.base_color * Vec3(texture_value(scene, paint.texture(TextureSlot::BaseColor), uv)),
              is_near(Vec3(0.0f, 0.5f, 0.0f)));
  EXPECT_EQ(paint.texture(TextureSlot::Roughness).channel, 1);
  EXPECT_EQ(paint.roughness, 0.5f);
  EXPECT_EQ(paint.metallic, 1.0f);
  EXPECT_EQ(paint.emission(), Vec3(4, 2, 0));
}

}  // namespace
}  // namespace glimmer
