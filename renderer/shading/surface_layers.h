#pragma once

#include "glimmer/math/sampling.h"
#include "glimmer/shading/bsdf/bsdf_inputs.h"
#include "glimmer/shading/surface_point.h"
#include "glimmer/shading/texels.h"

namespace glimmer {

/// What a material has at one point beyond the plain inputs. A layer that is off reads none of its textures.
class SurfaceLayers {
 public:
  GLIMMER_HD SurfaceLayers(const SceneView& scene, const SurfacePoint& point)
      : point_(point),
        parameters_(scene.materials[point.appearance().material]),
        texels_{scene.textures,
                parameters_,
                point,
                {point.uv(0), point.uv(1), {point.footprint(0), point.footprint(1)}}} {}

  GLIMMER_HD void add_to(BsdfInputs& inputs) const {
    add_specular(inputs);
    add_transmission(inputs);
    if (parameters_.iridescence > 0.0f) add_film(inputs);
    if (parameters_.sheen_color != Vec3(0.0f)) add_sheen(inputs);
    if (parameters_.clearcoat > 0.0f) add_clearcoat(inputs);
  }

  struct Anisotropy {
    float strength = 0.0f;
    Vec3 direction{0.0f};  ///< In the world, of any length. Zero where the surface has no tangent.
  };

  GLIMMER_HD Anisotropy anisotropy(const SurfaceGeometry& geometry) const {
    if (parameters_.anisotropy == 0.0f) return {};
    if (texels_.is_placed(TextureSlot::Anisotropy)) return placed_anisotropy(geometry);
    const bool has_map = parameters_.has_texture(TextureSlot::Anisotropy);
    const Vec3 texel = has_map ? texels_.color(TextureSlot::Anisotropy) : Vec3(1.0f, 0.5f, 1.0f);
    const Vec2 mapped = 2.0f * Vec2(texel) - 1.0f;
    const Vec2 turn = unit_circle(parameters_.anisotropy_rotation / 360.0f);
    const TextureSlot oriented_by =
        parameters_.has_texture(TextureSlot::Normal) ? TextureSlot::Normal : TextureSlot::Anisotropy;
    const TangentPair tangents =
        point_.tangents(point_.smooth_normal(geometry.local_normal), parameters_.texture(oriented_by).uv_set);
    const Vec3 local = (turn.x * mapped.x - turn.y * mapped.y) * tangents.right +
                       (turn.y * mapped.x + turn.x * mapped.y) * tangents.up;
    return {saturate(parameters_.anisotropy * texel.z), point_.instance().to_world.linear * local};
  }

 private:
  /// Fetched once, since so many slots may ask for them.
  struct Coordinates {
    Vec2 first;
    Vec2 second;
    Vec2 footprints;

    GLIMMER_HD Vec2 uv(uint32_t set) const { return set == 0 ? first : second; }
    GLIMMER_HD float footprint(uint32_t set) const { return set == 0 ? footprints.x : footprints.y; }
  };

  GLIMMER_HD Anisotropy placed_anisotropy(const SurfaceGeometry& geometry) const {
    const Vec3 normal = point_.smooth_normal(geometry.local_normal);
    const TextureValue value = texels_.look_up(TextureSlot::Anisotropy);
    const Vec3 mapped = texels_.direction_of(value, TextureSlot::Anisotropy, normal);
    const Vec2 turn = unit_circle(parameters_.anisotropy_rotation / 360.0f);
    return {mapped == Vec3(0.0f) ? 0.0f : saturate(parameters_.anisotropy * value.color.z),
            point_.instance().to_world.linear * (turn.x * mapped + turn.y * cross(normal, mapped))};
  }

  GLIMMER_HD float share(float factor, TextureSlot slot) const {
    return factor > 0.0f ? saturate(factor * texels_.scalar(slot)) : 0.0f;
  }

  GLIMMER_HD void add_specular(BsdfInputs& inputs) const {
    inputs.specular = share(parameters_.specular, TextureSlot::Specular);
    inputs.specular_color =
        max(parameters_.specular_color * texels_.color(TextureSlot::SpecularColor), Vec3(0.0f));
    if (!parameters_.complex_ior) return;
    inputs.complex_ior = true;
    inputs.conductor_eta = parameters_.conductor_eta;
    inputs.conductor_k = parameters_.conductor_k;
  }

  GLIMMER_HD void add_transmission(BsdfInputs& inputs) const {
    inputs.thin_walled = !parameters_.is_solid();
    inputs.transmission = share(parameters_.transmission, TextureSlot::Transmission);
    inputs.diffuse_transmission = share(parameters_.diffuse_transmission, TextureSlot::DiffuseTransmission);
    if (inputs.diffuse_transmission == 0.0f) return;
    inputs.diffuse_transmission_color = as_reflectance(parameters_.diffuse_transmission_color *
                                                       texels_.color(TextureSlot::DiffuseTransmissionColor));
  }

  GLIMMER_HD void add_film(BsdfInputs& inputs) const {
    inputs.film_ior = parameters_.film_ior;
    inputs.film_thickness = glm::mix(parameters_.film_thickness_low, parameters_.film_thickness,
                                     share(1.0f, TextureSlot::FilmThickness));
    if (inputs.film_thickness > 0.0f)
      inputs.iridescence = share(parameters_.iridescence, TextureSlot::Iridescence);
  }

  GLIMMER_HD void add_sheen(BsdfInputs& inputs) const {
    inputs.sheen_color = as_reflectance(parameters_.sheen_color * texels_.color(TextureSlot::SheenColor));
    inputs.sheen_roughness = share(parameters_.sheen_roughness, TextureSlot::SheenRoughness);
  }

  GLIMMER_HD void add_clearcoat(BsdfInputs& inputs) const {
    inputs.clearcoat = share(parameters_.clearcoat, TextureSlot::Clearcoat);
    inputs.clearcoat_roughness = share(parameters_.clearcoat_roughness, TextureSlot::ClearcoatRoughness);
  }

  const SurfacePoint& point_;
  const MaterialParameters& parameters_;
  Texels<Coordinates> texels_;
};

}  // namespace glimmer
