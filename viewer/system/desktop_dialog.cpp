#include "viewer/system/desktop_dialog.h"

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <sstream>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>

#include "viewer/system/descriptor.h"

namespace glimmer::viewer {
namespace {

using Arguments = std::vector<std::string>;

std::string variable(const char* name) {
  const char* value = std::getenv(name);
  return value ? value : "";
}

bool is_installed(const std::string& program) {
  std::istringstream folders(variable("PATH"));
  for (std::string path; std::getline(folders, path, ':');) {
    if (access(path.append("/").append(program).c_str(), X_OK) == 0) return true;
  }
  return false;
}

std::string patterns(const FileRequest& request) {
  std::string all;
  for (const std::string& extension : request.extensions) {
    std::string capitals = extension;
    for (char& letter : capitals) letter = static_cast<char>(std::toupper(letter));
    all.append(all.empty() ? "*" : " *").append(extension).append(" *").append(capitals);
  }
  return all.empty() ? "*" : all;
}

/// `start` is absolute, so it cannot be taken for an option.
Arguments dialog_command(const FileRequest& request, const std::string& start) {
  const bool saving = !request.save_as.empty();
  const bool on_kde = variable("XDG_CURRENT_DESKTOP").find("KDE") != std::string::npos;
  if (is_installed("kdialog") && (on_kde || !is_installed("zenity"))) {
    return {"kdialog", "--title",        request.title, saving ? "--getsavefilename" : "--getopenfilename",
            start,     patterns(request)};
  }
  Arguments command = {"zenity",
                       "--file-selection",
                       "--title=" + request.title,
                       "--filename=" + start,
                       "--file-filter=Suitable files | " + patterns(request),
                       "--file-filter=All files | *"};
  if (saving) command.insert(command.end(), {"--save", "--confirm-overwrite"});
  return command;
}

/// No shell is involved. Returns -1 if it could not be started.
pid_t spawn(Arguments command, const Descriptor& output) {
  std::vector<char*> words;
  for (std::string& word : command) words.push_back(word.data());
  words.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, output.number(), STDOUT_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
  pid_t child = -1;
  const int error = posix_spawnp(&child, words[0], &actions, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  return error == 0 ? child : -1;
}

std::string read_to_end(const Descriptor& input) {
  std::string text;
  std::array<char, 4096> bytes;
  for (ssize_t size = 0; (size = read(input.number(), bytes.data(), bytes.size())) != 0;) {
    if (size < 0 && errno != EINTR) break;
    if (size > 0) text.append(bytes.data(), size);
  }
  return text;
}

}  // namespace

bool has_desktop_dialog() {
  return variable("GLIMMER_FILE_DIALOG") != "built-in" && (is_installed("zenity") || is_installed("kdialog"));
}

std::optional<std::string> run_desktop_dialog(const FileRequest& request, const std::string& folder,
                                              const std::stop_token& stop) {
  std::array<int, 2> ends{};
  if (!has_desktop_dialog() || pipe2(ends.data(), O_CLOEXEC) != 0) return {};
  const Descriptor input(ends[0]);
  const pid_t child = spawn(dialog_command(request, folder + "/" + request.save_as), Descriptor(ends[1]));
  if (child < 0) return {};

  std::string path;
  {
    // This ends before the child is reaped, after which its number could be another process's.
    const std::stop_callback on_stop(stop, [child] { kill(child, SIGTERM); });
    path = read_to_end(input);
  }
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  constexpr int kCancelled = 1;
  if (!WIFEXITED(status) || WEXITSTATUS(status) > kCancelled) return {};
  if (path.ends_with('\n')) path.pop_back();
  return WEXITSTATUS(status) == kCancelled ? "" : path;
}

}  // namespace glimmer::viewer
