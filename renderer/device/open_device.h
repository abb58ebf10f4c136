#pragma once

#include <optional>
#include <string_view>

#include "glimmer/device/device.h"

namespace glimmer {

struct DeviceChoice {
  enum class Kind : uint8_t { Auto, Cpu, Cuda };
  Kind kind = Kind::Auto;
  int ordinal = 0;
};

/// Reads "auto", "cpu", "cuda" or "cuda:N".
std::optional<DeviceChoice> parse_device_choice(std::string_view text);

struct OpenedDevice {
  Device device;
  /// If Auto fell back to the CPU: why, and what would mend it. Otherwise empty.
  std::string fallback_reason;
};

/// Throws DeviceFailure if CUDA was asked for by name and cannot be used. The device obeys the variables
/// GLIMMER_DEVICE_MEMORY (docs/faults.md) and GLIMMER_DEVICE_FAULT (docs/dev/testing.md).
OpenedDevice open_device(DeviceChoice choice);

/// How many GPUs CUDA sees; zero if it cannot be used.
int count_gpus();

}  // namespace glimmer
