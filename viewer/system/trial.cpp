#include "viewer/system/trial.h"

#include <cerrno>

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace glimmer::viewer {
namespace {

[[noreturn]] void run_as_child(bool (*attempt)()) {
  constexpr unsigned kPatienceSeconds = 10;
  alarm(kPatienceSeconds);
  const int nowhere = open("/dev/null", O_WRONLY);
  if (nowhere >= 0) dup2(nowhere, STDERR_FILENO);
  try {
    _exit(attempt() ? 0 : 1);
  } catch (...) {
    _exit(1);
  }
}

}  // namespace

bool succeeds_in_child_process(bool (*attempt)()) {
  const pid_t child = fork();
  if (child < 0) return false;
  if (child == 0) run_as_child(attempt);

  int status = 0;
  while (waitpid(child, &status, 0) < 0) {
    if (errno != EINTR) return false;
  }
  return WIFEXITED(status) && WEXITSTATUS(status) == 0;
}

}  // namespace glimmer::viewer
