#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "glimmer/math/ray.h"
#include "glimmer/scene/scene.h"

namespace glimmer::bench {

/// Another tracer, built over the same scene.
class Rival {
 public:
  struct Result {
    std::vector<float> distances;  ///< Infinity for a miss.
    double mrays_per_s;
  };

  virtual ~Rival() = default;
  virtual Result trace(std::span<const Ray> rays, Query query) = 0;

  double build_ms = 0.0;
  std::optional<size_t> bytes;
};

/// NVIDIA's own tracer, through a Vulkan ray-tracing pipeline, over the scene's triangles flattened into one
/// structure. Throws std::runtime_error if that is not available.
std::unique_ptr<Rival> make_vulkan_rival(const Scene& scene);

}  // namespace glimmer::bench
