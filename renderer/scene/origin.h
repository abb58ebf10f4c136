// Floats are half a metre apart at surveyed or earth-centred coordinates. So a scene that is far from zero is
// held relative to an origin near its content, and so is each of its nodes. "Stated" coordinates are those of
// files and users. All others are relative, and in most scenes the two are the same.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "glimmer/scene/scene.h"

namespace glimmer {

/// A point of the world as a user would write it, without the digits that the float does not have.
DVec3 stated_point(Vec3 point, DVec3 origin);

inline Vec3 relative_point(DVec3 stated, DVec3 origin) { return Vec3(stated - origin); }

/// A round point among these, or zero if floats hold them well as they are. Strays do not affect it.
DVec3 origin_for(std::span<const DVec3> points);

/// The same for what lies between two corners.
DVec3 origin_for_box(DVec3 first, DVec3 second);

struct RelativePoints {
  std::vector<Vec3> points;
  DVec3 origin{0.0};
};

RelativePoints make_relative(std::span<const DVec3> stated);

struct RelativeMesh {
  Mesh mesh;
  DVec3 origin{0.0};
};

/// A node's transforms to its parent, in stated coordinates.
struct StatedPlacement {
  PreciseTransform transform;
  std::optional<PreciseTransform> end_transform;
};

DVec3 parent_origin(const Scene& scene, const Node& node);

/// These two convert a transform of `node`, which must have its origin and its parent in `scene`.
PreciseTransform stated_transform(const Scene& scene, const Node& node, const Transform& relative);
Transform relative_transform(const Scene& scene, const Node& node, const PreciseTransform& stated);

StatedPlacement stated_placement(const Scene& scene, const Node& node);
std::vector<StatedPlacement> stated_placements(const Scene& scene);

/// Gives `node` the transforms that put it there.
void place_node(const Scene& scene, Node& node, const StatedPlacement& placement);

/// Whether stated and relative coordinates differ anywhere in the scene.
bool has_origins(const Scene& scene);

/// Moves the origins of the scene and its groups to its content, unless they are near enough, and places each
/// node by its entry in `placements`. Cameras stay where they are.
void choose_origins(Scene& scene, std::span<const StatedPlacement> placements);

/// The same camera, for a scene that has another origin.
Camera change_origin(Camera camera, DVec3 from, DVec3 to);

}  // namespace glimmer
