#pragma once

namespace glimmer::viewer {

/// Makes a write that fails an error to report, and never the end of the program. main() calls it first.
void prepare_process();

}  // namespace glimmer::viewer
