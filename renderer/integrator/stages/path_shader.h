#pragma once

#include <optional>

#include "glimmer/integrator/media/halo_blur.h"
#include "glimmer/integrator/queues.h"
#include "glimmer/integrator/stages/scatterer.h"
#include "glimmer/integrator/wave.h"
#include "glimmer/scene/settings.h"
#include "glimmer/shading/caustics.h"
#include "glimmer/shading/lights/lights.h"
#include "glimmer/shading/surface_material.h"

namespace glimmer::kernels {

/// The steps that take a path from its hit to its next ray, which the shading kernels share: gather the
/// light that it ran into, aim a shadow ray at a light, and scatter. The two ways of finding a light are
/// combined by multiple importance sampling.
struct PathShader {
  static constexpr uint32_t kFirstRouletteBounce = 2;
  /// A path survives with this many times its strength. At 1, the noise that roulette adds costs more time
  /// than the rays that it saves.
  static constexpr float kRouletteLeniency = 2.0f;

  SceneView scene;
  Lights lights;
  CausticSplit caustics;
  HaloBlur halo_blur;
  RayCones cones;
  GuideField field;
  Training training;
  const AlbedoTables* albedo_tables;
  Wave wave;
  PathSettings settings;
  BounceLimits limits;
  uint32_t bounce;
  PathQueue paths;
  std::span<const Hit> hits;
  std::span<const uint32_t> hit_instances;
  PathQueue next_paths;
  ShadowQueue shadows;
  std::span<PathRadiance> radiance;
  /// Empty unless there are media. By path: the material of the solid that its shadow ray starts in.
  std::span<uint32_t> shadow_solids;

  /// A shadow ray, and what the path gains if it gets through.
  struct Connection {
    Vec3 gain;
    Ray ray;
    bool passes;  ///< Through the surface.
  };

  /// The path as it leaves a hit.
  struct Continuation {
    Path path;
    bool passes;
    bool is_sharp;  ///< Its direction is the only one that its lobe has.
  };

  /// Whether the path ends at this vertex, if that is not on a clear surface.
  GLIMMER_HD bool is_spent(const Path& path) const {
    return bounce == limits.total || bounce - path.tag.clear_bounces >= limits.opaque;
  }

  GLIMMER_HD Moment moment(const Path& path) const {
    return scene.keys ? moment_of(wave.sampler(settings.seed, path.tag.path)) : Moment{};
  }

  /// Credits a path with light that it has run into.
  GLIMMER_HD void gather(const Path& path, const LightArrival& light) const {
    if (light.radiance == Vec3(0.0f)) return;
    const float share = path.weight.pdf > 0.0f ? bsdf_mis_weight(path.weight.pdf, light.pdf) : 1.0f;
    const Vec3 gain = path.weight.throughput * light.radiance * share;
    radiance[path.tag.path].add(path.tag.type == PathType::Indirect ? clamped(gain) : gain);
  }

  /// The same for an emitter or the environment, part of whose light photons may bring.
  GLIMMER_HD void gather_light(const Path& path, LightArrival light) const {
    if (path.tag.has(PathFlag::InCaustic)) light.radiance = caustics.for_camera(light.radiance);
    gather(path, light);
  }

  GLIMMER_HD void gather_emission(const Path& path, const SurfacePoint& point,
                                  const SurfaceGeometry& geometry) const {
    if (point.appearance().emitter == kNone || path.tag.reenters_emitter) return;
    const Receiver receiver{path.ray.origin, path.tag.receiver_normal.unpacked()};
    const float scale =
        path.tag.has(PathFlag::LeavesHalo) ? halo_blur.factor(path.ray.origin, geometry.position) : 1.0f;
    gather_light(path,
                 {scale * SurfaceMaterial(scene, point).emission(geometry.is_front_to(path.ray.direction)),
                  lights.emitter_pdf(point, geometry, receiver)});
  }

