// MikkTSpace in three steps. Vertices with the same position, normal and UV are welded. Around each, the
// triangles that are joined by edges and are not mirror images in UV form a fan. A fan's tangent is the mean
// of its triangles' directions of growing u, each projected along the normal and weighted by the triangle's
// angle there.
#include "glimmer/io/import/tangents.h"

#include <algorithm>
#include <numeric>
#include <span>

#include "glimmer/io/import/key_index.h"
#include "glimmer/math/frame.h"

namespace glimmer {
namespace {

/// The bitangent's sign, or 0 for a triangle that has no area or none in UV, and so suits any fan.
int8_t uv_orientation(const Mesh& mesh, std::span<const Vec2> uvs, size_t triangle) {
  const UVec3 corners = mesh.triangles[triangle];
  const Triangle t = mesh.triangle(triangle);
  const Vec2 to_b = uvs[corners.y] - uvs[corners.x];
  const Vec2 to_c = uvs[corners.z] - uvs[corners.x];
  const float area = to_b.x * to_c.y - to_b.y * to_c.x;
  if (t.a == t.b || t.b == t.c || t.c == t.a || !std::isnormal(area)) return 0;
  return area < 0.0f ? 1 : -1;  // The scene's v grows downward, and MikkTSpace's upward.
}

/// For each vertex, a number that it shares with those of the same position, normal and UV.
std::vector<uint32_t> weld_vertices(const Mesh& mesh, std::span<const Vec2> uvs) {
  const auto bits = [](float value) { return float_bits(value + 0.0f); };  // Makes -0 the same as 0.
  KeyIndex first_halves;
  KeyIndex second_halves;
  KeyIndex pairs;
  std::vector<uint32_t> welded(mesh.positions.size());
  for (size_t vertex = 0; vertex < welded.size(); ++vertex) {
    const Vec3 p = mesh.positions[vertex];
    const Vec3 n = mesh.normals[vertex];
    // A key holds four numbers, so the eight are numbered in two halves.
    const uint32_t first = first_halves.insert({bits(p.x), bits(p.y), bits(p.z), bits(uvs[vertex].x)}).first;
    const uint32_t second =
        second_halves.insert({bits(n.x), bits(n.y), bits(n.z), bits(uvs[vertex].y)}).first;
    welded[vertex] = pairs.insert({first, second, 0, 0}).first;
  }
  return welded;
}

/// The fans of a mesh. Corner c is corner c % 3 of triangle c / 3.
class TangentFans {
 public:
  TangentFans(const Mesh& mesh, std::span<const Vec2> uvs)
      : triangles_(mesh.triangles), welded_(weld_vertices(mesh, uvs)), fans_(3 * triangles_.size(), kNone) {
    for (size_t triangle = 0; triangle < triangles_.size(); ++triangle)
      orientations_.push_back(uv_orientation(mesh, uvs, triangle));

    // A counting sort brings together the corners at each welded vertex.
    std::vector<uint32_t> starts(welded_.size() + 1);
    for (uint32_t corner = 0; corner < fans_.size(); ++corner) ++starts[vertex_at(corner, 0)];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    std::vector<uint32_t> corners(fans_.size());
    for (uint32_t corner = fans_.size(); corner-- > 0;) corners[--starts[vertex_at(corner, 0)]] = corner;
    for (size_t vertex = 0; vertex < welded_.size(); ++vertex)
      add_fans(std::span(corners).subspan(starts[vertex], starts[vertex + 1] - starts[vertex]));
  }

  size_t size() const { return signs_.size(); }
  uint32_t of_corner(size_t corner) const { return fans_[corner]; }
  float sign(uint32_t fan) const { return signs_[fan]; }

