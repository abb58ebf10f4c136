#include "glimmer/io/import/back_to_back.h"

#include <algorithm>

#include "glimmer/io/import/key_index.h"
#include "glimmer/io/import/parallel.h"

namespace glimmer {
namespace {

constexpr float kGap = 1e-5f;
constexpr float kParallel = 0.9999f;  ///< The cosine above which two normals count as one.
constexpr size_t kMaxFacings = 32;    ///< At one position. This bounds the work at the centre of a fan.

/// The normal of a face that has a corner at some position, and the face's mesh.
struct Facing {
  uint32_t mesh;
  Vec3 normal;
};

/// The positions at which more than one mesh has a vertex, and the normals of the faces there.
class SharedPlaces {
 public:
  explicit SharedPlaces(std::span<const Mesh> meshes) : places_(meshes.size()) {
    find_places(meshes);
    for (uint32_t mesh = 0; mesh < meshes.size(); ++mesh) {
      for_each_face(meshes[mesh], mesh, [&](UVec3 places, Vec3 normal) {
        for (int corner = 0; corner < 3; ++corner) add_facing(facings_[places[corner]], {mesh, normal});
      });
    }
  }

  /// Vertices at one place move together, so that the mesh does not crack.
  void move_backed_faces(Mesh& mesh, uint32_t index) const {
    KeyIndex moved;
    std::vector<std::vector<Facing>> directions;
    for_each_face(mesh, index, [&](UVec3 places, Vec3 normal) {
      const auto is_backed = [&](int corner) { return has_opposite(places[corner], {index, normal}); };
      if (!is_backed(0) || !is_backed(1) || !is_backed(2)) return;
      for (int corner = 0; corner < 3; ++corner) {
        const auto [number, is_new] = moved.insert({places[corner], 0, 0, 0});
        add_facing(is_new ? directions.emplace_back() : directions[number], {index, normal});
      }
    });
    if (directions.empty()) return;

    const float gap = kGap * size_of(mesh);
    for (size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
      const uint32_t number = moved.insert({places_[index][vertex], 0, 0, 0}).first;
      if (number >= directions.size()) continue;
      for (const Facing& facing : directions[number]) mesh.positions[vertex] += gap * facing.normal;
    }
  }

 private:
  static float size_of(const Mesh& mesh) {
    Bounds bounds;
    for (const Vec3 position : mesh.positions) {
      if (is_within_reach({position, position})) bounds = merge(bounds, position);
    }
    return bounds.empty() ? 0.0f : length(bounds.size());
  }

  static void add_facing(std::vector<Facing>& facings, const Facing& added) {
    const auto is_same = [&](const Facing& known) {
      return known.mesh == added.mesh && dot(known.normal, added.normal) > kParallel;
    };
    if (facings.size() < kMaxFacings && std::ranges::none_of(facings, is_same)) facings.push_back(added);
  }

  bool has_opposite(uint32_t place, const Facing& facing) const {
    return std::ranges::any_of(facings_[place], [&](const Facing& other) {
      return other.mesh != facing.mesh && dot(other.normal, facing.normal) < -kParallel;
    });
  }

  void find_places(std::span<const Mesh> meshes) {
    KeyIndex index;
    std::vector<uint32_t> first_meshes;
    std::vector<uint32_t> shared_numbers;
    for (uint32_t mesh = 0; mesh < meshes.size(); ++mesh) {
      for (const Vec3 written : meshes[mesh].positions) {
        const Vec3 position = written + 0.0f;  // Makes -0 the same as 0.
        const auto [place, is_new] =
            index.insert({float_bits(position.x), float_bits(position.y), float_bits(position.z), 0});
        if (is_new) {
          first_meshes.push_back(mesh);
          shared_numbers.push_back(kNone);
        } else if (first_meshes[place] != mesh && shared_numbers[place] == kNone) {
          shared_numbers[place] = static_cast<uint32_t>(facings_.size());
          facings_.emplace_back();
        }
        places_[mesh].push_back(place);
      }
    }
    for (std::vector<uint32_t>& places : places_) {
      for (uint32_t& place : places) place = shared_numbers[place];
    }
  }

  /// Visits the triangles that have all their corners at shared places.
  template <class Visitor>
  void for_each_face(const Mesh& mesh, uint32_t index, Visitor visit) const {
    const std::vector<uint32_t>& of_vertex = places_[index];
    for (size_t triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
      const UVec3 corners = mesh.triangles[triangle];
      const UVec3 places(of_vertex[corners.x], of_vertex[corners.y], of_vertex[corners.z]);
      if (places.x == kNone || places.y == kNone || places.z == kNone) continue;
      const Vec3 normal = normalize_or(mesh.triangle(triangle).scaled_normal(), Vec3(0.0f));
      if (normal != Vec3(0.0f)) visit(places, normal);
    }
  }

  std::vector<std::vector<uint32_t>> places_;  ///< For each vertex of each mesh; kNone if it is not shared.
  std::vector<std::vector<Facing>> facings_;   ///< For each place.
};

}  // namespace

void separate_back_to_back_faces(std::span<Mesh> meshes) {
  if (meshes.size() < 2) return;
  const SharedPlaces places(meshes);
  run_jobs(meshes.size(), [&](size_t index) { places.move_backed_faces(meshes[index], index); });
}

}  // namespace glimmer
