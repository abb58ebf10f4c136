#include "support/devices.h"

#include <cstdlib>

namespace glimmer::test {

const std::optional<Device>& gpu() {
  // Never destroyed, because the CUDA runtime may shut down before a static would be.
  static const auto* const opened = [] {
    try {
      return new std::optional(Device::cuda());
    } catch (const DeviceError&) {
      if (std::getenv("GLIMMER_REQUIRE_CUDA")) throw;
      return new std::optional<Device>();
    }
  }();
  return *opened;
}

}  // namespace glimmer::test
