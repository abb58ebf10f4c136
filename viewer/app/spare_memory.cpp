#include "viewer/app/spare_memory.h"

#include "glimmer/platform/process.h"

namespace glimmer::viewer {
namespace {

constexpr double kRestSeconds = 0.5;
/// A wait may be rounded down to whole milliseconds.
constexpr double kTimerSlackSeconds = 0.005;

}  // namespace

void SpareMemory::prepare_heap() { use_single_heap(); }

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
  trim_heap();
}

}  // namespace glimmer::viewer
