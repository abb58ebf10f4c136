#include "glimmer/scene/subject.h"

#include "glimmer/scene/recipes.h"
#include "glimmer/scene/subtrees.h"

namespace glimmer {

Bounds subject_bounds(const Scene& scene) {
  // Shapes and planes only: a model's one large mesh is its subject, however small the parts beside it.
  constexpr float kDwarfing = 20.0f;
  const std::vector<Transform> transforms = world_transforms(scene);
  const std::vector<bool> hidden = hidden_nodes(scene);
  Bounds largest_shape;
  Bounds rest;
  for (uint32_t index = 0; index < scene.nodes.size(); ++index) {
    if (scene.nodes[index].geometry == kNone || hidden[index]) continue;
    if (transforms[index].linear == Mat3(0.0f)) continue;  // Scaled to nothing, as exporters hide things.
    const Geometry& geometry = *scene.geometries[scene.nodes[index].geometry];
    Bounds box = transform_bounds(transforms[index], geometry.bounds());
    if (!is_finite(box.size())) continue;
    const bool is_one_shape =
        (geometry.shapes() && geometry.primitive_count() == 1) ||
        std::get_if<PlaneRecipe>(recipe_of(scene.geometries[scene.nodes[index].geometry]));
    if (is_one_shape && max_component(box.size()) > max_component(largest_shape.size()))
      std::swap(box, largest_shape);
    rest = merge(rest, box);
  }
  const bool dwarfs =
      !rest.empty() && max_component(largest_shape.size()) > kDwarfing * max_component(rest.size());
  return dwarfs ? rest : merge(rest, largest_shape);
}

}  // namespace glimmer
