#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <sys/types.h>

#include "support/files.h"

namespace glimmer::test {

/// Polls until `condition` holds, or gives up and returns false. The usual `patience` is far longer than a
/// busy machine needs.
bool eventually(const std::function<bool()>& condition,
                std::chrono::seconds patience = std::chrono::minutes(1));

using Arguments = std::vector<std::string>;

struct ProcessSetting {
  std::filesystem::path folder;
  std::map<std::string, std::optional<std::string>> variables;  ///< To set or, without a value, to remove.
};

struct Outcome {
  int status = 0;  ///< 128 and its number, if a signal ended it.
  std::string output;
  std::string errors;
};

/// A child process, started without a shell. It does not outlive this object, or a test that crashes.
class Process {
 public:
  explicit Process(const Arguments& command, const ProcessSetting& setting = {});
  ~Process();
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  pid_t id() const { return id_; }
  bool running();
  void signal(int number);

  /// What it has written so far.
  std::string output() const { return read_whole_file(logs_.path() / "output"); }
  std::string errors() const { return read_whole_file(logs_.path() / "errors"); }

  /// Waits for it to end. Throws if it never does.
  Outcome wait();

 private:
  ScratchFolder logs_;
  pid_t id_ = 0;
  std::optional<int> status_;
};

}  // namespace glimmer::test
