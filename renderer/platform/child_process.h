#pragma once

#include <memory>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

namespace glimmer {

struct ProcessEnd {
  int status = 0;
  int signal = 0;  ///< The signal that ended the process, or zero if it exited with a status.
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

  /// Writes to its standard input. Returns false, and raises no SIGPIPE, if it has stopped reading.
  bool feed(std::string_view bytes) const;

  /// Closes its input and waits for it to end. A request to stop sends it SIGTERM.
  ProcessEnd finish(const std::stop_token& stop = {});

 private:
  struct State;

  std::unique_ptr<State> state_;
};

/// Whether a ChildProcess would find this program.
bool is_installed(const std::string& program);

}  // namespace glimmer
