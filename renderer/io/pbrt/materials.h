#pragma once

#include <tuple>

#include "glimmer/io/pbrt/textures.h"

namespace glimmer::pbrt {

/// pbrt keeps a shape's material, light and alpha apart. This makes one material of each combination in use.
class Materials {
 public:
  Materials(const Description& description, Import& import);

  /// An index into the scene's materials, or kNone for a shape that only bounds a medium.
  uint32_t of(const Placed& shape);

 private:
  /// The material, the area light, and the alpha's texture and factor.
  using Combination = std::tuple<uint32_t, uint32_t, std::string, float>;

  uint32_t add(const Placed& shape, const Input& alpha);

  const Description& description_;
  Import& import_;
  Textures textures_;
  std::map<Combination, uint32_t> added_;
};

}  // namespace glimmer::pbrt
