// What moves as time passes, and which moment a scene shows.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "glimmer/scene/camera.h"

namespace glimmer {

/// As Playback::clip, it plays no clip, while the camera and the turntable still move.
inline constexpr const char* kRestPose = "(rest pose)";

struct CameraKey {
  float time = 0.0f;  ///< In seconds.
  Camera camera;

  bool operator==(const CameraKey&) const = default;
};

enum class Pacing : uint8_t {
  ByKeys,         ///< The camera passes each key at its time.
  Eased,          ///< The same, but it gathers speed at the start and loses it at the end.
  ConstantSpeed,  ///< It covers equal distances in equal times, from the first key's time to the last's.
};

struct CameraPath {
  std::string name;
  std::vector<CameraKey> keys;  ///< By rising time.
  Pacing pacing = Pacing::ByKeys;

  bool operator==(const CameraPath&) const = default;
};

enum class TurntableKind : uint8_t {
  None,
  Orbit,  ///< The camera circles the scene.
  Spin,   ///< The objects turn, while the camera and the lights stay.
};

/// One turn about a vertical axis.
struct Turntable {
  TurntableKind kind = TurntableKind::None;
  float seconds = 6.0f;
  Vec3 pivot{0.0f};

  bool operator==(const Turntable&) const = default;
};

struct Playback {
  /// In seconds. Without it nothing plays, and models stand as their files placed them.
  std::optional<float> time;
  std::string clip;       ///< The name of the one that plays. If empty, those that play by default do.
  uint32_t path = kNone;  ///< The camera path that is followed.
  Turntable turntable;
  float fps = 30.0f;
  /// The share of a frame for which the shutter stays open after `time`. Zero keeps what plays sharp.
  float shutter = 0.0f;

  bool operator==(const Playback&) const = default;

  /// The time at which `share` of the shutter's opening has passed.
  float time_at(float share) const { return time.value_or(0.0f) + share * shutter / fps; }
};

}  // namespace glimmer
