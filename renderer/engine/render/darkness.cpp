#include "glimmer/engine/render/darkness.h"

#include <algorithm>
#include <map>

#include "glimmer/engine/projection.h"
#include "glimmer/math/sampling.h"
#include "glimmer/math/sobol.h"

namespace glimmer {
namespace {

constexpr uint32_t kDarknessProbes = 64;

bool has_light(Scene scene) {
  Environment& environment = scene.environment;
  if (environment.intensity == 0.0f ||
      (environment.kind == EnvironmentKind::Color && environment.color == Vec3(0.0f)))
    environment.kind = EnvironmentKind::None;
  return summarize(scene).lights > 0;
}

/// How many of the rays meet each node. Those that meet nothing count for kNone.
template <class MakeRay>
std::map<uint32_t, uint32_t> count_hits(const std::function<std::optional<Pick>(const Ray&)>& pick,
                                        MakeRay make_ray) {
  std::map<uint32_t, uint32_t> hits;
  for (uint32_t probe = 0; probe < kDarknessProbes; ++probe)
    ++hits[pick(make_ray(SobolSampler(0, 0, probe).get2(0))).value_or(Pick{}).node];
  return hits;
}

}  // namespace

std::string explain_darkness(const Scene& scene, const std::function<std::optional<Pick>(const Ray&)>& pick) {
  if (!has_light(scene))
    return "the picture is black because the scene has no light; add one, or choose an environment";
  if (scene.paths.max_depth == 0u)
    return "the picture is black because a depth of 0 bounces shows only what emits";

  const Projection view{scene.camera, scene.output.size};
  auto in_view =
      count_hits(pick, [&](Vec2 u) { return view.ray(u * Vec2(view.size.width, view.size.height)); });
  if (in_view[kNone] == kDarknessProbes)
    return "the picture is black because the camera looks at nothing, or at the backs of single-sided faces";

  const auto around = count_hits(pick, [&](Vec2 u) {
    return Ray{.origin = scene.camera.eye, .direction = sample_spherical_cap(u, 2.0f)};
  });
  if (around.contains(kNone))
    return "the picture is black because no light reaches what the camera sees: the lights are blocked or "
           "face away, or the surfaces are black";
  const uint32_t wall =
      std::ranges::max_element(around, {}, [](const auto& entry) { return entry.second; })->first;
  const std::string& name = scene.nodes[wall].name;
  return "the picture is black because the camera is shut in by " +
         (name.empty() ? "an object" : "'" + name + "'") +
         ", with no light inside; add one there, move the camera out, or stop that object casting shadows";
}

}  // namespace glimmer
