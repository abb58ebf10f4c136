#pragma once

#include "glimmer/film/film.h"
#include "glimmer/integrator/queues.h"
#include "glimmer/integrator/wave.h"
#include "glimmer/integrator/world.h"

namespace glimmer::kernels {

/// Ends the paths that see the backdrop, before shading would. On the ground, it takes one sample of the
/// light that would arrive if nothing were in the way, and has a shadow ray find how much of that does.
struct MeetBackdrop {
  World world;
  Wave wave;
  uint32_t seed;
  uint32_t bounce;
  PathQueue paths;
  std::span<const Hit> hits;
  std::span<uint32_t> hit_instances;
  ShadowQueue shadows;
  PathQueue next_paths;
  std::span<BackdropPixel> samples;  ///< By path.

  bool needs_rare_code() const { return world.scene.has_placed_textures; }

  GLIMMER_HD void operator()(uint32_t index) const {
    const Path path = paths.get(index);
    if (path.tag.type == PathType::Mirrored) return finish_reflection(index, path);
    if (path.tag.type != PathType::Camera) return;
    const float landing = world.backdrop.landing(path.ray, hits[index].t);
    if (!is_finite(landing) && hit_instances[index] != kNone) return;

    const Vec3 share = path.weight.throughput * path.tag.eta_scale;
    const Vec3 direction = path.ray.direction;
    BackdropPixel sample{.environment = share * (world.backdrop.blurred.has_map()
                                                     ? world.backdrop.blurred.radiance(direction)
                                                     : world.lights.from_environment(direction).radiance)};
    if (is_finite(landing)) {
      const Vec3 position = path.ray.origin + landing * direction;
      sample.ground = share * (world.backdrop.shadow_strength * fade_at(path));
      sample.open = share - sample.ground;
      sample.unshadowed = light_ground(position, path.tag.path);
      if (world.backdrop.reflection > 0.0f) reflect(path, position);
    } else {
      sample.open = share;
    }
    samples[path.tag.path] = sample;
    end_path(index);
  }

  GLIMMER_HD void end_path(uint32_t index) const {
    hit_instances[index] = kNone;
    paths.weights[index] = {Vec3(0.0f), 0.0f};
  }

  GLIMMER_HD float fade_at(const Path& path) const {
    return world.backdrop.fade.at(wave.pixel_position(path.tag.path), wave.image);
  }

  /// Sends the path on, off a facet that has the slopes of GGX.
  GLIMMER_HD void reflect(Path path, Vec3 position) const {
    const Vec2 u = wave.sampler(seed, path.tag.path).get2(dimension(Draw::Direction, bounce));
    const Vec2 slope =
        square(world.backdrop.reflection_roughness) * std::sqrt(u.x / (1.0f - u.x)) * unit_circle(u.y);
    const Vec3 direction = glm::reflect(path.ray.direction, normalize(Vec3(slope.x, 1.0f, slope.y)));
    path.ray = {.origin = position, .direction = {direction.x, std::abs(direction.y), direction.z}};
    path.weight = {path.weight.throughput * (world.backdrop.reflection * fade_at(path)), 0.0f};
    path.tag.type = PathType::Mirrored;
    path.tag.set(PathFlag::SeeksGuide, false);
    next_paths.push(path);
  }

  /// The image of the scene covers its share of the background. That of the sky is left out, so that the
  /// ground stays unseen.
  GLIMMER_HD void finish_reflection(uint32_t index, const Path& path) const {
    if (hit_instances[index] == kNone) return end_path(index);
    const float uncovered = 1.0f - world.backdrop.reflection * fade_at(path);
    BackdropPixel& sample = samples[path.tag.path];
    sample.open *= uncovered;
    sample.ground *= uncovered;
    sample.environment *= uncovered;
    paths.tags[index].type = PathType::Specular;
  }

  /// Returns the irradiance if nothing were in the way.
  GLIMMER_HD Vec3 light_ground(Vec3 position, uint32_t path) const {
    const LightSample light = find_light(position, wave.sampler(seed, path));
    if (light.direction.y <= 0.0f || light.is_void()) return Vec3(0.0f);
    const Vec3 irradiance = light.radiance * (light.direction.y / light.pdf);
    // From the lamp's end: near the horizon the ground is so far off that, seen from there, all boxes
    // overlap.
    const Ray to_light = light.shadow_ray(position);
    const Ray from_light{.origin = light.shadow_end, .direction = -to_light.direction, .t_max = 1.0f};
    shadows.push(light.is_distant || !light.casts_shadows ? to_light : from_light,
                 {irradiance, wave.ground_sum(path)});
    return irradiance;
  }

  /// Half of the samples aim at a light, and half go by the cosine, which suits a broad sky better.
  GLIMMER_HD LightSample find_light(Vec3 position, const SobolSampler& sampler) const {
    const float light_chance = world.lights.can_sample() ? 0.5f : 0.0f;
    const Vec2 u = sampler.get2(dimension(Draw::LightPoint, bounce));
    LightSample light;
    if (sampler.get1(dimension(Draw::LobeAndRoulette, bounce)) < light_chance) {
      light = world.lights.sample(world.scene, moment_of(sampler), {position, {0, 1, 0}},
                                  sampler.get2(dimension(Draw::LightChoice, bounce)), u);
    } else {
      const Vec3 local = sample_cosine_hemisphere(u);
      light.direction = {local.x, local.z, local.y};
      const LightArrival arrival = world.lights.from_environment(light.direction);
      light.radiance = arrival.radiance;
      light.pdf = arrival.pdf;
    }
    light.pdf *= light_chance;
    if (light.is_distant && !light.is_delta) light.pdf += (1.0f - light_chance) * light.direction.y / kPi;
    return light;
  }
};

}  // namespace glimmer::kernels
