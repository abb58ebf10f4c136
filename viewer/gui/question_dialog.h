#pragma once

#include <deque>
#include <functional>
#include <string>
#include <vector>

#include "viewer/window/input.h"

namespace glimmer::viewer {

struct Question {
  struct Answer {
    const char* label = "";
    std::function<void()> chosen;  ///< May be empty.
  };

  std::string text;
  std::vector<Answer> answers;  ///< Enter gives the first, and Escape the last.
  bool outlasts_scene = false;  ///< Others are about the open scene, and their answers would harm another.
};

/// Shows questions, one at a time.
class QuestionDialog {
 public:
  void ask(Question question) { waiting_.push_back(std::move(question)); }
  /// Drops the questions about the scene that was open, unanswered.
  void withdraw_about_scene();
  bool is_open() const { return !waiting_.empty(); }

  void press(const InputEvent& key);
  /// Returns the callback of the answer, in the frame in which the user gives it.
  std::function<void()> draw();

 private:
  std::deque<Question> waiting_;
  size_t highlighted_ = 0;
  bool entered_ = false;
  bool is_withdrawn_ = false;  ///< The first question is drawn once more, so that its popup closes.
};

}  // namespace glimmer::viewer
