// The stages that run only if the scene has media.
#pragma once

#include "glimmer/integrator/media/passage.h"
#include "glimmer/integrator/stages/path_shader.h"
#include "glimmer/integrator/world.h"
#include "glimmer/shading/interior.h"
#include "glimmer/shading/media/phase.h"
#include "glimmer/shading/media/tracking.h"
#include "glimmer/shading/panes.h"

namespace glimmer::kernels {

/// Finds whether each path collides in a medium before it reaches its hit, and gathers the medium's glow. One
/// that does is left to ScatterPaths, with its distance and its medium's material in place of the hit, whose
/// first weight is 1 in a grid.
struct TrackPaths : PathShader {
  static constexpr int kResidentBlocks = 4;

  MediaView media;
  BackdropView backdrop;
  std::span<const Interior> interiors;
  std::span<Hit> collisions;  ///< The same memory as `hits`.
  IndexQueue collided;

  GLIMMER_HD void operator()(uint32_t index) const {
    Path path = paths.get(index);
    const SobolSampler sampler = wave.sampler(settings.seed, path.tag.path);
    const uint32_t solid = solid_around(index, path);
    shadow_solids[path.tag.path] = kNone;

    const Ray ray{path.ray.origin, path.ray.t_min, path.ray.direction, reach(path, hits[index].t)};
    const uint32_t family = dimension(Draw::Direction, bounce);
    // Only the camera's ray needs a draw for the pixel, so those of later bounces are free.
    const float u_hero = sampler.get1(dimension(Draw::Pixel, bounce + 1));
    FreeFlight flight(TrackingDice(sampler, family), path.weight.throughput, u_hero, ray.t_max);
    Passage{media, scene, ray, moment(path), solid}.track(flight);
    path.weight.throughput *= flight.weight();

    if (flight.material()) {
      const Collision collision = flight.collision();
      if (solid != kNone)
        path.weight.throughput *= unabsorbed_share(scene.materials[solid], flight.end() - ray.t_min);
      gather(path, {collision.emission, 0.0f});
      path.weight.throughput *= collision.albedo;
      shadow_solids[path.tag.path] = solid;
      collisions[index] = {.t = flight.end(),
                           .weights = {flight.is_in_grid() ? 1.0f : 0.0f, 0.0f},
                           .primitive = static_cast<uint32_t>(flight.material() - scene.materials.data())};
      collided.push(index);
    }
    paths.weights[index] = path.weight;
  }

  GLIMMER_HD float reach(const Path& path, float t_hit) const {
    return path.tag.type == PathType::Camera ? min(backdrop.landing(path.ray, t_hit), t_hit) : t_hit;
  }

  /// As Boundary has it: a path that meets the back of a solid is inside it, even if it never entered.
  GLIMMER_HD uint32_t solid_around(uint32_t index, const Path& path) const {
    if (path.tag.has(PathFlag::InSolid)) return interiors[path.tag.path].medium();
    const uint32_t instance = hit_instances[index];
    if (instance == kNone) return kNone;
    const uint32_t material = scene.appearances[instance].material;
    if (!scene.materials[material].is_solid()) return kNone;
    const Instance placed = scene.instance_at(instance, moment(path));
    const SurfacePoint point = SurfacePoint::at_hit(scene, path.ray, instance, placed, hits[index]);
    return point.geometry().is_front_to(path.ray.direction) ? kNone : material;
  }
};

/// Does for a collision what shading does for a hit, and then hides the path from the stages for surfaces.
struct ScatterPaths : PathShader {
  static constexpr int kResidentBlocks = 4;

  std::span<const uint32_t> indices;
  std::span<uint32_t> missed;  ///< The same memory as `hit_instances`.

