// Arrays that may lie on a GPU. All are dense, with the last index running fastest.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "glimmer/device.h"

struct CUstream_st;

namespace glimmer::api {

enum class Element : uint8_t { Float32, Float64, Int32, Int64, UInt8, Bool };

/// An array of the caller's. One on the host is copied to a GPU that needs it, and one on that GPU is read in
/// place.
struct ArrayView {
  const void* data = nullptr;
  Element element = Element::Float32;
  std::vector<size_t> shape;
  int gpu = -1;  ///< CUDA's number for the GPU that has it, or -1 for the host.
  /// Glimmer reads it only after the work that this cudaStream_t holds now. Null is CUDA's default stream.
  CUstream_st* stream = nullptr;
};

/// An array of Glimmer's. It is complete when a call returns it, so any stream may read it at once. Copies
/// share its memory, and the last of them waits for all work on the GPU before that is freed.
class GLIMMER_API Array {
 public:
  /// A copy, on the device.
  Array(const ArrayView& values, const Device& device);

  /// A copy on the host, of an array that may lie on that device.
  static Array host_copy(const ArrayView& values, const Device& device);

  // Declared so that moving copies, and leaves no array empty.
  Array(const Array&) = default;
  Array& operator=(const Array&) = default;

  void* data() const;
  Element element() const;
  const std::vector<size_t>& shape() const;
  size_t bytes() const;
  int gpu() const;  ///< As in ArrayView.

  ArrayView view() const { return {data(), element(), shape(), gpu()}; }
  /// A copy.
  Array to_host() const;

  struct State;
  /// It is for Glimmer's own use.
  explicit Array(std::shared_ptr<const State> state) : state_(std::move(state)) {}

 private:
  std::shared_ptr<const State> state_;
};

}  // namespace glimmer::api
