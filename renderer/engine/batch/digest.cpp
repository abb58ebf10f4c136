#include "glimmer/engine/batch/digest.h"

#include <fmt/format.h>

#include "glimmer/engine/batch/hasher.h"
#include "glimmer/scene/derived/derived_geometry.h"
#include "glimmer/scene/poses.h"
#include "glimmer/scene/property_animation.h"
#include "glimmer/scene/timeline.h"
#include "glimmer/scene/voxel_tree.h"

namespace glimmer {

// These bind every member of a struct, so that one which is added does not compile until it is named here.
// What cannot change a file's pixels, such as a name, is then left out. They are static because Hasher finds
// them by argument-dependent lookup, which does not see into an unnamed namespace.

template <class Pixel>
static void add_members(Hasher& hash, const Image<Pixel>& x) {
  const auto& [size, pixels] = x;
  hash(size, pixels);
}

static void add_members(Hasher& hash, const Texture& x) {
  const auto& [name, image, sampling] = x;
  const auto& [srgb, bilinear, wrap_u, wrap_v] = sampling;
  hash(image.on_host(), srgb, bilinear, wrap_u, wrap_v);
}

static void add_members(Hasher& hash, const TextureBinding& x) {
  const auto& [texture, uv_set, channel, mapping, procedure, uv_transform, placement, settings] = x;
  hash(texture, uv_set, channel, mapping, procedure, uv_transform, placement, settings);
}

static void add_members(Hasher& hash, const Clip& x) {
  const auto& [name, duration, plays_by_default] = x;
  hash(name, duration, plays_by_default);
}

static void add_members(Hasher& hash, const Curve& x) {
  const auto& [interpolation, times, values] = x;
  hash(interpolation, times, values);
}

template <class Owner>
static void add_members(Hasher& hash, const PropertyTrack<Owner>& x) {
  const auto& [clip, member, curve] = x;
  hash(clip, std::visit([](auto any) { return std::bit_cast<std::ptrdiff_t>(any); }, member), curve);
}

static void add_members(Hasher& hash, const UvTrack& x) {
  const auto& [clip, offset, rotation, scale] = x;
  hash(clip, offset, rotation, scale);
}

static void add_members(Hasher& hash, const Material& material) {
  const MaterialParameters& x = material.parameters;
  for (const MaterialField& field : material_fields()) {
    std::visit([&](auto member) { hash(x.*member); }, field.member);
  }
  const auto& [count, stops] = x.medium_ramp;
  hash(x.textures, count, stops);
  if (!material.animation) return;
  hash(material.animation->tracks);
  for (const auto& [slot, placement] : material.animation->placements)
    hash(slot, placement.rest.matrix(), placement.tracks);
}

static void add_members(Hasher& hash, const Mesh& x) {
  const auto& [positions, triangles, normals, tangents, colors, uvs] = x;
  hash(positions, triangles, normals, tangents, colors, uvs);
}

static void add_members(Hasher& hash, const Voxel& x) {
  const auto& [corner, level, color] = x;
  hash(corner, level, color);
}

static void add_members(Hasher& hash, const VoxelTree& x) { hash(x.voxels()); }

static void add_members(Hasher& hash, const Cells& x) { hash(x.layout(), x.slots(), x.values()); }

static void add_members(Hasher& hash, const DeclaredCells& x) {
  const auto& [size, pattern] = x;
  hash(size, pattern);
}

static void add_members(Hasher& hash, const Grid& x) {
  const auto& [density, placement, albedo, emission] = x;
  hash(density, placement, albedo, emission);
}

static void add_members(Hasher& hash, const ScanData& x) {
  const auto& [points, attributes, has_colors, has_intensities, has_classes, gaussians, harmonics, degree,
               core] = x;
  hash(points, attributes, has_colors, has_intensities, has_classes, gaussians, harmonics, degree);
}

static void add_members(Hasher& hash, const Scan& x) {
  const auto& [data, style, cut] = x;
  hash(data, style.size, style.colors, cut);
}

static void add_members(Hasher& hash, const Geometry& x) {
  x.visit([&](const auto& primitives) { hash(primitives); });
  hash(x.primitive_count(), x.shape_colors(), x.rig());
}

static void add_members(Hasher& hash, const Track& x) {
  const auto& [clip, translation, rotation, scale, weights, visible] = x;
  hash(clip, translation, rotation, scale, weights);
  if (!visible.times.empty()) hash(visible);
}

static void add_members(Hasher& hash, const NodeAnimation& x) {
  const auto& [translation, rotation, scale, tracks, frame, visible] = x;
  hash(translation, rotation, scale, tracks, frame);
  if (!visible) hash(visible);
}

static void add_members(Hasher& hash, const VertexFrames& x) {
  const auto& [positions, normals, tangents] = x;
  hash(positions, normals, tangents);
}

static void add_members(Hasher& hash, const Bone& x) {
  const auto& [parent, transform, animation] = x;
  hash(parent, transform, animation);
}

static void add_members(Hasher& hash, const Rig& x) {
  const auto& [bind, displacements, weights, bones, mesh_bone, joints, influences] = x;
  hash(bind, displacements, weights, bones, mesh_bone, joints, influences);
}

static void add_members(Hasher& hash, const Node& x) {
  const auto& [name, parent, transform, geometry, material, light, id, hidden, end_transform, animation,
               visibility, origin, points] = x;  // The style of points is in the derived geometry.
  hash(parent, transform, geometry, material, light, hidden, end_transform, animation, visibility);
}

static void add_members(Hasher& hash, const PunctualLight& x) {
  const auto& [name, kind, color, intensity, range, inner_angle, outer_angle, edge, size, profile,
               profile_path, animation] = x;
  hash(kind, color, intensity, range, inner_angle, outer_angle, edge, size, profile);
  if (animation) hash(animation->tracks);
}

static void add_members(Hasher& hash, const Environment& x) {
  const auto& [kind, color, image, image_name, intensity, rotation, daylight, image_path, clock] = x;
  hash(kind, color, image, intensity, rotation, daylight);
}

static void add_members(Hasher& hash, const Backdrop& x) {
  const auto& [background, color, ground, ground_offset, shadow_strength, reflection, reflection_roughness,
               blur, image, image_path] = x;
  hash(background, color, ground, ground_offset, shadow_strength, reflection, reflection_roughness, blur,
       image);
}

static void add_members(Hasher& hash, const Camera& x) {
  const auto& [eye, target, up, fov, aperture, focus_distance, mirrored, orthographic, shift, motion,
               near_clip, aspect, panoramic, pixel_aspect, distortion] = x;
  hash(eye, target, up, fov, aperture, focus_distance, mirrored, orthographic, shift, motion, near_clip,
       aspect, panoramic, pixel_aspect, distortion);
}

static void add_members(Hasher& hash, const CameraKey& x) {
  const auto& [time, camera] = x;
  hash(time, camera);
}

static void add_members(Hasher& hash, const CameraPath& x) {
  const auto& [name, keys, pacing] = x;
  hash(keys, pacing);
}

static void add_members(Hasher& hash, const Turntable& x) {
  const auto& [kind, seconds, pivot] = x;
  hash(kind, seconds, pivot);
}

static void add_members(Hasher& hash, const Playback& x) {
  const auto& [time, clip, path, turntable, fps, shutter] = x;
  hash(clip, turntable, fps, shutter);
}

static void add_members(Hasher& hash, const PixelFilter& x) {
  const auto& [kind, radius, sigma] = x;
  hash(kind, radius, sigma);
}

static void add_members(Hasher& hash, const PathSettings& x) {
  const auto& [max_depth, seed, filter, light_picking, light_search, solid_panes, clamp, integrator] = x;
  hash(max_depth, seed, filter, light_picking, light_search, solid_panes, clamp, integrator);
}

static void add_members(Hasher& hash, const DisplaySettings& x) {
  const auto& [exposure, tone_map, auto_exposure, temperature, tint, view, denoise, denoise_filter,
               brighten_interiors, contrast, bloom, vignette] = x;
  hash(exposure, tone_map, auto_exposure, temperature, tint, view, denoise_filter, brighten_interiors,
       contrast, bloom, vignette);
}

static void add_members(Hasher& hash, const OutputSettings& x) {
  const auto& [size, samples, denoiser, layers, first_sample, noise, region, crop] = x;
  hash(size, samples, denoiser, layers, first_sample, noise, crop);
}

namespace {

uint64_t hash_samples(const Scene& stated) {
  Scene scene = DerivedGeometry().apply(stated);
  settle_poses(scene);
  const auto& [nodes, geometries, materials, textures, lights, camera, environment, paths, display, output,
               backdrop, cameras, variants, camera_paths, playback, origin, poses] = scene;
  Hasher hash;
  hash(std::string_view(GLIMMER_VERSION));  // Another version may draw other samples.
  hash(nodes, geometries, materials, textures, lights, environment, backdrop, playback, paths, output.size,
       output.crop);
  if (playback.path < camera_paths.size()) hash(camera_paths[playback.path]);
  return hash.value();
}

/// Names change no sample, but the ids in mattes are made of them.
uint64_t hash_file(const Scene& scene, uint64_t samples) {
  Hasher hash;
  hash(samples, scene.display, scene.output);
  if (!scene.output.layers) return hash.value();
  for (const Node& node : scene.nodes) hash(std::string_view(node.name));
  for (const Material& material : scene.materials) hash(std::string_view(material.name));
  return hash.value();
}

}  // namespace

SceneDigest::SceneDigest(const Scene& scene)
    : samples_(hash_samples(scene)),
      file_(hash_file(scene, samples_)),
      camera_(Hasher()(scene.camera).value()),
      follows_path_(followed_path(scene)) {}

std::string SceneDigest::of_samples(std::optional<float> time) const { return text_at(time, samples_); }

std::string SceneDigest::of_file(std::optional<float> time) const { return text_at(time, file_); }

/// A path takes the camera's place, so looking around or scrubbing does not outdate a flight's frames.
std::string SceneDigest::text_at(std::optional<float> time, uint64_t hash) const {
  return fmt::format("{:016x}", Hasher()(hash, time, time && follows_path_ ? 0 : camera_).value());
}

}  // namespace glimmer
