#pragma once

#include <functional>
#include <memory>
#include <string>

#include "glimmer/device/device.h"
#include "glimmer/math/image.h"

namespace glimmer::viewer {

enum class DisplayChoice : std::uint8_t { Auto, Interop, Copy };

/// The way that frames take from the renderer to the window, for telling the user.
struct DisplayPath {
  std::string name;       ///< "interop" or "copy".
  std::string reason;     ///< Why it is this one and, if it is a fallback, what would mend that.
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

/// Prefers interop, and tries it before trusting it. Throws only if it was demanded and does not work.
ChosenTransfer choose_transfer(const Device& device, DisplayChoice choice);

/// A kernel writes straight into a pixel buffer of OpenGL's. Throws DeviceError if the two cannot share one.
std::unique_ptr<Transfer> make_interop_transfer(const Device& device);
/// A kernel writes device memory, which is copied to OpenGL through pinned host memory.
std::unique_ptr<Transfer> make_pinned_transfer(const Device& device);

/// For transfers: sizes and fills the bound texture from host memory or, given null, from the bound unpack
/// buffer.
void fill_bound_texture(ImageSize size, const Rgba8* pixels);

}  // namespace glimmer::viewer
