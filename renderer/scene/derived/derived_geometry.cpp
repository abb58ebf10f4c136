#include "glimmer/scene/derived/derived_geometry.h"

#include <algorithm>

#include "glimmer/scene/derived/facets.h"

namespace glimmer {

Scene DerivedGeometry::apply(Scene scene) {
  if (geometries_ != scene.geometries) {
    geometries_ = scene.geometries;
    has_recipes_ = std::ranges::any_of(geometries_, [](const SharedGeometry& geometry) {
      const Recipe* recipe = recipe_of(geometry);
      return std::get_if<LabelRecipe>(recipe) || std::get_if<SectionRecipe>(recipe);
    });
    has_scans_ = std::ranges::any_of(
        geometries_, [](const SharedGeometry& geometry) { return geometry && geometry->as<Scan>(); });
  }
  if (has_scans_) style_points(scene, cache_);
  smooth_facets(scene, cache_);
  if (has_recipes_) {
    for (uint32_t node = 0; node < scene.nodes.size(); ++node) check_node(scene, node);
    project_labels(scene, cache_);
    cut_sections(scene, cache_);
  }
  cache_.end_round();
  return scene;
}

}  // namespace glimmer
