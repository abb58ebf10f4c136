#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "viewer/editor/layout.h"

namespace glimmer::viewer {

/// What is remembered from one run to the next. Lengths are at a UI scale of 1.
struct Preferences {
  static constexpr float kMinZoom = 0.5f;
  static constexpr float kMaxZoom = 3.0f;

  Vec2 picture_size{1280.0f, 720.0f};
  float side_bar_width = kDefaultSideBarWidth;
  float zoom = 1.0f;  ///< Multiplies the desktop's scale.
  bool reload = true;
  std::vector<std::string> recent_files;  ///< The latest first.

  bool operator==(const Preferences&) const = default;

  void add_recent_file(const std::string& path);
};

/// Preferences that are kept in a folder. A value that cannot be read gets its default, and a change that
/// cannot be written lasts only for this run. Both give a warning.
class StoredPreferences {
 public:
  explicit StoredPreferences(const std::filesystem::path& folder);

  const Preferences& operator*() const { return values_; }
  const Preferences* operator->() const { return &values_; }

  /// Applies the change to these values, and separately to the file, so that what another viewer has written
  /// there is kept.
  void change(const std::function<void(Preferences&)>& edit);

 private:
  /// After one failure, the file is left alone.
  void use_file(const std::function<void()>& work);

  std::filesystem::path file_;
  Preferences values_;
};

}  // namespace glimmer::viewer
