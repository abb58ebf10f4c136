#include "viewer/system/progress.h"

#include <algorithm>
#include <cmath>
#include <cstdio>

#include <fmt/format.h>

#include "glimmer/io/text.h"
#include "glimmer/platform/process.h"
#include "viewer/system/console.h"

namespace glimmer::viewer {
namespace {

constexpr const char* kEraseLine = "\r\x1b[K";
constexpr double kTerminalInterval = 0.25;
constexpr double kShortestLogInterval = 2.0;
constexpr double kLongestLogInterval = 60.0;

}  // namespace

Progress::Progress()
    : on_terminal_(is_stderr_a_terminal()),
      next_report_(on_terminal_ ? kTerminalInterval : kShortestLogInterval) {}

Progress::~Progress() {
  if (on_terminal_ && shown_) std::fputs(kEraseLine, stderr);
}

void Progress::update(double fraction, const std::string& detail) {
  const double elapsed = since_start_.seconds();
  if (elapsed < next_report_) return;
  next_report_ = elapsed + (on_terminal_ ? kTerminalInterval : std::min(elapsed, kLongestLogInterval));
  shown_ = true;

  fraction = std::min(fraction, 1.0);
  std::string line = fmt::format("{}%, {}", static_cast<int>(100.0 * fraction), detail);
  if (fraction > 0.0 && fraction < 1.0)
    line += fmt::format(", {} left", format_duration(elapsed / fraction - elapsed));
  if (on_terminal_) {
    std::fprintf(stderr, "%s%s", kEraseLine, line.c_str());
  } else {
    say(line);
  }
}

}  // namespace glimmer::viewer
