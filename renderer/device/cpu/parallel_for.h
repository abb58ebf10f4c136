#pragma once

#include <cstdint>
#include <functional>

namespace glimmer {

/// Calls body(begin, end) on the CPU's threads, for ranges that together cover [0, count), and waits.
void parallel_for(std::uint32_t count, const std::function<void(std::uint32_t, std::uint32_t)>& body);

std::uint32_t cpu_thread_count();

/// Calls task(i) for every i below `count`, each on a thread of its own if there are enough, and waits.
void run_tasks(std::uint32_t count, const std::function<void(std::uint32_t)>& task);

}  // namespace glimmer
