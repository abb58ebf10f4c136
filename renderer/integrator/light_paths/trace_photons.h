// The stages of a photon. It travels in a PathQueue, with its power as the throughput.
#pragma once

#include "glimmer/integrator/light_paths/casters.h"
#include "glimmer/integrator/light_paths/photon_map.h"
#include "glimmer/integrator/stages/layered_shader.h"
#include "glimmer/shading/media/optics.h"

namespace glimmer::kernels {

struct PhotonShader : LayeredShader {
  /// Corrections for grazing angles are bounded, since they would otherwise have no finite variance.
  static constexpr float kLeastCosine = 0.02f;

  std::span<Photon> photons;

  /// Sends a photon on from a surface that is no receiver.
  GLIMMER_HD void pass_on(Path path, uint32_t instance, float t, const SurfaceGeometry& geometry,
                          const Boundary& boundary, LayeredSurface& surface,
                          const SobolSampler& sampler) const {
    const bool at_pane = acts_as_pane(path, instance);
    const MaterialParameters& material = scene.materials[scene.appearances[instance].material];
    const bool is_caster = caustics.role(material, surface.inputs) == CausticRole::Caster;
    set_up_glass(surface.inputs, path, instance, boundary, sampler);
    if (at_pane && bounce == 0) keep_only_reflection(surface.inputs);
    const BsdfSample sample = surface.bsdf(*albedo_tables)
                                  .sample(sampler.get1(dimension(Draw::LobeAndRoulette, bounce)),
                                          sampler.get2(dimension(Draw::Direction, bounce)));
    if (sample.weight == Vec3(0.0f)) return;
    // Going straight through a pane is no caustic. Before its first caster, a photon has a shadow ray do
    // that.
    const bool goes_straight = at_pane && sample.passes && sample.pdf == 0.0f;
    if (goes_straight ? bounce == 0 : !is_caster) return;

    if (material.transmission > 0.0f) path.tag.count_clear_bounce();
    // Unlike radiance, power is not concentrated by refraction.
    path.weight.throughput *= sample.weight * square(sample.eta);
    if (goes_straight) {
      path.ray = beyond_pane(path.ray, t, geometry);
    } else {
      const Vec3 direction = normalize(surface.vertex.frame().to_world(sample.direction));
      path.weight.throughput *= adjoint_correction(surface, geometry.normal, direction);
      path.ray = {.origin = surface.vertex.ray_origin(direction, sample.passes), .direction = direction};
    }
    if (is_finite(path.weight.throughput)) queue_path(path, boundary.interior(sample.passes));
  }

  /// A shadow ray carries what passes a pane, so nearly all photons that start on one would be wasted.
  GLIMMER_HD static void keep_only_reflection(BsdfInputs& inputs) {
    if (inputs.roughness == 0.0f && inputs.anisotropy == 0.0f && inputs.metallic == 0.0f &&
        inputs.transmission == 1.0f)
      inputs.base_color = Vec3(0.0f);
  }

  /// Shading normals make scattering unlike in its two directions (Veach 1997, section 5.3).
  GLIMMER_HD static float adjoint_correction(const LayeredSurface& surface, Vec3 normal, Vec3 onward) {
    const Vec3 shading = surface.vertex.frame().z;
    const auto ratio = [](float above, float below) {
      return max(std::abs(above), kLeastCosine) / max(std::abs(below), kLeastCosine);
    };
    return ratio(dot(surface.wo, shading), dot(surface.wo, normal)) *
           ratio(dot(onward, normal), dot(onward, shading));
  }

  GLIMMER_HD void store(const Path& path, Vec3 position, Vec3 weight, Vec3 normal, uint32_t medium) const {
    if (!is_finite(weight)) return;
    Photon& photon = photons[path.tag.path];
    photon = {position,
              PackedDirection(-path.ray.direction),
              weight,
              PackedDirection(normal),
              medium,
              photon.bin,
              moment(path).time,
              static_cast<uint16_t>(bounce),
              static_cast<uint16_t>(bounce - path.tag.clear_bounces)};
  }
};

/// Picks a point of a caster and a light for it, and scatters that light. A shadow ray finds how much of it
/// arrives.
struct StartPhotons : PhotonShader {
  static constexpr int kResidentBlocks = 3;

  uint32_t first_photon;
  Casters casters;
  Distribution aim;

  bool needs_rare_code() const { return scene.has_placed_textures; }

