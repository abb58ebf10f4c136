#pragma once

#include <string>

#include "glimmer/engine/stopwatch.h"

namespace glimmer::viewer {

/// Reports on a long job: one line that updates on a terminal, and occasional lines in a log. A short job
/// shows nothing.
class Progress {
 public:
  Progress();
  ~Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;

  /// `fraction` is how much of the job is done, and `detail` says so in the job's own terms.
  void update(double fraction, const std::string& detail);

 private:
  bool on_terminal_;
  bool shown_ = false;
  Stopwatch since_start_;
  double next_report_;
};

}  // namespace glimmer::viewer
