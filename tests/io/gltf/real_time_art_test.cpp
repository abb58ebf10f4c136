// Models that were made for rasterisers: single-sided faces, outline shells, sky domes and clipping cameras.
#include "glimmer/io/gltf/write_glb.h"
#include "glimmer/scene/subject.h"
#include "support/loading.h"
#include "support/stage.h"

namespace glimmer::test {
namespace {

Mesh facing_inward(Mesh mesh) {
  for (UVec3& corners : mesh.triangles) std::swap(corners.y, corners.z);
  for (Vec3& normal : mesh.normals) normal = -normal;
  return mesh;
}

class RealTimeArt : public Loading {
 protected:
  RealTimeArt() {
    stage.builder.add_mesh("Ball", make_ball(12), stage.material(lambert({0.8f, 0.1f, 0.1f})));
    stage.scene.environment.kind = EnvironmentKind::Sky;
    stage.scene.camera = {.eye = 6.0f * kZ, .fov = 25.0f};
  }

  void add_shell(Mesh mesh, Vec3 scale, MaterialParameters material) {
    material.double_sided = false;
    stage.builder.add_mesh("Shell", std::move(mesh), stage.material(material), scaling(scale));
  }

  /// The stage as a file from this generator, whose name must be as long as Glimmer's.
  Scene reopened(std::string_view generator = "Another") {
    write_glb(folder.path() / "a.glb", stage.scene);
    Scene scene =
        load("b.glb", replaced(read_whole_file(folder.path() / "a.glb"), "Glimmer", generator)).scene;
    scene.environment = {.kind = EnvironmentKind::Color};
    scene.output = {{64, 64}, 4};
    return scene;
  }

  static Visibility visibility_of(const Scene& scene, std::string_view name) {
    return (*std::ranges::find(scene.nodes, name, &Node::name)).visibility;
  }

  Stage stage;
};

TEST_F(RealTimeArt, AnInvertedHullIsABlackRimAroundALitModel) {
  add_shell(facing_inward(make_ball(12)), Vec3(1.12f), lambert(Vec3(0.0f)));
  const FloatImage image = render(Device::cpu(), reopened());
  EXPECT_LT(distance(Vec3(image.at(32, 32)), Vec3(0.8f, 0.1f, 0.1f)), 0.01f);
  EXPECT_EQ(Vec3(image.at(57, 32)), Vec3(0.0f));
  EXPECT_EQ(Vec3(image.at(63, 32)), Vec3(1.0f));
}

TEST_F(RealTimeArt, ASkyDomeLetsTheLightInAndIsNotFramed) {
  Mesh hemisphere = facing_inward(make_ball(12));
  std::erase_if(hemisphere.triangles,
                [&](UVec3 corners) { return hemisphere.positions[corners.x].y < -0.01f; });
  const Scene bare = stage.scene;
  for (const Mesh& dome :
       {facing_inward(make_ball(12)), make_ball(12), facing_inward(make_box(Vec3(2.0f))), hemisphere}) {
    stage.scene = bare;
    add_shell(dome, Vec3(50.0f), lambert({0.4f, 0.6f, 0.9f}));
    const Scene scene = reopened();
    EXPECT_LT(distance(Vec3(render(Device::cpu(), scene).at(32, 32)), Vec3(0.8f, 0.1f, 0.1f)), 0.01f);
    EXPECT_LT(max_component(subject_bounds(scene).size()), 2.1f);
  }
}

TEST_F(RealTimeArt, RoomsAndCasesKeepTheirShadows) {
  const Scene bare = stage.scene;
  Mesh open_room = facing_inward(make_box(Vec3(2.0f)));
  open_room.triangles.pop_back();
  add_shell(open_room, Vec3(8.0f), {});
  EXPECT_EQ(visibility_of(reopened(), "Shell"), Visibility{});

  stage.scene = bare;
  add_shell(facing_inward(make_box(Vec3(2.0f))), Vec3(8.0f), {});
  stage.builder.place_light({}, 3.0f * kY);
  EXPECT_EQ(visibility_of(reopened(), "Shell"), Visibility{});

  stage.scene = bare;
  add_shell(make_ball(12), Vec3(1.05f), {});
  EXPECT_EQ(visibility_of(reopened(), "Shell"), Visibility{});
}

TEST_F(RealTimeArt, SidesSwitchesAndClippingSurviveAnExport) {
  add_shell(make_quad(3.0f * kZ, kY, kX), Vec3(1.0f), {});
  stage.builder.add_rectangle_light("Lamp", 3.0f * kY, kX, kZ, Vec3(1.0f));
  stage.scene.nodes.edit(0).visibility = {.seen_by_camera = false, .casts_shadows = false};
  stage.scene.camera.near_clip = 2.0f;
  stage.scene.camera.aspect = 2.39f;
  const Scene own = reopened("Glimmer");
  EXPECT_EQ(visibility_of(own, "Ball"), stage.scene.nodes[0].visibility);
  for (uint32_t index = 0; index < 3; ++index)
    EXPECT_EQ(own.materials[index].parameters.double_sided, index != 1);
  EXPECT_EQ(own.camera.near_clip, 2.0f);
  EXPECT_EQ(own.camera.aspect, 2.39f);
  EXPECT_FALSE(reopened().materials[1].parameters.double_sided);
}

TEST_F(RealTimeArt, AnExportKeepsTheBoxProjectionOfAMeshWithoutUvs) {
  Mesh bare = make_ball(12);
  bare.uvs = {};
  stage.scene.geometries.edit(0) = std::make_shared<const Geometry>(bare);
  ByteImage halves({2, 1});
  halves.pixels[0] = {255, 255, 255};
  stage.scene.materials.edit(0).parameters.texture(TextureSlot::BaseColor).texture =
      stage.builder.add_texture({"", std::make_shared<const AnyImage>(halves), {.bilinear = false}});
  const FloatImage image = render(Device::cpu(), reopened());
  EXPECT_NEAR(image.at(24, 32).x, 0.8f, 0.01f);
  EXPECT_EQ(image.at(40, 32).x, 0.0f);
}

TEST_F(RealTimeArt, APbrtLightWithAnAlphaOfZeroShinesUnseen) {
  Scene scene = load("a.pbrt", R"(LookAt 0 0 5  0 0 0  0 1 0  Camera "perspective" "float fov" 1
    WorldBegin
    AttributeBegin AreaLightSource "diffuse" "rgb L" [8 8 8] Translate 0 0 2
    Shape "sphere" "float radius" 0.5 "float alpha" 0 AttributeEnd
    Material "diffuse" "rgb reflectance" [1 1 1] Shape "disk" "float radius" 10)")
                    .scene;
  scene.output = {{8, 8}, 64};
  EXPECT_NEAR(average(mean_color(render(Device::cpu(), scene))), 8.0f * square(0.5f / 2.0f), 0.005f);
}

}  // namespace
}  // namespace glimmer::test
