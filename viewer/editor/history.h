#pragma once

#include <deque>

#include "viewer/editor/document.h"
#include "viewer/motion/player.h"

namespace glimmer::viewer {

/// Undo and redo. It keeps a copy of the document for each step, which is cheap because copies share their
/// data. Navigating and playing are not steps, and undo leaves the view alone. A change of lens is a step,
/// and so is a move that was marked as an edit.
class History {
 public:
  static constexpr size_t kMaxSteps = 1000;
  static constexpr size_t kDefaultBudget = size_t{1} << 30;

  /// The oldest steps are forgotten once all together hold about `budget` bytes that the document no longer
  /// uses. The newest is kept however large it is.
  explicit History(size_t budget = kDefaultBudget) : budget_(budget) {}

  /// Starts afresh from a document that has nothing to save.
  void reset(const Document& document);

  /// Ends a step, if the document has been edited since the last one.
  void commit(Document& document);
  /// Makes the next commit treat a move of the camera as an edit, as when its position was typed.
  void mark_camera_edit() { camera_edited_ = true; }
  /// Notes that playback has changed the camera. That is not an edit, even if it changed only the lens.
  void mark_camera_played(const Camera& camera) {
    if (!camera_edited_) camera_ = camera;
  }
  /// Adds a step in which the files were read again. A document that was saved still counts as saved.
  void commit_reload(const Document& document);

  bool can_undo() const { return present_ > 0; }
  bool can_redo() const { return present_ + 1 < states_.size(); }
  /// What each would take back or repeat, as name_step has it. It is empty if there is no such step.
  std::string undo_name() const { return can_undo() ? name_of_step(present_) : ""; }
  std::string redo_name() const { return can_redo() ? name_of_step(present_ + 1) : ""; }
  void undo(Document& document);
  void redo(Document& document);

  /// Identifies the state at the last commit. Undo and redo bring back the version of the state that they
  /// restore.
  uint64_t version() const { return states_[present_].version; }
  void mark_saved(uint64_t version) { saved_version_ = version; }
  void mark_unsaved() { saved_version_ = 0; }
  bool unsaved() const { return version() != saved_version_; }

 private:
  struct State {
    Document document;
    Camera camera_before;  ///< The camera just before the step that led here.
    uint64_t version = 0;
    bool reloaded = false;
    size_t bytes_to_undo = 0;  ///< The memory that the previous state holds and this one does not.
  };

  std::string name_of_step(size_t index) const;
  void push(State state);
  bool exceeds_limits() const;
  void go_to(size_t index, const Camera& from, const Camera& to, Document& document);

  size_t budget_;
  std::deque<State> states_{1};
  size_t present_ = 0;
  Camera camera_;  ///< The camera at the last commit.
  bool camera_edited_ = false;
  uint64_t last_version_ = 0;
  uint64_t saved_version_ = 0;
};

/// Replaces the document, but keeps its camera and its time.
void replace_keeping_view(Document& document, Document replacement);

}  // namespace glimmer::viewer
