#pragma once

#include "glimmer/scene/derived/derivation.h"

namespace glimmer {

/// Stands between a scene and all that traces or exports it, and carries out its labels, sections and styles
/// of points.
class DerivedGeometry {
 public:
  /// The result has the same nodes. Whatever an edit has left alone keeps its geometry from the last call.
  Scene apply(Scene scene);

  /// Whether the last scene's geometry depends on where its nodes are.
  bool follows_nodes() const { return has_recipes_; }

 private:
  SharedVector<SharedGeometry> geometries_;
  bool has_recipes_ = false;  ///< Whether any of those is a label or a section.
  bool has_scans_ = false;
  DerivationCache cache_;
};

}  // namespace glimmer
