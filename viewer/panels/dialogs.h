// Windows that hold up everything else until they are answered.
#pragma once

#include <array>
#include <deque>
#include <filesystem>

#include "viewer/editor/services.h"
#include "viewer/window/input.h"

namespace glimmer::viewer {

struct Question {
  struct Answer {
    const char* label = "";
    std::function<void()> chosen;  ///< May be empty.
  };

  std::string text;
  std::vector<Answer> answers;  ///< Enter gives the first, and Escape the last.
};

/// Shows questions, one at a time.
class Questions {
 public:
  void ask(Question question) { waiting_.push_back(std::move(question)); }
  bool is_open() const { return !waiting_.empty(); }

  void press(const InputEvent& key);
  /// Returns what to do, once, when the user has answered.
  std::function<void()> draw();

 private:
  std::deque<Question> waiting_;
  size_t highlighted_ = 0;
  bool entered_ = false;
};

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
  void draw_places();
  bool draw_entries();
  bool draw_name();
  std::optional<std::string> accept();

  std::optional<FileRequest> request_;
  std::filesystem::path folder_;
  std::vector<Entry> entries_;
  std::string error_;
  std::array<char, 4096> name_{};
  std::string exact_name_;  ///< What the field was last set to, which it may not be able to hold exactly.
  bool wants_focus_ = false;
  bool cancelled_ = false;
};

/// Shades the window, and begins a dialog in its middle. If that succeeds, close it with end_dialog().
/// A height of 0 fits the content.
bool begin_dialog(const char* id, Vec2 size);
void end_dialog(bool answered);

}  // namespace glimmer::viewer
