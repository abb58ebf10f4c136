#pragma once

#include <functional>
#include <new>
#include <optional>
#include <string>

#include "glimmer/device/device.h"

namespace glimmer {

/// The scene itself does not fit, so a smaller picture would not help.
class SceneTooLarge : public OutOfDeviceMemory {
 public:
  explicit SceneTooLarge(const std::string& shortage)
      : OutOfDeviceMemory("the scene does not fit; " + shortage) {}
};

inline constexpr const char* kHostShortage = "the computer is out of memory";

/// Runs `work`. If it runs out of memory, the device's or the host's, returns what was lacking.
inline std::optional<std::string> shortage_in(const std::function<void()>& work) {
  try {
    work();
    return std::nullopt;
  } catch (const OutOfDeviceMemory& error) {
    return error.what();
  } catch (const std::bad_alloc&) {
    return kHostShortage;
  }
}

}  // namespace glimmer
