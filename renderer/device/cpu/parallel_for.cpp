#include "glimmer/device/cpu/parallel_for.h"

#include <tbb/parallel_for.h>

namespace glimmer {

void parallel_for(std::uint32_t count, const std::function<void(std::uint32_t, std::uint32_t)>& body) {
  constexpr std::uint32_t kGrain = 128;
  if (count <= kGrain) return body(0, count);
  using Range = tbb::blocked_range<std::uint32_t>;
  tbb::parallel_for(Range(0, count, kGrain), [&](const Range& range) { body(range.begin(), range.end()); });
}

}  // namespace glimmer
