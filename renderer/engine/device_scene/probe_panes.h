// Finds the solid glass that does not turn light aside: flat slabs, and thin shells around lamps.
//
// A probe is a ray through the glass. It passes if it leaves by a face that is parallel to the one it entered
// by.
#pragma once

#include "glimmer/integrator/light_paths/casters.h"
#include "glimmer/shading/lights/lights.h"

namespace glimmer {

/// Each solid gets this many probes of each kind.
inline constexpr uint32_t kPaneProbes = 16;

enum class ProbeKind : uint8_t {
  Slab,    ///< It runs at a low angle, so that it fails if the glass is thick or curved.
  Detail,  ///< The same, but every primitive is as likely, so small curved parts of a large mesh are met too.
  Shade,   ///< It runs as a lamp's light does, and fails unless that comes from within and nearly head on.
  Count,
};

struct PaneProbe {
  Vec3 normal;
  float least_cosine;  ///< Between its normal and the reversed one of the far face.
  uint32_t material;
};

namespace kernels {

/// Runs over the probes of each kind of each solid.
struct StartPaneProbes {
  static constexpr float kSlant = 5.0f;        ///< How far a slab's probe goes sideways, in thicknesses.
  static constexpr float kFlat = 0.99996f;     ///< Half a degree.
  static constexpr float kConcentric = 0.99f;  ///< Eight degrees, which allows for coarse meshes.
  static constexpr float kHeadOn = 0.7f;
  static constexpr float kThickestShade = 0.3f;  ///< As a share of its distance from the lamp.

  SceneView scene;
  LocalLights lamps;
  std::span<const Caster> solids;
  std::span<Ray> rays;
  std::span<PaneProbe> probes;

  GLIMMER_HD void operator()(uint32_t index) const {
    constexpr auto kKinds = static_cast<uint32_t>(ProbeKind::Count);
    Random random(index % kPaneProbes);
    const auto kind = static_cast<ProbeKind>(index / kPaneProbes % kKinds);
    const Caster& solid = solids[index / (kPaneProbes * kKinds)];
    const double u = (index % kPaneProbes + random.uniform()) / kPaneProbes;
    const Casters::Point chosen = Casters::sample_on(
        solid, scene, kind == ProbeKind::Detail ? by_count(solid.primitives, u) : u, Vec2(0.5f));
    const Instance placed = scene.instance_at(chosen.instance, Moment{});
    const SurfacePoint point(scene, chosen.instance, placed, chosen.primitive, chosen.weights,
                             chosen.local_position, Moment{});
    const SurfaceGeometry geometry = point.geometry();
    const bool is_slab = kind != ProbeKind::Shade;
    probes[index] = {geometry.normal, is_slab ? kFlat : kConcentric, point.appearance().material};
    // Normals that ripple make a lens of any glass.
    const Vec3 shading_normal = SurfaceMaterial(scene, point).shading_normal(geometry);
    if (dot(shading_normal, geometry.normal) < (is_slab ? kFlat : square(kConcentric))) {
      rays[index] = {};
    } else if (is_slab) {
      rays[index] = {
          .origin = geometry.clear_point(-geometry.normal),
          .direction =
              frame_about(-geometry.normal).to_world({kSlant * unit_circle(random.uniform()), 1.0f})};
    } else {
      rays[index] = along_light(placed, geometry, random);
    }
  }

  /// The number that chooses the item which lies at `u` if they are all alike.
  GLIMMER_HD static double by_count(const Distribution& items, double u) {
    const auto count = static_cast<uint32_t>(items.cdf.size() - 1);
    const uint32_t item = min(static_cast<uint32_t>(u * count), count - 1);
    return items.cdf[item] + 0.4 * items.probability(item);
  }

  GLIMMER_HD Ray along_light(const Instance& placed, const SurfaceGeometry& geometry, Random& random) const {
    if (lamps.empty()) return {};
    const Vec2 u_choice = random.uniform2();
    const LightSample light = lamps.sample(scene, Moment{}, {geometry.position}, u_choice, random.uniform2());
    if (light.is_void() || std::abs(dot(light.direction, geometry.normal)) < kHeadOn) return {};
    const Bounds box = scene.geometries[placed.geometry].primitives.bounds;
    const Vec3 lamp = placed.point_to_local(light.shadow_end);
    if (glm::clamp(lamp, box.lower, box.upper) != lamp) return {};
    return {.origin = geometry.clear_point(-geometry.normal),
            .direction = facing(light.direction, -geometry.normal),
            .t_max = kThickestShade * distance(light.shadow_end, geometry.position)};
  }
};

/// Leaves the instance that a probe has met only if the probe passes.
struct JudgePaneProbes {
  SceneView scene;
  std::span<const PaneProbe> probes;
  std::span<const Ray> rays;
  std::span<const Hit> hits;
  std::span<uint32_t> instances;

  GLIMMER_HD void operator()(uint32_t index) const {
    const uint32_t instance = instances[index];
    if (instance == kNone) return;
    const Instance placed = scene.instance_at(instance, Moment{});
    const SurfacePoint point = SurfacePoint::at_hit(scene, rays[index], instance, placed, hits[index]);
    const PaneProbe probe = probes[index];
    if (point.appearance().material != probe.material ||
        -dot(point.geometry().normal, probe.normal) < probe.least_cosine)
      instances[index] = kNone;
  }
};

}  // namespace kernels
}  // namespace glimmer
