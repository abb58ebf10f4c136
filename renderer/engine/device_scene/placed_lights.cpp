#include "glimmer/engine/device_scene/placed_lights.h"

#include "glimmer/geometry/instance.h"
#include "glimmer/scene/voxel_tree.h"

namespace glimmer {
namespace {

/// A body that shines every way shows a quarter of its area to each.
LightExtent shining_all_around(const Bounds& box, float power) {
  return {.box = box, .intensity = power / (4.0f * kPi)};
}

LightExtent shining_from_face(const Bounds& box, Vec3 front, float intensity, bool is_two_sided) {
  if (is_two_sided) return shining_all_around(box, 2.0f * kPi * intensity);
  return {.box = box, .axis = normalize_or(front, {0, 0, 1}), .cos_spread = 1.0f, .intensity = intensity};
}

PointLight to_point_light(const PunctualLight& light, Vec3 position, Vec3 axis) {
  PointLight point{.position = position,
                   .intensity = light.intensity * light.color,
                   .inverse_range = light.range > 0.0f ? 1.0f / light.range : 0.0f,
                   .radius = 0.5f * light.size};
  if (light.kind != LightKind::Spot) return point;
  point.axis = axis;
  point.cos_inner = std::cos(glm::radians(light.inner_angle));
  point.cos_outer = std::cos(glm::radians(light.outer_angle));
  point.edge = light.edge;
  return point;
}

void give_profile(const PunctualLight& light, const Mat3& to_world, PlacedPunctualLights& placed) {
  PointLight& point = placed.points.back();
  point.axis = normalize_or(-to_world[2], {0, 0, -1});
  point.side =
      normalize_or(to_world[0] - point.axis * dot(point.axis, to_world[0]), frame_about(point.axis).x);
  point.profile =
      static_cast<uint32_t>(std::ranges::find(placed.profiles, light.profile) - placed.profiles.begin());
  if (point.profile == placed.profiles.size()) placed.profiles.push_back(light.profile);
}

}  // namespace

float cap_height_of(float degrees) { return 2.0f * square(std::sin(0.25f * glm::radians(degrees))); }

float area_growth(const Mat3& m) {
  return (length(cross(m[0], m[1])) + length(cross(m[1], m[2])) + length(cross(m[2], m[0]))) / 3.0f;
}

float emittance(const MaterialParameters& material) {
  return average(material.emission()) * (material.emits_both_sides ? 2.0f : 1.0f);
}

float PlacedEmitter::power() const {
  return kPi * radiance * (is_two_sided ? 2.0f : 1.0f) * static_cast<float>(weights->total()) *
         area_growth(to_world.linear);
}

LightExtent PlacedEmitter::extent() const {
  if (whereabouts) return shining_all_around(*whereabouts, power());
  if (geometry().primitive_count() > 2)
    return shining_all_around(transform_bounds(to_world, geometry().bounds()), power());
  std::vector<LightExtent> parts;
  for (uint32_t primitive = 0; primitive < geometry().primitive_count(); ++primitive) {
    const LightExtent part = extent(primitive);
    if (part.is_usable()) parts.push_back(part);
  }
  return enclose(parts);
}

LightExtent PlacedEmitter::extent(uint32_t primitive) const {
  const float mean_radiance = radiance * weights->brightness(primitive);
  const auto world_bounds = [&] {
    return transform_bounds(to_world, geometry().primitive_bounds(primitive));
  };
  const auto of_ball = [&] {
    const float area = geometry().primitive_area(primitive) * area_growth(to_world.linear);
    return shining_all_around(world_bounds(), kPi * mean_radiance * area);
  };
  return geometry().visit(
      [&](const Mesh& mesh) {
        const Triangle triangle = transform_triangle(to_world, mesh.triangle(primitive));
        // A mirroring transform keeps the front.
        const float handedness = determinant(to_world.linear) < 0.0f ? -1.0f : 1.0f;
        return shining_from_face(triangle.bounds(), handedness * triangle.scaled_normal(),
                                 mean_radiance * triangle.area(), is_two_sided);
      },
      [&](const ShapeSet&) { return of_ball(); }, [&](const Scan&) { return of_ball(); },
      [&](const VoxelTree&) {
        const Vec3 scaled_normal =
            Instance{to_world}.scaled_world_normal(VoxelFace::of_primitive(primitive).normal());
        return shining_from_face(world_bounds(), scaled_normal,
                                 mean_radiance * geometry().primitive_area(primitive) * length(scaled_normal),
                                 is_two_sided);
      },
      [](const Grid&) { return LightExtent{}; });
}

PlacedPunctualLights place_punctual_lights(const Scene& scene, const InstanceTable& instances) {
  PlacedPunctualLights placed;
  for (const uint32_t node : instances.nodes_with_lights()) {
    const PunctualLight light = clamp_light(scene.lights[scene.nodes[node].light]);
    if (!(average(light.intensity * light.color) > 0.0f)) continue;
    const Transform& to_world = instances.node_to_world(node);
    const Vec3 axis = normalize_or(-to_world.linear[2], {0, 0, -1});
    const bool casts_shadows = instances.node_visibility(node).casts_shadows;
    if (light.kind == LightKind::Directional) {
      placed.directionals.push_back(
          {-axis, light.intensity * light.color, casts_shadows, cap_height_of(light.size)});
    } else if (is_finite(to_world.translation)) {
      placed.points.push_back(to_point_light(light, to_world.translation, axis));
      placed.points.back().casts_shadows = casts_shadows;
      if (light.profile && light.kind == LightKind::Point) give_profile(light, to_world.linear, placed);
    }
  }
  return placed;
}

float power_of(const PointLight& light) {
  return average(light.intensity) * kPi * (2.0f - light.cos_inner - light.cos_outer);
}

LightExtent extent_of(const PointLight& light) {
  // Importance fades to nothing at a right angle, so a wide cone counts as narrower ones that are spread.
  constexpr float kCosWidestReach = 0.5f;
  const Angle reach = Angle::from_cosine(max(light.cos_outer, kCosWidestReach));
  return {.box = padded({light.position, light.position}, Vec3(light.radius)),
          .axis = light.axis,
          .cos_spread =
              light.cos_outer == -1.0f ? -1.0f : Angle::from_cosine(light.cos_outer).reduced_by(reach).cosine,
          .cos_reach = reach.cosine,
          .intensity = average(light.intensity)};
}

}  // namespace glimmer
