#include "glimmer/io/import/key_index.h"
#include "glimmer/io/obj/parser.h"

namespace glimmer::obj {
namespace {

Vec3 face_normal(std::span<const Corner> face, std::span<const Vec3> positions) {
  Vec3 normal(0.0f);
  for (size_t index = 2; index < face.size(); ++index) {
    normal += Triangle{positions[face[0].position], positions[face[index - 1].position],
                       positions[face[index].position]}
                  .scaled_normal();
  }
  return normalize_or(normal, Vec3(0.0f));
}

/// The face's angle at a corner. Weighting by angle makes a vertex normal independent of how the faces are
/// triangulated.
float angle_at(size_t corner, std::span<const Corner> face, std::span<const Vec3> positions) {
  const auto toward = [&](size_t other) {
    return normalize_or(positions[face[other % face.size()].position] - positions[face[corner].position],
                        Vec3(0.0f));
  };
  return std::acos(clamp(dot(toward(corner + 1), toward(corner + face.size() - 1)), -1.0f, 1.0f));
}

/// One normal for each position and smoothing group, added to the model's.
class SharedNormals {
 public:
  explicit SharedNormals(Model& model) : model_(model), first_added_(model.normals.size()) {}

  void add_face(std::span<Corner> face, uint32_t group) {
    const Vec3 normal = face_normal(face, model_.positions);
    for (size_t corner = 0; corner < face.size(); ++corner) {
      face[corner].normal = index_of(face[corner].position, group);
      Vec3& total = model_.normals[face[corner].normal];
      const bool is_reversed = dot(normal, total) < -0.5f * length(total);  // It must not cancel the rest.
      total += angle_at(corner, face, model_.positions) * (is_reversed ? -normal : normal);
    }
  }

  void normalize() {
    for (Vec3& normal : std::span(model_.normals).subspan(first_added_))
      normal = normalize_or(normal, Vec3(0.0f));
  }

 private:
  struct Use {
    uint32_t group = 0;
    uint32_t normal = kNone;
  };

  /// Most positions are in one group only, so the hash table is kept for the others.
  uint32_t index_of(uint32_t position, uint32_t group) {
    first_uses_.resize(model_.positions.size());
    Use& first = first_uses_[position];
    if (first.normal == kNone) first = {group, add_normal()};
    if (first.group == group) return first.normal;
    const auto [number, is_new] = later_uses_.insert({position, group, 0, 0});
    if (is_new) later_normals_.push_back(add_normal());
    return later_normals_[number];
  }

  uint32_t add_normal() {
    model_.normals.emplace_back(0.0f);
    return static_cast<uint32_t>(model_.normals.size() - 1);
  }

  Model& model_;
  size_t first_added_;
  std::vector<Use> first_uses_;
  KeyIndex later_uses_;
  std::vector<uint32_t> later_normals_;
};

}  // namespace

void apply_smoothing_groups(Model& model) {
  SharedNormals normals(model);
  for (Part& part : model.parts) {
    std::span<Corner> rest = part.corners;
    for (size_t face = 0; face < part.smoothing_groups.size(); ++face) {
      normals.add_face(rest.first(part.face_sizes[face]), part.smoothing_groups[face]);
      rest = rest.subspan(part.face_sizes[face]);
    }
  }
  normals.normalize();
}

}  // namespace glimmer::obj
