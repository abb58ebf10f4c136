// Geometry that the renderer has to mend first: missing UVs, huge triangles, and surfaces that coincide.
#include <map>

#include "glimmer/scene/mesh_edits.h"
#include "glimmer/scene/mesh_queries.h"
#include "support/devices.h"
#include "support/stage.h"

namespace glimmer::test {
namespace {

GLIMMER_WITH_EACH_TRACER(Conditioning);

Mesh inside_out(Mesh mesh) {
  for (UVec3& corners : mesh.triangles) std::swap(corners.y, corners.z);
  return mesh;
}

/// How many edges lack a twin that runs the other way.
size_t count_open_edges(const Mesh& mesh) {
  const std::vector<uint32_t> welded = weld_vertices(mesh);
  std::map<std::pair<uint32_t, uint32_t>, int> uses;
  for (const UVec3 corners : mesh.triangles) {
    for (int corner = 0; corner < 3; ++corner)
      ++uses[std::minmax(welded[corners[corner]], welded[corners[(corner + 1) % 3]])];
  }
  return std::ranges::count_if(uses, [](const auto& edge) { return edge.second != 2; });
}

TEST_P(Conditioning, ATextureStandsUprightOnEachSideOfAMeshWithoutUvs) {
  ByteImage quarters({2, 2});
  quarters.pixels = {{255, 0, 0}, {0, 255, 0}, {0, 0, 255}, {255, 255, 255}};
  for (const Transform& transform : {Transform{}, rotation(kX, -90.0f)}) {
    Stage stage;
    Mesh box = make_box(Vec3(2.0f));
    box.uvs = {};
    stage.builder.add_mesh("Box", box, stage.material({.base_color = Vec3(1.0f), .unlit = true}), transform);
    stage.scene.output.samples = 1;
    Rendered renderer(device(), stage.scene);
    stage.scene.materials.edit(0).parameters.texture(TextureSlot::BaseColor).texture =
        stage.builder.add_texture({"", std::make_shared<const AnyImage>(quarters), {.bilinear = false}});
    for (const Vec3 side : {kX, -kX, kZ, -kZ}) {
      stage.scene.camera = {.eye = 2.0f * side, .fov = 90.0f};
      renderer.redo(stage.scene);
      const FloatImage image = renderer.radiance();
      EXPECT_EQ(Vec3(image.at(4, 4)), Vec3(1, 0, 0));
      EXPECT_EQ(Vec3(image.at(12, 4)), Vec3(0, 1, 0));
      EXPECT_EQ(Vec3(image.at(4, 12)), Vec3(0, 0, 1));
    }
  }
}

TEST_P(Conditioning, DecalsShowWholeAndUnshadowedInTheirWallsPlane) {
  Random random(3);
  for (int trial = 0; trial < 12; ++trial) {
    Stage stage;
    const Transform place =
        trial < 2 ? Transform{}
                  : translation(random.uniform3(-20, 20)) * rotation(random_direction(random), 50.0f);
    const auto add = [&](float side, Vec3 color, AlphaMode mode) {
      MaterialParameters paint = lambert(color);
      paint.alpha_mode = mode;
      stage.builder.add_mesh("", make_quad(Vec3(0.0f), side * kX, side * kY), stage.material(paint), place);
    };
    const AlphaMode mode = trial % 3 == 0 ? AlphaMode::Opaque : AlphaMode::Mask;
    if (trial % 2 == 0) add(40.0f, {0, 1, 0}, AlphaMode::Opaque);
    add(2.0f, {1, 0, 0}, mode);
    if (trial % 2 == 1) add(40.0f, {0, 1, 0}, AlphaMode::Opaque);
    if (trial > 7) add(3.0f, {0, 0, 1}, mode);
    stage.scene.environment = {.kind = EnvironmentKind::Color};
    stage.scene.camera = {
        .eye = transform_point(place, {1, 2, 5}), .target = place.translation, .fov = 10.0f};
    stage.scene.output.samples = 4;
    EXPECT_LT(distance(mean_color(render(device(), stage.scene)), Vec3(1, 0, 0)), 1e-4f) << trial;
  }
}

TEST_P(Conditioning, LiquidThatTouchesItsGlassLooksAsIfItOverlapped) {
  MaterialParameters wine = glass(1.33f);
  wine.attenuation_color = {1.0f, 0.2f, 0.2f};
  for (const bool is_round : {false, true}) {
    const auto glass_of_wine = [&](float overlap) {
      Stage stage;
      const auto add = [&](float size, uint32_t material) {
        if (is_round) return stage.builder.add_sphere("", {Vec3(0.0f), 0.5f * size}, material);
        return stage.builder.add_mesh("", size > 0 ? make_box(Vec3(size)) : inside_out(make_box(Vec3(-size))),
                                      material);
      };
      const uint32_t clear = stage.material(glass(1.5f));
      add(1.2f, clear);
      add(-1.0f, clear);
      add(1.0f + overlap, stage.material(wine));
      stage.scene.environment = {.kind = EnvironmentKind::Color};
      stage.scene.camera = {.eye = {0.3f, 0.2f, 3.0f}, .fov = 5.0f};
      return stage.scene;
    };
    const Vec3 overlapping = mean_color(render(device(), glass_of_wine(1e-3f)));
    EXPECT_NEAR(overlapping.x, 1.0f, 0.01f);
    // Each wall reflects 4.3%, and a fifth gets through the wine.
    EXPECT_NEAR(overlapping.y, 0.043f + square(0.957f) * 0.2f / (1.0f - 0.043f * 0.2f), 0.01f);
    EXPECT_LT(distance(mean_color(render(device(), glass_of_wine(0.0f))), overlapping), 0.01f);

    // The same if it becomes a liquid by an edit.
    Scene scene = glass_of_wine(0.0f);
    scene.materials.edit(0).parameters = scene.materials.edit(1).parameters = {};
    Rendered renderer(device(), scene);
    scene.materials = glass_of_wine(0.0f).materials;
    renderer.redo(scene);
    EXPECT_LT(distance(mean_color(renderer.radiance()), overlapping), 0.01f);
  }
}

TEST_P(Conditioning, ATableShowsThroughTheGlassThatStandsOnIt) {
  Stage stage;
  stage.builder.add_mesh("Block", make_box(Vec3(1.0f)), stage.material(glass(1.5f)), translation(0.5f * kY));
  stage.add_floor(0.0f, 10.0f, emitter(Vec3(1.0f)));
  stage.scene.camera = {.eye = {0.0f, 9.0f, 0.1f}, .fov = 1.0f};
  EXPECT_NEAR(average(mean_color(render(device(), stage.scene))), 0.96f / 1.04f, 0.005f);
}

TEST_P(Conditioning, ASmallBallShadesAVastGroundAsItDoesASmallOne) {
  for (const Transform& tilt : {Transform{}, rotation({1, 0, 2}, 10.0f)}) {
    const auto picture = [&](float side) {
      Stage stage;
      stage.builder.add_mesh("Ground", make_quad(Vec3(0.0f), kZ, kX), stage.material(lambert(Vec3(0.5f))),
                             tilt * scaling(Vec3(side)));
      stage.builder.add_sphere("Ball", {tilt.linear * (0.01f * kY), 0.01f}, 0);
      stage.scene.environment = {.kind = EnvironmentKind::Color};
      stage.scene.camera.eye = {0.0f, 0.04f, 0.06f};
      return render(device(), stage.scene);
    };
    EXPECT_LT(relative_error(picture(1e4f), picture(10.0f)), 0.01f);
  }
}

TEST(MeshEdits, SubdividingKeepsAClosedMeshClosedAndItsVolumeAndIsFineOnlyAtTheFocus) {
  const Vec3 focus(123.0f, 5000.0f, -77.0f);
  const Mesh mesh = subdivide_toward(make_box(Vec3(1e4f)), {.focus = {focus, focus}, .finest = 2.0f});
  EXPECT_EQ(count_open_edges(mesh), 0u);
  EXPECT_NEAR(signed_volume(mesh, Vec3(0.0f)) / 1e12, 1.0, 1e-5);
  EXPECT_LT(mesh.triangles.size(), 1000u);
  for (size_t index = 0; index < mesh.triangles.size(); ++index) {
    const Bounds box = mesh.triangle(index).bounds();
    if (merge(box, focus) == box) {
      EXPECT_LE(max_component(box.size()), 2.0f);
    }
  }
}

TEST(MeshEdits, AnOffsetBoxOfFlatFacesStaysClosedAndGrowsEvenly) {
  const Geometry grown = offset_surface(Geometry(make_box({1, 2, 3})), 0.1f);
  EXPECT_EQ(count_open_edges(*grown.as<Mesh>()), 0u);
  EXPECT_LT(distance(grown.bounds().size(), Vec3(1, 2, 3) + 0.2f / std::sqrt(3.0f)), 1e-5f);
}

}  // namespace
}  // namespace glimmer::test
