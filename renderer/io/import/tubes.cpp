#include "glimmer/io/import/tubes.h"

#include "glimmer/math/frame.h"
#include "glimmer/math/sampling.h"

namespace glimmer {
namespace {

class TubeMaker {
 public:
  TubeMaker(const Mesh& points, std::span<const float> radii, uint32_t sides)
      : points_(points), radii_(radii), sides_(sides) {}

  void add(Segment segment) {
    const Vec3 step = points_.positions[segment.y] - points_.positions[segment.x];
    if (step == Vec3(0.0f) || !is_finite(step)) return;
    if (!continues(segment.x, step)) {
      end_tube();
      run_.push_back(segment.x);
    }
    run_.push_back(segment.y);
  }

  Mesh finish() && {
    end_tube();
    return std::move(mesh_);
  }

 private:
  /// A tube would be pinched at a sharper corner.
  bool continues(uint32_t start, Vec3 step) const {
    constexpr float kLeastCosine = 0.75f;
    if (run_.empty() || run_.back() != start) return false;
    const Vec3 last = points_.positions[start] - points_.positions[run_[run_.size() - 2]];
    return dot(last, step) > kLeastCosine * length(last) * length(step);
  }

  void end_tube() {
    if (run_.empty()) return;
    std::vector<Vec3> line;
    std::vector<float> radii;
    for (const uint32_t point : run_) {
      line.push_back(points_.positions[point]);
      radii.push_back(radii_[point]);
      pass_on(point, sides_);
    }
    const auto first_ring = static_cast<uint32_t>(mesh_.positions.size());
    append_tube(line, radii, sides_, mesh_);
    const auto last_ring = static_cast<uint32_t>(mesh_.positions.size()) - sides_;
    add_tip(run_[0], run_[1], first_ring, true);
    add_tip(run_.back(), run_[run_.size() - 2], last_ring, false);
    run_.clear();
  }

  /// A cone closes the tube, and fills the gap where two tubes meet at a corner.
  void add_tip(uint32_t point, uint32_t neighbour, uint32_t ring, bool is_start) {
    const auto tip = static_cast<uint32_t>(mesh_.positions.size());
    const Vec3 outward = normalize_or(points_.positions[point] - points_.positions[neighbour], {0, 0, 1});
    mesh_.positions.push_back(points_.positions[point] + radii_[point] * outward);
    mesh_.normals.push_back(outward);
    pass_on(point, 1);
    for (uint32_t side = 0; side < sides_; ++side) {
      const uint32_t here = ring + side;
      const uint32_t next = ring + (side + 1) % sides_;
      mesh_.triangles.push_back(is_start ? UVec3(tip, next, here) : UVec3(tip, here, next));
    }
  }

  void pass_on(uint32_t point, uint32_t count) {
    const auto copy = [&](const auto& from, auto& to) {
      if (!from.empty()) to.insert(to.end(), count, from[point]);
    };
    copy(points_.colors, mesh_.colors);
    for (uint32_t set = 0; set < kUvSetCount; ++set) copy(points_.uvs[set], mesh_.uvs[set]);
  }

  const Mesh& points_;
  std::span<const float> radii_;
  uint32_t sides_;
  std::vector<uint32_t> run_;  ///< The points of the tube that is not yet ended.
  Mesh mesh_;
};

}  // namespace

void append_tube(std::span<const Vec3> line, std::span<const float> radii, uint32_t sides, Mesh& mesh) {
  Vec3 across(0.0f);
  for (size_t ring = 0; ring < line.size(); ++ring) {
    const Vec3 along =
        normalize_or(line[std::min(ring + 1, line.size() - 1)] - line[ring == 0 ? 0 : ring - 1], {0, 0, 1});
    // Carried on from the last ring, so that the tube does not twist.
    across = normalize_or(across - along * dot(along, across), frame_about(along).x);
    const auto first = static_cast<uint32_t>(mesh.positions.size());
    for (uint32_t side = 0; side < sides; ++side) {
      const Vec2 turn = unit_circle(static_cast<float>(side) / static_cast<float>(sides));
      mesh.normals.push_back(turn.x * across + turn.y * cross(along, across));
      mesh.positions.push_back(line[ring] + radii[ring] * mesh.normals.back());
      if (ring == 0) continue;
      const uint32_t here = first + side;
      const uint32_t next = first + (side + 1) % sides;
      mesh.triangles.emplace_back(here - sides, next - sides, next);
      mesh.triangles.emplace_back(here - sides, next, here);
    }
  }
}

float thin_radius(std::span<const Vec3> points) {
  constexpr float kShareOfDiagonal = 0.001f;
  Bounds bounds;
  for (const Vec3 point : points) {
    if (is_finite(point)) bounds = merge(bounds, point);
  }
  return bounds.empty() ? 0.0f : kShareOfDiagonal * length(bounds.size());
}

Mesh to_tubes(const Mesh& points, std::span<const Segment> segments, std::span<const float> radii) {
  constexpr size_t kManySegments = 100'000;  // So many are hair or grass, and are not seen from near by.
  TubeMaker maker(points, radii, segments.size() > kManySegments ? 3 : 8);
  for (const Segment segment : segments) maker.add(segment);
  return std::move(maker).finish();
}

}  // namespace glimmer
