#include "viewer/materials/preview_scenes.h"

#include "glimmer/scene/recipes.h"
#include "viewer/materials/texture_edits.h"

namespace glimmer::viewer {
namespace {

/// All previews share their shapes, so that two of the same thing compare equal.
Scene preview_stage(ImageSize size) {
  constexpr uint32_t kSamples = 16;
  static const std::shared_ptr<const Geometry> ball = make_geometry(SphereRecipe{0.5f});
  static const std::shared_ptr<const Geometry> floor =
      make_geometry(PlaneRecipe{{40, 0, 0}, {0, 0, -40}, {0, -0.5f, 0}});
  Scene scene{.paths = {.integrator = Integrator::Plain}, .output = {size, kSamples, StillDenoiser::BuiltIn}};
  scene.geometries.push_back(ball);
  scene.geometries.push_back(floor);
  return scene;
}

void add_preview_shape(Scene& scene, uint32_t geometry, const Transform& transform,
                       const MaterialParameters& material) {
  scene.nodes.push_back(
      {.transform = transform, .geometry = geometry, .material = scene.materials.push_back({"", material})});
}

float telling_diameter(const MaterialParameters& material) {
  float diameter = 0.0f;
  for (const TextureBinding& binding : material.textures) {
    if (binding.is_placed() && !binding.reads_uvs())
      diameter =
          max(diameter, 1.5f * procedure_style(binding.procedure).telling_repeats * binding.placement.size.y);
  }
  return diameter;
}

}  // namespace

Scene material_preview(CopiedMaterial material, float object_size, uint32_t side) {
  MaterialParameters& parameters = material.parameters;
  object_size = object_size > 0.0f ? object_size : 1.0f;
  const float patterned = telling_diameter(parameters);
  const float diameter = patterned > 0.0f ? patterned : object_size;
  parameters.medium_density *= object_size / diameter;
  parameters.attenuation_distance *= diameter / object_size;
  for (TextureBinding& binding : parameters.textures) {
    if (!binding.reads_uvs()) binding.placement = {.size = binding.placement.size};
  }
  // A bright lamp would be a white disc.
  parameters.emission_strength = min(parameters.emission_strength, 1.5f);

  MaterialParameters tiles = lambert(Vec3(0.22f));
  tiles.texture(TextureSlot::BaseColor) = {.mapping = Mapping::Box,
                                           .procedure = Procedure::Tiles,
                                           .placement = {.size = Vec3(0.4f * diameter)},
                                           .settings = {.low = Vec3(0.4f)}};
  Scene scene = preview_stage({side, side});
  scene.textures = material.textures;
  add_preview_shape(scene, 0, scaling(Vec3(diameter)), parameters);
  add_preview_shape(scene, 1, scaling(Vec3(diameter)), tiles);
  scene.environment.kind = EnvironmentKind::Studio;
  scene.camera = {.eye = diameter * Vec3(0.7f, 1.4f, 2.6f), .fov = 22.0f};
  return scene;
}

Scene environment_preview(const Environment& environment, ImageSize size) {
  Scene scene = preview_stage(size);
  add_preview_shape(scene, 0, translation({-0.55f, 0.0f, 0.0f}), metal(Vec3(0.95f), 0.0f));
  add_preview_shape(scene, 0, translation({0.55f, 0.0f, 0.0f}), lambert(Vec3(0.7f)));
  scene.environment = environment;
  scene.camera = {.eye = {0.0f, 0.3f, 3.0f}, .fov = 30.0f};
  return scene;
}

}  // namespace glimmer::viewer
