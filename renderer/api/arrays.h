// Between public arrays and device memory.
#pragma once

#include "bridge.h"
#include "glimmer/array.h"
#include "glimmer/device/buffer.h"

namespace glimmer::api {

/// Its elements are not initialised.
Array new_array(const glimmer::Device& queue, Element element, std::vector<size_t> shape);

/// Makes an array for a kernel to fill, and points `values` at it. Several channels are its last axis.
template <class Value>
Array new_output(const glimmer::Device& queue, Value*& values, Element element, std::vector<size_t> shape,
                 size_t channels) {
  if (channels > 1) shape.push_back(channels);
  const Array array = new_array(queue, element, std::move(shape));
  values = static_cast<Value*>(array.data());
  return array;
}

/// Such as "(4, 3)".
std::string describe_shape(std::span<const size_t> shape);

/// A caller's array where a queue can read it.
class InputArray {
 public:
  /// Throws unless it has this kind of element, and lies on the host or on the queue's GPU. `name` is for
  /// that.
  InputArray(const glimmer::Device& queue, const ArrayView& view, Element element, std::string_view name);

  template <class Number>
  const Number* data() const {
    return static_cast<const Number*>(data_);
  }

 private:
  Buffer<std::byte> copy_;
  const void* data_;
};

}  // namespace glimmer::api
