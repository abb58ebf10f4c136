#pragma once

#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "viewer/system/descriptor.h"

namespace glimmer::viewer {

struct ProcessEnd {
  int status = 0;
  int signal = 0;  ///< Unless zero, this ended it, and there is no status.
  std::string output;
  std::string errors;
};

/// Another program, found on PATH and started without a shell. It has a process group of its own, so the
/// terminal's Ctrl-C does not reach it. Destroying it before finish() kills it.
class ChildProcess {
 public:
  /// Throws std::system_error if it cannot be started.
  explicit ChildProcess(std::vector<std::string> command);
  ~ChildProcess();

  /// To its standard input. Returns false, and raises no SIGPIPE, if it no longer reads.
  bool feed(std::string_view bytes) const;

  /// Ends its input and waits for it. Stopping sends it SIGTERM.
  ProcessEnd finish(const std::stop_token& stop = {});

 private:
  Descriptor input_{-1};
  Descriptor output_;
  Descriptor errors_;
  pid_t id_ = -1;
};

}  // namespace glimmer::viewer
