#pragma once

#include <optional>

#include "glimmer/io/gltf/write/output.h"
#include "glimmer/scene/scene.h"

namespace glimmer::gltf {

/// One channel that glTF will read from a texture, and where its values are now.
struct Lane {
  uint8_t channel;
  TextureBinding source;  ///< Without a texture, the channel must be white.

  bool operator==(const Lane&) const = default;
};

/// Writes the textures that materials ask for, each once. An image that is not already as glTF wants it, in
/// the right channels and with the right encoding, is repacked.
class TextureWriter {
 public:
  TextureWriter(const Scene& scene, Output& output) : scene_(scene), output_(output) {}

  /// A textureInfo object, or nothing if no lane has a texture. Values are divided by `peak`.
  std::optional<Json> add(std::span<const Lane> lanes, bool srgb, float peak = 1.0f);

  /// A textureInfo object for a normal map that changes nothing.
  Json add_flat_normals(uint32_t uv_set);

  /// Encodes all the images, in parallel. Call it last.
  void write_images();

 private:
  /// How to make an image. Without lanes, it is `lead` as it stands.
  struct Recipe {
    Texture lead;
    std::vector<Lane> lanes;
    bool srgb = false;
    float peak = 1.0f;
    bool has_16_bits = false;

    bool makes_the_same_as(const Recipe& other) const;
  };

  bool is_usable_as_it_is(const Lane& lane, const TextureBinding& lead, bool srgb) const;
  uint32_t add_texture(const Recipe& recipe);
  Json uv_transform(const TextureBinding& binding);
  template <class Pixel>
  Image<Pixel> repack(const Recipe& recipe) const;
  std::string encode(const Recipe& recipe) const;

  const Scene& scene_;
  Output& output_;
  std::vector<Recipe> images_;
  std::multimap<const AnyImage*, uint32_t> images_by_lead_;
  std::map<std::string, uint32_t> samplers_;
  std::map<std::string, uint32_t> textures_;
};

}  // namespace glimmer::gltf
