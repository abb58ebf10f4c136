#pragma once

#include "glimmer/io/gltf/document.h"
#include "glimmer/io/gltf/material_extensions.h"
#include "glimmer/io/import/pattern_baker.h"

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

  // The bindings that these take must have a texture.
  const AnyImage& image_in(const TextureBinding& binding) const;
  /// Of the channel that it reads.
  Pattern pattern_in(const TextureBinding& binding) const;
  /// Binds an image whose linear values are those of the binding's, times `scale` and plus `bias`.
  TextureBinding remapped(TextureBinding binding, Vec4 scale, Vec4 bias);
  /// Returns the binding if it is a normal map, and otherwise takes it for heights and makes one.
  TextureBinding as_normal_map(TextureBinding binding);

 private:
  struct Source {
    ImageSource image;
    std::string data;  ///< What a data URI held.
  };

  /// The image of a textureInfo, or kNone.
  uint32_t image_of(const JsonView& info) const;
  std::vector<ImageSource> find_sources(std::span<const TextureInfo> infos);
  void find_source(uint32_t image, Source& source) const;
  /// The texture whose texels are `convert` of another's. `recipe` must tell such functions apart.
  uint32_t derive_texture(uint32_t source, const std::string& recipe, std::string_view suffix, bool srgb,
                          const std::function<Vec4(Vec4)>& convert);
  Sampling sampling_of(const JsonView& info, bool srgb) const;

  const Document& document_;
  Import& import_;
  std::map<uint32_t, Source> sources_;
  TextureSet set_;
  PatternBaker baker_{set_, import_};
  std::map<std::pair<uint32_t, std::string>, uint32_t> derived_;
};

}  // namespace glimmer::gltf
