#pragma once

#include <optional>

#include "glimmer/io/gltf/write/output.h"
#include "glimmer/scene/scene.h"

namespace glimmer::gltf {

/// A channel of a texture that glTF will read, and the binding that its values come from.
struct PackedChannel {
  uint8_t channel;
  TextureBinding source;  ///< Without a texture, the channel must be white.

  bool operator==(const PackedChannel&) const = default;
};

/// Writes the textures that materials ask for, each once. An image that is not already as glTF wants it, in
/// the right channels and with the right encoding, is repacked.
class TextureWriter {
 public:
  TextureWriter(const Scene& scene, Output& output) : scene_(scene), output_(output) {}

  /// Returns a textureInfo object, or nothing if no channel has a texture. Values are divided by `peak`.
  std::optional<Json> add(std::span<const PackedChannel> channels, bool srgb, float peak = 1.0f);

  /// A textureInfo object for a normal map that changes nothing.
  Json add_flat_normals(uint32_t uv_set);

  /// Encodes all the images, in parallel. Call it last.
  void write_images();

 private:
  /// How to make an image. If there are no channels to pack, it is `primary` unchanged.
  struct ImagePlan {
    Texture primary;
    std::vector<PackedChannel> channels;
    bool srgb = false;
    float peak = 1.0f;
    bool has_16_bits = false;

    bool gives_same_image_as(const ImagePlan& other) const;
  };

  bool is_usable_as_it_is(const PackedChannel& packed, const TextureBinding& primary, bool srgb) const;
  uint32_t add_texture(const ImagePlan& plan);
  Json uv_transform(const TextureBinding& binding);
  template <class Pixel>
  Image<Pixel> repack(const ImagePlan& plan) const;
  std::string encode(const ImagePlan& plan) const;

  const Scene& scene_;
  Output& output_;
  std::vector<ImagePlan> images_;
  std::multimap<const AnyImage*, uint32_t> images_by_primary_;
  std::map<std::string, uint32_t> samplers_;
  std::map<std::string, uint32_t> textures_;
};

}  // namespace glimmer::gltf
