#include "glimmer/io/import/import.h"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "glimmer/io/converters/converter.h"
#include "glimmer/io/file_error.h"
#include "glimmer/io/files.h"
#include "glimmer/io/import/load_options.h"
#include "glimmer/io/model_folder.h"
#include "glimmer/io/paths.h"
#include "glimmer/io/text.h"
#include "glimmer/scene/subject.h"

namespace glimmer {
namespace {

constexpr uint32_t kMaxNodes = 1u << 24;

/// The up vector for orbiting. A world axis is the most natural, and is chosen if it does not roll the
/// picture.
Vec3 orbit_axis(const CameraAxes& axes) {
  constexpr float kNoRoll = 1e-4f;
  Vec3 best = axes.up;
  float best_alignment = 0.0f;
  for (uint32_t index = 0; index < 3; ++index) {
    const Vec3 axis = facing(with_component(Vec3(0.0f), index, 1.0f), axes.up);
    const float alignment = dot(axis, axes.up);
    if (alignment > best_alignment && std::abs(dot(axis, axes.right)) < kNoRoll * alignment) {
      best = axis;
      best_alignment = alignment;
    }
  }
  return best;
}

/// The depth of the scene's centre, unless the camera stands near it or has it behind.
float orbit_distance(Vec3 eye, Vec3 forward, const Bounds& bounds) {
  const float size = bounds.empty() ? 0.0f : length(bounds.size());
  if (size == 0.0f || !is_finite(size)) return 1.0f;
  return max(dot(bounds.center() - eye, forward), 0.1f * size);
}

size_t count_unplaceable_triangles(const Scene& scene) {
  size_t count = 0;
  for (const auto& geometry : scene.geometries) {
    const Mesh* mesh = geometry->as<Mesh>();
    if (!mesh || std::ranges::all_of(mesh->positions, [](Vec3 point) { return is_finite(point); })) continue;
    for (size_t index = 0; index < mesh->triangles.size(); ++index) {
      const Triangle triangle = mesh->triangle(index);
      count += !(is_finite(triangle.a) && is_finite(triangle.b) && is_finite(triangle.c));
    }
  }
  return count;
}

/// Gives each mesh that is far from zero an origin of its own. Surveyed coordinates that were stored as
/// floats have little precision to spare, and tracing would lose the rest.
void make_meshes_relative(Scene& scene) {
  std::unordered_map<uint32_t, DVec3> origins;
  for (uint32_t index = 0; index < scene.geometries.size(); ++index) {
    const Geometry& geometry = *scene.geometries[index];
    if (!geometry.as<Mesh>() || geometry.rig() || geometry.bounds().empty()) continue;
    const Vec3 origin = origin_for_box(geometry.bounds().lower, geometry.bounds().upper);
    if (origin == Vec3(0.0f)) continue;
    Mesh mesh = *geometry.as<Mesh>();

    for (Vec3& position : mesh.positions) position -= origin;
    scene.geometries.edit(index) = std::make_shared<const Geometry>(std::move(mesh));
    origins[index] = origin;
  }
  for (uint32_t index = 0; index < scene.nodes.size(); ++index) {
    if (const auto found = origins.find(scene.nodes[index].geometry); found != origins.end())
      scene.nodes.edit(index).origin += found->second;
  }
}

/// A backslash usually separates folders, as on Windows, but here it can also be part of a name.
std::filesystem::path find_named_file(const std::filesystem::path& folder, std::string_view reference) {
  std::error_code ignored;
  if (reference.find('\\') != std::string_view::npos && exists(folder / reference, ignored))
    return folder / reference;
  return resolve_reference(folder, std::string(reference));
}

void bind_atlases(const std::map<uint32_t, glm::mat3x2>& atlases, Scene& scene) {
  for (uint32_t index = 0; !atlases.empty() && index < scene.materials.size(); ++index) {
    for (TextureBinding& binding : scene.materials.edit(index).parameters.textures) {
      const auto atlas = atlases.find(binding.texture);
      if (atlas != atlases.end()) binding.uv_transform = atlas->second * Mat3(binding.uv_transform);
    }
  }
}

}  // namespace

Import::Import(std::filesystem::path path, LoadOptions options)
    : path_(std::move(path)),
      options_(std::move(options)),
      builder_(loaded_.scene, path_.filename().string()) {}

std::filesystem::path Import::locate(std::string_view reference) const {
  const auto redirect = options_.redirects.find(as_utf8(reference));
  return redirect != options_.redirects.end() ? redirect->second
                                              : find_named_file(path_.parent_path(), reference);
}

std::filesystem::path Import::resolve(std::string_view reference) const {
  std::filesystem::path file = locate(reference);
  const std::lock_guard lock(references_mutex_);
  references_.emplace(as_utf8(reference), file);
  return file;
}

std::string Import::read_raw_data(std::string_view reference) const {
  const std::filesystem::path file = resolve(reference);
  if (std::error_code ignored; exists(file, ignored) && !ModelFolder(path_).holds(file)) {
    throw FileError(path_, excerpt(reference) + " leads to " + real_path(file).string() +
                               ", and raw data is not read from outside the model's folder; if the file "
                               "belongs to the model, copy it beside the model and name it there");
  }
  return read_file(file);
}

uint32_t Import::add_node(Node node) {
  if (scene().nodes.size() == kMaxNodes) {
    throw FileError(path_, "the scene has more than " + std::to_string(kMaxNodes) + " nodes");
  }
  return builder_.add_node(std::move(node));
}

void Import::set_origin(DVec3 origin) {
  scene().origin = origin;
  for (uint32_t index = 0; index < scene().nodes.size(); ++index) scene().nodes.edit(index).origin = origin;
}

void Import::place_nodes(std::span<const StatedPlacement> placements) {
  make_meshes_relative(scene());
  choose_origins(scene(), placements);
  are_nodes_placed_ = true;
}

void Import::place_camera(Vec3 eye, const CameraAxes& axes, const Camera& lens, std::string name,
                          float height) {
  if (!loaded_.has_camera) bounds_ = subject_bounds(scene());
  const float distance = orbit_distance(eye, axes.forward, bounds_);
  const bool orthographic = height > 0.0f;
  const Camera camera{
      .eye = eye,
      .target = eye + distance * axes.forward,
      .up = orbit_axis(axes),
      .fov = orthographic ? glm::degrees(2.0f * std::atan(0.5f * height / distance)) : lens.fov,
      .aperture = lens.aperture,
      .focus_distance = lens.aperture > 0.0f ? lens.focus_distance : distance,
      .mirrored = dot(cross(axes.forward, axes.up), axes.right) < 0.0f,
      .orthographic = orthographic,
      .shift = lens.shift,
      .near_clip = lens.near_clip,
      .aspect = lens.aspect};
  scene().cameras.push_back({std::move(name), camera});
  if (!std::exchange(loaded_.has_camera, true)) scene().camera = camera;
}

void Import::warn(std::string_view message) {
  const auto [line, is_new] = warned_.insert(single_line(message));
  if (is_new) loaded_.warnings.push_back(*line);
}

LoadedScene Import::finish() && {
  if (!are_nodes_placed_) place_nodes(stated_placements(scene()));
  bind_atlases(atlases_, scene());
  suggest_up(UpAxis::Y);
  loaded_.read_as = {options_.up, options_.scale.value_or(1.0f)};
  orient_scene(scene(), options_.up, loaded_.read_as.scale);
  // A converter has turned its map already.
  if (options_.up != UpAxis::Y && scene().environment.image && !converter_for(path_)) {
    warn("the environment map does not turn with the up axis");
  }
  if (const size_t count = count_unplaceable_triangles(scene()); count > 0)
    warn("triangles with a corner that is NaN or infinite are not shown: " + std::to_string(count));
  const SceneSummary summary = summarize(scene());
  const EnvironmentKind environment = scene().environment.kind;  // The sky is a default, and not the file's.
  if (summary.bounds.empty() &&
      (environment == EnvironmentKind::None || environment == EnvironmentKind::Sky)) {
    const std::string hint = loaded_.warnings.empty() ? "" : " (" + loaded_.warnings.back() + ")";
    throw FileError(path_, "there is no surface to show" + hint);
  }
  if (!loaded_.has_camera)
    scene().camera = default_camera(subject_bounds(scene()), scene().output.size.aspect());
  return std::move(loaded_);
}

}  // namespace glimmer
