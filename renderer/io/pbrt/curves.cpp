#include "glimmer/io/pbrt/geometry.h"

namespace glimmer::pbrt {
namespace {

constexpr uint32_t kSides = 3;
constexpr uint32_t kStepsPerSegment = 4;
constexpr float kRadiusPerWidth = 0.6046f;  ///< At which a triangle is that wide on average.

/// De Boor's algorithm on one segment. A Bezier curve is the case in which all the weights are t.
Vec3 point_on_segment(std::span<const Vec3> controls, bool is_bezier, float t) {
  std::array<Vec3, 4> points{};
  std::ranges::copy(controls, points.begin());
  for (size_t count = controls.size() - 1; count > 0; --count) {
    for (size_t index = 0; index < count; ++index) {
      const float weight =
          is_bezier ? t : (t + static_cast<float>(count - 1 - index)) / static_cast<float>(count);
      points[index] = mix(points[index], points[index + 1], weight);
    }
  }
  return points[0];
}

std::vector<Vec3> to_polyline(const Statement& curve) {
  const std::vector<Vec3> controls = curve.vectors<Vec3>("point3", "P");
  const size_t degree = curve.integer("degree", 3, 2, 3);
  const bool is_bezier = curve.text("string", "basis", "bezier") == "bezier";
  const size_t stride = is_bezier ? degree : 1;
  if (controls.size() <= degree || (controls.size() - 1) % stride != 0) {
    curve.fail("its number of points does not suit its basis and degree");
  }
  std::vector<Vec3> line;
  for (size_t first = 0; first + degree < controls.size(); first += stride) {
    for (uint32_t step = first == 0 ? 0 : 1; step <= kStepsPerSegment; ++step) {
      line.push_back(point_on_segment(std::span(controls).subspan(first, degree + 1), is_bezier,
                                      static_cast<float>(step) / kStepsPerSegment));
    }
  }
  return line;
}

}  // namespace

void append_curve(const Statement& curve, Mesh& mesh) {
  curve.ignore({"type", "splitdepth", "N"});
  const float width = curve.real("width", 1.0f);
  const Vec2 radii = kRadiusPerWidth * Vec2(curve.real("width0", width), curve.real("width1", width));
  const std::vector<Vec3> line = to_polyline(curve);
  Vec3 across(0.0f);
  for (size_t ring = 0; ring < line.size(); ++ring) {
    const Vec3 along =
        normalize_or(line[std::min(ring + 1, line.size() - 1)] - line[ring == 0 ? 0 : ring - 1], {0, 0, 1});
    // Carried on from the last ring, so that the tube does not twist.
    across = normalize_or(across - along * dot(along, across), frame_about(along).x);
    const float u = static_cast<float>(ring) / static_cast<float>(line.size() - 1);
    const auto first = static_cast<uint32_t>(mesh.positions.size());
    for (uint32_t side = 0; side < kSides; ++side) {
      const Vec2 turn = unit_circle(static_cast<float>(side) / kSides);
      mesh.normals.push_back(turn.x * across + turn.y * cross(along, across));
      mesh.positions.push_back(line[ring] + std::lerp(radii.x, radii.y, u) * mesh.normals.back());
      mesh.uvs[0].emplace_back(u, 0.5f);
      if (ring == 0) continue;
      const uint32_t here = first + side;
      const uint32_t next = first + (side + 1) % kSides;
      mesh.triangles.emplace_back(here - kSides, next - kSides, next);
      mesh.triangles.emplace_back(here - kSides, next, here);
    }
  }
}

}  // namespace glimmer::pbrt
