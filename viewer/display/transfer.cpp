#include "viewer/display/transfer.h"

#include "glimmer/device/buffer.h"
#include "viewer/display/gl.h"

namespace glimmer::viewer {
namespace {

/// The CPU's memory is the host's, so OpenGL reads the pixels where they were written.
class HostTransfer final : public Transfer {
 public:
  explicit HostTransfer(Device device) : device_(std::move(device)) {}

  void upload(ImageSize size, const PixelWriter& write) override {
    if (pixels_.size() < size.pixel_count()) pixels_ = Buffer<Rgba8>(device_, size.pixel_count());
    write(pixels_.data());
    fill_bound_texture(size, pixels_.data());
  }

 private:
  Device device_;
  Buffer<Rgba8> pixels_;
};

ChosenTransfer choose_copy(const Device& device, std::string reason, bool fallback) {
  DisplayPath path{"copy", std::move(reason), fallback, gl_vendor()};
#if GLIMMER_HAS_CUDA
  if (device.is_cuda()) return {make_pinned_transfer(device), std::move(path)};
#endif
  return {std::make_unique<HostTransfer>(device), std::move(path)};
}

/// Throws DeviceError, saying why and what would mend it, if interop does not work.
ChosenTransfer choose_interop([[maybe_unused]] const Device& device) {
#if GLIMMER_HAS_CUDA
  if (device.is_cuda()) {
    return {make_interop_transfer(device),
            {"interop", "CUDA writes each frame straight into OpenGL's pixel buffer", false, gl_vendor()}};
  }
#endif
  throw DeviceError("the picture is rendered on the CPU");
}

ImageSize bound_texture_size() {
  const auto side = [](GLenum which) {
    GLint pixels = 0;
    glGetTexLevelParameteriv(GL_TEXTURE_2D, 0, which, &pixels);
    return static_cast<uint32_t>(pixels);
  };
  return {side(GL_TEXTURE_WIDTH), side(GL_TEXTURE_HEIGHT)};
}

}  // namespace

ChosenTransfer choose_transfer(const Device& device, DisplayChoice choice) {
  if (choice == DisplayChoice::Copy) return choose_copy(device, "--display copy asked for it", false);
  try {
    return choose_interop(device);
  } catch (const DeviceError& error) {
    if (choice == DisplayChoice::Auto) return choose_copy(device, error.what(), device.is_cuda());
    throw DeviceError(std::string("cannot use --display interop: ") + error.what());
  }
}

void fill_bound_texture(ImageSize size, const Rgba8* pixels) {
  if (bound_texture_size() == size) {
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, size.width, size.height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
  } else {
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size.width, size.height, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
  }
}

}  // namespace glimmer::viewer
