#pragma once

#include "glimmer/integrator/queues.h"
#include "glimmer/integrator/world.h"
#include "glimmer/shading/bsdf/fresnel.h"
#include "glimmer/shading/media/optics.h"
#include "glimmer/shading/splat_point.h"
#include "glimmer/shading/surface_look.h"

namespace glimmer::kernels {

/// Writes what paths have hit into their AOVs. At the first bounce that is every path's first surface. Later
/// it serves only the guides of those that have met nothing but mirrors and smooth glass.
struct RecordSurfaces {
  static constexpr int kResidentBlocks = 4;
  static constexpr float kMirrorRoughness = 0.06f;
  static constexpr float kFlatCosine = 0.9999f;  ///< Between a flat mirror's two normals.

  World world;
  CameraRays camera;
  RayCones cones;
  PastFrame past;
  uint32_t bounce;
  bool is_last_bounce;  ///< For guides: no mirror is followed any further.
  PathQueue paths;
  const float* times;
  std::span<const Hit> hits;
  std::span<const uint32_t> hit_instances;
  const uint32_t* tests;  ///< May be null.
  AovRecords records;

  /// What the AOVs need to know of a hit.
  struct Surface {
    Vec3 position;
    Vec3 normal;  ///< On the side that the ray came from.
    Vec3 albedo;
    Vec3 emission;
    Vec3 tint;  ///< Of what is seen in it or through it.
    float diffuse;
    bool is_mirror;  ///< Or smooth glass.
    bool reflects;
    bool is_flat;
    float ior_before;  ///< Of the solid that the ray has come through, which makes its way seem shorter.
    PastFrame::Motion motion;
    float spread = 0.0f;  ///< The variance of the position.
    bool is_splat = false;
  };

  bool needs_rare_code() const { return world.scene.has_placed_textures; }

  GLIMMER_HD void operator()(uint32_t index) const {
    PathTag tag = paths.tags[index];
    if (bounce > 0 && !tag.has(PathFlag::SeeksGuide)) return;
    const Ray ray = paths.rays[index];
    const uint32_t instance = hit_instances[index];
    const float t = hits[index].t;
    if (!records.centers.empty()) {
      const float depth = instance == kNone ? kInfinity : camera.depth(ray.origin + t * ray.direction);
      records.centers[tag.path] = {depth, instance, tests ? tests[index] : 0};
      return;
    }
    const Surface surface = instance == kNone ? Surface{} : describe(index, instance, ray);
    if (bounce == 0 && !records.surfaces.empty())
      records.surfaces[tag.path] = {surface.albedo, instance == kNone ? 0u : 1u, surface.normal};
    if (records.guides.empty()) return;

    GuidePixel guide = bounce == 0
                           ? GuidePixel{.albedo = Vec3(1.0f), .position = ray.origin, .distance = 0.0f}
                           : records.guides[tag.path];
    MirrorChain mirrors = bounce == 0 ? MirrorChain{} : records.mirrors[tag.path];
    const bool is_followed = bounce == 0 || has_followed(tag, mirrors.image_of(ray.direction), guide);
    if (is_followed) {
      guide.is_edited |= past.is_edited(instance);
      update_guide(guide, mirrors, tag, ray, t, instance == kNone ? nullptr : &surface);
      records.guides[tag.path] = guide;
    }
    const bool goes_on = is_followed && guide.complete == 0;
    if (goes_on) records.mirrors[tag.path] = mirrors;
    if (bounce == 0 && !goes_on) return;
    tag.set(PathFlag::SeeksGuide, goes_on);
    tag.set(PathFlag::GuideMayReflect, surface.reflects);
    paths.tags[index] = tag;
  }

  /// Whether the path has left its last surface the way that most light does.
  GLIMMER_HD static bool has_followed(const PathTag& tag, Vec3 direction, const GuidePixel& guide) {
    return !tag.has(PathFlag::Diffuse) &&
           (tag.has(PathFlag::GuideMayReflect) || dot(direction, guide.normal) < 0.0f);
  }

