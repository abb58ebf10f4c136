// What an export makes of the things that glTF lacks.
#include "glimmer/io/gltf/write_glb.h"
#include "glimmer/scene/recipes.h"
#include "support/loading.h"
#include "support/stage.h"

namespace glimmer {
namespace {

class Baking : public Loading {
 protected:
  Scene exported() {
    warnings = write_glb(folder.path() / "a.glb", scene);
    return load_scene(folder.path() / "a.glb").scene;
  }

  MaterialParameters& material() { return scene.materials.edit(0).parameters; }

  static FloatImage pass_of(Scene scene, PassId pass) {
    scene.camera = {.eye = {0, 0, 2}};
    scene.output = {.size = {32, 32}, .samples = 16, .layers = true};
    scene.paths.integrator = Integrator::Plain;
    return test::Rendered(Device::cpu(), scene).layers().at(pass);
  }

  Scene scene = test::scene_of(make_quad(Vec3(0.0f), test::kX, test::kY), scaling(Vec3(2.0f)));
  std::vector<std::string> warnings;
};

TEST_F(Baking, AProcedureAndItsBumpLookAsTheyDid) {
  material().bump_height = 0.1f;
  material().texture(TextureSlot::Bump) = {.procedure = Procedure::Grain, .placement = {Vec3(0.4f)}};
  material().texture(TextureSlot::BaseColor) = {
      .mapping = Mapping::Box,
      .procedure = Procedure::Bricks,
      .placement = {.size = {0.5f, 0.25f, 1}, .rotation = {0, 0, 20}}};
  const Scene baked = exported();
  EXPECT_THAT(warnings, IsEmpty());
  EXPECT_LT(test::relative_error(pass_of(baked, PassId::Albedo), pass_of(scene, PassId::Albedo)), 0.02f);
  EXPECT_LT(test::relative_error(pass_of(baked, PassId::Normal), pass_of(scene, PassId::Normal)), 0.04f);
}

TEST_F(Baking, WithoutUvsTheMeanIsKeptAndTheLossIsNamed) {
  Mesh bare = mesh_of(scene, 0);
  bare.uvs = {};
  scene = test::scene_of(bare);
  material() = {.base_color = Vec3(1.0f), .edge_radius = 0.1f};
  material().texture(TextureSlot::BaseColor).procedure = Procedure::Noise;
  EXPECT_NEAR(exported().materials[0].parameters.base_color.g, 0.5f, 0.02f);
  EXPECT_THAT(warnings, testing::UnorderedElementsAre(HasSubstr("no UVs"), HasSubstr("rounded edges")));
}

TEST_F(Baking, ASectionIsWrittenAsItIsCut) {
  scene = test::scene_of(make_box(Vec3(2.0f)));
  scene.nodes.push_back(
      {"Cut", 0, translation({0, 0, 0.25f}), scene.geometries.push_back(make_geometry(SectionRecipe{})), 0});
  EXPECT_THAT(summarize(exported()).bounds.upper, is_near(Vec3(1, 1, 0.25f)));
}

}  // namespace
}  // namespace glimmer
