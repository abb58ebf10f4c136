// Whole-array operations on device memory.
#pragma once

#include "glimmer/device/backend.h"

namespace glimmer {

/// What `later` is given from now on waits for all that `earlier` has been given. The caller does not wait.
inline void order_after(const Device& later, const Device& earlier) {
  later.backend().order_after(earlier.backend().cuda_queue().stream);
}

/// A stable sort of `values` by `keys`, which must be below 2^key_bits.
inline void sort_by_key(const Device& device, std::span<uint64_t> keys, std::span<uint32_t> values,
                        int key_bits) {
  if (!keys.empty()) device.backend().sort_by_key(keys, values, key_bits);
}

/// Replaces each value with the sum of those before it.
inline void exclusive_scan(const Device& device, std::span<uint32_t> values) {
  if (!values.empty()) device.backend().exclusive_scan(values);
}

/// How long the device takes over the work that `enqueue` gives it: by CUDA events on a GPU.
inline double time_milliseconds(const Device& device, const std::function<void()>& enqueue) {
  return device.backend().time_milliseconds(enqueue);
}

}  // namespace glimmer
