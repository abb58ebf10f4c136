#pragma once

#include <optional>
#include <string>

#include "glimmer/engine/reports.h"
#include "glimmer/scene/scene.h"

namespace glimmer {

/// The most that a live picture's sides are divided by, for speed or for memory.
inline constexpr uint32_t kCoarsest = 16;

/// Whether the same samples give the same ProcessedImage.
bool post_processed_alike(const Scene& a, const Scene& b);

/// Chooses what a window renders when what it asks for does not fit in memory: the same scene in fewer
/// pixels, or else the last scene that did fit.
class Fallback {
 public:
  /// It is tried in full, unless it cannot need less than the last one did.
  void ask_for(Scene scene);
  /// For when memory may have been freed.
  void try_again();

  /// What to render now, and the least that its sides must be divided by.
  const Scene& scene() const { return stand_in_ ? *stand_in_ : wanted_; }
  uint32_t coarseness() const { return coarseness_; }
  Degradation degradation() const;

  /// scene() has given an image.
  void confirm() { last_fit_ = scene(); }

  /// Each returns false if there is nothing left to try.
  bool shrink_picture(const std::string& shortage);
  bool replace_scene(const std::string& shortage);

  /// From a pick in scene() to one in the scene that was asked for, where its node may be elsewhere or gone.
  std::optional<Pick> translate(std::optional<Pick> pick) const;

 private:
  void restore_picture();

  Scene wanted_;
  std::optional<Scene> last_fit_;
  std::optional<Scene> stand_in_;
  std::string scene_shortage_;

  uint32_t coarseness_ = 1;
  bool has_started_afresh_ = false;
  std::string picture_shortage_;
};

}  // namespace glimmer
