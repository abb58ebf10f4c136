#pragma once

#include <map>
#include <span>

#include "glimmer/io/image/read_image.h"
#include "glimmer/io/import/import.h"

namespace glimmer {

struct ImageSource {
  std::string reference;      ///< A path as the scene file spells it, or any name for an embedded image.
  std::string_view embedded;  ///< The encoded image, if it is not in a file of its own.
  ImageContent content = ImageContent::Color;  ///< An image that any source uses as a colour is one.
};

/// The images of one file, each decoded once and all in parallel. One that fails becomes a warning.
class TextureSet {
 public:
  TextureSet(std::span<const ImageSource> sources, Import& import);

  /// Null if the image could not be read.
  const AnyImage* image(const std::string& reference) const;

  /// The scene's texture for this image and sampling, added at first use. kNone if there is no such image.
  uint32_t texture(const std::string& reference, const Sampling& sampling);

 private:
  struct Entry {
    ImageContent content = ImageContent::Data;
    std::string name;
    std::shared_ptr<const AnyImage> image;
    std::string failure;
    std::vector<uint32_t> textures;
    std::optional<glm::mat3x2> tile_transform;  ///< It is set if the image is an atlas of UDIM tiles.
  };

  Entry decode(const ImageSource& source, ImageContent content) const;

  Import& import_;
  std::map<std::string, Entry> entries_;
};

/// Most formats have v grow upward from an image's bottom edge. The scene has it grow downward from the top.
inline Vec2 flip_v(Vec2 uv) { return {uv.x, 1.0f - uv.y}; }

/// The transform that does to flipped coordinates what uv * scale + offset does to the original ones.
inline glm::mat3x2 flipped_uv_transform(Vec2 scale, Vec2 offset) {
  return {Vec2(scale.x, 0.0f), Vec2(0.0f, scale.y), Vec2(offset.x, 1.0f - scale.y - offset.y)};
}

/// The channel that holds a cut-out mask: alpha, unless that is opaque everywhere.
uint8_t mask_channel(const AnyImage& image);

}  // namespace glimmer
