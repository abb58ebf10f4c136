#include "glimmer/engine/batch/shots.h"

#include <set>
#include <stdexcept>

#include "glimmer/io/text.h"

namespace glimmer {
namespace {

/// A name comes from a file, so it must not be able to leave the folder, or be taken for a frame's number.
std::string as_name_part(const std::string& name, uint32_t number) {
  constexpr size_t kLongest = 60;
  std::string part = as_utf8(name);
  size_t end = std::min(part.size(), kLongest);
  while (end < part.size() && (part[end] & 0xC0) == 0x80) ++end;  // A character must not be cut in two.
  part.resize(end);
  for (char& letter : part) {
    if ((letter & 0x80) == 0 && std::isalnum(letter) == 0) letter = '-';
  }
  return '_' + (part.empty() ? std::to_string(number) : part);
}

}  // namespace

std::vector<Shot> plan_shots(const Scene& scene, const std::filesystem::path& output, ShotChoice choice) {
  if (choice.every_variant && scene.variants.empty())
    throw std::invalid_argument("the scene has no variants");
  if (choice.every_camera && scene.cameras.empty())
    throw std::invalid_argument("the scene has no named cameras");
  std::vector<Shot> shots;
  std::set<std::string> taken;
  for (uint32_t variant = 0; variant < (choice.every_variant ? scene.variants.size() : 1); ++variant) {
    for (uint32_t camera = 0; camera < (choice.every_camera ? scene.cameras.size() : 1); ++camera) {
      Shot& shot = shots.emplace_back(Shot{scene});
      std::string stem = output.stem();
      if (choice.every_variant) {
        apply_variant(shot.scene, variant);
        stem += as_name_part(scene.variants[variant].name, variant);
      }
      if (choice.every_camera) {
        shot.scene.camera = scene.cameras[camera].camera;
        shot.scene.playback.path = kNone;
        stem += as_name_part(scene.cameras[camera].name, camera);
      }
      // Some disks do not tell letter case apart.
      std::string name = stem;
      for (int repeat = 2; !taken.insert(ascii_lowercase(name)).second; ++repeat)
        name = stem + '_' + std::to_string(repeat);
      shot.output = output.parent_path() / (name + output.extension().string());
    }
  }
  return shots;
}

}  // namespace glimmer