  /// A tangent for each fan, or zero, for any positions and normals of the mesh's vertices.
  std::vector<Vec3> tangents(std::span<const Vec3> positions, std::span<const Vec3> normals,
                             std::span<const Vec2> uvs) const {
    std::vector<Vec3> sums(size(), Vec3(0.0f));
    for (size_t triangle = 0; triangle < triangles_.size(); ++triangle) {
      if (orientations_[triangle] == 0) continue;
      const UVec3 v = triangles_[triangle];
      const Vec3 along_u = static_cast<float>(orientations_[triangle]) *
                           ((positions[v.z] - positions[v.x]) * (uvs[v.y].y - uvs[v.x].y) -
                            (positions[v.y] - positions[v.x]) * (uvs[v.z].y - uvs[v.x].y));
      for (int corner = 0; corner < 3; ++corner) {
        const Vec3 normal = normalize_or(normals[v[corner]], Vec3(0.0f));
        const auto flattened = [&](Vec3 d) { return normalize_or(d - normal * dot(normal, d), Vec3(0.0f)); };
        const auto edge = [&](int step) {
          return flattened(positions[v[(corner + step) % 3]] - positions[v[corner]]);
        };
        sums[fans_[3 * triangle + corner]] +=
            std::acos(clamp(dot(edge(1), edge(2)), -1.0f, 1.0f)) * flattened(along_u);
      }
    }
    for (Vec3& total : sums) total = normalize_or(total, Vec3(0.0f));
    return sums;
  }

 private:
  /// The welded vertex that is `steps` further around the corner's triangle.
  uint32_t vertex_at(uint32_t corner, uint32_t steps) const {
    return welded_[triangles_[corner / 3][static_cast<int>((corner + steps) % 3)]];
  }

  /// `corners` are all those at one welded vertex.
  void add_fans(std::span<const uint32_t> corners) {
    for (const uint32_t steps : {1u, 2u}) {
      std::vector<std::pair<uint32_t, uint32_t>>& edges = edges_[steps - 1];
      edges.clear();
      for (const uint32_t corner : corners) edges.emplace_back(vertex_at(corner, steps), corner);
      std::ranges::sort(edges);
    }
    const uint32_t first = size();
    for (const uint32_t corner : corners) {
      if (fans_[corner] != kNone || orientations_[corner / 3] == 0) continue;
      fans_[corner] = size();
      signs_.push_back(orientations_[corner / 3]);
      grow_fan(corner, 1);
      grow_fan(corner, 2);
    }
    if (size() == first && !corners.empty()) signs_.push_back(1);
    for (const uint32_t corner : corners) {
      if (fans_[corner] == kNone) fans_[corner] = first;
    }
  }

  /// Walks one way around the vertex. Neighbours that are wound alike run along their edge in opposite ways.
  void grow_fan(uint32_t corner, uint32_t steps) {
    const std::vector<std::pair<uint32_t, uint32_t>>& opposite = edges_[2 - steps];
    const uint32_t fan = fans_[corner];
    while (true) {
      const uint32_t far_end = vertex_at(corner, steps);
      const auto found = std::ranges::lower_bound(opposite, std::pair(far_end, 0u));
      if (found == opposite.end() || found->first != far_end) return;
      corner = found->second;
      if (fans_[corner] != kNone || orientations_[corner / 3] == -signs_[fan]) return;
      fans_[corner] = fan;
    }
  }