  /// Until a guide is complete, its albedo is the tint of the mirrors so far.
  GLIMMER_HD void update_guide(GuidePixel& guide, MirrorChain& mirrors, const PathTag& tag, const Ray& ray,
                               float t, const Surface* surface) const {
    const bool may_see_backdrop = world.backdrop.is_apart && tag.type == PathType::Camera;
    const float landing = may_see_backdrop ? world.backdrop.landing(ray, t) : kInfinity;
    guide.complete = 1;
    if (is_finite(landing) || (may_see_backdrop && !surface)) {
      guide.backdrop = 1.0f;
      if (bounce == 0) guide.albedo = Vec3(is_finite(landing) ? world.backdrop.reflection : 0.0f);
      if (!is_finite(landing)) return reach_sky(guide);
      return reach(guide, mirrors, ray, landing,
                   {.position = ray.origin + landing * ray.direction,
                    .normal = {0, 1, 0},
                    .diffuse = 1.0f,
                    .ior_before = 1.0f});
    }
    const Vec3 emission = surface ? surface->emission : world.lights.distant.radiance(ray.direction);
    if (bounce == 0) guide.emission = emission;
    if (surface) {
      reach(guide, mirrors, ray, t, *surface);
    } else {
      reach_sky(guide);
    }
    if (surface && surface->is_mirror && !is_last_bounce) {
      pass_mirror(guide, mirrors, ray, *surface);
      guide.albedo *= surface->tint;
      guide.complete = 0;
      return;
    }
    // How much of a light survives a mirror is only guessed here, so there it scales the pixel like an
    // albedo.
    // A splat's colour is itself the noise that is to be removed.
    if (surface && surface->is_splat) return;
    guide.albedo *= (surface ? surface->albedo : Vec3(0.0f)) + (bounce == 0 ? Vec3(0.0f) : emission);
  }

  GLIMMER_HD static void reach_sky(GuidePixel& guide) {
    if (guide.is_distorted) return;
    guide.distance = kInfinity;
    guide.motion = Vec3(0.0f);
  }

  /// Takes the guide along the ray to a surface.
  GLIMMER_HD void reach(GuidePixel& guide, const MirrorChain& mirrors, const Ray& ray, float t,
                        const Surface& surface) const {
    guide.hits = 1;
    guide.position =
        bounce == 0 ? surface.position : guide.position + mirrors.image_of(surface.position - ray.origin);
    guide.normal = mirrors.image_of(surface.normal);
    guide.diffuse = surface.diffuse;
    guide.spread = surface.spread;
    guide.is_splat = surface.is_splat;
    if (guide.is_distorted) return;
    guide.distance += t / surface.ior_before;
    guide.motion += t * mirrors.drift + mirrors.image_of(surface.motion.travel);
  }

  /// What a flat mirror or flat glass shows does not move along with it, but a mirror's motion does move its
  /// image.
  GLIMMER_HD static void pass_mirror(GuidePixel& guide, MirrorChain& mirrors, const Ray& ray,
                                     const Surface& surface) {
    guide.is_distorted |= !surface.is_flat || (surface.reflects && mirrors.is_full());
    if (guide.is_distorted) return;
    guide.motion -= mirrors.image_of(surface.motion.travel);
    if (!surface.reflects) return;
    const Vec3 past_normal = surface.normal + surface.motion.turn;
    const Vec3 reflected = glm::reflect(ray.direction, surface.normal);
    guide.motion += mirrors.image_of(2.0f * dot(surface.motion.travel, past_normal) * past_normal);
    if (surface.motion.turn != Vec3(0.0f))
      mirrors.drift += mirrors.image_of(glm::reflect(reflected, past_normal) - ray.direction);
    mirrors.add(surface.normal);
  }

