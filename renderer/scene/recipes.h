// Geometry that is made from a few numbers and remembers them, so that it can be edited and saved as such.
#pragma once

#include <memory>

#include "glimmer/scene/scene.h"

namespace glimmer {

struct SphereRecipe {
  float radius = 1.0f;  ///< If negative, the surface faces inward.

  bool operator==(const SphereRecipe&) const = default;
};

struct BoxRecipe {
  Vec3 size{1.0f};

  bool operator==(const BoxRecipe&) const = default;
};

/// A parallelogram with these edges, which faces cross(across, up).
struct PlaneRecipe {
  Vec3 across{1.0f, 0.0f, 0.0f};
  Vec3 up{0.0f, 0.0f, -1.0f};
  Vec3 center{0.0f};

  bool operator==(const PlaneRecipe&) const = default;
};

/// A profile turned about y.
struct LatheRecipe {
  std::vector<Vec2> profile;  ///< Radius and height, from the bottom up.
  uint32_t steps = 128;
  uint32_t flutes = 0;
  float flute_twist = 0.0f;         ///< By how many flutes the top is turned against the bottom.
  std::vector<float> flute_depths;  ///< A fraction of the radius for each point of the profile, or empty.

  bool operator==(const LatheRecipe&) const = default;
};

/// A profile drawn out along x.
struct ExtrusionRecipe {
  std::vector<Vec2> profile;  ///< z and y. Run toward -z, it faces up.
  float width = 1.0f;

  bool operator==(const ExtrusionRecipe&) const = default;
};

/// A tube around a circle about z. A weave winds it about that circle, which makes a torus knot.
struct TorusRecipe {
  float radius = 1.0f;
  float tube_radius = 0.25f;
  glm::uvec2 steps{128, 48};  ///< Along the tube, and around it.
  glm::uvec2 turns{1, 0};     ///< About z, and about the circle.
  Vec2 weave{0.0f};           ///< How far it strays from the circle: outward, and along z.

  bool operator==(const TorusRecipe&) const = default;
};

// The two below work on their node's parent and all below that, or on the whole scene if it has none. What
// they render as comes from DerivedGeometry.

/// A rectangle that is projected along -z onto the surfaces that face it. Its UVs cover it once.
struct LabelRecipe {
  Vec2 size{1.0f};
  float depth = 0.25f;  ///< How far it reaches, in front and behind.

  bool operator==(const LabelRecipe&) const = default;
};

enum class Caps : uint8_t {
  Own,       ///< Of each part's own material.
  Material,  ///< Of the section's material. Glass and fog keep their own, since they have to stay closed.
  None,
};

/// Cuts away all that has a positive z. A wedge spares what has a negative x.
struct SectionRecipe {
  bool wedge = false;
  Caps caps = Caps::Own;
  /// In place of that, it keeps only the points and splats that are in the unit cube about its origin.
  bool crop = false;

  bool operator==(const SectionRecipe&) const = default;
};

using Recipe = std::variant<SphereRecipe, BoxRecipe, PlaneRecipe, LatheRecipe, ExtrusionRecipe, TorusRecipe,
                            LabelRecipe, SectionRecipe>;

/// Throws std::invalid_argument if a profile is too short, or its flute depths do not fit it.
std::shared_ptr<const Geometry> make_geometry(const Recipe& recipe);

/// Null unless make_geometry made it.
const Recipe* recipe_of(const std::shared_ptr<const Geometry>& geometry);

/// Null unless the node's geometry was made from this kind of recipe.
template <class Kind>
const Kind* recipe_of(const Scene& scene, uint32_t node) {
  const uint32_t geometry = scene.nodes[node].geometry;
  return geometry == kNone ? nullptr : std::get_if<Kind>(recipe_of(scene.geometries[geometry]));
}

/// About how many vertices it will have, known before any is made.
uint64_t vertex_count(const Recipe& recipe);

}  // namespace glimmer
