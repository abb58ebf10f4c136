#include "glimmer/scene/staging.h"

#include "glimmer/scene/grid.h"
#include "glimmer/scene/subject.h"

namespace glimmer {
namespace {

constexpr Vec3 kPaleBackground(0.86f);
constexpr Vec3 kSlateBackground(0.2f, 0.215f, 0.24f);

/// Whether it is white or pale all over, as a part without a material is.
bool is_pale(const Scene& scene, const Node& node) {
  const Mesh* mesh = scene.geometries[node.geometry]->as<Mesh>();
  if (!mesh || !mesh->colors.empty()) return false;
  const MaterialParameters& material = scene.materials[node.material].parameters;
  return !material.has_texture(TextureSlot::BaseColor) && material.metallic < 0.5f &&
         material.transmission < 0.5f && glm::all(glm::greaterThan(material.base_color, Vec3(0.5f)));
}

Vec3 contrasting_background(const Scene& scene) {
  const std::vector<PlacedNode> objects = staged_objects(scene);
  const bool are_pale = !objects.empty() && std::ranges::all_of(objects, [&](const PlacedNode& placed) {
    return is_pale(scene, scene.nodes[placed.node]);
  });
  return are_pale ? kSlateBackground : kPaleBackground;
}

}  // namespace

void stage_model(Scene& scene) {
  const Bounds subject = subject_bounds(scene);
  const bool is_camera_inside = merge(subject, scene.camera.eye) == subject;
  // Smoke and fire would be lost against a pale background, and the view from a window needs a sky.
  const bool has_grid = std::ranges::any_of(
      scene.geometries, [](const auto& geometry) { return geometry->template as<Grid>(); });
  if (scene.environment.kind != EnvironmentKind::Sky || is_camera_inside || has_grid) return;
  scene.environment.kind = EnvironmentKind::Studio;
  scene.backdrop = {.background = Background::Color, .color = contrasting_background(scene), .ground = true};
}

}  // namespace glimmer