  GLIMMER_HD void operator()(uint32_t index) const {
    const uint32_t number = first_photon + index;
    const SobolSampler sampler = wave.sampler(settings.seed, number);
    double u = (number + double{sampler.get1(dimension(Draw::Pixel))}) / wave.path_count();
    const Distribution::Choice bin = choose_and_reuse(aim, u);
    photons[number] = {.bin = bin.index};
    radiance[number] = {Vec3(0.0f), 0.0f};

    const auto bins = static_cast<float>(aim.cdf.size() - 1);
    const Casters::Point chosen =
        casters.sample(scene, (bin.index + u) / bins, sampler.get2(dimension(Draw::Lens)));
    const Moment when = scene.keys ? moment_of(sampler) : Moment{};
    const Instance placed = scene.instance_at(chosen.instance, when);
    const SurfacePoint point(scene, chosen.instance, placed, chosen.primitive, chosen.weights,
                             chosen.local_position, when);
    const SurfaceGeometry geometry = point.geometry();
    const LightSample light =
        lights.sample(scene, when, {geometry.position}, sampler.get2(dimension(Draw::LightChoice)),
                      sampler.get2(dimension(Draw::LightPoint)));
    if (light.is_void()) return;
    const float area = geometry.area_scale * SurfaceMaterial(scene, point).coverage() /
                       (chosen.pdf * bin.probability * bins * static_cast<float>(wave.path_count()));
    Vec3 power =
        caustics.for_photons(light) * (std::abs(dot(geometry.normal, light.direction)) * area / light.pdf);
    if (power == Vec3(0.0f) || !is_finite(power)) return;

    const Boundary boundary(scene.materials, point.appearance().material,
                            geometry.is_front_to(-light.direction), {}, point.is_voxel());
    const Ray shadow = light.shadow_ray(geometry.clear_point(light.direction));
    pass_through_solid(number, boundary, false, shadow, power);
    shadows.push(shadow, {power, number});

    PathTag tag{number, 1.0f};
    tag.type = PathType::Indirect;
    tag.set(PathFlag::Diffuse);
    LayeredSurface surface(scene, point, geometry, light.direction);
    pass_on({{.origin = geometry.position, .direction = -light.direction}, {Vec3(1.0f), 0.0f}, tag},
            chosen.instance, 0.0f, geometry, boundary, surface, sampler);
  }
};

/// Gives each new photon the power that its shadow ray brought. One in the dark loses its direction, and so
/// meets nothing.
struct PowerPhotons {
  PathQueue paths;
  std::span<const PathRadiance> power;

  GLIMMER_HD void operator()(uint32_t index) const {
    Vec3& throughput = paths.weights[index].throughput;
    throughput *= power[paths.tags[index].path].value;
    if (throughput == Vec3(0.0f)) paths.rays[index] = {.t_max = 0.0f};
  }
};

/// Stores the photons that have hit a receiver, and sends the others on.
struct ScatterPhotons : PhotonShader {
  static constexpr int kResidentBlocks = 3;

  bool needs_rare_code() const { return scene.has_placed_textures; }

  GLIMMER_HD void operator()(uint32_t index) const {
    const uint32_t instance = hit_instances[index];
    if (instance == kNone || scene.holds_splats(instance)) return;
    Path path = paths.get(index);
    const Hit hit = hits[index];
    const Instance placed = scene.instance_at(instance, moment(path));
    const SurfacePoint point = SurfacePoint::at_hit(scene, path.ray, instance, placed, hit);
    if (scene.materials[point.appearance().material].unlit) return;
    const SurfaceGeometry geometry = point.geometry();
    const Boundary boundary = boundary_at(path, point, geometry);
    path.weight.throughput *= boundary.transmittance(false, hit.t - path.ray.t_min);
    if (boundary.is_submerged() && !acts_as_pane(path, instance)) {
      path.tag.count_clear_bounce();
      return go_straight_on(path, geometry, boundary);
    }

    LayeredSurface surface(scene, point, geometry, -path.ray.direction);
    if (role_at(instance, surface.inputs) != CausticRole::Receiver)
      return pass_on(path, instance, hit.t, geometry, boundary, surface,
                     wave.sampler(settings.seed, path.tag.path));
    const Vec3 normal = facing(geometry.normal, surface.wo);
    store(path, geometry.position, path.weight.throughput / max(dot(normal, surface.wo), kLeastCosine),
          normal, kNone);
  }
};

/// Stores the photons that have collided in a medium.
struct StopPhotons : PhotonShader {
  std::span<const uint32_t> indices;
  std::span<uint32_t> missed;  ///< The same memory as `hit_instances`.

  GLIMMER_HD void operator()(uint32_t item) const {
    const uint32_t index = indices[item];
    missed[index] = kNone;
    const Hit collision = hits[index];
    const Path path = paths.get(index);
    const MaterialParameters& medium = scene.materials[collision.primitive];
    const Vec3 scattering =
        max(extinction(medium) * collision.weights.x * Collision(medium).albedo, Vec3(1e-20f));
    store(path, path.ray.origin + collision.t * path.ray.direction, path.weight.throughput / scattering,
          Vec3(0.0f), collision.primitive);
  }
};

}  // namespace glimmer::kernels
