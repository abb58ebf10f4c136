#include <glad/gl.h>

#include <algorithm>
#include <array>
#include <optional>

#include <cuda_gl_interop.h>

#include "glimmer/device/cuda/check.h"
#include "viewer/display/gl.h"
#include "viewer/display/transfer.h"

namespace glimmer::viewer {
namespace {

/// Binds a pixel buffer for one scope. Left bound, it would be taken as the source of every later texture.
class UnpackBinding {
 public:
  explicit UnpackBinding(const GlObject& buffer) { glBindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer.name()); }
  ~UnpackBinding() { glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0); }
  UnpackBinding(const UnpackBinding&) = delete;
  UnpackBinding& operator=(const UnpackBinding&) = delete;
};

/// An OpenGL pixel buffer that is registered with CUDA. Its size is fixed, as registration demands.
class SharedPixelBuffer {
 public:
  SharedPixelBuffer(const Device& device, size_t bytes) : queue_(device.cuda_queue()), bytes_(bytes) {
    {
      const UnpackBinding binding(buffer_);
      glBufferData(GL_PIXEL_UNPACK_BUFFER, static_cast<GLsizeiptr>(bytes), nullptr, GL_DYNAMIC_COPY);
    }
    check_gl("allocating the pixel buffer");
    check_cuda(
        cudaGraphicsGLRegisterBuffer(&resource_, buffer_.name(), cudaGraphicsRegisterFlagsWriteDiscard),
        "registering OpenGL's pixel buffer");
  }

  // Errors are ignored, since these calls fail only once the CUDA context is lost. OpenGL can delete the
  // buffer even then.
  ~SharedPixelBuffer() {
    cudaSetDevice(queue_.ordinal);
    cudaGraphicsUnregisterResource(resource_);
  }

  SharedPixelBuffer(const SharedPixelBuffer&) = delete;
  SharedPixelBuffer& operator=(const SharedPixelBuffer&) = delete;

  const GlObject& buffer() const { return buffer_; }
  size_t bytes() const { return bytes_; }

  /// Mapping waits for OpenGL's earlier reads, and unmapping makes its later ones wait for the stream.
  void write_with(const PixelWriter& write) {
    check_cuda(cudaSetDevice(queue_.ordinal), "selecting the GPU");
    check_cuda(cudaGraphicsMapResources(1, &resource_, queue_.stream), "mapping the pixel buffer");
    try {
      write(mapped_pixels());
    } catch (...) {
      cudaGraphicsUnmapResources(1, &resource_, queue_.stream);
      throw;
    }
    check_cuda(cudaGraphicsUnmapResources(1, &resource_, queue_.stream), "unmapping the pixel buffer");
  }

 private:
  /// The address may differ from one mapping to the next.
  Rgba8* mapped_pixels() const {
    void* pixels = nullptr;
    size_t mapped_bytes = 0;
    check_cuda(cudaGraphicsResourceGetMappedPointer(&pixels, &mapped_bytes, resource_),
               "mapping the pixel buffer");
    if (mapped_bytes < bytes_) throw DeviceError("CUDA mapped only part of the pixel buffer");
    return static_cast<Rgba8*>(pixels);
  }

  CudaQueue queue_;
  size_t bytes_;
  GlObject buffer_ = make_gl_buffer();
  cudaGraphicsResource_t resource_ = nullptr;
};

class InteropTransfer final : public Transfer {
 public:
  explicit InteropTransfer(Device device) : device_(std::move(device)) {}

  void upload(ImageSize size, const PixelWriter& write) override {
    const size_t bytes = size.pixel_count() * sizeof(Rgba8);
    if (!pixels_ || pixels_->bytes() != bytes) pixels_.emplace(device_, bytes);
    pixels_->write_with(write);
    const UnpackBinding binding(pixels_->buffer());
    fill_bound_texture(size, nullptr);
  }

 private:
  Device device_;
  std::optional<SharedPixelBuffer> pixels_;
};

/// Tests the whole path with real data, because a driver may accept every call and still share nothing.
void send_test_pattern(const Device& device) {
  constexpr uint8_t kPattern = 0xA5;
  std::array<uint8_t, 256> received{};
  SharedPixelBuffer shared(device, received.size());
  shared.write_with([&](Rgba8* pixels) {
    check_cuda(cudaMemsetAsync(pixels, kPattern, received.size(), device.cuda_queue().stream),
               "writing the pixel buffer");
    device.synchronize();
  });
  const UnpackBinding binding(shared.buffer());
  glGetBufferSubData(GL_PIXEL_UNPACK_BUFFER, 0, received.size(), received.data());
  check_gl("reading the pixel buffer");
  if (!std::ranges::all_of(received, [](uint8_t byte) { return byte == kPattern; })) {
    throw DeviceError("OpenGL did not see what CUDA wrote");
  }
}

}  // namespace

std::unique_ptr<Transfer> make_interop_transfer(const Device& device) {
  if (!gl_is_nvidia()) {
    throw DeviceError(
        "OpenGL runs on " + gl_renderer() +
        ", which CUDA cannot write to; use a local display that NVIDIA's driver runs, or set up "
        "PRIME render offload");
  }
  try {
    send_test_pattern(device);
  } catch (const std::runtime_error& error) {
    throw DeviceError(std::string(error.what()) + "; choose the GPU that runs the display, " + gl_renderer() +
                      ", with --device cuda:N");
  }
  return std::make_unique<InteropTransfer>(device);
}

}  // namespace glimmer::viewer
