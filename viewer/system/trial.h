// Trying something that may crash or hang, such as a driver, in a silent child process where that leaves no
// trace. Call these before the program has started any thread.
#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace glimmer::viewer {

/// Texts, none of which holds a zero byte.
using Answer = std::vector<std::string>;

/// What `question` returns. Nothing if it throws, ends its process, or takes longer than `patience`.
std::optional<Answer> ask_child_process(const std::function<Answer()>& question,
                                        std::chrono::milliseconds patience);

/// Whether `attempt` returns true within ten seconds.
bool succeeds_in_child_process(bool (*attempt)());

}  // namespace glimmer::viewer
