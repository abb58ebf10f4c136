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
/// first weight is the density there, relative to the material's. Only photons need that.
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
                           .weights = {caustics.is_on() ? flight.density() : 0.0f, 0.0f},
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

  bool needs_rare_code() const { return scene.has_placed_textures; }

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
    const LocalGuide guide =
        field.is_on() ? guide_at(path, position, Vec3(0.0f), 1.0f, 1.0f - std::abs(phase.mean_cosine))
                      : LocalGuide();
    if (lights.can_sample()) aim_at_light(path, position, phase, guide, sampler);
    turn(path, position, phase, guide, sampler);
  }

  GLIMMER_HD void aim_at_light(const Path& path, Vec3 position, HenyeyGreenstein phase,
                               const LocalGuide& guide, const SobolSampler& sampler) const {
    const LightDraw draw = draw_light(guide, sampler);
    const LightSample light = lights.sample(scene, moment(path), {position}, draw.choice, draw.point);
    if (light.is_void()) return;
    const float value = phase.value(dot(path.ray.direction, light.direction));
    float share =
        light.is_delta ? 1.0f : light_mis_weight(light.pdf, guide.mixed_pdf(light.direction, value));
    share += (1.0f - share) * chance_to_miss(light, 1.0f);
    if (path.tag.type >= PathType::Direct && !light.is_distant)
      share *= halo_blur.factor(position, light.shadow_end);
    const Vec3 gain = path.weight.throughput * light.radiance * (value * share / (light.pdf * draw.density));
    queue_shadow_ray(path, {gain, light.shadow_ray(position), false});
  }

  GLIMMER_HD void turn(const Path& path, Vec3 position, HenyeyGreenstein phase, const LocalGuide& guide,
                       const SobolSampler& sampler) const {
    Vec2 u = sampler.get2(dimension(Draw::Direction, bounce));
    const bool is_guided = guide.takes(u.x);
    const Vec3 direction = is_guided ? guide.sample(u) : phase.sample(path.ray.direction, u);
    const float value = phase.value(dot(path.ray.direction, direction));
    const float pdf = guide.mixed_pdf(direction, value);
    const float gain = pdf == value ? 1.0f : value / pdf;  // A GPU's division is not exact.
    const Vec3 throughput = path.weight.throughput * gain;
    const float survival = survival_chance(throughput, path.tag, guide, {direction, pdf, gain, 0.25f / kPi});
    if (sampler.get1(dimension(Draw::LobeAndRoulette, bounce)) >= survival) return;
    PathTag tag = path.tag;
    tag.receiver_normal = {};
    tag.reenters_emitter = false;
    tag.set(PathFlag::Diffuse);
    tag.set(PathFlag::LeavesHalo, tag.type >= PathType::Direct);
    tag.leave(caustics.role_in_medium(), false);
    tag.type = tag.type >= PathType::Direct ? PathType::Indirect : PathType::Direct;
    next_paths.push({{.origin = position, .direction = direction}, {throughput / survival, pdf}, tag});
  }
};

/// Dims the light of each shadow ray that no surface stopped, or perhaps only a pane, by the media on its
/// way.
struct DimShadowRays {
  static constexpr int kResidentBlocks = 4;

  MediaView media;
  SceneView scene;
  Wave wave;
  uint32_t seed;
  uint32_t bounce;
  ShadowQueue shadows;
  const float* times;  ///< Of the shadow rays; null if nothing moves.
  std::span<const uint32_t> occluders;
  std::span<const uint32_t> solids;  ///< By path.

  GLIMMER_HD void operator()(uint32_t index) const {
    const uint32_t occluder = occluders[index];
    if (occluder != kNone && !scene.panes.contains(occluder)) return;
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
