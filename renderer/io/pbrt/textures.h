#pragma once

#include "glimmer/io/import/texture_set.h"
#include "glimmer/io/pbrt/description.h"

namespace glimmer::pbrt {

/// The value of a material's parameter: a constant, times an image if one is bound.
struct Input {
  Vec3 factor{1.0f};
  TextureBinding binding;

  bool is_textured() const { return binding.texture != kNone; }
};

/// The file's named textures, each reduced to an Input.
class Textures {
 public:
  Textures(const Description& description, Import& import);

  /// The parameter `name` of `statement`, whether it is given as a number, a colour or a texture.
  Input input(const Statement& statement, std::string_view name, Vec3 fallback) const;

 private:
  std::optional<Input> convert(const Statement& texture);
  std::optional<Input> convert_image(const Statement& texture);

  Import& import_;
  TextureSet images_;
  std::map<std::string, std::optional<Input>> inputs_;  ///< Empty for a texture that cannot be shown.
};

}  // namespace glimmer::pbrt
