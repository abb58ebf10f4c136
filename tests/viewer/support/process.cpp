#include "program_support/process.h"

#include <csignal>
#include <thread>

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace glimmer::test {
namespace {

using namespace std::chrono_literals;

std::vector<std::string> environment_for(const ProcessSetting& setting) {
  std::vector<std::string> entries;
  for (char** entry = environ; *entry; ++entry) {
    const std::string text = *entry;
    if (!setting.variables.contains(text.substr(0, text.find('=')))) entries.push_back(text);
  }
  for (const auto& [name, value] : setting.variables) {
    if (value) entries.push_back(name + "=" + *value);
  }
  return entries;
}

std::vector<char*> null_terminated(const std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (const std::string& text : strings) pointers.push_back(const_cast<char*>(text.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

}  // namespace

bool eventually(const std::function<bool()>& condition, std::chrono::seconds patience) {
  const auto deadline = std::chrono::steady_clock::now() + patience;
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(15ms);
  }
  return true;
}

Process::Process(const Arguments& command, const ProcessSetting& setting) {
  const std::vector<std::string> environment = environment_for(setting);
  const std::vector<char*> variables = null_terminated(environment);
  const std::vector<char*> arguments = null_terminated(command);
  const std::filesystem::path output = logs_.write("output", "");
  const std::filesystem::path errors = logs_.write("errors", "");

  id_ = fork();
  if (id_ < 0) throw std::runtime_error("cannot start " + command.front());
  if (id_ > 0) return;
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  dup2(open(output.c_str(), O_WRONLY | O_CLOEXEC), STDOUT_FILENO);
  dup2(open(errors.c_str(), O_WRONLY | O_CLOEXEC), STDERR_FILENO);
  if (setting.folder.empty() || chdir(setting.folder.c_str()) == 0) {
    execvpe(arguments.front(), arguments.data(), variables.data());
  }
  perror(arguments.front());
  _exit(127);
}

Process::~Process() {
  signal(SIGTERM);
  if (eventually([&] { return !running(); })) return;
  signal(SIGKILL);
  waitpid(id_, nullptr, 0);
}

bool Process::running() {
  int raw = 0;
  if (!status_ && waitpid(id_, &raw, WNOHANG) == id_) {
    status_ = WIFEXITED(raw) ? WEXITSTATUS(raw) : 128 + WTERMSIG(raw);
  }
  return !status_;
}

void Process::signal(int number) {
  if (running()) kill(id_, number);
}

Outcome Process::wait() {
  if (!eventually([&] { return !running(); })) throw std::runtime_error("a process hangs: " + errors());
  return {*status_, output(), errors()};
}

}  // namespace glimmer::test
