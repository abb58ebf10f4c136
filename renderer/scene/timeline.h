// A scene as a film: how long it runs, and what each of its frames shows.
#pragma once

#include "glimmer/scene/scene.h"

namespace glimmer {

/// Null unless the playback has chosen one, and it has keys.
const CameraPath* followed_path(const Scene& scene);

/// In seconds: the turntable's if there is one, or else the longer of the followed path and the chosen clips.
float duration_of(const Scene& scene);

/// At least 1. Frame n is at n / fps. A turntable leaves out the frame that would repeat its first.
uint32_t frame_count(const Scene& scene);

/// The scene at this time, with its camera where the followed path or the orbit has taken it and moving as
/// they do during the shutter. An orbit starts from the scene's camera, so pass the same scene for each
/// frame.
Scene scene_at(Scene scene, float time);

/// Starts a turntable about the middle of the scene's subject.
void set_turntable(Scene& scene, TurntableKind kind);

}  // namespace glimmer
