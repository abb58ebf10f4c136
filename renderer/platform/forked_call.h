// Runs a function that may crash or hang, such as one that tries a driver, in a copy of this process. The
// copy prints nothing, and nothing that it changes comes back. Call these before the program has started any
// thread.
#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace glimmer {

/// What the function sends back. None of the strings may hold a zero byte.
using ChildReply = std::vector<std::string>;

/// Returns nothing if `function` throws, ends its process, or takes longer than `timeout`.
std::optional<ChildReply> call_in_child_process(const std::function<ChildReply()>& function,
                                                std::chrono::milliseconds timeout);

/// Whether `attempt` returns true within ten seconds.
bool succeeds_in_child_process(bool (*attempt)());

}  // namespace glimmer
