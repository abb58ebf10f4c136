// Camera paths take the light of the photons around each receiver that they meet.
#pragma once

#include "glimmer/integrator/light_paths/aim.h"
#include "glimmer/integrator/light_paths/caustic_memory.h"
#include "glimmer/integrator/light_paths/photon_map.h"
#include "glimmer/integrator/stages/layered_shader.h"
#include "glimmer/shading/media/phase.h"

namespace glimmer::kernels {

struct PhotonGatherer : LayeredShader {
  PhotonMap map;
  AimTally tally;
  CausticMemory memory;

  /// Credits the path with the sum of `reflected(photon)`, which is the share of a photon's weight that it
  /// gets. `opaque_bounces` includes this vertex.
  template <class Reflected>
  GLIMMER_HD void gather_photons(const Path& path, Vec3 position, Reach reach, uint32_t opaque_bounces,
                                 Reflected reflected) const {
    // Only the camera's ray needs a draw for the lens, so those of later bounces are free.
    Vec2 u = wave.sampler(settings.seed, path.tag.path).get2(dimension(Draw::Lens, bounce + 1));
    Vec3 total(0.0f);
    uint32_t bin = 0;
    const float time = moment(path).time;
    const float time_radius = map.grid.time_radius;
    map.for_each_near(position, reach, u.x, [&](const Photon& photon, float weight) {
      if (std::abs(photon.time - time) > time_radius) return;
      if (bounce + photon.bounces >= limits.total ||
          (photon.opaque_bounces > 0 && opaque_bounces + photon.opaque_bounces > limits.opaque))
        return;
      const float duration = min(photon.time + time_radius, 1.0f) - max(photon.time - time_radius, 0.0f);
      const Vec3 light = weight / duration * photon.weight * reflected(photon);
      if (!(sum(light) > 0.0f)) return;
      total += light;
      // One photon, chosen by its light, takes the credit for all. That spares an atomic sum for each.
      const float chance = sum(light) / sum(total);
      if (u.y < chance) bin = photon.bin;
      u.y = min(u.y < chance ? u.y / chance : (u.y - chance) / (1.0f - chance), kBelowOne);
    });
    if (total == Vec3(0.0f)) return;
    const Vec3 gain = clamped(path.weight.throughput * total);
    radiance[path.tag.path].add(gain);
    memory.note(path.tag.path, gain);
    tally.add_caustic(bin, average(gain));
  }
};

struct GatherAtSurfaces : PhotonGatherer {
  static constexpr int kResidentBlocks = 3;
  /// A photon counts only if its surface faces much the same way, and it lies near the plane.
  static constexpr float kLeastAgreement = 0.7f;
  static constexpr float kThickness = 0.4f;

  bool needs_rare_code() const { return scene.has_placed_textures; }

  GLIMMER_HD void operator()(uint32_t index) const {
    const uint32_t instance = hit_instances[index];
    if (instance == kNone) return;
    Path path = paths.get(index);
    const Hit hit = hits[index];
    const MaterialParameters& material = scene.materials[scene.appearances[instance].material];
    const bool is_clear = material.transmission > 0.0f;
    if (material.unlit || (is_clear ? bounce == limits.total : is_spent(path))) return;
    const bool is_seen = path.tag.type < PathType::Direct;
    uint32_t found = 0;  // A bit for each reach.
    PhotonMap::for_each_reach(is_seen, [&](Reach reach) {
      if (map.has_any_near(path.ray.origin + hit.t * path.ray.direction, reach)) found |= bit_of(reach);
    });
    if (found == 0) return;

    const Instance placed = scene.instance_at(instance, moment(path));
    SurfacePoint point = SurfacePoint::at_hit(scene, path.ray, instance, placed, hit);
    const SurfaceGeometry geometry = point.geometry();
    filter_textures(point, geometry, scene, cones, path.ray, hit.t, path.weight.pdf);
    const Boundary boundary = boundary_at(path, point, geometry);
    LayeredSurface surface(scene, point, geometry, -path.ray.direction);
    if (boundary.is_submerged() || role_at(instance, surface.inputs) != CausticRole::Receiver) return;
    set_up_glass(surface.inputs, path, instance, boundary, wave.sampler(settings.seed, path.tag.path));
    const PrincipledBsdf bsdf = surface.bsdf(*albedo_tables);

    path.weight.throughput *= boundary.transmittance(false, hit.t - path.ray.t_min);
    PhotonMap::for_each_reach(is_seen, [&](Reach reach) {
      if ((found & bit_of(reach)) != 0)
        gather_on(path, geometry, surface, bsdf, reach, bounce - path.tag.clear_bounces + (is_clear ? 0 : 1));
    });
  }

  GLIMMER_HD static uint32_t bit_of(Reach reach) { return 1u << static_cast<uint32_t>(reach); }

  GLIMMER_HD void gather_on(Path path, const SurfaceGeometry& geometry, const LayeredSurface& surface,
                            const PrincipledBsdf& bsdf, Reach reach, uint32_t opaque_bounces) const {
    const float radius = map.grid.radius(geometry.position, reach);
    const Vec3 normal = facing(geometry.normal, surface.wo);
    path.weight.throughput *= 2.0f / (kPi * square(radius));
    gather_photons(path, geometry.position, reach, opaque_bounces, [&](const Photon& photon) {
      const float agreement = dot(photon.normal.unpacked(), normal);
      if (std::abs(agreement) < kLeastAgreement ||
          std::abs(dot(photon.position - geometry.position, normal)) > kThickness * radius)
        return Vec3(0.0f);
      return bsdf.evaluate(surface.vertex.frame().to_local(photon.toward_light.unpacked()), agreement < 0.0f)
          .value;
    });
  }
};

struct GatherInMedia : PhotonGatherer {
  std::span<const uint32_t> indices;

  GLIMMER_HD void operator()(uint32_t item) const {
    Path path = paths.get(indices[item]);
    const Hit collision = hits[indices[item]];
    if (is_spent(path)) return;
    const Vec3 position = path.ray.origin + collision.t * path.ray.direction;
    const float radius = map.grid.radius(position, Reach::Indirect);
    const HenyeyGreenstein phase{scene.materials[collision.primitive].medium_anisotropy};
    path.weight.throughput *= 15.0f / (8.0f * kPi * radius * square(radius));
    gather_photons(path, position, Reach::Indirect, bounce - path.tag.clear_bounces + 1,
                   [&](const Photon& photon) {
                     return Vec3(photon.medium == collision.primitive
                                     ? phase.value(dot(path.ray.direction, photon.toward_light.unpacked()))
                                     : 0.0f);
                   });
  }
};

}  // namespace glimmer::kernels
