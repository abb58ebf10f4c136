#include "glimmer/device/cpu/parallel_for.h"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

namespace glimmer {

void parallel_for(std::uint32_t count, const std::function<void(std::uint32_t, std::uint32_t)>& body) {
  constexpr std::uint32_t kGrain = 128;
  if (count <= kGrain) return body(0, count);
  using Range = tbb::blocked_range<std::uint32_t>;
  tbb::parallel_for(Range(0, count, kGrain), [&](const Range& range) { body(range.begin(), range.end()); });
}

std::uint32_t cpu_thread_count() { return tbb::this_task_arena::max_concurrency(); }

void run_tasks(std::uint32_t count, const std::function<void(std::uint32_t)>& task) {
  if (count == 1) return task(0);
  tbb::parallel_for(0u, count, task, tbb::simple_partitioner());
}

}  // namespace glimmer
