#include "viewer/editor/history.h"

#include <span>
#include <utility>

#include "glimmer/scene/origin.h"
#include "glimmer/scene/subject.h"
#include "viewer/editor/step_names.h"

namespace glimmer::viewer {
namespace {

/// Few reloads can be undone, because each keeps a whole copy of the files' meshes and images.
constexpr size_t kMaxReloads = 3;

bool same_pose(const Camera& a, const Camera& b) {
  // An orthographic camera zooms by its field of view, so that counts as a move.
  if (a.orthographic && b.orthographic && a.fov != b.fov) return false;
  return a.eye == b.eye && a.target == b.target && a.up == b.up;
}

/// Changes only those parts of `camera` in which `from` and `to` differ.
Camera apply_camera_change(Camera camera, const Camera& from, const Camera& to) {
  if (!same_pose(from, to)) return to;
  const auto repeat = [&](auto... fields) {
    ((camera.*fields = from.*fields == to.*fields ? camera.*fields : to.*fields), ...);
  };
  repeat(&Camera::fov, &Camera::aperture, &Camera::focus_distance, &Camera::mirrored, &Camera::orthographic,
         &Camera::shift, &Camera::near_clip, &Camera::aspect, &Camera::panoramic, &Camera::motion,
         &Camera::pixel_aspect, &Camera::distortion);
  return camera;
}

size_t image_bytes(const AnyImage& image) {
  return std::visit([](const auto& any) { return std::span(any.pixels).size_bytes(); }, image);
}

/// Estimates the meshes and textures that only `before` has, as when a file was read again in other units.
size_t replaced_content_bytes(const Scene& before, const Scene& after) {
  constexpr size_t kBytesForPrimitive = 32;
  size_t bytes = 0;
  for (uint32_t index = 0; index < before.geometries.size(); ++index) {
    if (index >= after.geometries.size() || before.geometries[index] != after.geometries[index])
      bytes += kBytesForPrimitive * before.geometries[index]->primitive_count();
  }
  for (uint32_t index = 0; index < before.textures.size(); ++index) {
    if (index >= after.textures.size() || before.textures[index].image != after.textures[index].image)
      bytes += image_bytes(*before.textures[index].image);
  }
  return bytes;
}

/// Estimates the nodes and the environment map that only `before` has.
size_t bytes_to_undo_step(const Scene& before, const Scene& after) {
  size_t bytes = 0;
  for (uint32_t index = 0; index < before.nodes.size(); ++index) {
    const bool is_shared = index < after.nodes.size() && &before.nodes[index] == &after.nodes[index];
    if (!is_shared) bytes += sizeof(Node);
  }
  const auto& map = before.environment.image;
  if (map && map != after.environment.image) bytes += map->pixels.size() * sizeof(Vec4);
  return bytes;
}

}  // namespace

void replace_keeping_view(Document& document, Document replacement) {
  replacement.scene.camera =
      change_origin(document.scene.camera, document.scene.origin, replacement.scene.origin);
  replacement.scene.playback.time = document.scene.playback.time;
  document = std::move(replacement);
}

void History::reset(const Document& document) {
  states_ = {{document, document.scene.camera, ++last_version_}};
  present_ = 0;
  camera_ = document.scene.camera;
  camera_edited_ = false;
  saved_version_ = last_version_;
}

void History::commit(Document& document) {
  const Scene& scene = document.scene;
  const Scene& last = states_[present_].document.scene;
  const bool flown = !std::exchange(camera_edited_, false) && !same_pose(camera_, scene.camera);
  const Camera before = flown ? scene.camera : camera_;
  camera_ = scene.camera;
  if (before == scene.camera && !differ_apart_from_view(last, scene)) return;

  if (last.nodes != scene.nodes || last.geometries != scene.geometries) {
    document.subject = subject_bounds(scene);
  }
  push({document, before, ++last_version_});
}

void History::commit_reload(const Document& document) {
  const bool was_saved = !unsaved();
  camera_ = document.scene.camera;
  // Consecutive reloads share one step. Otherwise saving a texture a few times would push all the edits out
  // of the history.
  if (states_[present_].reloaded && can_undo()) --present_;
  push({document, camera_, ++last_version_, true});
  if (was_saved) saved_version_ = last_version_;
}

void History::undo(Document& document) {
  commit(document);
  if (!can_undo()) return;
  const State& undone = states_[present_];
  go_to(present_ - 1, undone.document.scene.camera, undone.camera_before, document);
}

void History::redo(Document& document) {
  commit(document);
  if (!can_redo()) return;
  const State& redone = states_[present_ + 1];
  go_to(present_ + 1, redone.camera_before, redone.document.scene.camera, document);
}

std::string History::name_of_step(size_t index) const {
  if (states_[index].reloaded) return "the reload";
  return name_step(states_[index - 1].document.scene, states_[index].document.scene);
}

void History::push(State state) {
  states_.resize(present_ + 1);
  const Scene& before = states_.back().document.scene;
  state.bytes_to_undo = bytes_to_undo_step(before, state.document.scene);
  // Reloads have a limit of their own, since they come unasked and must not push the user's edits out.
  if (!state.reloaded) state.bytes_to_undo += replaced_content_bytes(before, state.document.scene);
  states_.push_back(std::move(state));
  while (exceeds_limits()) states_.pop_front();
  present_ = states_.size() - 1;
}

bool History::exceeds_limits() const {
  const size_t steps = states_.size() - 1;
  size_t reloads = 0;
  size_t bytes = 0;
  for (size_t step = 1; step <= steps; ++step) {
    reloads += states_[step].reloaded ? 1 : 0;
    bytes += states_[step].bytes_to_undo;
  }
  return steps > kMaxSteps || reloads > kMaxReloads || (steps > 1 && bytes > budget_);
}

void History::go_to(size_t index, const Camera& from, const Camera& to, Document& document) {
  // `from` and `to` both belong to the later state, so they are relative to its origin.
  const DVec3 origin = states_[std::max(index, present_)].document.scene.origin;
  const Camera view = change_origin(document.scene.camera, document.scene.origin, origin);
  present_ = index;
  replace_keeping_view(document, states_[index].document);
  if (from != to)
    document.scene.camera = change_origin(apply_camera_change(view, from, to), origin, document.scene.origin);
  camera_ = document.scene.camera;
}

}  // namespace glimmer::viewer
