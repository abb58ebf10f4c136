#pragma once

#include "glimmer/scene/derived/derivation.h"

namespace glimmer {

/// Stands between a scene and all that traces or exports it, and carries out its labels and sections.
class DerivedGeometry {
 public:
  /// The result has the same nodes. Whatever an edit has left alone keeps its geometry from the last call.
  Scene apply(Scene scene);

 private:
  SharedVector<SharedGeometry> geometries_;
  bool has_recipes_ = false;  ///< Whether any of those is a label or a section.
  DerivationCache cache_;
};

}  // namespace glimmer
