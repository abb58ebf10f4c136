#pragma once

#include "glimmer/accel/trace/trace_alone.h"
#include "glimmer/integrator/hit_filter.h"
#include "glimmer/integrator/media/sights.h"
#include "glimmer/integrator/pixel_sampling.h"
#include "glimmer/integrator/shot.h"
#include "glimmer/integrator/survey/survey_pixel.h"
#include "glimmer/shading/bsdf/fresnel.h"

namespace glimmer::kernels {

/// Adds one sample to each pixel of a survey. At glass it always goes through, where a path would toss a
/// coin: what guides a denoiser must have no noise of its own.
struct SurveyPixels {
  static constexpr int kResidentBlocks = 5;
  static constexpr float kMirrorRoughness = 0.06f;

  Shot shot;
  uint32_t first_pixel;  ///< Of the strip that `pixels` and `sights` cover.
  uint32_t sample;
  uint32_t most_mirrors;
  std::span<SurveyPixel> pixels;
  std::span<Sight> sights;  ///< Unless it is empty, it is filled, and `pixels` gets this sample alone.

  /// A ray on its way from the camera.
  struct Look {
    Ray ray;
    Moment moment;
    Vec3 tint{1.0f};
    uint32_t mirrors = 0;
    bool is_reflected = false;
    SurveyPixel seen;
  };

  GLIMMER_HD void operator()(uint32_t index) const {
    const Wave wave = shot.pass(sample);
    const uint32_t path = first_pixel + index;
    const size_t pixel = wave.film_index(path) - first_pixel;
    Look look{.ray = camera_ray(shot.camera, shot.settings, wave, path),
              .moment = moment_of(wave.sampler(shot.settings.seed, path))};
    Sight* sight = sights.empty() ? nullptr : &sights[pixel];
    while (advance(look, sight)) ++look.mirrors;

    SurveyPixel& stored = pixels[pixel];
    const uint32_t earlier = sights.empty() ? sample : 0;
    SurveyPixel mean = earlier == 0 ? SurveyPixel{} : stored;
    mean.add(look.seen, earlier + 1);
    stored = mean;
  }

  /// Returns whether the ray goes on.
  GLIMMER_HD bool advance(Look& look, Sight* sight) const {
    const World& world = shot.world;
    const LoneHit found =
        trace_alone(world.bvh, look.ray, look.moment,
                    HitFilter{world.scene, look.is_reflected ? RayType::Glossy : RayType::Camera});
    const bool may_see_backdrop = world.backdrop.is_apart && !look.is_reflected;
    const float landing = may_see_backdrop ? world.backdrop.landing(look.ray, found.hit.t) : kInfinity;
    if (sight && look.mirrors == 0)
      *sight = {{look.ray.origin, look.ray.t_min, look.ray.direction, min(found.hit.t, landing)},
                look.moment};
    if (found.instance != kNone && !is_finite(landing)) return see_surface(look, found);

    if (may_see_backdrop) {
      see_backdrop(look, landing);
    } else {
      see_light(look, Vec3(0.0f), world.lights.from_environment(look.ray.direction).radiance);
    }
    return false;
  }

  GLIMMER_HD static void see_backdrop(Look& look, float landing) {
    look.seen.backdrop = 1.0f;
    if (is_finite(landing)) settle(look, look.ray.origin + landing * look.ray.direction, {0, 1, 0}, 1.0f);
  }

  /// How much of a light survives a mirror is only guessed here, so there it scales the pixel like an albedo.
  GLIMMER_HD static void see_light(Look& look, Vec3 albedo, Vec3 emission) {
    if (look.mirrors == 0) look.seen.emission = emission;
    look.seen.albedo = look.tint * (look.mirrors == 0 ? albedo : albedo + emission);
  }

  GLIMMER_HD static void settle(Look& look, Vec3 position, Vec3 normal, float matte) {
    look.seen.hits = 1.0f;
    look.seen.position = position;
    look.seen.normal = normal;
    look.seen.matte = matte;
  }

