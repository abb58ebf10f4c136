#pragma once

#include <span>
#include <string>

#include "viewer/editor/layout.h"
#include "viewer/editor/session_stats.h"

namespace glimmer::viewer {

struct StatusBarFacts {
  const SessionStats& stats;
  uint32_t sample_limit = 0;
  std::string_view device_fallback_reason;
  std::span<const std::string> warnings;
  Bounds subject;  ///< Of the selection, or else of the scene.
  size_t selected = 0;
};

void status_bar(const Layout& layout, const StatusBarFacts& facts, bool& keys_shown);

}  // namespace glimmer::viewer
