// Composition, instances, lights, cameras and animation.
#include "glimmer/io/converters/converter.h"
#include "glimmer/io/glimmer/scene_file.h"
#include "glimmer/io/input_files.h"
#include "glimmer/platform/child_process.h"
#include "glimmer/scene/property_animation.h"
#include "usd.h"

namespace glimmer {
namespace {

constexpr const char* kSizedCube = R"(def Cube "Box" (variants = { string size = "small" }
    prepend variantSets = "size") {
  variantSet "size" = {
    "small" { double size = 1
    }
    "large" { double size = 4
    }
  }
})";

TEST_F(Usd, UnitsAndTheUpAxisAreItsOwn) {
  const std::string text =
      replaced(layer("def Mesh \"M\" {SQUARE}"), "metersPerUnit = 1", "upAxis = \"Z\"\nmetersPerUnit = 0.01");
  EXPECT_THAT(points_of(load("a.usd", text).scene), spans(Vec3(0, 0, -0.01f), Vec3(0.01f, 0, 0)));
}

TEST_F(Usd, PayloadsAndReferencesAreInstancedAndWatched) {
  const auto part = folder.write("parts/p.usda", layer("def Xform \"P\" {\ndef Mesh \"M\" {SQUARE}\n}"));
  const std::string prims = R"(def "A" (payload = @parts/p.usda@</P>; instanceable = true) {}
    def "B" (payload = @parts/p.usda@</P>; instanceable = true) {
      double3 xformOp:translate = (5, 0, 0)
      uniform token[] xformOpOrder = ["xformOp:translate"]
    }
    def "Proxy" (references = @parts/p.usda@</P>) { uniform token purpose = "proxy"
    }
    def "Unseen" (references = @parts/p.usda@</P>) { token visibility = "invisible"
    })";
  const Scene scene = open(prims);
  EXPECT_EQ(scene.geometries.size(), 1u);
  EXPECT_EQ(summarize(scene).instances, 2u);
  EXPECT_THAT(points_of(scene, "B"), spans(Vec3(5, 0, 0), Vec3(6, 1, 0)));
  EXPECT_THAT(record_reads([&] { load_scene(folder.path() / "a.usda"); }), testing::Contains(part));
}

TEST_F(Usd, AMissingLayerIsNamedAndIsUsedOnceItIsThere) {
  const auto path =
      folder.write("a.usda", layer("def Cube \"C\" {}\ndef \"A\" (references = @p.usda@</P>) {}"));
  EXPECT_THAT(load_scene(path).warnings, ElementsAre(HasSubstr("p.usda is missing")));
  folder.write("p.usda", layer("def Mesh \"P\" {SQUARE}"));
  EXPECT_EQ(summarize(load_scene(path).scene).instances, 2u);
}

TEST_F(Usd, AVariantIsChosenAndSaved) {
  EXPECT_THAT(points_of(open(kSizedCube)), spans(Vec3(-0.5f), Vec3(0.5f)));
  const OpenedScene opened = open_scene(folder.path() / "a.usda");
  ImportOfNode import = import_of(opened.scene, opened.provenance, 0).value_or(ImportOfNode{});
  ASSERT_THAT(import.read_as.variant_sets, ElementsAre(VariantSet{"size", {"large", "small"}, "small"}));
  import.read_as.variant_sets[0].chosen = "large";
  const OpenedScene large = reinterpret_import(opened.scene, opened.provenance, import);
  save_scene(folder.path() / "a.glimmer", large.scene, large.provenance);
  EXPECT_THAT(points_of(load_scene(folder.path() / "a.glimmer").scene), spans(Vec3(-2.0f), Vec3(2.0f)));
  EXPECT_THAT(error_from([&] { open(kSizedCube, {.variant = "size=huge"}); }),
              HasSubstr("no variant 'size=huge'; it has size=large|small"));
}

TEST_F(Usd, APointInstancerPlacesItsPrototypes) {
  const Scene scene = open(R"(def PointInstancer "Many" {
    rel prototypes = [</Many/Kinds/Tile>]
    int[] protoIndices = [0, 0, 0]
    point3f[] positions = [(0, 0, 0), (10, 0, 0), (99, 0, 0)]
    quath[] orientations = [(1, 0, 0, 0), (0, 0, 0, 1), (1, 0, 0, 0)]
    float3[] scales = [(1, 1, 1), (2, 3, 1), (1, 1, 1)]
    int64[] invisibleIds = [2]
    over "Kinds" {
      def Mesh "Tile" {SQUARE}
    }
  })");
  EXPECT_EQ(summarize(scene).instances, 2u);
  EXPECT_THAT(points_of(scene), spans(Vec3(0, -3, 0), Vec3(10, 1, 0)));
}

