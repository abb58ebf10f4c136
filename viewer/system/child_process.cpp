#include "viewer/system/child_process.h"

#include <array>
#include <cerrno>
#include <csignal>
#include <system_error>

#include <spawn.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>

namespace glimmer::viewer {
namespace {

int checked_call(int result) {
  if (result < 0) throw std::system_error(errno, std::generic_category());
  return result;
}

/// Unlike a pipe, it never fills up, so the child cannot stall while it is being fed.
int memory_file() { return checked_call(memfd_create("output", MFD_CLOEXEC)); }

std::string contents_of(const Descriptor& file) {
  std::string text;
  std::array<char, 4096> bytes;
  while (true) {
    const ssize_t size = pread(file.number(), bytes.data(), bytes.size(), static_cast<off_t>(text.size()));
    if (size <= 0) return text;
    text.append(bytes.data(), size);
  }
}

/// `streams` become its standard input, output and error.
pid_t spawn(std::vector<std::string>& command, const std::array<int, 3>& streams) {
  std::vector<char*> words;
  words.reserve(command.size() + 1);
  for (std::string& word : command) words.push_back(word.data());
  words.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int stream = 0; stream < 3; ++stream)
    posix_spawn_file_actions_adddup2(&actions, streams[stream], stream);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  pid_t child = -1;
  const int error = posix_spawnp(&child, words[0], &actions, &attributes, words.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::system_error(error, std::generic_category());
  return child;
}

siginfo_t wait_for_end(pid_t child, int options = 0) {
  siginfo_t end{};
  while (waitid(P_PID, child, &end, WEXITED | options) < 0 && errno == EINTR) {
  }
  return end;
}

}  // namespace

ChildProcess::ChildProcess(std::vector<std::string> command)
    : output_(memory_file()), errors_(memory_file()) {
  std::array<int, 2> ends{};  // Of a socket, since writing to a pipe cannot be told to raise no signal.
  checked_call(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()));
  input_.reset(ends[0]);
  const Descriptor far_end(ends[1]);
  id_ = spawn(command, {far_end.number(), output_.number(), errors_.number()});
}

ChildProcess::~ChildProcess() {
  if (id_ < 0) return;
  kill(id_, SIGKILL);
  wait_for_end(id_);
}

bool ChildProcess::feed(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t sent = send(input_.number(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR) return false;
    if (sent > 0) bytes.remove_prefix(sent);
  }
  return true;
}

ProcessEnd ChildProcess::finish(const std::stop_token& stop) {
  input_.reset();
  {
    // This ends before the child is reaped, after which its number could be another process's.
    const std::stop_callback on_stop(stop, [this] { kill(id_, SIGTERM); });
    wait_for_end(id_, WNOWAIT);
  }
  const siginfo_t end = wait_for_end(std::exchange(id_, -1));
  ProcessEnd result{.output = contents_of(output_), .errors = contents_of(errors_)};
  (end.si_code == CLD_EXITED ? result.status : result.signal) = end.si_status;
  return result;
}

}  // namespace glimmer::viewer
