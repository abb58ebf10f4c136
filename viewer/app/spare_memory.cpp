#include "viewer/app/spare_memory.h"

#include <malloc.h>

namespace glimmer::viewer {
namespace {

constexpr double kRestSeconds = 0.5;
/// A wait may be rounded down to whole milliseconds.
constexpr double kTimerSlackSeconds = 0.005;

}  // namespace

void SpareMemory::prepare_heap() {
#ifdef __GLIBC__
  mallopt(M_ARENA_MAX, 1);
#endif
}

double SpareMemory::seconds_until_due() const {
  return since_activity_ ? kRestSeconds - since_activity_->seconds() : kInfinity;
}

void SpareMemory::update() {
  if (seconds_until_due() > kTimerSlackSeconds) {
    since_activity_ = Stopwatch();
    return;
  }
  since_activity_.reset();
  viewport_.give_back_memory();
#ifdef __GLIBC__
  malloc_trim(0);
#endif
}

}  // namespace glimmer::viewer
