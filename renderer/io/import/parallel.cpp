#include "glimmer/io/import/parallel.h"

#include <algorithm>
#include <exception>
#include <vector>

#include <oneapi/tbb/parallel_for.h>

#include "glimmer/io/observers.h"

namespace glimmer {

void run_jobs(std::size_t count, const std::function<void(std::size_t)>& job) {
  std::vector<std::exception_ptr> failures(count);
  const ReadObserver::Listener* listener = ReadObserver::current();
  const auto run = [&](std::size_t index) {
    const ReadObserver observer(listener);
    try {
      job(index);
    } catch (...) {
      failures[index] = std::current_exception();
    }
  };
  // Jobs differ too much in size to be handed out in batches.
  tbb::parallel_for(std::size_t{0}, count, run, tbb::simple_partitioner());
  for (const std::exception_ptr& failure : failures) {
    if (failure) std::rethrow_exception(failure);
  }
}

void run_in_ranges(std::size_t count, const std::function<void(std::size_t, std::size_t)>& job) {
  constexpr std::size_t kRun = 1 << 14;
  run_jobs((count + kRun - 1) / kRun,
           [&](std::size_t run) { job(run * kRun, std::min(count, (run + 1) * kRun)); });
}

}  // namespace glimmer
