#include "glimmer/platform/forked_call.h"

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <sstream>

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include "glimmer/platform/posix.h"

namespace glimmer {
namespace {

/// Each string ends in a zero byte. This marker follows the last one, to show that the reply was not cut
/// short.
constexpr std::string_view kEndOfReply = "end";

[[noreturn]] void reply_as_child(const std::function<ChildReply()>& function, int pipe) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  const int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
  for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) dup2(nowhere, stream);
  try {
    for (const std::string& text : function()) dprintf(pipe, "%s%c", text.c_str(), '\0');
    dprintf(pipe, "%s", std::string(kEndOfReply).c_str());
  } catch (...) {
    _exit(1);
  }
  _exit(0);
}

/// Returns nothing if the pipe is still open when the time is up.
std::optional<std::string> read_until_closed(int pipe, std::chrono::milliseconds timeout) {
  using Clock = std::chrono::steady_clock;
  const Clock::time_point deadline = Clock::now() + timeout;
  std::string received;
  std::array<char, 4096> bytes;
  while (Clock::now() < deadline) {
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now());
    pollfd source{pipe, POLLIN, 0};
    if (poll(&source, 1, std::max(static_cast<int>(left.count()), 0)) <= 0) continue;
    const ssize_t size = read(pipe, bytes.data(), bytes.size());
    if (size == 0) return received;
    if (size > 0) received.append(bytes.data(), size);
  }
  return {};
}

std::optional<ChildReply> split_reply(const std::string& received) {
  ChildReply reply;
  std::istringstream texts(received);
  for (std::string text; std::getline(texts, text, '\0');) reply.push_back(text);
  if (!received.ends_with(kEndOfReply) || reply.back() != kEndOfReply) return {};
  reply.pop_back();
  return reply;
}

}  // namespace

std::optional<ChildReply> call_in_child_process(const std::function<ChildReply()>& function,
                                                std::chrono::milliseconds timeout) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) return {};
  const Descriptor reading(ends[0]);
  Descriptor writing(ends[1]);
  const pid_t child = fork();
  if (child < 0) return {};
  if (child == 0) reply_as_child(function, writing.number());
  writing.reset();

  const std::optional<std::string> received = read_until_closed(reading.number(), timeout);
  kill(child, SIGKILL);
  // Even SIGKILL does not end a process that is stuck in a driver, so a child that timed out is not waited
  // for.
  while (waitpid(child, nullptr, received ? 0 : WNOHANG) < 0 && errno == EINTR) {
  }
  return received ? split_reply(*received) : std::nullopt;
}

bool succeeds_in_child_process(bool (*attempt)()) {
  const ChildReply yes{"yes"};
  return call_in_child_process([&] { return attempt() ? yes : ChildReply(); }, std::chrono::seconds(10)) ==
         yes;
}

}  // namespace glimmer
