#include "viewer/system/trial.h"

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <sstream>

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include "viewer/system/descriptor.h"

namespace glimmer::viewer {
namespace {

/// Each text ends in a zero byte, and this follows the last, so that an answer that is cut short is known.
constexpr std::string_view kEndOfAnswer = "end";

[[noreturn]] void answer_as_child(const std::function<Answer()>& question, int pipe) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  const int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
  for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) dup2(nowhere, stream);
  try {
    for (const std::string& text : question()) dprintf(pipe, "%s%c", text.c_str(), '\0');
    dprintf(pipe, "%s", std::string(kEndOfAnswer).c_str());
  } catch (...) {
    _exit(1);
  }
  _exit(0);
}

/// Nothing if the pipe is still open when the time is up.
std::optional<std::string> read_until_closed(int pipe, std::chrono::milliseconds patience) {
  using Clock = std::chrono::steady_clock;
  const Clock::time_point deadline = Clock::now() + patience;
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

std::optional<Answer> split_answer(const std::string& received) {
  Answer answer;
  std::istringstream texts(received);
  for (std::string text; std::getline(texts, text, '\0');) answer.push_back(text);
  if (!received.ends_with(kEndOfAnswer) || answer.back() != kEndOfAnswer) return {};
  answer.pop_back();
  return answer;
}

}  // namespace

std::optional<Answer> ask_child_process(const std::function<Answer()>& question,
                                        std::chrono::milliseconds patience) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) return {};
  const Descriptor reading(ends[0]);
  Descriptor writing(ends[1]);
  const pid_t child = fork();
  if (child < 0) return {};
  if (child == 0) answer_as_child(question, writing.number());
  writing.reset();

  const std::optional<std::string> received = read_until_closed(reading.number(), patience);
  kill(child, SIGKILL);
  // Even that does not end a process that is stuck within a driver, so a silent one is not waited for.
  while (waitpid(child, nullptr, received ? 0 : WNOHANG) < 0 && errno == EINTR) {
  }
  return received ? split_answer(*received) : std::nullopt;
}

bool succeeds_in_child_process(bool (*attempt)()) {
  const Answer yes{"yes"};
  return ask_child_process([&] { return attempt() ? yes : Answer(); }, std::chrono::seconds(10)) == yes;
}

}  // namespace glimmer::viewer
