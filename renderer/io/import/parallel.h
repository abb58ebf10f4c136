#pragma once

#include <cstddef>
#include <functional>

namespace glimmer {

/// Runs job(0) to job(count - 1) on all cores. If some throw, the exception of the lowest index is passed
/// on, so that a file gives the same error each time.
void run_jobs(std::size_t count, const std::function<void(std::size_t)>& job);

/// The same for many small items: each job is a run of them, from `begin` up to `end`.
void run_in_ranges(std::size_t count, const std::function<void(std::size_t begin, std::size_t end)>& job);

}  // namespace glimmer
