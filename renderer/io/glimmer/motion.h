// The fields that tell how nodes and cameras move, and what plays.
#pragma once

#include "glimmer/io/glimmer/reading.h"
#include "glimmer/io/glimmer/scene_keys.h"

namespace glimmer::native {

/// How a node's transforms and animation differ from those of `base`.
Json placement_json(const Scene& scene, const Node& node, Node base, const SceneKeys& keys);

CameraPath read_camera_path(const JsonView& entry, DVec3 origin);
/// The scene's paths from `first` on.
Json camera_paths_json(const Scene& scene, uint32_t first);

/// Call it once the scene has its nodes and its paths.
void read_playback(const JsonView& section, Reading& reading);
Json playback_json(const Scene& scene);

}  // namespace glimmer::native