  /// `albedo` and `breadth` are those of the surface or the medium.
  GLIMMER_HD LocalGuide guide_at(const Path& path, Vec3 position, Vec3 normal, float albedo,
                                 float breadth) const {
    const float strength = average(path.weight.throughput) * path.tag.eta_scale * albedo;
    LocalGuide guide(field, {position, normal, strength, breadth}, radiance[path.tag.path]);
    if (TrainingVertex* record = training.vertex(wave, path.tag.path, bounce))
      guide.record_in(*record, training.tree.address(position, normal));
    return guide;
  }

  GLIMMER_HD LocalGuide guide_at(const Path& path, const PathVertex& vertex,
                                 const PrincipledBsdf& bsdf) const {
    if (!field.is_on() || bsdf.is_mirror()) return {};
    return guide_at(path, vertex.position(), vertex.frame().z, bsdf.albedo(), bsdf.breadth());
  }

  /// MIS weighs a light as if these numbers were uniform, since a path that runs into it must agree.
  GLIMMER_HD LightDraw draw_light(const LocalGuide& guide, const SobolSampler& sampler) const {
    const Vec2 choice = lights.has_choice() ? sampler.get2(dimension(Draw::LightChoice, bounce)) : Vec2(0.0f);
    return guide.steer({choice, sampler.get2(dimension(Draw::LightPoint, bounce))}, lights);
  }

  /// Samples a light. The plain kernel runs only where every ray can meet every emitter, and so does not ask.
  template <bool AsksVisibility, class When>
  GLIMMER_HD std::optional<Connection> connect(const Path& path, When when, const Scatterer& at,
                                               const SobolSampler& sampler) const {
    const auto& [vertex, bsdf, role, guide] = at;
    if (!lights.can_sample() || bsdf.is_mirror()) return std::nullopt;
    const LightDraw draw = draw_light(guide, sampler);
    LightSample light = lights.sample(
        scene, when, {vertex.position(), receiver_normal(vertex, bsdf).unpacked()}, draw.choice, draw.point);
    if (light.is_void()) return std::nullopt;
    if (role == CausticRole::Caster && path.tag.has(PathFlag::AfterReceiver))
      light.radiance = caustics.for_camera(light);

    const bool passes = vertex.is_behind(light.direction);
    const Vec3 wi = vertex.frame().to_local(light.direction);
    const BsdfValue scattering = bsdf.evaluate(wi, passes);
    if (scattering.value == Vec3(0.0f)) return std::nullopt;
    float share = light.is_delta
                      ? 1.0f
                      : light_mis_weight(light.pdf, at.pdf(light.direction, wi, passes, scattering.pdf));
    if constexpr (AsksVisibility) {
      const float diffuse =
          path.tag.has(PathFlag::Diffuse) ? 1.0f : scattering.diffuse_pdf / max(scattering.pdf, 1e-30f);
      share += (1.0f - share) * chance_to_miss(light, diffuse);
    }
    const Ray ray = light.shadow_ray(vertex.ray_origin(light.direction, passes));
    return Connection{
        path.weight.throughput * scattering.value * light.radiance * (share / (light.pdf * draw.density)),
        ray, passes};
  }

  /// The chance that a scattered ray toward this light cannot meet it, if it is diffuse with this chance and
  /// otherwise glossy. The shadow ray then takes over its share of the credit.
  GLIMMER_HD float chance_to_miss(const LightSample& light, float diffuse) const {
    const Visibility visibility = scene.visibility(light.instance);
    return (visibility.casts_shadows ? 0.0f : diffuse) +
           (visibility.seen_in_reflections ? 0.0f : 1.0f - diffuse);
  }

  GLIMMER_HD void queue_shadow_ray(const Path& path, const Connection& connection) const {
    if (connection.gain == Vec3(0.0f)) return;
    const bool is_indirect = path.tag.type >= PathType::Direct;
    shadows.push(connection.ray, {is_indirect ? clamped(connection.gain) : connection.gain, path.tag.path});
  }

