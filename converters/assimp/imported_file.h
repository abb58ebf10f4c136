#pragma once

#include <filesystem>

#include <assimp/Importer.hpp>
#include <assimp/scene.h>
#include <glm/mat4x4.hpp>

#include "glimmer/io/load_scene.h"

namespace glimmer::converters {

/// A file as Assimp reads it, and what the conventions of its format and its exporter are.
class ImportedFile {
 public:
  /// Throws std::runtime_error if it is damaged.
  explicit ImportedFile(const std::filesystem::path& path);

  const aiScene& scene() const { return *scene_; }
  bool is_fbx() const { return extension_ == ".fbx"; }
  bool is_collada() const { return extension_ == ".dae" || extension_ == ".zae"; }
  bool is_3ds() const { return extension_ == ".3ds"; }
  bool was_written_by(std::string_view program) const {
    return generator_.find(program) != std::string::npos;
  }

  std::string clip_name(size_t clip) const;

  UpAxis up() const { return up_; }
  double metres() const { return metres_; }
  /// To be used in place of the root's own, in which Assimp has put some formats' axes and units.
  const glm::dmat4& root_transform() const { return root_transform_; }

 private:
  void find_axes();

  Assimp::Importer importer_;
  const aiScene* scene_ = nullptr;
  std::string extension_;
  std::string generator_;
  std::vector<std::string> clip_names_;
  UpAxis up_ = UpAxis::Y;
  double metres_ = 1.0;
  glm::dmat4 root_transform_{1.0};
};

inline Vec3 to_vector(const aiVector3D& vector) { return {vector.x, vector.y, vector.z}; }
inline Vec3 to_vector(const aiColor3D& color) { return {color.r, color.g, color.b}; }

inline glm::dmat4 to_matrix(const aiMatrix4x4& m) {
  return {m.a1, m.b1, m.c1, 0, m.a2, m.b2, m.c2, 0, m.a3, m.b3, m.c3, 0, m.a4, m.b4, m.c4, 1};
}

}  // namespace glimmer::converters
