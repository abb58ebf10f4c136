// The desktop's own file dialog, by way of zenity or kdialog, and its programs for opening files.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

namespace glimmer {

/// What a file dialog is to ask for.
struct FileRequest {
  std::string title;
  std::vector<std::string> extensions;  ///< Such as ".png". A name to save as gets the first if it has none.
  std::string save_as;                  ///< The name to suggest. Empty to choose a file that exists.
  uint64_t parent_window = 0;           ///< The X11 window that the dialog stays above, or zero.
};

/// Waits for the user, or until it is stopped. The path is empty if none was chosen, and there is no result
/// if neither program works, or $GLIMMER_FILE_DIALOG is "built-in".
std::optional<std::string> run_desktop_dialog(const FileRequest& request, const std::string& folder,
                                              const std::stop_token& stop);

/// Shows a file or a folder in the user's program for it, which outlives this one. Throws std::runtime_error,
/// which says where the file is, if the desktop has no way to do that.
void open_on_desktop(const std::filesystem::path& path);

/// The program that run_desktop_dialog would start. It is empty if there is none.
std::string desktop_dialog_program();

inline bool has_desktop_dialog() { return !desktop_dialog_program().empty(); }

}  // namespace glimmer
