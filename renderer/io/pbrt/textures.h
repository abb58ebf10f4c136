#pragma once

#include "glimmer/io/import/pattern.h"
#include "glimmer/io/pbrt/description.h"

namespace glimmer::pbrt {

/// The file's named textures, as patterns.
class Textures {
 public:
  Textures(const Description& description, Import& import);

  /// The parameter `name` of `statement`, whether it is given as a number, a colour or a texture.
  Pattern color(const Statement& statement, std::string_view name, Vec3 fallback) const;
  Pattern scalar(const Statement& statement, std::string_view name, float fallback) const;

  /// An image that a material or a light names directly. It has no layer if the file could not be read.
  Pattern image(const std::string& file, bool srgb) const;

  TextureSet& images() { return images_; }

 private:
  /// Textures of numbers and of colours may share a name, so the key tells which it is.
  using Key = std::pair<std::string, bool>;

  Pattern input(const Statement& statement, std::string_view name, Vec3 fallback, bool is_scalar) const;
  std::optional<Pattern> convert(const Statement& texture) const;
  std::optional<Pattern> convert_image(const Statement& texture) const;

  Import& import_;
  TextureSet images_;
  std::map<Key, std::optional<Pattern>> patterns_;  ///< Empty for a texture that cannot be shown.
};

}  // namespace glimmer::pbrt