  GLIMMER_HD Surface describe(uint32_t index, uint32_t instance, const Ray& ray) const {
    const SceneView& scene = world.scene;
    const Instance placed = scene.instance_at(instance, moment_at(times, index));
    SurfacePoint point = SurfacePoint::at_hit(scene, ray, instance, placed, hits[index]);
    if (scene.holds_splats(instance)) return describe_splat(index, instance, ray, point);
    const SurfaceGeometry geometry = point.geometry();
    filter_textures(point, geometry, scene, cones, ray, hits[index].t,
                    bounce == 0 ? 0.0f : paths.weights[index].pdf);
    const MaterialParameters& parameters = scene.materials[point.appearance().material];
    const SurfaceMaterial material(scene, point);
    const auto [inputs, normal, albedo] = SurfaceLook(parameters, material, geometry, ray.direction);
    const float diffuse = inputs.opaque_share() * average(inputs.base_color) / max(average(albedo), 1e-6f);
    const bool is_trapped =
        !inputs.thin_walled && refracted_cosine(-dot(ray.direction, normal), inputs.eta()) <= 0.0f;
    const bool is_mirror = inputs.roughness < kMirrorRoughness && inputs.opaque_share() < 0.5f &&
                           !parameters.unlit && !is_murky(parameters, placed);
    const bool reflects = inputs.metallic >= 0.5f || is_trapped;
    const bool is_flat =
        is_mirror && ((inputs.thin_walled && !reflects) ||
                      (point.is_flat() && std::abs(dot(normal, geometry.normal)) > kFlatCosine));
    PastFrame::Motion motion = past.motion(scene, instance, point, geometry.local_normal);
    if (inputs.from_inside) motion.turn = -motion.turn;
    return {.position = geometry.position,
            .normal = normal,
            .albedo = albedo,
            .emission = material.emission(!inputs.from_inside),
            .tint = inputs.base_color,
            .diffuse = max(saturate(diffuse), square(min(2.0f * inputs.roughness, 1.0f))),
            .is_mirror = is_mirror,
            .reflects = reflects,
            .is_flat = is_flat,
            .ior_before = inputs.from_inside && parameters.is_solid() ? parameters.ior : 1.0f,
            .motion = motion};
  }

  /// Each ray stops at another splat, so their own normals and exact places would only mislead a denoiser.
  GLIMMER_HD Surface describe_splat(uint32_t index, uint32_t instance, const Ray& ray,
                                    const SurfacePoint& ball) const {
    constexpr float kDepthOfLayers = 0.03f;  // As a share of the distance.
    const SplatPoint point(world.scene, ray, instance, hits[index], moment_at(times, index));
    return {.position = ray.origin + hits[index].t * ray.direction,
            .normal = -ray.direction,
            .albedo = min(point.radiance(), Vec3(1.0f)),
            .diffuse = 1.0f,
            .ior_before = 1.0f,
            .motion = {past.motion(world.scene, instance, ball, {0, 1, 0}).travel},
            .spread = square(kDepthOfLayers * hits[index].t),
            .is_splat = true};
  }

  /// Whether most paths scatter within the solid, so that nothing shows clearly through it.
  GLIMMER_HD bool is_murky(const MaterialParameters& parameters, const Instance& placed) const {
    if (!parameters.has_medium() || !parameters.is_solid()) return false;
    const Vec3 size = transform_magnitudes(placed.to_world.linear,
                                           world.scene.geometries[placed.geometry].primitives.bounds.size());
    return average(extinction(parameters)) * min(min(size.x, size.y), size.z) > 1.0f;
  }
};

/// In a wave that is only for AOVs, ends the paths that have no more to record. They miss at once.
struct EndRecordedPaths {
  PathQueue paths;
  std::span<Hit> hits;
  std::span<uint32_t> hit_instances;

  GLIMMER_HD void operator()(uint32_t index) const {
    if (paths.tags[index].has(PathFlag::SeeksGuide)) return;
    hits[index] = {.t = paths.rays[index].t_min};
    hit_instances[index] = kNone;
    paths.tags[index].set(PathFlag::InSolid, false);
  }
};

}  // namespace glimmer::kernels
