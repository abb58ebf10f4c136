#pragma once

#include "glimmer/scene/animation.h"
#include "support/loading.h"

namespace glimmer {

/// Sets an environment variable for as long as it exists.
class Setting {
 public:
  Setting(const char* name, const std::string& value);
  ~Setting();
  Setting(const Setting&) = delete;
  Setting& operator=(const Setting&) = delete;

 private:
  const char* name_;
  std::optional<std::string> before_;
};

/// It has a cache of its own.
class Converting : public Loading {
 protected:
  static std::filesystem::path own_file(const std::string& name);

  /// Cuts the file at several places, and expects one line that names it each time.
  void expect_truncations_refused(const std::string& name, std::string_view bytes);

  const Setting cache{"XDG_CACHE_HOME", folder.path() / "cache"};
};

/// The vertices at and below the nodes of this name, or of the whole scene, in the world.
std::vector<Vec3> points_of(Scene scene, std::string_view name = "", std::optional<float> time = {},
                            const std::string& clip = "");

Bounds box_of(std::span<const Vec3> points);

/// How far the point of either set that is farthest from the other set is from it.
float hausdorff_distance(std::span<const Vec3> first, std::span<const Vec3> second);

/// These throw if there is none. A mesh is the first at or below the node.
uint32_t node_called(const Scene& scene, std::string_view name);
uint32_t mesh_called(const Scene& scene, std::string_view name);

/// A slot's texture at a point of the mesh's coordinates, whose v runs down.
Vec4 texture_value(const Scene& scene, const TextureBinding& binding, Vec2 uv);

MATCHER_P2(spans, low, high, "") {
  const Bounds box = box_of(arg);
  *result_listener << "which span " << testing::PrintToString(box.lower) << " to "
                   << testing::PrintToString(box.upper);
  return distance(box.lower, Vec3(low)) + distance(box.upper, Vec3(high)) < 1e-4f * distance(low, high);
}

}  // namespace glimmer