  GLIMMER_HD void operator()(uint32_t item) const {
    const uint32_t index = indices[item];
    const Path path = paths.get(index);
    missed[index] = kNone;
    paths.weights[index] = {Vec3(0.0f), 0.0f};
    paths.tags[index].type = PathType::Indirect;
    if (is_spent(path)) return;

    const Hit collision = hits[index];
    const Vec3 position = path.ray.origin + collision.t * path.ray.direction;
    const HenyeyGreenstein phase{scene.materials[collision.primitive].medium_anisotropy};
    const SobolSampler sampler = wave.sampler(settings.seed, path.tag.path);
    if (lights.can_sample()) aim_at_light(path, position, phase, sampler);
    turn(path, position, phase, role_of_collision(collision), sampler);
  }

  GLIMMER_HD void aim_at_light(const Path& path, Vec3 position, HenyeyGreenstein phase,
                               const SobolSampler& sampler) const {
    const LightSample light =
        lights.sample(scene, moment(path), {position}, sampler.get2(dimension(Draw::LightChoice, bounce)),
                      sampler.get2(dimension(Draw::LightPoint, bounce)));
    if (light.is_void()) return;
    const float value = phase.value(dot(path.ray.direction, light.direction));
    float share = light.is_delta ? 1.0f : light_mis_weight(light.pdf, value);
    share += (1.0f - share) * chance_to_miss(light, 1.0f);
    const Vec3 gain = path.weight.throughput * light.radiance * (value * share / light.pdf);
    queue_shadow_ray(path, {gain, light.shadow_ray(position), false});
  }

  GLIMMER_HD void turn(const Path& path, Vec3 position, HenyeyGreenstein phase, CausticRole role,
                       const SobolSampler& sampler) const {
    const float survival = survival_chance(path.weight.throughput, path.tag);
    if (sampler.get1(dimension(Draw::LobeAndRoulette, bounce)) >= survival) return;
    const Vec3 direction = phase.sample(path.ray.direction, sampler.get2(dimension(Draw::Direction, bounce)));
    const float pdf = phase.value(dot(path.ray.direction, direction));
    PathTag tag = path.tag;
    tag.receiver_normal = {};
    tag.reenters_emitter = false;
    tag.set(PathFlag::Diffuse);
    tag.leave(role, false);
    tag.type = tag.type >= PathType::Direct ? PathType::Indirect : PathType::Direct;
    next_paths.push(
        {{.origin = position, .direction = direction}, {path.weight.throughput / survival, pdf}, tag});
  }
};

/// Dims the light of each shadow ray that no surface stopped, or perhaps only a pane, by the media on its
/// way.
struct DimShadowRays {
  static constexpr int kResidentBlocks = 4;

  MediaView media;
  SceneView scene;
  bool solids_are_panes;
  Wave wave;
  uint32_t seed;
  uint32_t bounce;
  ShadowQueue shadows;
  const float* times;  ///< Of the shadow rays; null if nothing moves.
  std::span<const uint32_t> occluders;
  std::span<const uint32_t> solids;  ///< By path.

  GLIMMER_HD void operator()(uint32_t index) const {
    const uint32_t occluder = occluders[index];
    if (occluder != kNone &&
        !is_pane(scene.materials[scene.appearances[occluder].material], solids_are_panes))
      return;
    PendingLight& light = shadows.lights[index];
    const uint32_t path = wave.path_of_sum(light.path);
    // CrossPanes sees to the solids that it crosses.
    const uint32_t solid = occluder == kNone ? solids[path] : kNone;
    const Ray queued = shadows.rays[index];
    const float speed = length(queued.direction);
    if (speed == 0.0f) return;

    const Ray ray{queued.origin, 0.0f, queued.direction / speed, queued.t_max * speed};
    Transmittance left(TrackingDice(wave.sampler(seed, path), dimension(Draw::LightPoint, bounce)),
                       ray.t_max);
    Passage{media, scene, ray, moment_at(times, index), solid}.track(left);
    light.radiance *= left.share();
    if (solid != kNone && is_finite(ray.t_max))
      light.radiance *= unabsorbed_share(scene.materials[solid], ray.t_max);
  }
};

}  // namespace glimmer::kernels