  GLIMMER_HD bool see_surface(Look& look, const LoneHit& found) const {
    const SceneView& scene = shot.world.scene;
    const Instance placed = scene.instance_at(found.instance, look.moment);
    const SurfacePoint point = SurfacePoint::at_hit(scene, look.ray, found.instance, placed, found.hit);
    const SurfaceGeometry geometry = point.geometry();
    const MaterialParameters& parameters = scene.materials[point.appearance().material];
    const SurfaceMaterial material(scene, point);
    BsdfInputs inputs = material.plain_inputs();
    inputs.transmission = parameters.transmission;
    inputs.thin_walled = parameters.thin_walled;
    inputs.from_inside = dot(geometry.normal, look.ray.direction) > 0.0f;
    const Vec3 normal = material.shading_normal(geometry) * (inputs.from_inside ? -1.0f : 1.0f);

    const float roughness = square(min(2.0f * inputs.roughness, 1.0f));
    const Vec3 albedo = parameters.unlit ? inputs.base_color : head_on_albedo(inputs);
    const float diffuse = inputs.opaque_share() * average(inputs.base_color) / max(average(albedo), 1e-6f);
    settle(look, geometry.position, normal, max(saturate(diffuse), roughness));
    see_light(look, albedo, material.emission(!inputs.from_inside));

    const bool is_mirror = inputs.roughness < kMirrorRoughness && inputs.opaque_share() < 0.5f;
    if (!is_mirror || parameters.unlit || look.mirrors == most_mirrors) return false;
    look.tint *= inputs.base_color;
    const Vec3 direction = mirror_direction(look, inputs, normal);
    look.ray = {.origin = geometry.clear_point(direction), .direction = direction};
    return true;
  }

  GLIMMER_HD static Vec3 head_on_albedo(const BsdfInputs& inputs) {
    const float coat =
        (1.0f - inputs.metallic) * inputs.specular * square((inputs.ior - 1.0f) / (inputs.ior + 1.0f));
    return coat + (1.0f - coat) * inputs.base_color;
  }

  GLIMMER_HD static Vec3 mirror_direction(Look& look, const BsdfInputs& inputs, Vec3 normal) {
    const Vec3 wo = -look.ray.direction;
    if (inputs.metallic < 0.5f) {
      if (inputs.thin_walled) return look.ray.direction;
      if (refracted_cosine(dot(wo, normal), inputs.eta()) > 0.0f)
        return refract_through(wo, facing(normal, wo), inputs.eta());
    }
    look.is_reflected = true;
    return reflect_about(wo, normal);
  }
};

/// Traces one ray through each pixel's centre.
struct ProbePixels {
  Shot shot;
  std::span<ProbePixel> pixels;
  std::span<Sight> sights;  ///< May be empty.

  GLIMMER_HD void operator()(uint32_t path) const {
    const Wave wave = shot.pass(0);
    const Ray ray =
        shot.camera.ray((Vec2(wave.pixel_position(path)) + 0.5f) / Vec2(shot.size.width, shot.size.height));
    const LoneHit found =
        trace_alone(shot.world.bvh, ray, Moment{}, HitFilter{shot.world.scene, RayType::Camera});
    const float depth =
        found.instance == kNone ? kInfinity : shot.camera.depth(ray.origin + found.hit.t * ray.direction);
    pixels[wave.film_index(path)] = {depth, found.instance, found.tests};
    if (!sights.empty())
      sights[wave.film_index(path)] = {{ray.origin, ray.t_min, ray.direction, found.hit.t}};
  }
};

struct MaskPixels {
  std::span<const ProbePixel> probed;
  std::span<const uint8_t> values;  ///< By instance.
  std::span<uint8_t> pixels;

  GLIMMER_HD void operator()(uint32_t pixel) const {
    const auto value = [&](uint32_t instance) { return instance == kNone ? uint8_t{0} : values[instance]; };
    pixels[pixel] = value(probed[pixel].instance) | value(probed[pixel].medium);
  }
};

}  // namespace glimmer::kernels
