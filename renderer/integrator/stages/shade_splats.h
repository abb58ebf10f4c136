// The stages for paths that have stopped at a splat. Splats hold captured light, so those paths end there.
//
//   QueueSplatRays -> trace again -> ShadeSplats -> [trace shadow rays] -> AddSplatLight
#pragma once

#include "glimmer/integrator/stages/layered_shader.h"
#include "glimmer/shading/splat_point.h"

namespace glimmer {

/// Its entries are in the order of the paths' queue. Those of other paths have rays without a direction.
struct SplatQueue {
  std::span<Ray> rays;  ///< The paths' own, and then their shadow rays.
  std::span<Hit> hits;
  std::span<uint32_t> instances;
  std::span<PendingLight> lights;
};

namespace kernels {

struct QueueSplatRays {
  SceneView scene;
  std::span<const Ray> rays;
  std::span<const uint32_t> hit_instances;
  SplatQueue queue;

  GLIMMER_HD void operator()(uint32_t index) const {
    queue.rays[index] = scene.holds_splats(hit_instances[index]) ? rays[index] : Ray{};
  }
};

struct ShadeSplats : LayeredShader {
  static constexpr int kResidentBlocks = 4;

  SplatQueue queue;
  bool is_backdrop_apart;
  bool has_shadows;

  GLIMMER_HD void operator()(uint32_t index) const {
    const uint32_t instance = hit_instances[index];
    if (!scene.holds_splats(instance)) return;
    const Path path = paths.get(index);
    const SplatPoint point(scene, path.ray, instance, hits[index], moment(path));
    const Boundary boundary(scene.materials, scene.appearances[instance].material, true,
                            path.tag.has(PathFlag::InSolid) ? interiors[path.tag.path] : Interior(), false);
    const Vec3 gain = path.weight.throughput * boundary.transmittance(false, hits[index].t - path.ray.t_min) *
                      blend(index, path, point.radiance());
    queue.lights[index] = {path.tag.type == PathType::Indirect ? clamped(gain) : gain, path.tag.path};
    if (has_shadows) queue.rays[index] = shadow_ray(path, point);
  }

  /// Splats were trained to blend as sRGB values, and a plain mean of their radiances would be too pale. The
  /// geometric mean of two independent picks averages to a blend of square roots, which is nearly sRGB's.
  GLIMMER_HD Vec3 blend(uint32_t index, const Path& path, Vec3 first) const {
    const uint32_t other = queue.instances[index];
    if (scene.holds_splats(other))
      return glm::sqrt(first *
                       SplatPoint(scene, path.ray, other, queue.hits[index], moment(path)).radiance());
    if (other != kNone || (is_backdrop_apart && path.tag.type <= PathType::Mirrored)) return first;
    // A path whose first pick was the environment took that alone, so this one makes up for both.
    const Vec3 behind = min(lights.distant.radiance(path.ray.direction), Vec3(1.0f));
    return max(2.0f * glm::sqrt(first * behind) - behind, Vec3(0.0f));
  }

  /// Goes in one of a few directions, chosen by how much light each would bring. So the chance that it is
  /// blocked is the share of the light that the scene's objects take away. Those that are further off than
  /// the capture is large are its surroundings, whose light it was captured in.
  GLIMMER_HD Ray shadow_ray(const Path& path, const SplatPoint& point) const {
    constexpr uint32_t kCandidates = 6;
    // A capture's normals are rough, and it is mostly floors that shadows fall on.
    const Receiver receiver{point.position(), normalize_or(point.normal() + Vec3(0, 1, 0), {0, 1, 0})};
    const SobolSampler sampler = wave.sampler(settings.seed, path.tag.path);
    const Vec2 u_point = sampler.get2(dimension(Draw::LightPoint, bounce));
    const Vec2 u_choice = sampler.get2(dimension(Draw::LightChoice, bounce));
    float u = sampler.get1(dimension(Draw::LobeAndRoulette, bounce));
    Ray ray{.origin = receiver.position};
    float total = 0.0f;
    for (uint32_t candidate = 0; candidate < kCandidates; ++candidate) {
      const Vec2 shift = Vec2(1.0f, 2.0f) * (static_cast<float>(candidate) / kCandidates);
      const LightSample light =
          draw_candidate(path, receiver, candidate % 2 == 0, fract(u_choice + shift), fract(u_point + shift));
      const float weight = average(light.radiance) * dot(light.direction, receiver.normal) / light.pdf;
      if (light.is_void() || !(weight > 0.0f)) continue;
      const float share = weight / (total += weight);
      const bool is_taken = u < share;
      u = min(is_taken ? u / share : (u - share) / (1.0f - share), kBelowOne);
      if (!is_taken) continue;
      ray.direction = light.casts_shadows ? light.direction : Vec3(0.0f);
      ray.t_max =
          min(point.capture_radius(), light.is_distant ? kInfinity : distance(light.shadow_end, ray.origin));
    }
    return ray;
  }

  /// From the lights or by the cosine. Its density is the sum of both ways'.
  GLIMMER_HD LightSample draw_candidate(const Path& path, const Receiver& receiver, bool aims, Vec2 u_choice,
                                        Vec2 u) const {
    constexpr float kFaintest = 1e-9f;  // With no light at all, shadows are those of an even sky.
    LightSample light;
    if (!aims) {
      light.direction = frame_about(receiver.normal).to_world(sample_cosine_hemisphere(u));
      const LightArrival arrival = lights.from_environment(light.direction);
      light.radiance = arrival.radiance + kFaintest;
      light.pdf = arrival.pdf;
    } else if (lights.can_sample()) {
      light = lights.sample(scene, moment(path), receiver, u_choice, u);
    }
    if (light.is_distant && !light.is_delta)
      light.pdf += max(dot(light.direction, receiver.normal), 0.0f) / kPi;
    return light;
  }
};

/// Ends the paths. No caustic falls on a splat, so clear things let its light through instead.
struct AddSplatLight {
  SceneView scene;
  SplatQueue queue;
  bool has_shadows;
  std::span<PathRadiance> radiance;
  std::span<PathWeight> weights;
  std::span<uint32_t> hit_instances;

  GLIMMER_HD void operator()(uint32_t index) const {
    if (!scene.holds_splats(hit_instances[index])) return;
    const PendingLight light = queue.lights[index];
    radiance[light.path].add(light.radiance * (has_shadows ? passed_by(queue.instances[index]) : Vec3(1.0f)));
    hit_instances[index] = kNone;
    weights[index] = {Vec3(0.0f), 0.0f};
  }

  GLIMMER_HD Vec3 passed_by(uint32_t occluder) const {
    constexpr float kThroughGlass = 0.7f;
    if (occluder == kNone || scene.appearances[occluder].emitter != kNone) return Vec3(1.0f);
    const MaterialParameters& material = scene.materials[scene.appearances[occluder].material];
    return kThroughGlass * material.transmission * (1.0f - material.metallic) * material.base_color;
  }
};

}  // namespace kernels
}  // namespace glimmer
