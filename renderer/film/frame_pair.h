#pragma once

#include <utility>

namespace glimmer {

/// What a stage has stored of the present frame of a moving picture, and of the one before. The two take
/// turns with their memory.
template <class Frame>
class FramePair {
 public:
  /// The present frame becomes the past, if it was finished.
  void next_frame() {
    if (!std::exchange(is_finished_, false)) return;
    std::swap(past_, now_);
    has_past_ = true;
  }

  void drop_history() { is_finished_ = has_past_ = false; }

  /// A frame is written anew as its samples add up. Call finish() once it is whole.
  Frame& rewrite() {
    is_finished_ = false;
    return now_;
  }
  void finish() { is_finished_ = true; }

  /// Null if there is none.
  const Frame* past() const { return has_past_ ? &past_ : nullptr; }

 private:
  Frame past_;
  Frame now_;
  bool has_past_ = false;
  bool is_finished_ = false;
};

}  // namespace glimmer
