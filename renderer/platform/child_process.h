#pragma once

#include <chrono>
#include <filesystem>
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

  /// Has the system kill it, and all that it starts, however this process ends, and keep no dump of a
  /// crash. It must not be fed afterwards, and must have ended before finish().
  void end_with_this_process();

  /// Returns whether it has ended within this time.
  bool wait_for(std::chrono::milliseconds timeout) const;

  /// What it has printed so far, from this byte on.
  std::string output_from(size_t first) const;

  uint64_t resident_bytes() const;

  /// Closes its input and waits for it to end. A request to stop sends it SIGTERM.
  ProcessEnd finish(const std::stop_token& stop = {});

 private:
  struct State;

  std::unique_ptr<State> state_;
};

/// The file that a ChildProcess would run for this name or path. It is empty if there is none.
std::filesystem::path find_on_path(const std::string& program);

inline bool is_installed(const std::string& program) { return !find_on_path(program).empty(); }

}  // namespace glimmer
