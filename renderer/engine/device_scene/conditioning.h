#pragma once

#include <optional>
#include <unordered_map>

#include "glimmer/scene/mesh_edits.h"
#include "glimmer/scene/scene.h"

namespace glimmer {

/// A geometry that has to move along its normals, in its own units, to get clear of another.
struct SurfaceOffset {
  uint32_t geometry;
  float distance;
};

/// Stands between a scene and the renderer, and swaps in copies of the geometry that would not render as its
/// author meant. The scene that is saved, exported and queried with rays keeps the originals.
///
/// - A textured mesh without UVs gets them by box projection.
/// - A triangle that is so large that its rounding would swallow the scene's detail is subdivided.
/// - A surface that coincides with another is offset, once find_coincident_surfaces() has told of it.
class GeometryConditioner {
 public:
  /// Copies are kept, so the same scene gives the same geometry.
  Scene condition(const Scene& scene);
  /// The offsets add up, and apply from the next call of condition().
  void add_offsets(std::span<const SurfaceOffset> offsets);

 private:
  struct Treatment {
    std::optional<Vec3> box_up;
    std::optional<Grading> grading;
    float offset = 0.0f;

    bool operator==(const Treatment&) const = default;
  };

  struct Copy {
    std::shared_ptr<const Geometry> original;
    Treatment treatment;
    std::shared_ptr<const Geometry> result;
  };

  static std::shared_ptr<const Geometry> treat(std::shared_ptr<const Geometry> geometry,
                                               const Treatment& treatment);
  void plan_box_projections();
  void plan_gradings();
  void make_copies();

  Scene scene_;
  std::vector<Treatment> treatments_;  ///< One for each of its geometries.
  bool has_new_offsets_ = false;
  std::unordered_map<const Geometry*, Copy> copies_;
  SharedVector<std::shared_ptr<const Geometry>> results_;
};

}  // namespace glimmer
