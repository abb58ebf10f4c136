#pragma once

#include "glimmer/io/gltf/document.h"
#include "glimmer/io/gltf/material_extensions.h"
#include "glimmer/io/import/texture_set.h"

namespace glimmer::gltf {

/// A textureInfo object, and what its image holds.
struct TextureInfo {
  JsonView json;
  ImageContent content;
};

/// Turns materials' textureInfo objects into bindings.
class Textures {
 public:
  /// Decodes, in parallel, the images that `infos` use.
  Textures(const Document& document, std::span<const TextureInfo> infos, Import& import);

  /// Without a texture if its image could not be read.
  TextureBinding bind(const JsonView& info, bool srgb, Channel channel);

  /// Binds a roughness image, made from the glossiness that is `factor` times the alpha of `info`'s.
  TextureBinding bind_glossiness(const JsonView& info, float factor);

 private:
  struct Source {
    ImageSource image;
    std::string data;  ///< What a data URI held.
  };

  /// The image of a textureInfo, or kNone.
  uint32_t image_of(const JsonView& info) const;
  std::vector<ImageSource> find_sources(std::span<const TextureInfo> infos);
  void find_source(uint32_t image, Source& source) const;
  Sampling sampling_of(const JsonView& info, bool srgb) const;

  const Document& document_;
  Import& import_;
  std::map<uint32_t, Source> sources_;
  TextureSet set_;
  std::map<std::pair<uint32_t, float>, uint32_t> roughness_textures_;
};

}  // namespace glimmer::gltf
