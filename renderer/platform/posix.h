// Helpers for this layer's own calls to POSIX. No other layer may include this header.
#pragma once

#include <cerrno>
#include <system_error>
#include <utility>

#include <unistd.h>

namespace glimmer {

[[noreturn]] inline void throw_errno(int number = errno) {
  throw std::system_error(number, std::generic_category());
}

/// Returns the result of a system call, or throws std::system_error if it is negative.
inline int checked_call(int result) {
  if (result < 0) throw_errno();
  return result;
}

/// Owns a file descriptor, which is negative if it could not be opened.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  ~Descriptor() {
    if (number_ >= 0) close(number_);
  }
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;

  int number() const { return number_; }

  /// Closes the descriptor, and takes over another.
  void reset(int number = -1) { const Descriptor old(std::exchange(number_, number)); }

 private:
  int number_;
};

}  // namespace glimmer
