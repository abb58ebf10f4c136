#pragma once

#include <tuple>

#include "glimmer/io/import/pattern_baker.h"
#include "glimmer/io/pbrt/media.h"
#include "glimmer/io/pbrt/surfaces.h"

namespace glimmer::pbrt {

/// pbrt keeps a shape's material, medium, light and alpha apart. This makes one material of each combination
/// in use.
class Materials {
 public:
  /// The pieces are all of the scene's: how steep a material's bumps are depends on their sizes.
  Materials(const Description& description, std::span<const Piece> pieces, const Media& media,
            Import& import);

  /// An index into the scene's materials, or kNone for a shape that only bounds a medium.
  uint32_t of(const Piece& piece);
  /// In pbrt an area light with an alpha of 0 gives light, but no ray can meet it.
  Visibility visibility_of(const Piece& piece);

 private:
  /// The material, the medium inside, the area light, what that light's power scales it by, and the alpha's
  /// texture and factor.
  using Combination = std::tuple<uint32_t, uint32_t, uint32_t, float, std::string, float>;

  uint32_t add(const Attributes& attributes, float light_scale, const Pattern& alpha);
  const Surface& surface(uint32_t material);
  Surface mixed_surface(const Statement& mix);
  MaterialParameters bind(const Surface& surface, const Areas& areas);
  void apply_area_light(const Statement& light, float scale, MaterialParameters& parameters);

  const Description& description_;
  const Media& media_;
  Import& import_;
  Textures textures_;
  PatternBaker baker_;
  std::map<uint32_t, Areas> areas_;  ///< Of all the shapes that have each material.
  std::map<uint32_t, Surface> surfaces_;
  uint32_t mix_depth_ = 0;
  std::map<Combination, uint32_t> added_;
};

}  // namespace glimmer::pbrt
