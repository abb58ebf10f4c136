#include "glimmer/io/obj/smoothing.h"

#include "glimmer/io/import/key_index.h"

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

/// Weighting by it makes a normal independent of how the faces around it are cut up.
float angle_at(size_t corner, std::span<const Corner> face, std::span<const Vec3> positions) {
  const auto toward = [&](size_t other) {
    return normalize_or(positions[face[other % face.size()].position] - positions[face[corner].position],
                        Vec3(0.0f));
  };
  return std::acos(clamp(dot(toward(corner + 1), toward(corner + face.size() - 1)), -1.0f, 1.0f));
}

}  // namespace

void apply_smoothing_groups(Model& model) {
  const auto first = static_cast<uint32_t>(model.normals.size());
  KeyIndex shared;
  for (Part& part : model.parts) {
    std::span<Corner> rest = part.corners;
    for (size_t index = 0; index < part.smoothing_groups.size(); ++index) {
      const std::span<Corner> face = rest.first(part.face_sizes[index]);
      const Vec3 normal = face_normal(face, model.positions);
      for (size_t corner = 0; corner < face.size(); ++corner) {
        const auto [number, is_new] =
            shared.insert({face[corner].position, part.smoothing_groups[index], 0, 0});
        if (is_new) model.normals.emplace_back(0.0f);
        face[corner].normal = first + number;
        // A face that is wound the wrong way must not cancel its neighbours.
        Vec3& total = model.normals[first + number];
        total += angle_at(corner, face, model.positions) *
                 (dot(normal, total) < -0.5f * length(total) ? -normal : normal);
      }
      rest = rest.subspan(face.size());
    }
  }
  for (Vec3& normal : std::span(model.normals).subspan(first)) normal = normalize_or(normal, Vec3(0.0f));
}

}  // namespace glimmer::obj
