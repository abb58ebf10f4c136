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

/// Rays in arrays of floats, each of which is on the host or on the tracer's GPU.
struct RayArrays {
  /// (N, 8): the origin, t_min, the direction and t_max. These are traced where they lie, which is the
  /// fastest. Without them, the other members make the rays.
  std::optional<ArrayView> rays{};
  ArrayView origins{};     ///< (N, 3), or (3) for all. These may also be doubles.
  ArrayView directions{};  ///< (N, 3), or (3) for all.
  float t_min = 0.0f;
  float t_max = std::numeric_limits<float>::infinity();
};

/// The members of Hit, on the tracer's device. In place of N, the rays may have several axes, and these then
/// have too.
struct HitArrays {
  Array t;     ///< It is infinity for a miss.
  Array node;  ///< Of int32, as is the next. Both are -1 for a miss.
  Array primitive;
  std::optional<Array> normal;  ///< (N, 3)
  std::optional<Array> uv;      ///< (N, 2)
};

/// Whether to look up the normal and the UV of each hit, which takes longer.
enum class Surfaces : uint8_t { LeaveOut, Describe };

/// Finds where rays meet a scene. All surfaces are opaque and two-sided, and no epsilon is added. A ray that
/// is not finite or has no direction misses. It is for one thread at a time, and is fastest with large
/// batches.
class GLIMMER_API RayTracer {
 public:
  /// Takes a copy of the scene, so later edits need set_scene.
  explicit RayTracer(const Scene& scene, const Device& device = Device());
  RayTracer(const RayTracer&) = delete;
  RayTracer& operator=(const RayTracer&) = delete;
  ~RayTracer();

  /// Redoes only what differs from the last scene. If it throws, the tracer goes on with that.
  void set_scene(const Scene& scene);

  /// Each ray's closest hit, if it has one.
  std::vector<std::optional<Hit>> trace(std::span<const Ray> rays);
  /// Whether each ray hits anything, which is quicker to find.
  std::vector<bool> blocked(std::span<const Ray> rays);

  /// The same two for arrays.
  HitArrays trace_arrays(const RayArrays& rays, Surfaces surfaces = Surfaces::LeaveOut);
  Array blocked_arrays(const RayArrays& rays);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace glimmer::api
