#pragma once

namespace glimmer::viewer {

/// Runs `attempt` in a silent child process, where a crash, an exit or a hang counts as failure and leaves no
/// trace. Call it before the program has started any thread.
bool succeeds_in_child_process(bool (*attempt)());

}  // namespace glimmer::viewer
