#pragma once

#include <mutex>
#include <unordered_set>

#include "glimmer/io/load_scene.h"
#include "glimmer/scene/origin.h"
#include "glimmer/scene/scene_builder.h"

namespace glimmer {

/// The scene that a reader is building from one file, with that file's options and warnings.
class Import {
 public:
  explicit Import(std::filesystem::path path, LoadOptions options = {});
  Import(const Import&) = delete;
  Import& operator=(const Import&) = delete;

  const std::filesystem::path& path() const { return path_; }
  const LoadOptions& options() const { return options_; }
  Scene& scene() { return loaded_.scene; }
  SceneBuilder& builder() { return builder_; }

  /// The file that a path written in this one stands for. Threads may call it at once.
  std::filesystem::path resolve(std::string_view reference) const;
  /// The same for a file that the model may not need, which is therefore not counted among its references.
  std::filesystem::path locate(std::string_view reference) const;
  /// All that has been resolved. Call it once the reader has finished.
  const FileReferences& references() const { return references_; }

  /// Reads a file that has no format of its own, such as a buffer. A model could name any file on the disk as
  /// one, and an export would then pass it on, so this throws FileError if the file is outside the model's
  /// folder.
  std::string read_raw_data(std::string_view reference) const;

  /// Adds a node as the builder does, but with a limit, since instancing lets a small file ask for any
  /// number.
  uint32_t add_node(Node node);

  /// Says that a texture is an atlas, so that this is applied after the transform of each binding to it.
  void place_texture(uint32_t texture, const glm::mat3x2& uv_transform) { atlases_[texture] = uv_transform; }
  /// The same for one that was made from another, if that is an atlas.
  void place_texture_as(uint32_t texture, uint32_t source) {
    if (atlases_.contains(source)) place_texture(texture, atlases_.at(source));
  }

  /// These say what the file declares or implies. The options win over them.
  void suggest_up(UpAxis up) {
    if (options_.up == UpAxis::Usual) options_.up = up;
  }
  void suggest_scale(float metres) { options_.scale = options_.scale.value_or(metres); }

  /// For a file without a hierarchy: says that the geometry of all its nodes is relative to `origin`.
  void set_origin(DVec3 origin);

  /// For a file that places its nodes more precisely than their transforms do. Call it before placing
  /// cameras, which are then relative to the scene's origin.
  void place_nodes(std::span<const StatedPlacement> placements);

  /// Gives the scene a camera at `eye` with these unit axes, and the fov, aperture, focus and shift of
  /// `lens`. If `height` is above zero, it is orthographic and sees that much. The first camera is the one in
  /// use. Call it after adding the nodes, which decide the point that the camera orbits.
  void place_camera(Vec3 eye, const CameraAxes& axes, const Camera& lens, std::string name = "Camera",
                    float height = 0.0f);

  /// A message that was given before is dropped.
  void warn(std::string_view message);

  /// Throws FileError if there is nothing to see.
  LoadedScene finish() &&;

 private:
  std::filesystem::path path_;
  LoadOptions options_;
  LoadedScene loaded_;
  SceneBuilder builder_;
  std::unordered_set<std::string> warned_;
  std::map<uint32_t, glm::mat3x2> atlases_;
  bool are_nodes_placed_ = false;
  Bounds bounds_;  ///< As they were when the first camera was placed.
  mutable std::mutex references_mutex_;
  mutable FileReferences references_;
};

/// For a surface that has no material. Vertex colours multiply the base colour, so with them it is white.
inline MaterialParameters plain_material(bool has_vertex_colors) {
  return plastic(Vec3(has_vertex_colors ? 1.0f : 0.7f), 0.5f);
}

}  // namespace glimmer
