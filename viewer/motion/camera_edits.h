// Edits to a scene's bookmarked cameras and camera paths. Times here are those at which the camera arrives at
// a key. At constant speed, they differ from the times that the keys store.
#pragma once

#include "glimmer/scene/scene.h"

namespace glimmer::viewer {

/// Adds the current view to the scene's cameras, and returns its index.
uint32_t add_bookmark(Scene& scene);

/// Adds a number to a name that another camera has, so that --camera can tell them apart.
void rename_bookmark(Scene& scene, uint32_t bookmark, const std::string& name);

void remove_bookmark(Scene& scene, uint32_t bookmark);

/// Returns the path that playback follows, or null.
const CameraPath* chosen_path(const Scene& scene);

/// Choosing a path stops the turntable, unless the path is kNone.
void choose_path(Scene& scene, uint32_t path);
/// Adds a path, and chooses it.
void add_path(Scene& scene, std::vector<CameraKey> keys = {});
void rename_chosen_path(Scene& scene, const std::string& name);
void remove_chosen_path(Scene& scene);

float nearest_frame_time(float time, float fps);

std::vector<float> arrival_times(const CameraPath& path);

/// The key that is passed within half a frame of this time, or kNone.
uint32_t key_at(const CameraPath& path, float time, float fps);

/// Adds a key at this time. If there is one already, the new one goes halfway to the next, or two seconds
/// after the last. Returns its index.
uint32_t add_key(CameraPath& path, const Camera& camera, float time, float fps);

/// Moves a key in time, but keeps it a frame away from its neighbours. At constant speed, the whole path is
/// stretched instead.
void move_key(CameraPath& path, uint32_t key, float time, float fps);

/// Multiplies the time of every key.
void stretch_path(CameraPath& path, float factor);

}  // namespace glimmer::viewer
