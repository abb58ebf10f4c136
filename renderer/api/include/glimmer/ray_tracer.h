#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "glimmer/device.h"
#include "glimmer/scene.h"

namespace glimmer::api {

/// The points origin + t * direction, for t from t_min to t_max. The direction need not have unit length.
struct Ray {
  Vec3 origin{};
  Vec3 direction{};
  float t_min = 0.0f;
  float t_max = std::numeric_limits<float>::infinity();
};

struct Hit {
  float t = 0.0f;
  Vec3 normal{};           ///< Geometric, in the world, of unit length, out of the surface's front.
  size_t node = 0;         ///< For Scene::node.
  uint32_t primitive = 0;  ///< The triangle, shape or voxel's face within that node.
  float u = 0.0f;          ///< On a triangle, the weights of its second and third vertex; on a shape, its UV.
  float v = 0.0f;
};

/// Finds where rays meet a scene. All surfaces are opaque and two-sided, and no epsilon is added. A ray that
/// is not finite or has no direction misses. It is for one thread at a time, and is fastest with large
/// batches.
class GLIMMER_API RayTracer {
 public:
  /// Takes the scene as it is now. After an edit, make another.
  explicit RayTracer(const Scene& scene, const Device& device = Device());
  RayTracer(const RayTracer&) = delete;
  RayTracer& operator=(const RayTracer&) = delete;
  ~RayTracer();

  /// Each ray's closest hit, if it has one.
  std::vector<std::optional<Hit>> trace(std::span<const Ray> rays);
  /// Whether each ray hits anything, which is quicker to find.
  std::vector<bool> blocked(std::span<const Ray> rays);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace glimmer::api
