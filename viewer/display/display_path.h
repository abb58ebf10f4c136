#pragma once

#include <cstdint>
#include <string>

namespace glimmer::viewer {

enum class DisplayChoice : std::uint8_t { Auto, Interop, Copy };

/// The way that frames take from the renderer to the window, for telling the user.
struct DisplayPath {
  std::string name;       ///< "interop" or "copy".
  std::string reason;     ///< Why it is this one and, if it is a fallback, what would mend that.
  bool fallback = false;  ///< Interop was wanted and does not work.
  std::string gl_vendor;
};

}  // namespace glimmer::viewer
