// What files mean. The expected values are worked out from the format's documentation.
#include "glimmer/io/samples.h"
#include "glimmer/scene/subject.h"
#include "saving.h"

namespace glimmer {
namespace {

class Version1 : public Saving {
 protected:
  const MaterialParameters& material(std::string_view name) const {
    return scene.materials[index_of(scene.materials, name)].parameters;
  }
  const Texture& texture(TextureSlot slot) const {
    return scene.textures[material("Textured").texture(slot).texture];
  }
  const Geometry& geometry(std::string_view node) const {
    return *scene.geometries[node_named(scene, node).geometry];
  }
  Vec3 in_world(uint32_t node, Vec3 point) const {
    return transform_point(world_transforms(scene)[node], point);
  }

  const OpenedScene opened = open_scene(at("everything.glimmer"));
  const Scene& scene = opened.scene;
};

TEST_F(Version1, Settings) {
  EXPECT_THAT(opened.warnings, IsEmpty());
  EXPECT_EQ(scene.camera,
            (Camera{{1, 2, 9}, {0, 1, 0}, {0, 0, 1}, 30, 0.25f, 7, true, true, {0.125f, -0.5f}}));
  ASSERT_EQ(scene.cameras.size(), 2u);
  EXPECT_EQ(scene.cameras[0].camera.eye, Vec3(0, 0, 8));
  EXPECT_EQ(scene.cameras[1], (NamedCamera{"Top", {{0, 4, 3}, {0, 0, 0}, {0, 1, 0}, 40, 0, 5}}));
  EXPECT_EQ(scene.environment, (Environment{EnvironmentKind::Daylight,
                                            {1, 0.5f, 0.25f},
                                            scene.environment.image,
                                            "Evening",
                                            2,
                                            45,
                                            {10, 20, 3},
                                            at("sky.hdr")}));
  EXPECT_EQ(scene.environment.image->at(1, 0), Vec4(1, 0.5f, 0.25f, 1));
  EXPECT_EQ(scene.backdrop, (Backdrop{Background::Transparent, Vec3(0.5f), true, -1}));
  EXPECT_EQ(scene.paths, (PathSettings{3,
                                       UINT32_MAX,
                                       {FilterKind::Gaussian, 2, 0.75f},
                                       LightPicking::ByPower,
                                       LightSearch::ByMaterial,
                                       true,
                                       10}));
  EXPECT_EQ(scene.display, (DisplaySettings{-1, ToneMap::Agx, true, 5000, 0.5f, View::Depth, false}));
  EXPECT_EQ(scene.output, (OutputSettings{{64, 48}, 5, StillDenoiser::BuiltIn, true}));
}

// Files leave out what has its default, so changing one of these would change people's scenes.
TEST_F(Version1, Defaults) {
  // clang-format off
  EXPECT_EQ(material("Defaults"), (MaterialParameters{
      Vec3(0.8f), 0, 0.5f, 1, 1.5f, 0, 0, Vec3(1), 0, 1, 1, 0.5f, AlphaMode::Opaque, false, false, false,
      false, true, true, false, ShadingClass::Layered, Vec3(1), 0, 0, 0, Vec3(0), 0.5f, 0, 0, 1, 1.3f,
      400, 100, {0.143f, 0.375f, 1.442f}, {3.983f, 2.386f, 1.603f}, Vec3(1), Vec3(1), 1, 0}));
  // clang-format on
  const Scene bare = open_text(R"("camera": {}, "nodes": {"A": {"light": {}}})").scene;
  EXPECT_EQ(bare.camera, (Camera{{0, 0, 5}, {0, 0, 0}, {0, 1, 0}, 40, 0, 5, false, false, {0, 0}}));
  EXPECT_EQ(bare.lights[0], (PunctualLight{"A", LightKind::Point, Vec3(1), 1, 0, 0, 45, SpotEdge::Squared}));
  EXPECT_EQ(bare.environment,
            (Environment{EnvironmentKind::None, Vec3(1), nullptr, "", 1, 0, {40, -130, 2.5f}}));
  EXPECT_EQ(bare.backdrop, (Backdrop{Background::Environment, Vec3(1), false, 0}));
  EXPECT_EQ(
      bare.paths,
      (PathSettings{{}, 0, {FilterKind::Tent, 1, 0.5f}, LightPicking::ByTree, LightSearch::Both, false, 0}));
  EXPECT_EQ(bare.display, (DisplaySettings{0, ToneMap::Neutral, false, 6500, 0, View::Light, true}));
  EXPECT_EQ(bare.output, (OutputSettings{{1280, 720}, 256, StillDenoiser::None, false}));
}

TEST_F(Version1, MaterialsAndImages) {
  // clang-format off
  EXPECT_EQ(material("Everything"), (MaterialParameters{
      {0.1f, 0.2f, 0.3f}, 0.01f, 0.02f, 0.03f, 1.04f, 0.05f, 0.06f, Vec3(0.07f), 8, 0.09f, 0.1f, 0.11f,
      AlphaMode::Blend, true, true, true, true, false, true, false, ShadingClass::Layered,
      Vec3(1.2f), 0.13f, 0.14f, 0.15f,
      Vec3(0.16f), 0.17f, 18, 0.19f, 0.2f, 2.1f, 220, 23, Vec3(2.4f), Vec3(2.5f), Vec3(0.26f), Vec3(0.27f),
      28, 0.29f}));
  // clang-format on
  const auto slots_of_then = std::span(material("Textured").textures).first<size_t(TextureSlot::Bump)>();
  for (const TextureBinding& binding : slots_of_then) ASSERT_NE(binding.texture, kNone);
  const TextureBinding& mask = material("Textured").texture(TextureSlot::Metallic);
  EXPECT_EQ(mask,
            (TextureBinding{
                mask.texture, 1, 3, Mapping::Uv, Procedure::None, {Vec2(2, 3), Vec2(4, 5), Vec2(6, 7)}}));
  EXPECT_EQ(texture(TextureSlot::Metallic).name, "Mask");
  EXPECT_EQ(texture(TextureSlot::Metallic).sampling, (Sampling{true, false, Wrap::Clamp, Wrap::Mirror}));
  EXPECT_EQ(texture(TextureSlot::SheenColor).sampling, (Sampling{true, true, Wrap::Repeat, Wrap::Repeat}));
  EXPECT_FALSE(texture(TextureSlot::Normal).sampling.srgb);
  EXPECT_EQ(std::get<ByteImage>(*texture(TextureSlot::Metallic).image).at(0, 0), (Rgba8{1, 2, 3, 4}));
  EXPECT_EQ(std::get<ByteImage>(*texture(TextureSlot::BaseColor).image).at(0, 0), (Rgba8{120, 80, 40}));
  EXPECT_EQ(std::get<ByteImage>(*texture(TextureSlot::Roughness).image).at(9, 9), (Rgba8{255, 0, 0}));
  EXPECT_EQ(std::get<FloatImage>(*texture(TextureSlot::Opacity).image).at(0, 0), Vec4(3, 3, 3, 0.25f));
  EXPECT_NEAR(std::get<FloatImage>(*texture(TextureSlot::Emission).image).at(0, 0).z, 6.0f, 0.01f);
}

TEST_F(Version1, ImportsAndTheirEdits) {
  EXPECT_EQ(material("Oak").roughness, 0.25f);
  EXPECT_FALSE(material("Oak").has_texture(TextureSlot::BaseColor));
  EXPECT_EQ(scene.textures[material("Cloth").texture(TextureSlot::BaseColor).texture].name, "wood.png");
  EXPECT_EQ(node_named(scene, "Lamp").transform, translation({0, 5, 0}));
  EXPECT_EQ(scene.lights[node_named(scene, "Lamp").light].intensity, 3.0f);
  const Node& leg = node_named(scene, "Last leg");
  EXPECT_EQ(leg.transform, translation({2, 0, 0}));
  EXPECT_EQ(scene.nodes[leg.parent].name, "Stage");
  EXPECT_EQ(scene.materials[leg.material].name, "Everything");
  EXPECT_EQ(node_named(scene, "Spare leg").geometry, leg.geometry);
  EXPECT_EQ(node_named(scene, "Spare leg").light, node_named(scene, "Lamp").light);

  const uint32_t toy_leg = index_of(scene.nodes, "Leg");  // The chair's own is deleted.
  EXPECT_EQ(scene.nodes[scene.nodes[scene.nodes[toy_leg].parent].parent].name, "Toy");
  EXPECT_THAT(in_world(toy_leg, {100, 200, 300}), is_near(Vec3(11, 3, -2)));
  EXPECT_EQ(scene.materials[scene.nodes[toy_leg + 2].material].name, "Paint");
  EXPECT_THAT(in_world(index_of(scene.nodes, "Ball"), {2, 0, 0}), is_near(Vec3(1, 0, 0)));

  ASSERT_EQ(scene.variants.size(), 2u);
  Scene dressed = scene;
  apply_variant(dressed, index_of(scene.variants, "Painted"));
  EXPECT_EQ(scene.materials[node_named(dressed, "Seat").material].name, "Paint");
  apply_variant(dressed, index_of(scene.variants, "Plain"));
  EXPECT_EQ(scene.materials[node_named(dressed, "Seat").material].name, "Oak");
}

TEST_F(Version1, NodesShapesAndLights) {
  // Scaled to (2, 3, 4); about x to (2, -4, 3); about y to (3, -4, -2); moved.
  EXPECT_THAT(in_world(index_of(scene.nodes, "Box"), Vec3(1)), is_near(Vec3(4, -2, 1)));
  EXPECT_THAT(in_world(index_of(scene.nodes, "Twin"), Vec3(1)), is_near(Vec3(1, 3, 3)));
  EXPECT_THAT(in_world(index_of(scene.nodes, "Spot"), {0, 0, -5}), is_near(Vec3(3, 0, 0)));
  EXPECT_EQ(scene.lights[node_named(scene, "Spot").light],
            (PunctualLight{"Key", LightKind::Spot, {1, 0.5f, 0}, 9, 20, 10, 30, SpotEdge::Smooth}));
  EXPECT_EQ(&geometry("Twin"), &geometry("Box"));
  EXPECT_EQ(geometry("Box").bounds(), (Bounds{{-0.5f, -1, -1.5f}, {0.5f, 1, 1.5f}}));
  EXPECT_EQ(geometry("Plane").bounds(), (Bounds{{-2, 0, 0}, {2, 2, 0}}));
  EXPECT_EQ(geometry("Ramp").bounds(), (Bounds{{-2, 0, -2}, {2, 3, 1}}));
  EXPECT_GT(geometry("Ramp").as<Mesh>()->normals[0].y, 0.0f);
  EXPECT_THAT(geometry("Vase").bounds().upper, is_near(Vec3(3, 3, 3)));
  EXPECT_EQ(geometry("Knot").primitive_count(), 96u);
  EXPECT_THAT(geometry("Knot").as<Mesh>()->positions[0], is_near(Vec3(3.5f, 0, 0)));
  const Mesh& mesh = *geometry("Mesh").as<Mesh>();
  EXPECT_EQ(std::tuple(mesh.positions[2], mesh.normals[2], mesh.tangents[2], mesh.colors[2], mesh.uvs[1][2]),
            std::tuple(Vec3(0, 2, 0), Vec3(0, 1, 0), Vec4(1, 0, 0, -1), Vec4(0, 0, 1, 0.5f), Vec2(0, 2)));
  EXPECT_THAT(*geometry("Beads").as<ShapeSet>(), ElementsAre(make_shape(Sphere{{1, 2, 3}, 4})));
  EXPECT_EQ(scene.materials[node_named(scene, "Plane").material].name, "Default");
}

TEST_F(Version1, SurvivesSavingWithItsSourcesOrWithout) {
  round_trip(opened);
  round_trip({scene});
  EXPECT_THAT(text_of("saved.glimmer"), testing::Not(HasSubstr("chair.gltf")));
}

TEST_F(Saving, TheDocumentedExamplesLoadCleanly) {
  const std::string page = test::read_whole_file(GLIMMER_SOURCE_DIR "/docs/formats/glimmer.md");
  int examples = 0;
  for (size_t start = page.find("```json\n"); start != std::string::npos;
       start = page.find("```json\n", start)) {
    start += 8;
    const auto file = folder.write("example.glimmer", page.substr(start, page.find("```", start) - start));
    EXPECT_THAT(round_trip(open_scene(file)).warnings, IsEmpty()) << "example " << examples;
    ++examples;
  }
  EXPECT_GE(examples, 3);
  for (const MaterialField& field : material_fields()) {
    EXPECT_THAT(page, HasSubstr("`" + std::string(field.name) + "`"));
  }
}

TEST_F(Saving, TheBuiltInScenesAreSavedAsRecipes) {
  for (const SampleScene& sample : sample_scenes()) {
    round_trip({sample.make()});
    const std::string text = text_of("saved.glimmer");
    EXPECT_THAT(text, testing::Not(HasSubstr("\"data\"")));
    // Only the pool's cut stone is given as a mesh.
    EXPECT_EQ(text.find("positions"), sample.name == "pool" ? text.rfind("positions") : std::string::npos);
  }
}

TEST_F(Saving, ASceneHasOnlyTheLightsThatItDeclares) {
  folder.write("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  const OpenedScene opened = open_text(R"("imports": {"a": {"file": "a.obj"}})");
  EXPECT_EQ(summarize(opened.scene).lights, 0u);
  EXPECT_THAT(opened.warnings, ElementsAre(HasSubstr("no light")));
  EXPECT_FALSE(opened.has_camera);
}

TEST_F(Saving, FilesAsPeopleSaveThemLoadAlike) {
  std::string text = "\xEF\xBB\xBF/* A comment. */";
  for (const char letter : replaced(text_of("everything.glimmer"), "\"chair.gltf", R"(".\\CHAIR.gltf)")) {
    text += letter == '\n' ? " // And another.\r\n" : std::string(1, letter);
  }
  expect_same_scene(load("Windows.GLIMMER", text).scene, load_scene(at("everything.glimmer")).scene);
}

TEST_F(Saving, ANumberTooSmallForAFloatIsZeroAndOneTooLargeIsRefused) {
  EXPECT_EQ(open_text(R"("camera": {"eye": [2.3e-49, -1e-300, 4]})").scene.camera.eye, Vec3(0, 0, 4));
  EXPECT_THAT(error_from([&] { open_text(R"("camera": {"eye": [1e39, 0, 4]})"); }), HasSubstr("1e39"));
}

TEST_F(Saving, UpAndUnitsMoveTheCamerasAndKeepTheLight) {
  const Scene plain = load_scene(at("chair.gltf")).scene;
  const Scene turned = load_scene(at("chair.gltf"), {.up = UpAxis::X, .scale = 2.0f}).scene;
  EXPECT_EQ(summarize(turned).triangles, summarize(plain).triangles);
  EXPECT_THAT(summarize(turned).bounds.size(), is_near(Vec3(4, 6, 0)));
  EXPECT_EQ(turned.camera.eye, Vec3(0, 0, 16));
  EXPECT_EQ(turned.camera.up, Vec3(-1, 0, 0));
  EXPECT_EQ(turned.camera.focus_distance, 2.0f * plain.camera.focus_distance);
  EXPECT_EQ(turned.cameras[0].camera, turned.camera);
  EXPECT_EQ(turned.lights[0].intensity, 4.0f * plain.lights[0].intensity);
  EXPECT_EQ(turned.lights[0].range, 20.0f);
  round_trip(open_scene(at("chair.gltf"), {.up = UpAxis::X, .scale = 2.0f, .variant = "Painted"}));
  round_trip(open_scene(at("everything.glimmer"), {.up = UpAxis::Z, .scale = 0.1f, .variant = "Plain"}));
}

TEST(Samples, AreFramedWithoutTheirGroundSphere) {
  const Scene field = make_sphere_field();
  EXPECT_NEAR(static_cast<double>(summarize(field).shapes), 490.0, 10.0);
  EXPECT_NEAR(subject_bounds(field).size().x, 22.0f, 0.5f);
  EXPECT_EQ(subject_bounds(make_showcase()), summarize(make_showcase()).bounds);
}

}  // namespace
}  // namespace glimmer
