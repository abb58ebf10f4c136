#pragma once

#include <utility>

#include <unistd.h>

namespace glimmer::viewer {

/// Owns a file descriptor, which is negative if it could not be opened.
class Descriptor {
 public:
  explicit Descriptor(int number) : number_(number) {}
  ~Descriptor() {
    if (number_ >= 0) close(number_);
  }
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;

  int number() const { return number_; }

  /// Closes it, and owns another.
  void reset(int number = -1) { const Descriptor old(std::exchange(number_, number)); }

 private:
  int number_;
};

}  // namespace glimmer::viewer
