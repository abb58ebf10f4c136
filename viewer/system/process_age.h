#pragma once

#include <ctime>
#include <fstream>
#include <sstream>
#include <string>

#include <unistd.h>

namespace glimmer::viewer {

/// Since the process was started, and so with the loading of its libraries. It may be up to one of the
/// kernel's ticks too long, which is 10 ms. Without /proc it is 0.
inline double process_age_ms() {
  constexpr int kFieldsFromNameToStart = 19;
  std::string line;
  std::getline(std::ifstream("/proc/self/stat"), line);
  std::istringstream fields(line.substr(line.rfind(')') + 1));  // The name before it may hold anything.
  std::string skipped;
  for (int field = 0; field < kFieldsFromNameToStart; ++field) fields >> skipped;
  double start_ticks = 0.0;
  timespec now{};
  if (!(fields >> start_ticks) || clock_gettime(CLOCK_BOOTTIME, &now) != 0) return 0.0;
  const double seconds = static_cast<double>(now.tv_sec) + 1e-9 * static_cast<double>(now.tv_nsec);
  return 1000.0 * (seconds - start_ticks / static_cast<double>(sysconf(_SC_CLK_TCK)));
}

}  // namespace glimmer::viewer
