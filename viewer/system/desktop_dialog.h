// The desktop's own file dialog, by way of zenity or kdialog.
#pragma once

#include <optional>
#include <stop_token>
#include <string>

#include "viewer/system/file_request.h"

namespace glimmer::viewer {

/// Waits for the user, or until it is stopped. The path is empty if none was chosen, and there is no result
/// if neither program works, or $GLIMMER_FILE_DIALOG is "built-in".
std::optional<std::string> run_desktop_dialog(const FileRequest& request, const std::string& folder,
                                              const std::stop_token& stop);

/// The one that run_desktop_dialog would try, or nothing.
std::string desktop_dialog_program();

inline bool has_desktop_dialog() { return !desktop_dialog_program().empty(); }

}  // namespace glimmer::viewer
