// Where Glimmer keeps files of its own, by the XDG Base Directory Specification. A folder need not exist, and
// its path is empty if the user has no home.
#pragma once

#include <cstdlib>
#include <filesystem>

namespace glimmer::viewer {

inline std::filesystem::path home_folder() {
  const char* home = std::getenv("HOME");
  return home ? home : "";
}

inline std::filesystem::path user_folder(const char* variable, const char* within_home) {
  const char* chosen = std::getenv(variable);
  if (chosen && chosen[0] == '/') return std::filesystem::path(chosen) / "glimmer";
  return home_folder().empty() ? "" : home_folder() / within_home / "glimmer";
}

inline std::filesystem::path config_folder() { return user_folder("XDG_CONFIG_HOME", ".config"); }
inline std::filesystem::path state_folder() { return user_folder("XDG_STATE_HOME", ".local/state"); }

/// No shell has seen a path that is typed into a field.
inline std::string expand_home(const std::string& path) {
  return path == "~" || path.starts_with("~/") ? home_folder().string() + path.substr(1) : path;
}

}  // namespace glimmer::viewer
