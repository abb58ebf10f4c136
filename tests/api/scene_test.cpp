#include <cmath>

#include "api_fixture.h"

namespace glimmer::api {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

class ApiScene : public testing::Test {
 protected:
  const test::ScratchFolder folder;
  Scene scene = load_ball(folder);
  const size_t group = scene.find_node("Group");
  const size_t ball = scene.find_node("Ball");
  const size_t clay = scene.find_material("Clay");
};

TEST_F(ApiScene, ShowsWhatItsFileSays) {
  EXPECT_EQ(scene.node_count(), 2u);
  EXPECT_EQ(scene.node(ball).parent, group);
  EXPECT_EQ(scene.node(ball).material, clay);
  EXPECT_FALSE(scene.node(group).parent);
  EXPECT_FALSE(scene.node(group).material);
  EXPECT_THAT(scene.material_names(), ElementsAre("Clay"));
  EXPECT_EQ(scene.material(clay, "base_color"), Value(Vec3{0.5f, 0.5f, 0.5f}));
  EXPECT_EQ(scene.material(clay, "alpha_mode"), Value("opaque"));
  EXPECT_EQ(scene.camera(), Camera{});
  EXPECT_EQ(scene.environment(), Environment{.kind = Environment::Kind::Color});
  EXPECT_EQ(scene.settings(), (Settings{.width = 12, .height = 8, .samples = 4}));
}

TEST_F(ApiScene, BoundsFollowTransformsAndVisibility) {
  scene.set_transform(group, {.y = {0, 3, 0}, .translation = {10, 0, 0}});
  const Bounds bounds = scene.bounds().value();
  EXPECT_NEAR(bounds.min.x, 9.0f, 1e-4f);
  EXPECT_NEAR(bounds.max.y, 3.0f, 1e-4f);
  scene.set_visible(group, false);
  EXPECT_FALSE(scene.bounds());
}

TEST_F(ApiScene, CopiesAreIndependent) {
  const Scene before = scene;
  scene.set_material(clay, "metallic", 1.0f);
  EXPECT_EQ(before.material(clay, "metallic"), Value(0.0f));
  scene = before;
  EXPECT_EQ(scene.material(clay, "metallic"), Value(0.0f));
}

TEST_F(ApiScene, EveryKindOfEditSurvivesSaving) {
  const Transform transform{.x = {0, 0, -2}, .z = {1, 0.5f, 0}, .translation = {1, 2, 3}};
  const Camera camera{{1, 2, 3}, {0, 1, 0}, {0, 0, 1}, 25.0f, 0.1f, 2.0f, true};
  const Environment environment{.kind = Environment::Kind::DarkStudio, .intensity = 2.0f, .rotation = 30.0f};
  const Settings settings{64, 32, 7, 3, 99, -1.5f, true};
  scene.set_transform(ball, transform);
  scene.set_visible(ball, false);
  scene.set_material(clay, "alpha_mode", "blend");
  scene.set_material(clay, "thin_walled", true);
  scene.set_camera(camera);
  scene.set_environment(environment);
  scene.set_settings(settings);
  EXPECT_THAT(scene.save(folder.path() / "saved.glimmer"), testing::IsEmpty());

  const Scene saved = Scene::load(folder.path() / "saved.glimmer");
  EXPECT_EQ(saved.node(ball).transform, transform);
  EXPECT_FALSE(saved.node(ball).visible);
  EXPECT_EQ(saved.material(clay, "alpha_mode"), Value("blend"));
  EXPECT_EQ(saved.material(clay, "thin_walled"), Value(true));
  EXPECT_EQ(saved.camera(), camera);
  EXPECT_EQ(saved.environment(), environment);
  EXPECT_EQ(saved.settings(), settings);
}

TEST_F(ApiScene, SavesAGlbButNeverOverItsSource) {
  const std::filesystem::path file = folder.path() / "ball.glb";
  scene.save(file);
  const Scene model = Scene::load(file);
  EXPECT_THAT(model.material_names(), Contains("Clay"));
  EXPECT_THAT(error_of([&] { model.save(file); }), HasSubstr("ball.glb"));
  EXPECT_THAT(error_of([&] { model.save(folder.path() / "ball.obj"); }), HasSubstr(".glimmer or .glb"));
}

TEST_F(ApiScene, WhateverASampleShowsCanBeSetAgain) {
  EXPECT_THAT(Scene::sample_names(), Contains("cornell-box"));
  EXPECT_THAT(Scene::material_fields(), AllOf(Contains("roughness"), Contains("medium_density")));
  for (const std::string& name : Scene::sample_names()) {
    Scene sample = Scene::sample(name);
    const auto set_all = [&] {
      sample.set_camera(sample.camera());
      sample.set_environment(sample.environment());
      sample.set_settings(sample.settings());
      for (const std::string& field : Scene::material_fields())
        sample.set_material(0, field, sample.material(0, field));
    };
    EXPECT_NO_THROW(set_all()) << name;
  }
}

TEST_F(ApiScene, ACameraFocusesOnItsTargetUnlessItIsToldOtherwise) {
  scene = Scene::load(folder.write("near.glimmer", R"({"glimmer": 2, "camera": {"focus_distance": 2}})"));
  EXPECT_EQ(scene.camera().focus_distance, 2.0f);
  scene.set_camera({.eye = {0, 0, 9}, .aperture = 0.1f});
  EXPECT_EQ(scene.camera().focus_distance, std::nullopt);
  Camera explicit_focus = scene.camera();
  explicit_focus.focus_distance = 9.0f;
  scene.set_camera(explicit_focus);
  EXPECT_EQ(scene.camera().focus_distance, std::nullopt);
}

TEST_F(ApiScene, LoadingWarnsOfWhatIsMissingAndThrowsAtWhatIsWrong) {
  const auto model = folder.write("bare.obj", "mtllib lost.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  EXPECT_THAT(Scene::load(model).warnings(), Contains(HasSubstr("lost.mtl")));
  const auto broken = folder.write("broken.glimmer", "{\n\"glimmer\": 2,\n\"camera\": {\"fov\": 500}}");
  EXPECT_THAT(error_of([&] { Scene::load(broken); }), HasSubstr("broken.glimmer: line 3"));
  EXPECT_THAT(error_of([&] { Scene::load(folder.path() / "none.glb"); }), HasSubstr("none.glb"));
  EXPECT_THAT(error_of([] { Scene::sample("{}"); }), HasSubstr("there is no built-in scene named '{}'"));
}

TEST_F(ApiScene, RefusesWhatItDoesNotHave) {
  EXPECT_EQ(error_of([&] { scene.find_node("Cube"); }),
            "there is no node named 'Cube'; the nearest is 'Ball'");
  EXPECT_EQ(error_of([&] { scene.find_material("Gold"); }),
            "there is no material named 'Gold'; the nearest is 'Clay'");
  EXPECT_EQ(error_of([&] { scene.set_visible(2, true); }), "there is no node 2; the scene has 2");
  EXPECT_THAT(error_of([&] { scene.node(size_t{1} << 32); }), HasSubstr("there is no node"));
  EXPECT_EQ(error_of([&] { scene.material(1, "ior"); }), "there is no material 1; the scene has 1");
  EXPECT_THAT(error_of([&] { scene.material(clay, "shine"); }),
              HasSubstr("there is no material field named 'shine'"));
}

TEST_F(ApiScene, ABadMaterialValueChangesNothing) {
  const auto refusal = [&](const char* field, const Value& value) {
    const Value before = scene.material(clay, field);
    std::string message = error_of([&] { scene.set_material(clay, field, value); });
    EXPECT_EQ(scene.material(clay, field), before);
    return message;
  };
  EXPECT_EQ(refusal("roughness", 1.5f), "roughness must be from 0 to 1, not 1.5");
  EXPECT_EQ(refusal("roughness", true), "roughness must be a float");
  EXPECT_THAT(refusal("base_color", Vec3{1, 1, NAN}), HasSubstr("not nan"));
  EXPECT_THAT(refusal("alpha_mode", "clear"), HasSubstr("opaque, mask or blend"));
}

TEST_F(ApiScene, OtherBadValuesChangeNothing) {
  const Scene before = scene;
  EXPECT_THROW(scene.set_transform(ball, {.translation = {INFINITY, 0, 0}}), Error);
  EXPECT_THROW(scene.set_camera({.eye = {}}), Error);
  EXPECT_THROW(scene.set_camera({.up = {NAN, 0, 0}}), Error);
  EXPECT_THROW(scene.set_camera({.fov = 180.0f}), Error);
  EXPECT_THROW(scene.set_camera({.aperture = -1.0f}), Error);
  EXPECT_THROW(scene.set_environment({.color = {-1, 0, 0}}), Error);
  EXPECT_THROW(scene.set_environment({.kind = Environment::Kind::Image}), Error);
  EXPECT_THROW(scene.set_environment({.kind = Environment::Kind::Image, .image = folder.path() / "no.exr"}),
               Error);
  EXPECT_THROW(scene.set_settings({.width = 0}), Error);
  EXPECT_THROW(scene.set_settings({.samples = 0}), Error);
  EXPECT_THROW(scene.set_settings({.exposure = NAN}), Error);
  EXPECT_EQ(scene.node(ball).transform, Transform{});
  EXPECT_EQ(scene.camera(), before.camera());
  EXPECT_EQ(scene.environment(), before.environment());
  EXPECT_EQ(scene.settings(), before.settings());
}

TEST_F(ApiScene, AMeshOnADeviceIsCheckedAndSaved) {
  const std::vector<float> corners{0, 0, 0, 7, 0, 0, 0, 9, 0};
  const std::vector<int64_t> triangle{0, 1, 2};
  const Device device;
  const Array positions({corners.data(), Element::Float32, {3, 3}}, device);
  const MeshArrays mesh{.positions = positions.view(),
                        .triangles = {triangle.data(), Element::Int64, {1, 3}},
                        .colors = positions.view()};
  const auto error_with = [&](ArrayView MeshArrays::* member, const ArrayView& view) {
    return error_of([&] { scene.add_mesh(with(mesh, member, view), device); });
  };
  EXPECT_EQ(error_with(&MeshArrays::uvs, mesh.positions), "uvs must have the shape (N, 2), not (3, 3)");
  EXPECT_EQ(error_with(&MeshArrays::normals, mesh.triangles), "a mesh has 1 normals for 3 vertices");
  EXPECT_EQ(error_with(&MeshArrays::triangles, mesh.positions), "triangles must be int32, not float32");
  EXPECT_EQ(scene.node_count(), 2u);

  scene.add_mesh(mesh, device);
  scene.save(folder.path() / "with-mesh.glimmer");
  for (const Scene& each : {scene, Scene::load(folder.path() / "with-mesh.glimmer")})
    EXPECT_NEAR(each.bounds().value().max.y, 9.0f, 1e-4f);
}

TEST_F(ApiScene, ACameraThatIsSetLeavesItsOrbit) {
  Scene orbit = Scene::load(folder.write("orbit.glimmer", R"({"glimmer": 2, "camera": {"eye": [0, 0, 5]},
      "playback": {"time": 2, "turntable": {"kind": "orbit", "seconds": 4}}})"));
  EXPECT_NEAR(orbit.camera().eye.z, -5.0f, 1e-4f);
  orbit.set_camera({});
  EXPECT_EQ(orbit.camera(), Camera{});
}

}  // namespace
}  // namespace glimmer::api
