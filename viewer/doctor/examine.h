#pragma once

#include "viewer/doctor/facts.h"

namespace glimmer::viewer {

/// Tries the drivers and the optional programs as the viewer and the commands would. Each is tried in a
/// child process, so one that crashes or hangs is just another fact. Call it before any thread has started.
Facts examine_machine();

}  // namespace glimmer::viewer
