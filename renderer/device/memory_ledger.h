#pragma once

#include <atomic>
#include <cstdint>

#include "glimmer/device/device.h"

namespace glimmer {

/// Counts the bytes that one processor's queues hold, and keeps them within a limit. Any thread may use it.
class MemoryLedger {
 public:
  /// Returns false, and adds nothing, if that would pass the limit.
  bool try_add(size_t bytes);
  void remove(size_t bytes) { current_ -= bytes; }
  /// For once the memory that was added has really been had.
  void note_peak();

  MemoryUse use() const { return {current_, peak_}; }
  size_t limit() const { return limit_; }
  void set_limit(size_t bytes) { limit_ = bytes; }

 private:
  std::atomic<size_t> current_ = 0;
  std::atomic<size_t> peak_ = 0;
  std::atomic<size_t> limit_ = SIZE_MAX;
};

}  // namespace glimmer
