#pragma once

#include <csignal>
#include <filesystem>

#include <fcntl.h>
#include <unistd.h>

#include "program_support/process.h"

namespace glimmer::test {

/// While this lives, a program that opens the file waits, so a test can act in the middle of a load.
class HeldFile {
 public:
  explicit HeldFile(const std::filesystem::path& path) : file_(open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
    std::signal(SIGIO, SIG_IGN);  // It would tell of each program that waits.
    holds_ = fcntl(file_, F_SETLEASE, F_WRLCK) == 0;
  }
  ~HeldFile() { close(file_); }
  HeldFile(const HeldFile&) = delete;
  HeldFile& operator=(const HeldFile&) = delete;

  /// Not every file system has leases.
  bool holds() const { return holds_; }

  /// Whether, in time, a program is waiting for it.
  bool is_wanted() const {
    return eventually([&] { return fcntl(file_, F_GETLEASE) != F_WRLCK; });
  }

 private:
  int file_;
  bool holds_ = false;
};

}  // namespace glimmer::test
