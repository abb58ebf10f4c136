#include "viewer/system/prepare_process.h"

#include <csignal>
#include <initializer_list>

#include <fcntl.h>
#include <unistd.h>

#ifdef __SANITIZE_ADDRESS__
/// Unloads nothing, since what an OpenGL driver's globals hold would then pass for leaks.
extern "C" int dlclose(void* /*library*/) noexcept { return 0; }
#endif

namespace glimmer::viewer {

void prepare_process() {
  std::signal(SIGPIPE, SIG_IGN);  // Whatever reads the messages may end before the work does.
  std::signal(SIGXFSZ, SIG_IGN);  // A limit on file sizes is then like a full disk.

  // A standard stream that is closed would give its number to the next file, and messages would go into that.
  // What stands in for it is read-only, so that a result which goes nowhere is still an error.
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDONLY);
  }
}

}  // namespace glimmer::viewer
