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

/// Each is an array of (height, width, channels) floats, unless it says otherwise.
enum class Pass : uint8_t {
  Color,    ///< As Renderer::radiance. It has alpha only if the background is transparent.
  Picture,  ///< As Renderer::picture: four bytes.
  // These three add up to the colour.
  Emission,  ///< Seen at once, or through smooth glass; the background too.
  Direct,    ///< Reflected, but by no more than one rough surface.
  Indirect,
  // The rest are of what the ray through a pixel's centre meets, so they never blend two things.
  Depth,   ///< (height, width), along the view direction. It is infinity where there is nothing.
  Normal,  ///< The shading normal in the world, on the camera's side; or zero.
  Albedo,
  NodeId,      ///< (height, width) of int32: the node's index, or -1.
  MaterialId,  ///< The same for the material.
  /// In pixels to the right and down, to where the flow's view shows the same point. It is NaN if that is
  /// behind it.
  Flow,
};

/// Pictures of one scene from many cameras, at the size and samples of its settings, and whatever its region.
struct ViewBatch {
  std::vector<View> views;  ///< With none, it is the scene's own camera.
  std::vector<Pass> passes;
  /// Flow leads to these views, one for each of the above, of `flow_scene`. Without them, it leads to the
  /// same views or, if there are none, to that scene's camera.
  std::vector<View> flow_views{};
  /// A copy of the scene in which things have moved, or which has another time. If it is null, nothing has
  /// moved.
  const Scene* flow_scene = nullptr;
  /// Unless it is null, the renderer takes this scene first. That is quicker than set_scene, which also
  /// prepares for passes that may not be asked for.
  const Scene* scene = nullptr;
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

  /// What the picture has lost because the device is short of memory, as sentences.
  std::vector<std::string> warnings() const;

  /// Adds one or more samples, unless the image is finished.
  void step();
  /// Steps until the image is finished.
  void render();

  /// How many it has for each pixel. Adaptive sampling moves some to where the noise is.
  uint32_t samples() const;
  /// Whether that has reached Settings::samples, or the image is within the noise level that its scene's file
  /// sets.
  bool finished() const;

  /// An array on the device for each pass, with the views along a first axis. The samples so far are
  /// discarded.
  std::vector<Array> render_views(const ViewBatch& batch);

  // The rest show the samples so far, and throw if there are none.

  /// Linear, with no exposure or tone map, and premultiplied by alpha.
  Image<float> radiance() const;
  /// As the viewer shows it: exposed and tone mapped, in sRGB, with straight alpha.
  Image<uint8_t> picture() const;
  /// Any pass but flow, on the device. The light's three parts need the scene's output.layers. Those from
  /// Depth on need no samples.
  Array pass(Pass pass) const;
  /// Writes the radiance as an .exr, or the picture as a .png or a .jpg, as the program does. It never
  /// replaces a file that the scene was read from.
  void write(const std::filesystem::path& file) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace glimmer::api