TEST_F(Usd, LightsAndCamerasKeepTheirMeasures) {
  const Scene scene = open(R"(def Cube "C" {}
    def SphereLight "Bulb" { float inputs:intensity = 10; float inputs:exposure = 1; float inputs:radius = 0.5
    }
    def RectLight "Panel" { float inputs:intensity = 12; float inputs:width = 3; float inputs:height = 2
      bool inputs:normalize = true
    }
    def DomeLight "Sky" { color3f inputs:color = (0.5, 1, 0.25)
    }
    def Camera "View" { float focalLength = 20; float horizontalAperture = 40; float verticalAperture = 40
      double3 xformOp:translate = (1, 2, 30)
      uniform token[] xformOpOrder = ["xformOp:translate"]
    })");
  EXPECT_NEAR(scene.lights[0].intensity, 20.0f * kPi * 0.25f, 1e-3f);
  EXPECT_THAT(material_of(scene, mesh_called(scene, "Panel")).emission(), is_near(Vec3(2.0f)));
  const auto [a, b, c] = mesh_of(scene, mesh_called(scene, "Panel")).triangle(0);
  EXPECT_LT(cross(b - a, c - a).z, 0.0f);
  EXPECT_EQ(scene.environment.kind, EnvironmentKind::Color);
  EXPECT_THAT(scene.environment.intensity * scene.environment.color, is_near(Vec3(0.5f, 1.0f, 0.25f)));
  EXPECT_NEAR(scene.camera.fov, 90.0f, 1e-3f);
  EXPECT_THAT(scene.camera.eye, is_near(Vec3(1, 2, 30)));
}

TEST_F(Usd, TurnsPointsAndVisibilityFollowTheirSamples) {
  Scene scene = open(R"(def Mesh "Spinning" {SQUARE
      float xformOp:rotateZ.timeSamples = { 0: 0, 10: 900 }
      uniform token[] xformOpOrder = ["xformOp:rotateZ"]
      token visibility.timeSamples = { 0: "inherited", 5: "invisible" }
    }
    def Mesh "Growing" {SQUARE
      point3f[] points.timeSamples = { 0: [(0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 1, 0)],
                                       10: [(0, 0, 0), (3, 0, 0), (3, 1, 0), (0, 1, 0)] }
    })");
  EXPECT_THAT(points_of(scene, "Spinning", 0.1f), spans(Vec3(-1, 0, 0), Vec3(0, 1, 0)));
  EXPECT_THAT(points_of(scene, "Growing", 0.5f), spans(Vec3(0.0f), Vec3(2, 1, 0)));
  for (const float time : {0.4f, 0.6f}) {
    scene.playback.time = time;
    EXPECT_EQ(with_played_properties(scene).nodes[node_called(scene, "Spinning")].hidden, time > 0.5f);
  }
}

TEST_F(Usd, ASkeletonAndABlendShapeDeformTheirMesh) {
  const Scene scene = open(R"(def SkelRoot "Root" {
    def Skeleton "Bones" (prepend apiSchemas = ["SkelBindingAPI"]) {
      uniform token[] joints = ["Hip"]
      uniform matrix4d[] bindTransforms = [((1, 0, 0, 0), (0, 1, 0, 0), (0, 0, 1, 0), (1, 0, 0, 1))]
      uniform matrix4d[] restTransforms = [((1, 0, 0, 0), (0, 1, 0, 0), (0, 0, 1, 0), (1, 0, 0, 1))]
      rel skel:animationSource = </Root/Bones/Dance>
      def SkelAnimation "Dance" {
        uniform token[] joints = ["Hip"]
        float3[] translations = [(1, 0, 0)]
        half3[] scales = [(1, 1, 1)]
        quatf[] rotations.timeSamples = { 0: [(1, 0, 0, 0)], 10: [(0.70710678, 0, 0, 0.70710678)] }
        uniform token[] blendShapes = ["Lift"]
        float[] blendShapeWeights.timeSamples = { 0: [0], 10: [1] }
      }
    }
    def Mesh "Skin" (prepend apiSchemas = ["SkelBindingAPI"]) {SQUARE
      rel skel:skeleton = </Root/Bones>
      int[] primvars:skel:jointIndices = [0] (interpolation = "constant"; elementSize = 1)
      float[] primvars:skel:jointWeights = [1] (interpolation = "constant"; elementSize = 1)
      uniform token[] skel:blendShapes = ["Lift"]
      rel skel:blendShapeTargets = </Root/Skin/Lift>
      def BlendShape "Lift" { uniform vector3f[] offsets = [(0, 0, 2)]; uniform int[] pointIndices = [2]
      }
    }
  })");
  EXPECT_THAT(points_of(scene, "Skin", 0.0f), spans(Vec3(0.0f), Vec3(1, 1, 0)));
  EXPECT_THAT(points_of(scene, "Skin", 1.0f), spans(Vec3(0, -1, 0), Vec3(1, 0, 2)));
}

TEST_F(Usd, CratesAndPackagesAreReadAndTruncatedFilesAreRefused) {
  const auto path = folder.write("a.usda", layer("def Mesh \"M\" {SQUARE}"));
  const ProcessEnd end = ChildProcess({find_program(*converter_for(path)).command.at(0), "-c",
                                       "import sys; from pxr import Sdf, UsdUtils; base = sys.argv[1][:-1]\n"
                                       "Sdf.Layer.FindOrOpen(base + 'a').Export(base + 'c')\n"
                                       "UsdUtils.CreateNewUsdzPackage(base + 'c', base + 'z')",
                                       path})
                             .finish();
  ASSERT_EQ(end.status, 0) << end.errors;
  for (const std::string name : {"a.usda", "a.usdc", "a.usdz"}) {
    EXPECT_THAT(points_of(load_scene(folder.path() / name).scene), spans(Vec3(0.0f), Vec3(1, 1, 0)));
    expect_truncations_refused("cut-" + name, test::read_whole_file(folder.path() / name));
  }
}

}  // namespace
}  // namespace glimmer
