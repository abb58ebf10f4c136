#include "glimmer/platform/child_process.h"

#include <array>
#include <csignal>
#include <fstream>
#include <sstream>
#include <thread>

#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include "glimmer/platform/posix.h"
#include "glimmer/platform/process.h"

namespace glimmer {
namespace {

/// Collects output. A pipe would fill up, and stall the child while its input is still being written.
int memory_file() { return checked_call(memfd_create("output", MFD_CLOEXEC)); }

std::string contents_of(const Descriptor& file, size_t first = 0) {
  std::string text;
  std::array<char, 4096> bytes;
  while (true) {
    const ssize_t size =
        pread(file.number(), bytes.data(), bytes.size(), static_cast<off_t>(first + text.size()));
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
  if (error != 0) throw_errno(error);
  return child;
}

siginfo_t wait_for_end(pid_t child, int options = 0) {
  siginfo_t end{};
  while (waitid(P_PID, child, &end, WEXITED | options) < 0 && errno == EINTR) {
  }
  return end;
}

}  // namespace

struct ChildProcess::State {
  Descriptor input;
  Descriptor far_end;  ///< It is held only until the child is fed.
  Descriptor output{memory_file()};
  Descriptor errors{memory_file()};
  pid_t id = -1;
};

ChildProcess::ChildProcess(std::vector<std::string> command) : state_(std::make_unique<State>()) {
  // The input is a socket, because a write to a pipe cannot be told to raise no SIGPIPE.
  std::array<int, 2> ends{};
  checked_call(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()));
  state_->input.reset(ends[0]);
  state_->far_end.reset(ends[1]);
  state_->id = spawn(command, {ends[1], state_->output.number(), state_->errors.number()});
}

ChildProcess::~ChildProcess() {
  if (state_->id < 0) return;
  kill(state_->id, SIGKILL);
  // The signal that end_with_this_process() asks for is sent only if the input closes before its far end.
  state_->input.reset();
  wait_for_end(state_->id);
}

void ChildProcess::end_with_this_process() {
  // The system signals a socket's owner when the other end closes, as that does when this process ends.
  const int socket = state_->far_end.number();
  fcntl(socket, F_SETOWN, -state_->id);
  fcntl(socket, F_SETSIG, SIGKILL);
  fcntl(socket, F_SETFL, O_ASYNC);
  const rlimit no_core{};
  prlimit(state_->id, RLIMIT_CORE, &no_core, nullptr);
}

bool ChildProcess::wait_for(std::chrono::milliseconds timeout) const {
  const auto deadline = std::chrono::steady_clock::now() + timeout;
  while (wait_for_end(state_->id, WNOWAIT | WNOHANG).si_pid == 0) {
    if (std::chrono::steady_clock::now() >= deadline) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
  return true;
}

std::string ChildProcess::output_from(size_t first) const { return contents_of(state_->output, first); }

uint64_t ChildProcess::resident_bytes() const {
  uint64_t mapped = 0;
  uint64_t resident = 0;
  std::ifstream("/proc/" + std::to_string(state_->id) + "/statm") >> mapped >> resident;
  return resident * sysconf(_SC_PAGESIZE);
}

bool ChildProcess::feed(std::string_view bytes) const {
  state_->far_end.reset();  // Otherwise a child that has stopped reading would go unnoticed.
  while (!bytes.empty()) {
    const ssize_t sent = send(state_->input.number(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR) return false;
    if (sent > 0) bytes.remove_prefix(sent);
  }
  return true;
}

ProcessEnd ChildProcess::finish(const std::stop_token& stop) {
  state_->input.reset();
  {
    // The callback must be gone before the child is reaped, since its id may then be given to another
    // process.
    const std::stop_callback on_stop(stop, [this] { kill(state_->id, SIGTERM); });
    wait_for_end(state_->id, WNOWAIT);
  }
  const siginfo_t end = wait_for_end(std::exchange(state_->id, -1));
  ProcessEnd result{.output = contents_of(state_->output), .errors = contents_of(state_->errors)};
  (end.si_code == CLD_EXITED ? result.status : result.signal) = end.si_status;
  return result;
}

std::filesystem::path find_on_path(const std::string& program) {
  if (program.find('/') != std::string::npos) return access(program.c_str(), X_OK) == 0 ? program : "";
  std::istringstream folders(environment_variable("PATH"));
  for (std::string path; std::getline(folders, path, ':');) {
    if (access(path.append("/").append(program).c_str(), X_OK) == 0) return path;
  }
  return {};
}

}  // namespace glimmer
