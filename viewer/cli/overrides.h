#pragma once

#include <optional>
#include <string>

#include "glimmer/scene/scene.h"

namespace glimmer::viewer {

struct EnvironmentChoice {
  EnvironmentKind kind = EnvironmentKind::None;
  Vec3 color{1.0f};
  std::string file;
  Daylight daylight;
};

/// The scene's settings that the command line replaces.
struct Overrides {
  std::optional<ImageSize> size;
  std::optional<uint32_t> samples;
  std::optional<uint32_t> max_depth;
  std::optional<uint32_t> seed;
  std::optional<EnvironmentChoice> environment;
  std::optional<float> exposure;
  std::optional<ToneMap> tone_map;
  std::optional<Vec3> eye;
  std::optional<Vec3> target;
  std::optional<float> fov;
  std::optional<float> aperture;
  std::optional<float> focus;
};

/// Also frames a scene that has no camera, for its final size and field of view. Throws FileError if the
/// environment cannot be read, and UsageError if the camera would look at its own eye.
void apply_overrides(const Overrides& overrides, bool has_camera, Scene& scene);

}  // namespace glimmer::viewer
