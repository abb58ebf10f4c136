#include "glimmer/device/memory_ledger.h"

namespace glimmer {

bool MemoryLedger::try_add(size_t bytes) {
  const size_t most = limit_;
  size_t held = current_;
  do {
    if (held > most || bytes > most - held) return false;
  } while (!current_.compare_exchange_weak(held, held + bytes));
  return true;
}

void MemoryLedger::note_peak() {
  const size_t now = current_;
  size_t peak = peak_;
  while (peak < now && !peak_.compare_exchange_weak(peak, now)) {
  }
}

}  // namespace glimmer
