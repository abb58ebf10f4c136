#include "glimmer/ray_tracer.h"

#include "bridge.h"
#include "glimmer/engine/ray_tracer.h"

namespace glimmer::api {

struct RayTracer::State {
  State(const glimmer::Device& device, const glimmer::Scene& scene)
      : engine(device, scene), origin(scene.origin) {
    for (uint32_t node = 0; node < scene.nodes.size(); ++node) {
      if (scene.nodes[node].geometry != kNone) instance_nodes.push_back(node);
    }
  }

  /// What `convert` makes of each ray's hit.
  template <class Answer, class Convert>
  std::vector<Answer> answer(std::span<const Ray> rays, Query query, const Convert& convert) {
    std::vector<glimmer::Ray> inner;
    inner.reserve(rays.size());
    for (const Ray& ray : rays)
      inner.push_back({to_inner(ray.origin, origin), ray.t_min, to_inner(ray.direction), ray.t_max});
    std::vector<Answer> answers;
    answers.reserve(rays.size());
    for (const RayHit& hit : engine.trace(inner, query)) answers.push_back(convert(hit));
    return answers;
  }

  glimmer::RayTracer engine;
  DVec3 origin;
  std::vector<uint32_t> instance_nodes;
};

RayTracer::RayTracer(const Scene& scene, const Device& device)
    : state_(guarded([&] {
        require_imports(scene.state_->provenance);
        return std::make_unique<State>(device.state_->new_queue(), scene.state_->scene);
      })) {}

RayTracer::~RayTracer() = default;

std::vector<std::optional<Hit>> RayTracer::trace(std::span<const Ray> rays) {
  const auto convert = [&](const RayHit& hit) -> std::optional<Hit> {
    if (hit.instance < 0) return std::nullopt;
    return Hit{.t = hit.t,
               .normal = to_public(hit.normal),
               .node = state_->instance_nodes[hit.instance],
               .primitive = static_cast<uint32_t>(hit.primitive),
               .u = hit.u,
               .v = hit.v};
  };
  return guarded([&] { return state_->answer<std::optional<Hit>>(rays, Query::Closest, convert); });
}

std::vector<bool> RayTracer::blocked(std::span<const Ray> rays) {
  const auto is_hit = [](const RayHit& hit) { return hit.instance >= 0; };
  return guarded([&] { return state_->answer<bool>(rays, Query::Any, is_hit); });
}

}  // namespace glimmer::api
