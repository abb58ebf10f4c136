#include "glimmer/scene/sharp_edges.h"

#include <algorithm>
#include <numeric>

#include "glimmer/scene/mesh_queries.h"

namespace glimmer {
namespace {

/// A large radius on a rough scan would otherwise list every edge for every triangle.
constexpr size_t kMostListedEdges = size_t{1} << 25;

/// A half-edge is three times its triangle, plus the corner at which it starts.
uint32_t next_half_edge(uint32_t edge) { return edge % 3 == 2 ? edge - 2 : edge + 1; }

float distance_between(Vec3 a, Vec3 along_a, Vec3 b, Vec3 along_b) {
  const Vec3 apart = a - b;
  const float aa = max(length_squared(along_a), 1e-30f);
  const float bb = max(length_squared(along_b), 1e-30f);
  const float ab = dot(along_a, along_b);
  const float first =
      saturate((ab * dot(along_b, apart) - bb * dot(along_a, apart)) / max(aa * bb - ab * ab, 1e-30f));
  const float on_b = saturate((ab * first + dot(along_b, apart)) / bb);
  const float on_a = saturate((ab * on_b - dot(along_a, apart)) / aa);
  return length(apart + on_a * along_a - on_b * along_b);
}

class HalfEdges {
 public:
  explicit HalfEdges(const Mesh& mesh) : mesh_(mesh), opposites_(3 * mesh.triangles.size(), kNone) {
    const std::vector<uint32_t> welded = weld_vertices(mesh);
    const auto key = [&](uint32_t from, uint32_t to) {
      return uint64_t{welded[vertex(from)]} << 32 | welded[vertex(to)];
    };
    std::vector<std::pair<uint64_t, uint32_t>> sorted;
    for (uint32_t edge = 0; edge < size(); ++edge) {
      if (mesh.triangle(edge / 3).area() > 0.0f) sorted.emplace_back(key(edge, next_half_edge(edge)), edge);
    }
    std::ranges::sort(sorted);
    for (const auto& [own, edge] : sorted) {
      const uint64_t reversed = key(next_half_edge(edge), edge);
      const auto found = std::ranges::lower_bound(sorted, std::pair(reversed, 0u));
      if (found != sorted.end() && found->first == reversed) opposites_[edge] = found->second;
    }
  }

  uint32_t size() const { return static_cast<uint32_t>(opposites_.size()); }
  uint32_t opposite(uint32_t edge) const { return opposites_[edge]; }

  bool is_sharp(uint32_t edge) const {
    const uint32_t other = opposites_[edge];
    return other != kNone && min(dot(normal(edge), normal(next_half_edge(other))),
                                 dot(normal(next_half_edge(edge)), normal(other))) < kSharpestSmoothCosine;
  }

  float distance(uint32_t a, uint32_t b) const {
    return distance_between(start(a), start(next_half_edge(a)) - start(a), start(b),
                            start(next_half_edge(b)) - start(b));
  }

 private:
  uint32_t vertex(uint32_t edge) const { return mesh_.triangles[edge / 3][static_cast<int>(edge % 3)]; }
  Vec3 start(uint32_t edge) const { return mesh_.positions[vertex(edge)]; }

  Vec3 normal(uint32_t edge) const {
    const Vec3 flat = normalize_or(mesh_.triangle(edge / 3).scaled_normal(), Vec3(0.0f));
    return mesh_.normals.empty() ? flat : facing(normalize_or(mesh_.normals[vertex(edge)], flat), flat);
  }

  const Mesh& mesh_;
  std::vector<uint32_t> opposites_;
};

}  // namespace

SharpEdgeLists find_sharp_edges(const Mesh& mesh, float reach) {
  const HalfEdges edges(mesh);
  std::vector<bool> is_sharp(edges.size());
  for (uint32_t edge = 0; edge < edges.size(); ++edge) is_sharp[edge] = edges.is_sharp(edge);
  const size_t most_triangles = kMostListedEdges / std::max<size_t>(std::ranges::count(is_sharp, true), 1);

  // From each sharp edge, a flood runs over the smooth face beside it for as long as that is within reach.
  std::vector<std::pair<uint32_t, uint32_t>> listed;
  std::vector<uint32_t> reached_from(mesh.triangles.size(), kNone);
  for (uint32_t edge = 0; edge < edges.size(); ++edge) {
    if (!is_sharp[edge]) continue;
    const size_t first = listed.size();
    const auto reach_triangle = [&](uint32_t triangle) {
      reached_from[triangle] = edge;
      listed.emplace_back(triangle, edges.opposite(edge));
    };
    reach_triangle(edge / 3);
    for (size_t next = first; next < listed.size() && listed.size() - first < most_triangles; ++next) {
      for (uint32_t corner = 0; corner < 3; ++corner) {
        const uint32_t border = 3 * listed[next].first + corner;
        const uint32_t beyond = edges.opposite(border);
        if (beyond != kNone && !is_sharp[border] && reached_from[beyond / 3] != edge &&
            edges.distance(edge, border) < reach)
          reach_triangle(beyond / 3);
      }
    }
  }

  std::ranges::sort(listed);
  SharpEdgeLists lists{std::vector<uint32_t>(mesh.triangles.size() + 1)};
  for (const auto& [triangle, edge] : listed) {
    ++lists.starts[triangle + 1];
    lists.edges.push_back(edge);
  }
  std::partial_sum(lists.starts.begin(), lists.starts.end(), lists.starts.begin());
  return lists;
}

}  // namespace glimmer
