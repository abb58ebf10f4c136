#include "glimmer/engine/live/fallback.h"

#include <utility>

#include "glimmer/scene/changes.h"

namespace glimmer {
namespace {

/// Dragging a slider must not try the full size again at every step.
bool may_change_memory(const Scene& before, const Scene& after, const SceneChanges& changes) {
  return changes.structure || changes.removals || !changes.geometries.empty() || !changes.textures.empty() ||
         before.environment.image != after.environment.image || before.output.size != after.output.size ||
         !post_processed_alike(before, after);
}

}  // namespace

bool post_processed_alike(const Scene& a, const Scene& b) {
  return a.display.view == b.display.view && a.display.denoise == b.display.denoise &&
         a.display.denoise_filter == b.display.denoise_filter &&
         a.display.auto_exposure == b.display.auto_exposure &&
         a.display.brighten_interiors == b.display.brighten_interiors && a.backdrop == b.backdrop;
}

void Fallback::ask_for(Scene scene) {
  const SceneChanges changes = compare_scenes(wanted_, scene);
  if (may_change_memory(wanted_, scene, changes)) restore_picture();
  wanted_ = std::move(scene);
  if (changes.surfaces) stand_in_.reset();
  if (!stand_in_) return;
  stand_in_->camera = wanted_.camera;
  stand_in_->display = wanted_.display;
  stand_in_->output = wanted_.output;
}

void Fallback::try_again() {
  stand_in_.reset();
  restore_picture();
}

Degradation Fallback::degradation() const {
  if (stand_in_) return {Degradation::Kind::EarlierScene, scene_shortage_};
  return coarseness_ > 1 ? Degradation{Degradation::Kind::Coarser, picture_shortage_} : Degradation{};
}

bool Fallback::shrink_picture(const std::string& shortage) {
  // What earlier pictures left behind, such as the denoiser's memory, may be all that is in the way.
  if (!std::exchange(has_started_afresh_, true)) return true;
  if (coarseness_ == kCoarsest) return replace_scene(shortage);
  if (coarseness_ == 1) picture_shortage_ = shortage;
  coarseness_ *= 2;
  return true;
}

bool Fallback::replace_scene(const std::string& shortage) {
  if (stand_in_ || !last_fit_) return false;
  scene_shortage_ = shortage;
  stand_in_ = last_fit_;  // With its own camera: that of a newly opened scene would mean nothing in it.
  stand_in_->output = wanted_.output;
  restore_picture();
  return true;
}

std::optional<Pick> Fallback::translate(std::optional<Pick> pick) const {
  if (!pick || !stand_in_) return pick;
  for (uint32_t node = 0; node < wanted_.nodes.size(); ++node) {
    if (wanted_.nodes[node].id == stand_in_->nodes[pick->node].id)
      return Pick{node, pick->position, pick->normal};
  }
  return std::nullopt;
}

void Fallback::restore_picture() {
  coarseness_ = 1;
  has_started_afresh_ = false;
}

}  // namespace glimmer
