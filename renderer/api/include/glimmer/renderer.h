#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <vector>

#include "glimmer/device.h"
#include "glimmer/scene.h"

namespace glimmer::api {

template <class Channel>
struct Image {
  uint32_t width = 0;
  uint32_t height = 0;
  std::vector<std::array<Channel, 4>> pixels;  ///< Red, green, blue and alpha, in rows from the top left.
};

/// Renders a scene progressively. It is for one thread at a time, and each call returns when its work is
/// done.
class GLIMMER_API Renderer {
 public:
  /// Takes a copy of the scene, so later edits need set_scene.
  explicit Renderer(const Scene& scene, const Device& device = Device());
  Renderer(const Renderer&) = delete;
  Renderer& operator=(const Renderer&) = delete;
  ~Renderer();

  /// Redoes only what differs from the last scene, and keeps the samples unless the light has changed or
  /// fewer are asked for. If it throws, the renderer goes on with the last scene, though perhaps from its
  /// first sample.
  void set_scene(const Scene& scene);

  /// Adds one or more samples, unless the image is finished.
  void step();
  /// Steps until the image is finished.
  void render();

  /// How many it has for each pixel. Adaptive sampling moves some to where the noise is.
  uint32_t samples() const;
  /// Whether that has reached Settings::samples, or the image is within the noise level that its scene's file
  /// sets.
  bool finished() const;

  // These three show the samples so far, and throw if there are none.

  /// Linear, with no exposure or tone map, and premultiplied by alpha.
  Image<float> radiance() const;
  /// As the viewer shows it: exposed and tone mapped, in sRGB, with straight alpha.
  Image<uint8_t> picture() const;
  /// Writes the radiance as an .exr, or the picture as a .png. It never replaces a file that the scene was
  /// read from.
  void write(const std::filesystem::path& file) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace glimmer::api
