// Fingerprints that tell whether two files belong to the same job. They depend on no path, name or device.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "glimmer/scene/scene.h"

namespace glimmer {

class SceneDigest {
 public:
  /// Reads all of the scene, meshes and images included. Its playback's time plays no part.
  explicit SceneDigest(const Scene& scene);

  /// Of all that decides the value of each sample at this time, but not of which samples are taken.
  std::string of_samples(std::optional<float> time) const;
  /// Of all that decides the finished file.
  std::string of_file(std::optional<float> time) const;

 private:
  std::string text_at(std::optional<float> time, uint64_t hash) const;

  uint64_t samples_;  ///< This and `file_` leave out the camera.
  uint64_t file_;
  uint64_t camera_;
  bool follows_path_;
};

}  // namespace glimmer