  std::vector<UVec3> triangles_;
  std::vector<uint32_t> welded_;
  std::vector<int8_t> orientations_;  ///< For each triangle.
  std::vector<uint32_t> fans_;        ///< For each corner.
  std::vector<int8_t> signs_;         ///< For each fan.
  /// At the vertex in hand, the far end of each corner's leaving edge and of its arriving edge, with that
  /// corner.
  std::array<std::vector<std::pair<uint32_t, uint32_t>>, 2> edges_;
};

/// The vertices of the result: the mesh's own, and then copies of those that are in more than one fan.
struct SplitVertices {
  std::vector<uint32_t> sources;
  std::vector<uint32_t> fans;  ///< kNone for a vertex that no triangle uses.
};

SplitVertices split_vertices(const TangentFans& fans, Mesh& mesh) {
  const size_t count = mesh.positions.size();
  SplitVertices split{std::vector<uint32_t>(count), std::vector(count, kNone)};
  std::iota(split.sources.begin(), split.sources.end(), 0u);
  KeyIndex copies;
  for (size_t corner = 0; corner < 3 * mesh.triangles.size(); ++corner) {
    uint32_t& vertex = mesh.triangles[corner / 3][static_cast<int>(corner % 3)];
    const uint32_t fan = fans.of_corner(corner);
    if (split.fans[vertex] == kNone) split.fans[vertex] = fan;
    if (split.fans[vertex] == fan) continue;
    const auto [copy, is_new] = copies.insert({vertex, fan, 0, 0});
    if (is_new) {
      split.sources.push_back(vertex);
      split.fans.push_back(fan);
    }
    vertex = count + copy;
  }
  return split;
}

/// `values` has `lists` lists in turn, each with the same number of values for each of `count` vertices.
template <class Value>
void copy_to_vertices(std::vector<Value>& values, std::span<const uint32_t> sources, size_t count,
                      size_t lists = 1) {
  if (values.empty() || sources.size() == count) return;
  const size_t each = values.size() / (lists * count);
  std::vector<Value> result;
  result.reserve(lists * sources.size() * each);
  for (size_t list = 0; list < lists; ++list) {
    for (const uint32_t source : sources) {
      const auto own = std::span(values).subspan((list * count + source) * each, each);
      result.insert(result.end(), own.begin(), own.end());
    }
  }
  values = std::move(result);
}

std::vector<Vec3> with_morph_target(std::vector<Vec3> values, std::span<const Vec3> displacements,
                                    size_t target) {
  for (size_t vertex = 0; !displacements.empty() && vertex < values.size(); ++vertex)
    values[vertex] += displacements[target * values.size() + vertex];
  return values;
}

}  // namespace

void generate_tangents(Mesh& mesh, uint32_t uv_set, Rig* rig) {
  const std::vector<Vec2>& uvs = mesh.uvs[mesh.uvs[uv_set].empty() ? 0 : uv_set];
  if (!mesh.tangents.empty() || mesh.normals.empty() || uvs.empty() || mesh.triangles.empty()) return;
  const size_t count = mesh.positions.size();
  const TangentFans fans(mesh, uvs);
  const SplitVertices split = split_vertices(fans, mesh);
  const auto tangent_at = [&](size_t vertex, std::span<const Vec3> of_fans) {
    const uint32_t fan = split.fans[vertex];
    if (fan != kNone && of_fans[fan] != Vec3(0.0f)) return Vec4(of_fans[fan], fans.sign(fan));
    return Vec4(frame_about(normalize_or(mesh.normals[split.sources[vertex]], {0, 0, 1})).x, 1.0f);
  };

  const std::vector<Vec3> at_rest = fans.tangents(mesh.positions, mesh.normals, uvs);
  for (size_t vertex = 0; vertex < split.fans.size(); ++vertex)
    mesh.tangents.push_back(tangent_at(vertex, at_rest));
  if (rig) {
    VertexFrames& displacements = rig->displacements;
    const size_t targets =
        displacements.positions.empty() && displacements.normals.empty() ? 0 : rig->weights.size();
    for (size_t target = 0; target < targets; ++target) {
      const std::vector<Vec3> morphed =
          fans.tangents(with_morph_target(mesh.positions, displacements.positions, target),
                        with_morph_target(mesh.normals, displacements.normals, target), uvs);
      for (size_t vertex = 0; vertex < split.fans.size(); ++vertex)
        displacements.tangents.emplace_back(tangent_at(vertex, morphed) - mesh.tangents[vertex]);
    }
    copy_to_vertices(displacements.positions, split.sources, count, targets);
    copy_to_vertices(displacements.normals, split.sources, count, targets);
    copy_to_vertices(rig->influences, split.sources, count);
  }
  copy_to_vertices(mesh.positions, split.sources, count);
  copy_to_vertices(mesh.normals, split.sources, count);
  copy_to_vertices(mesh.colors, split.sources, count);
  for (std::vector<Vec2>& set : mesh.uvs) copy_to_vertices(set, split.sources, count);
}

}  // namespace glimmer
