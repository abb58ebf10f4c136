#pragma once

#include "glimmer/io/import/pattern.h"

namespace glimmer {

/// A material's parameter and the texture that multiplies it.
struct BoundPattern {
  Vec3 factor{1.0f};
  TextureBinding binding;
};

/// Turns patterns into the scene's textures, each once. Throws std::length_error past a limit on the work.
class PatternBaker {
 public:
  PatternBaker(TextureSet& images, Import& import) : images_(images), import_(import) {}

  /// An image is used as it is. A formula is stored at 8 bits, so its values must be from 0 to 1.
  BoundPattern bind(const Pattern& pattern);

  /// The normal map of a surface that is raised by `heights`. One unit of the mesh's uv is `uv_length` long,
  /// in the heights' units. Bumps so steep that they would only look like noise are lowered, with a warning.
  TextureBinding bind_bumps(const Pattern& heights, float uv_length);

 private:
  TextureBinding binding(const Layer& layer, const std::string& key, const std::function<Texture()>& bake);

  TextureSet& images_;
  Import& import_;
  std::map<std::string, uint32_t> baked_;
  uint64_t work_ = 0;
};

/// Whether the image holds unit vectors that point out of the surface, and not heights.
bool is_normal_map(const AnyImage& image);

}  // namespace glimmer
