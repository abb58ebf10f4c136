#include "glimmer/io/import/load_options.h"

#include <stdexcept>

#include "glimmer/io/text.h"
#include "glimmer/scene/property_animation.h"

namespace glimmer {
namespace {

/// Quarter turns written out, so that they are exact.
Mat3 rotation_to_y_up(UpAxis up) {
  if (up == UpAxis::Z) return {Vec3(1, 0, 0), Vec3(0, 0, -1), Vec3(0, 1, 0)};
  if (up == UpAxis::X) return {Vec3(0, 1, 0), Vec3(-1, 0, 0), Vec3(0, 0, 1)};
  if (up == UpAxis::NegativeY) return {Vec3(1, 0, 0), Vec3(0, -1, 0), Vec3(0, 0, -1)};
  return Mat3(1.0f);
}

void scale_lengths(Scene& scene, float scale) {
  for (uint32_t index = 0; index < scene.lights.size(); ++index) {
    PunctualLight& light = scene.lights.edit(index);
    light.range *= scale;
    light.animation = with_scaled_values(light.animation, &PunctualLight::range, scale);
    if (light.kind != LightKind::Directional) {
      light.intensity *= square(scale);
      light.size *= scale;
      light.animation = with_scaled_values(light.animation, &PunctualLight::intensity, square(scale));
    }
    light = clamp_light(light);
  }
  for (uint32_t index = 0; index < scene.materials.size(); ++index) {
    const MaterialParameters& before = scene.materials[index].parameters;
    const bool has_lengths = before.edge_radius > 0.0f || before.has_placed_textures();
    if (!before.absorbs() && !before.has_medium() && !has_lengths) continue;
    MaterialParameters& parameters = scene.materials.edit(index).parameters;
    if (parameters.absorbs()) parameters.attenuation_distance *= scale;
    parameters.medium_density /= scale;
    parameters.edge_radius *= scale;
    if (parameters.has_texture(TextureSlot::Bump)) parameters.bump_height *= scale;
    for (TextureBinding& binding : parameters.textures) {
      if (!binding.is_placed() || binding.reads_uvs()) continue;
      binding.placement.size *= scale;
      binding.placement.offset *= scale;
    }
    parameters = clamp_to_ranges(parameters);
  }
  scene.backdrop.ground_offset *= scale;
}

uint32_t find_variant(const Scene& scene, const std::string& name) {
  std::string known;
  for (uint32_t index = 0; index < scene.variants.size(); ++index) {
    if (scene.variants[index].name == name) return index;
    known += (index == 0 ? "" : ", ") + excerpt(scene.variants[index].name);
  }
  throw std::invalid_argument("there is no variant " + excerpt(name) + "; it has " +
                              (known.empty() ? "none" : known));
}

}  // namespace

Camera transform_camera(const Transform& transform, Camera camera) {
  if (transform == Transform{}) return camera;
  const float scale = length(transform.linear * camera_axes(camera).forward);
  camera.eye = transform_point(transform, camera.eye);
  camera.target = transform_point(transform, camera.target);
  camera.up = normalize_or(transform.linear * camera.up, camera.up);
  camera.motion.travel *= scale;
  camera.aperture *= scale;
  camera.focus_distance *= scale;
  camera.near_clip *= scale;
  if (determinant(transform.linear) < 0.0f) camera.mirrored = !camera.mirrored;
  return camera;
}

CameraPath transform_path(const Transform& transform, CameraPath path) {
  for (CameraKey& key : path.keys) key.camera = transform_camera(transform, key.camera);
  return path;
}

Transform orientation(UpAxis up, float scale) { return {rotation_to_y_up(up) * scale, Vec3(0.0f)}; }

void orient_scene(Scene& scene, UpAxis up, float scale) {
  if (!(scale >= kLeastScale && scale <= kGreatestScale)) {
    throw std::invalid_argument("a unit must be from 1e-9 to 1e9 metres");
  }
  const Transform change = orientation(up, scale);
  if (change == Transform{}) return;
  for (uint32_t index = 0; index < scene.nodes.size(); ++index) {
    if (scene.nodes[index].parent == kNone) change_parent_space(scene.nodes.edit(index), change);
  }
  for (uint32_t index = 0; index < scene.cameras.size(); ++index) {
    Camera& camera = scene.cameras.edit(index).camera;
    camera = transform_camera(change, camera);
  }
  for (uint32_t index = 0; index < scene.camera_paths.size(); ++index) {
    CameraPath& path = scene.camera_paths.edit(index);
    path = transform_path(change, std::move(path));
  }
  scene.playback.turntable.pivot = transform_point(change, scene.playback.turntable.pivot);
  scene.camera = transform_camera(change, scene.camera);
  scene.origin = glm::dmat3(rotation_to_y_up(up)) * scene.origin * as_decimal(scale);
  scale_lengths(scene, scale);
}

void apply_load_options(Scene& scene, const LoadOptions& options) {
  if (!options.scene.empty())
    throw std::invalid_argument("only a glTF file has scenes to choose from, and a VDB file grids");
  if (!options.variant.empty()) apply_variant(scene, find_variant(scene, options.variant));
  orient_scene(scene, options.up, options.scale.value_or(1.0f));
}

}  // namespace glimmer
