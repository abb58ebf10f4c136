// Runs a kernel, a plain struct with `GLIMMER_HD void operator()(uint32_t index) const`, on either device.
//
// Callers are ordinary C++ files. Each layer's kernels.cu lists its kernels with GLIMMER_CUDA_KERNEL, which
// is all that nvcc has to compile; a kernel that is missing there fails to link.
#pragma once

#include <algorithm>
#include <type_traits>

#include "glimmer/device/cpu/parallel_for.h"
#include "glimmer/device/cpu/run_kernel.h"
#include "glimmer/device/device.h"

namespace glimmer {

/// How many items there are: `capacity`, or fewer if `on_device` points to a count that a kernel wrote.
struct WorkSize {
  uint32_t capacity = 0;
  const uint32_t* on_device = nullptr;

  /// Only where the device's memory can be read.
  GLIMMER_HD uint32_t count() const { return on_device ? min(*on_device, capacity) : capacity; }
};

template <class Kernel>
void launch_on_cuda(const CudaQueue& queue, WorkSize size, const Kernel& kernel);

/// Code that few scenes need takes registers from a GPU's kernel even where it is never run. A kernel that
/// has some declares `needs_rare_code()`, and while that is false this copy runs, which is compiled without
/// it.
template <class Kernel>
struct Lean : Kernel {};

/// Calls body(begin, end) for ranges that together cover [0, count), on the threads that a CPU queue may use.
template <class Body>
void for_ranges(const Device& device, uint32_t count, const Body& body) {
  if (device.is_serial()) return body(0, count);
  parallel_for(count, std::cref(body));
}

/// Calls kernel(i) for every i below the count, in no particular order.
template <class Kernel>
void launch(const Device& device, WorkSize size, const Kernel& kernel) {
  static_assert(std::is_trivially_copyable_v<Kernel>, "only plain data may cross to the device");
  if (size.capacity == 0) return;
  if constexpr (GLIMMER_HAS_CUDA) {
    if constexpr (requires { kernel.needs_rare_code(); }) {
      if (device.is_cuda() && !kernel.needs_rare_code())
        return launch_on_cuda(device.cuda_queue(), size, Lean<Kernel>{kernel});
    }
    if (device.is_cuda()) return launch_on_cuda(device.cuda_queue(), size, kernel);
  }
  for_ranges(device, size.count(),
             [&kernel](uint32_t begin, uint32_t end) { run_on_thread(kernel, begin, end); });
}

template <class Kernel>
void launch(const Device& device, size_t count, const Kernel& kernel) {
  if (count > kNone / 2) throw DeviceError("a launch of " + std::to_string(count) + " items is too large");
  launch(device, WorkSize{static_cast<uint32_t>(count)}, kernel);
}

}  // namespace glimmer
