#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "glimmer/platform/desktop_dialog.h"
#include "viewer/window/input.h"

namespace glimmer::viewer {

/// A file dialog inside the window. A path can be typed as soon as it opens.
class FileBrowser {
 public:
  void open(FileRequest request, const std::filesystem::path& folder);
  bool is_open() const { return request_.has_value(); }

  void press(const InputEvent& key);
  /// Returns the path, once, when the user has chosen one.
  std::optional<std::string> draw();

 private:
  struct Entry {
    bool is_file = false;
    std::string sort_key;
    std::string name;

    auto operator<=>(const Entry&) const = default;
  };

  void enter(const std::filesystem::path& folder);
  void set_name(const std::string& name);
  bool is_edited() const;
  /// Makes a name that was typed for saving the one to come back to, in whatever folder is entered next.
  void keep_typed_name();
  void draw_places();
  bool draw_entries();
  bool draw_name();
  std::optional<std::string> accept();

  std::optional<FileRequest> request_;
  std::filesystem::path folder_;
  std::vector<Entry> entries_;
  std::string error_;
  std::array<char, 4096> name_{};
  /// The name that the field was last given. The field itself cannot hold every file name exactly.
  std::string exact_name_;
  bool wants_focus_ = false;
  bool cancelled_ = false;
};

}  // namespace glimmer::viewer
