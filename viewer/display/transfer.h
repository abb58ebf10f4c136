#pragma once

#include <functional>
#include <memory>
#include <string>

#include "glimmer/device/device.h"
#include "glimmer/math/image.h"

namespace glimmer::viewer {

enum class DisplayChoice : std::uint8_t { Auto, Interop, Copy };

/// Describes to the user how frames get from the renderer to the window.
struct DisplayPath {
  std::string name;       ///< "interop" or "copy".
  std::string reason;     ///< Why this path is used and, for a fallback, how to get the better one.
  bool fallback = false;  ///< Interop was wanted and does not work.
  std::string gl_vendor;
};

/// Fills an image in the device's memory, using the queue that the transfer was made with.
using PixelWriter = std::function<void(Rgba8* pixels)>;

/// Carries pixels from the rendering device to OpenGL.
class Transfer {
 public:
  virtual ~Transfer() = default;

  /// Gives the bound texture this size, and the pixels that `write` makes. If the device fails or is out of
  /// memory, the texture stays as it was.
  virtual void upload(ImageSize size, const PixelWriter& write) = 0;
};

struct ChosenTransfer {
  std::unique_ptr<Transfer> transfer;
  DisplayPath path;
};

/// Chooses interop if a test of it succeeds, and copying otherwise. Throws only if interop was demanded and
/// does not work.
ChosenTransfer choose_transfer(const Device& device, DisplayChoice choice);

/// A kernel writes straight into a pixel buffer of OpenGL's. Throws DeviceError if the two cannot share one.
std::unique_ptr<Transfer> make_interop_transfer(const Device& device);
/// A kernel writes device memory, which is copied to OpenGL through pinned host memory.
std::unique_ptr<Transfer> make_pinned_transfer(const Device& device);

/// Sizes and fills the bound texture from host memory. If `pixels` is null, it reads the bound unpack buffer
/// instead.
void fill_bound_texture(ImageSize size, const Rgba8* pixels);

}  // namespace glimmer::viewer
