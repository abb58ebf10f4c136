// The tracing stage: rays in, hits out. No other stage knows how a tracer holds the scene.
#pragma once

#include <memory>
#include <optional>
#include <span>

#include "glimmer/device/launch.h"
#include "glimmer/geometry/hit.h"
#include "glimmer/math/ray.h"
#include "glimmer/shading/scene_view.h"

namespace glimmer {

/// What a tracer is built over. The caller owns it all, and keeps it as it is until the next update has
/// returned.
struct TracerScene {
  std::span<const PrimitiveSet> geometries;  ///< A list on the host, of primitives on the device.
  std::span<const Instance> instances;
  std::span<const Instance> device_instances;
  const Decomposed* keys = nullptr;  ///< On the device. It is null if nothing moves.
};

/// How a TracerScene differs from the last one.
struct TracerChanges {
  /// Given if the lists themselves have changed. All instances are then new, as are the geometries after this
  /// many.
  std::optional<uint32_t> kept_geometries;
  std::span<const uint32_t> instances;
  std::span<const uint32_t> replaced_geometries;
  std::span<const uint32_t>
      deformed_geometries;  ///< These are likely to be replaced again by the next frame.
};

/// What an update had to build.
struct TracerWork {
  uint32_t trees_built = 0;
  bool top_level_built = false;
};

/// Which of the splats that a ray crosses may stop it.
enum class SplatRule : uint8_t {
  Solid,  ///< Those that are more opaque than Gaussian::kSolidAlpha.
  /// Each, with the chance of its alpha. The nearest is then found as often as blending them in order would
  /// show it, with no sorting (Sun et al. 2025, "Stochastic Ray Tracing of Transparent 3D Gaussians").
  Chance,
  SecondChance,  ///< The same, but independent of that.
  None,
};

/// Closest hits as the library's callers get them, in arrays of their own.
struct HitColumns {
  float* t = nullptr;
  uint32_t* primitives = nullptr;
  uint32_t* nodes = nullptr;
  const uint32_t* nodes_of_instances = nullptr;
};

/// The input and output of one trace, all in device memory.
struct RayBatch {
  WorkSize size;
  const Ray* rays = nullptr;
  Hit* hits = nullptr;            ///< May be null, if it is enough to know what was hit.
  uint32_t* instances = nullptr;  ///< kNone for a miss.
  uint32_t* cursor = nullptr;     ///< A zero, which a tracer may count up as it deals out the rays.
  const float* times = nullptr;   ///< Each ray's Moment. If null, all fly as the shutter opens.
  bool is_coherent = false;       ///< Neighbours in the queue run nearly alike, as a camera's rays do.
  /// Ties go to the lowest instance and primitive. With this, a tracer whose coplanar faces often tie exactly
  /// gives some to the highest, so that the rays find both faces.
  bool varies_ties = false;
  SplatRule splats = SplatRule::Solid;
  HitColumns columns;  ///< If they are given, they take the place of `hits` and `instances`.

  GLIMMER_HD void store(uint32_t index, uint32_t instance, const Hit& hit) const {
    if (columns.t) {
      columns.t[index] = hit.t;
      columns.primitives[index] = hit.primitive;
      columns.nodes[index] = instance == kNone ? kNone : columns.nodes_of_instances[instance];
      return;
    }
    instances[index] = instance;
    if (hits) hits[index] = hit;
  }
};

struct HitFilter;

class Tracer {
 public:
  Tracer() = default;
  Tracer(const Tracer&) = delete;
  Tracer& operator=(const Tracer&) = delete;
  virtual ~Tracer() = default;

  /// Builds as little as it can. If it throws, the tracer must be discarded.
  virtual TracerWork update(const TracerScene& scene, const TracerChanges& changes) = 0;

  /// Whether it could follow these instances to new places that only their records on the device have.
  virtual bool can_follow_on_device(std::span<const uint32_t> /*instances*/) const { return false; }
  virtual void follow_on_device() {}

  /// Queues the trace on any queue of the tracer's device. Without a filter, all surfaces are opaque. A ray
  /// that is not finite, or has no direction, misses. Several threads may trace at once.
  virtual void trace(const Device& queue, Query query, const RayBatch& batch,
                     const HitFilter* filter) const = 0;

  /// Queues a count of the nodes and leaves that each ray tests on the way to its closest hit.
  virtual void count_tests(const Device& queue, const RayBatch& batch, const HitFilter& filter,
                           uint32_t* tests) = 0;

  /// Of all that a ray can hit.
  virtual Bounds bounds() const = 0;
  virtual size_t bytes() const = 0;

  // A tracer may first build trees that are quick to build, and later swap them for ones that are quicker to
  // trace. That changes no hit.

  /// Starts that work in the background or, if it is done, takes over its result. Call it between traces.
  virtual void refine_in_background() {}
  virtual void refine_now() {}
  /// Gives back the memory that refining takes.
  virtual void stop_refining() {}
  virtual bool is_refining() const { return false; }
};

enum class TracerKind : uint8_t {
  Bvh,  ///< Glimmer's own, for either device and any scene. Both devices find the same hits, ties included.
  Embree,  ///< For the CPU, and for scenes with no voxels, scans or motion blur.
};

/// `preferred` if this build and the device have it, or else Bvh. The variable GLIMMER_TRACER, which may be
/// `bvh` or `embree`, replaces the preference.
TracerKind available_tracer(const Device& device, TracerKind preferred);

/// It starts with an empty scene.
std::unique_ptr<Tracer> make_tracer(const Device& device, TracerKind kind);

}  // namespace glimmer