  /// Samples a direction, and plays Russian roulette. Gives nothing if the path ends here.
  GLIMMER_HD std::optional<Continuation> scatter(const Path& path, bool is_emitter, const Scatterer& at,
                                                 const SobolSampler& sampler) const {
    const auto& [vertex, bsdf, role, guide] = at;
    const Vec2 u = sampler.get2(dimension(Draw::LobeAndRoulette, bounce));
    const BsdfSample sample = at.sample(u.x, sampler.get2(dimension(Draw::Direction, bounce)));
    const Vec3 throughput = path.weight.throughput * sample.weight;
    if (!is_finite(throughput)) {
      radiance[path.tag.path].add(throughput);  // For the film to count.
      return std::nullopt;
    }

    PathTag tag = path.tag;
    tag.eta_scale *= square(sample.eta);
    tag.receiver_normal = receiver_normal(vertex, bsdf);
    tag.type = type_after(tag.type, sample);
    if (sample.is_diffuse) tag.set(PathFlag::Diffuse);
    tag.set(PathFlag::LeavesHalo, false);
    tag.leave(role, sample.pdf == 0.0f);
    const Vec3 direction = normalize(vertex.frame().to_world(sample.direction));
    const float survival = survival_chance(throughput, tag, guide, at.step(sample, direction));
    if (u.y >= survival) return std::nullopt;

    tag.reenters_emitter = is_emitter && vertex.reenters(direction, sample.passes);
    const bool light_sampling_competes = vertex.is_behind(direction) == sample.passes;
    const Ray ray{.origin = vertex.ray_origin(direction, sample.passes), .direction = direction};
    const PathWeight weight{throughput / survival, light_sampling_competes ? sample.pdf : 0.0f};
    return Continuation{{ray, weight, tag}, sample.passes, sample.pdf == 0.0f};
  }

  GLIMMER_HD float survival_chance(Vec3 throughput, const PathTag& tag, const LocalGuide& guide,
                                   const LocalGuide::Step& step) const {
    const float strength = max_component(throughput) * tag.eta_scale;
    if (field.is_on()) return strength > 0.0f ? guide.survival(step) : 0.0f;
    return bounce < kFirstRouletteBounce && strength > 0.0f ? 1.0f : min(kRouletteLeniency * strength, 1.0f);
  }

  GLIMMER_HD static PathType type_after(PathType type, const BsdfSample& sample) {
    if (type >= PathType::Direct) return PathType::Indirect;
    if (sample.pdf > 0.0f) return PathType::Direct;
    return sample.passes ? type : PathType::Specular;
  }

  /// The weight of a light that was found by sampling the BSDF. With light_mis_weight, it adds up to 1.
  GLIMMER_HD float bsdf_mis_weight(float scattering_pdf, float light_pdf) const {
    if (settings.light_search == LightSearch::Both) return power_heuristic(scattering_pdf, light_pdf);
    return settings.light_search == LightSearch::ByLight && light_pdf > 0.0f ? 0.0f : 1.0f;
  }

  GLIMMER_HD float light_mis_weight(float light_pdf, float scattering_pdf) const {
    if (settings.light_search == LightSearch::Both) return power_heuristic(light_pdf, scattering_pdf);
    return settings.light_search == LightSearch::ByMaterial && scattering_pdf > 0.0f ? 0.0f : 1.0f;
  }

  GLIMMER_HD Vec3 clamped(Vec3 gain) const {
    const float peak = max_component(gain);
    return settings.clamp > 0.0f && peak > settings.clamp ? gain * (settings.clamp / peak) : gain;
  }

  /// Packed, because the next vertex must see the very same value to weigh a light that it runs into.
  GLIMMER_HD static PackedDirection receiver_normal(const PathVertex& vertex, const PrincipledBsdf& bsdf) {
    return PackedDirection(bsdf.sees_below_horizon() ? Vec3(0.0f) : vertex.frame().z);
  }
};

}  // namespace glimmer::kernels
