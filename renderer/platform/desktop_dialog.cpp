#include "glimmer/platform/desktop_dialog.h"

#include <cctype>
#include <system_error>

#include "glimmer/platform/child_process.h"
#include "glimmer/platform/process.h"

namespace glimmer {
namespace {

using Arguments = std::vector<std::string>;

std::string name_patterns(const FileRequest& request) {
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
  const std::string parent = std::to_string(request.parent_window);
  if (desktop_dialog_program() == "kdialog") {
    Arguments command = {"kdialog",     "--title",
                         request.title, saving ? "--getsavefilename" : "--getopenfilename",
                         start,         name_patterns(request)};
    if (request.parent_window != 0) command.insert(command.end(), {"--attach", parent});
    return command;
  }
  Arguments command = {"zenity",
                       "--file-selection",
                       "--title=" + request.title,
                       "--filename=" + start,
                       "--file-filter=Suitable files | " + name_patterns(request),
                       "--file-filter=All files | *"};
  if (request.parent_window != 0) command.insert(command.end(), {"--modal", "--attach=" + parent});
  if (saving) command.insert(command.end(), {"--save", "--confirm-overwrite"});
  return command;
}

}  // namespace

void open_on_desktop(const std::filesystem::path& path) {
  // An absolute path cannot be taken for an option or a web address.
  const std::string absolute = std::filesystem::absolute(path);
  if (!is_installed("xdg-open")) throw std::runtime_error("xdg-open is not installed; look in " + absolute);
  ChildProcess({"setsid", "--fork", "xdg-open", absolute}).finish();
}

std::string desktop_dialog_program() {
  if (environment_variable("GLIMMER_FILE_DIALOG") == "built-in") return {};
  const bool on_kde = environment_variable("XDG_CURRENT_DESKTOP").find("KDE") != std::string::npos;
  if (is_installed("kdialog") && (on_kde || !is_installed("zenity"))) return "kdialog";
  return is_installed("zenity") ? "zenity" : "";
}

std::optional<std::string> run_desktop_dialog(const FileRequest& request, const std::string& folder,
                                              const std::stop_token& stop) {
  constexpr int kCancelled = 1;
  if (!has_desktop_dialog()) return {};
  try {
    ProcessEnd end = ChildProcess(dialog_command(request, folder + "/" + request.save_as)).finish(stop);
    if (end.signal != 0 || end.status > kCancelled) return {};
    if (end.output.ends_with('\n')) end.output.pop_back();
    return end.status == kCancelled ? "" : end.output;
  } catch (const std::system_error&) {
    return {};
  }
}

}  // namespace glimmer
