#include "glimmer/device/buffer.h"
#include "glimmer/device/cuda/check.h"
#include "viewer/display/transfer.h"

namespace glimmer::viewer {
namespace {

struct FreePinned {
  void operator()(Rgba8* pixels) const { cudaFreeHost(pixels); }
};

class PinnedTransfer final : public Transfer {
 public:
  explicit PinnedTransfer(Device device) : device_(std::move(device)) {}

  void upload(ImageSize size, const PixelWriter& write) override {
    reserve(size.pixel_count());
    write(on_device_.data());
    device_.backend().copy(on_host_.get(), on_device_.data(), size.pixel_count() * sizeof(Rgba8));
    device_.synchronize();
    fill_bound_texture(size, on_host_.get());
  }

 private:
  /// The buffers never shrink, because pinning memory is slow and stalls the GPU.
  void reserve(size_t pixel_count) {
    if (pixel_count <= on_device_.size()) return;
    Buffer<Rgba8> larger(device_, pixel_count);
    void* pinned = nullptr;
    check_cuda(cudaMallocHost(&pinned, larger.bytes()), "pinning memory for the display");
    on_host_.reset(static_cast<Rgba8*>(pinned));
    on_device_ = std::move(larger);
  }

  Device device_;
  Buffer<Rgba8> on_device_;
  std::unique_ptr<Rgba8, FreePinned> on_host_;
};

}  // namespace

std::unique_ptr<Transfer> make_pinned_transfer(const Device& device) {
  return std::make_unique<PinnedTransfer>(device);
}

}  // namespace glimmer::viewer
