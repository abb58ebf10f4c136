// For tests: a device that goes wrong on cue.
#pragma once

#include <functional>

#include "glimmer/device/device.h"

namespace glimmer {

/// Both are optional, and are called from any thread that uses the device.
struct Faults {
  /// Asked before each operation. Once it says yes, the processor fails for good: a GPU by a kernel that
  /// traps, which ends CUDA for the whole process, and the CPU by throwing DeviceFailure as a GPU then does.
  std::function<bool()> should_crash;
  /// It may throw, or lower the memory limit.
  std::function<void(size_t bytes)> before_allocating;
};

/// The same queue. The faults also strike every queue that is made from the result.
Device with_faults(const Device& device, Faults faults);

}  // namespace glimmer
