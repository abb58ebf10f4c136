#pragma once

#include <algorithm>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include "glimmer/device/backend.h"

namespace glimmer {

/// Copies from device memory, once the work queued before it is done.
inline void download_bytes(const Device& device, void* to, const void* from, size_t bytes) {
  // A copy that waits inside CUDA's driver holds up the copies of every other thread.
  device.synchronize();
  device.backend().copy(to, from, bytes);
  device.synchronize();
}

template <class T>
T download_value(const Device& device, const T* source) {
  T value;
  download_bytes(device, &value, source, sizeof(T));
  return value;
}

template <class T>
std::vector<T> download(const Device& device, std::span<const T> source) {
  std::vector<T> values(source.size());
  if (!source.empty()) download_bytes(device, values.data(), source.data(), source.size_bytes());
  return values;
}

/// Owns an array in a device's memory. Every operation, freeing included, is ordered with that device's work.
template <class T>
class Buffer {
  static_assert(std::is_trivially_copyable_v<T>, "only plain data may cross to the device");

 public:
  Buffer() = default;

  /// The elements are not initialised.
  Buffer(const Device& device, size_t size) : backend_(device.shared_backend()), size_(size) {
    if (size_ > 0) data_ = static_cast<T*>(backend_->allocate(bytes()));
  }

  Buffer(const Device& device, std::span<const T> values) : Buffer(device, values.size()) { upload(values); }

  Buffer(Buffer&& other) noexcept { swap(other); }
  Buffer& operator=(Buffer&& other) noexcept {
    Buffer(std::move(other)).swap(*this);
    return *this;
  }

  ~Buffer() {
    if (data_) backend_->release(static_cast<void*>(data_), bytes());
  }

  T* data() const { return data_; }
  size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  size_t bytes() const { return size_ * sizeof(T); }

  /// For kernels: the host must not read through it.
  std::span<T> span() const { return {data_, size_}; }

  /// Copies `values`, from the host or the device, to the elements from `first` on.
  void upload(std::span<const T> values, size_t first = 0) {
    if (first + values.size() > size_) throw std::out_of_range("a copy runs past the end of a device buffer");
    if (values.empty()) return;
    backend_->copy(static_cast<void*>(data_ + first), static_cast<const void*>(values.data()),
                   values.size_bytes());
  }

  void set(size_t index, const T& value) { upload({&value, 1}, index); }

  void fill_bytes(uint8_t byte) {
    if (data_) backend_->fill(data_, byte, bytes());
  }

  std::vector<T> download() const {
    return data_ ? glimmer::download<T>(Device(backend_), span()) : std::vector<T>();
  }

  /// Orders later operations with another queue of the same processor. The old queue must be done with it.
  void hand_to(const Device& device) { backend_ = device.shared_backend(); }

 private:
  void swap(Buffer& other) noexcept {
    std::swap(backend_, other.backend_);
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
  }

  std::shared_ptr<Backend> backend_;
  T* data_ = nullptr;
  size_t size_ = 0;
};

template <class T>
Buffer(const Device&, const std::vector<T>&) -> Buffer<T>;

template <class T>
Buffer<T> zeroed_buffer(const Device& device, size_t size) {
  Buffer<T> buffer(device, size);
  buffer.fill_bytes(0);
  return buffer;
}

/// The contents are lost if the size changes. The old memory is freed first, so the two never add up.
template <class T>
void resize_buffer(Buffer<T>& buffer, const Device& device, size_t size) {
  if (buffer.size() == size) return;
  buffer = {};
  buffer = Buffer<T>(device, size);
}

/// Gives the first `size` elements, whose contents may be lost. The buffer never shrinks, so that uses of
/// different sizes share one allocation, but a size of zero frees it.
template <class T>
std::span<T> grow_buffer(Buffer<T>& buffer, const Device& device, size_t size) {
  resize_buffer(buffer, device, size == 0 ? 0 : std::max(size, buffer.size()));
  return buffer.span().first(size);
}

}  // namespace glimmer
