#pragma once

#include <concepts>
#include <memory>

#include "glimmer/math/image.h"
#include "glimmer/scene/on_gpu.h"

namespace glimmer {

struct GpuPixels {
  ImageSize size;
  const void* pixels = nullptr;  ///< As a ByteImage or a FloatImage has them.
  bool are_floats = false;
};

using GpuImage = OnGpu<GpuPixels, std::shared_ptr<const AnyImage>>;

/// A shared pointer to an image. Following it downloads one that lies on a GPU.
class SharedImage {
 public:
  SharedImage() = default;
  template <std::convertible_to<std::shared_ptr<const AnyImage>> Pointer>
  SharedImage(Pointer image) : on_host_(std::move(image)) {}
  explicit SharedImage(std::shared_ptr<const GpuImage> image) : on_gpu_(std::move(image)) {}

  bool operator==(const SharedImage&) const = default;
  explicit operator bool() const { return on_host_ || on_gpu_; }

  const std::shared_ptr<const AnyImage>& on_host() const { return on_gpu_ ? on_gpu_->on_host() : on_host_; }
  const AnyImage& operator*() const { return *on_host(); }
  const AnyImage* get() const { return on_host().get(); }

  /// Null if it was given on the host.
  const GpuImage* on_gpu() const { return on_gpu_.get(); }

  ImageSize size() const {
    return on_gpu_ ? on_gpu_->view().size
                   : std::visit([](const auto& image) { return image.size; }, *on_host_);
  }

 private:
  std::shared_ptr<const AnyImage> on_host_;
  std::shared_ptr<const GpuImage> on_gpu_;
};

}  // namespace glimmer
