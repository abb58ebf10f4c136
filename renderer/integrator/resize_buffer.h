#pragma once

#include "glimmer/device/buffer.h"

namespace glimmer {

/// The contents are lost if the size changes. The old memory is freed first, so the two never add up.
template <class T>
void resize_buffer(Buffer<T>& buffer, const Device& device, size_t size) {
  if (buffer.size() == size) return;
  buffer = {};
  buffer = Buffer<T>(device, size);
}

}  // namespace glimmer
