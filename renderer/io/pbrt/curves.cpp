#include "glimmer/io/import/tubes.h"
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
  const Vec2 ends = kRadiusPerWidth * Vec2(curve.real("width0", width), curve.real("width1", width));
  const std::vector<Vec3> line = to_polyline(curve);
  std::vector<float> radii;
  for (size_t ring = 0; ring < line.size(); ++ring) {
    const float u = static_cast<float>(ring) / static_cast<float>(line.size() - 1);
    radii.push_back(std::lerp(ends.x, ends.y, u));
    mesh.uvs[0].insert(mesh.uvs[0].end(), kSides, Vec2(u, 0.5f));
  }
  append_tube(line, radii, kSides, mesh);
}

}  // namespace glimmer::pbrt
