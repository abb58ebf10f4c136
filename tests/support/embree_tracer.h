#pragma once

#include <memory>
#include <span>
#include <vector>

#include "glimmer/math/ray.h"
#include "glimmer/math/ray_hit.h"
#include "glimmer/scene/scene.h"

struct RTCSceneTy;

namespace glimmer::test {

/// Intel Embree over a scene's meshes, in its watertight mode: an oracle that shares no code with Glimmer.
class EmbreeTracer {
 public:
  enum class Layout : uint8_t { Flattened, Instanced };

  explicit EmbreeTracer(const Scene& scene, Layout layout = Layout::Flattened);

  /// On all threads. Normals are left out; for Query::Any, a hit has only a t of zero.
  std::vector<RayHit> trace(std::span<const Ray> rays, Query query) const;
  void trace(std::span<const Ray> rays, Query query, std::span<RayHit> hits) const;

 private:
  std::shared_ptr<RTCSceneTy> scene_;
};

}  // namespace glimmer::test
