#pragma once

namespace glimmer {

/// As Playback::clip, it plays no clip, while the camera and the turntable still move.
inline constexpr const char* kRestPose = "(rest pose)";

}  // namespace glimmer
