#include "glimmer/io/import/triangulate.h"

#include <algorithm>
#include <stdexcept>
#include <string>

#include "glimmer/math/triangle.h"

namespace glimmer {
namespace {

/// The time that clipping ears takes grows with the square of this.
constexpr size_t kMaxConcaveCorners = 8192;

/// Tests the winding of corners, as seen from a polygon's front.
class PolygonPlane {
 public:
  PolygonPlane(std::span<const uint32_t> corners, std::span<const Vec3> positions) : positions_(positions) {
    for (size_t index = 2; index < corners.size(); ++index) {
      normal_ += scaled_normal({corners[0], corners[index - 1], corners[index]});
    }
    normal_ = normalize_or(normal_, Vec3(0.0f));
  }

  bool turns_left(UVec3 path) const { return dot(scaled_normal(path), normal_) > 0.0f; }
  bool turns_right(UVec3 path) const { return dot(scaled_normal(path), normal_) < 0.0f; }

  /// A point at one of the triangle's corners is outside: outlines that are cut open to a hole repeat some.
  bool contains(UVec3 triangle, uint32_t point) const {
    for (int corner = 0; corner < 3; ++corner) {
      if (positions_[triangle[corner]] == positions_[point]) return false;
      if (turns_right({triangle[corner], triangle[(corner + 1) % 3], point})) return false;
    }
    return true;
  }

 private:
  Vec3 scaled_normal(UVec3 corners) const {
    return Triangle{positions_[corners.x], positions_[corners.y], positions_[corners.z]}.scaled_normal();
  }

  std::span<const Vec3> positions_;
  Vec3 normal_{0.0f};
};

UVec3 triangle_at(std::span<const uint32_t> ring, size_t first) {
  return {ring[first], ring[(first + 1) % ring.size()], ring[(first + 2) % ring.size()]};
}

bool is_convex(std::span<const uint32_t> ring, const PolygonPlane& plane) {
  for (size_t first = 0; first < ring.size(); ++first) {
    if (plane.turns_right(triangle_at(ring, first))) return false;
  }
  return true;
}

void clip_ears(std::vector<uint32_t> ring, const PolygonPlane& plane, std::vector<UVec3>& triangles) {
  const auto before = [&](size_t corner) { return (corner + ring.size() - 1) % ring.size(); };
  const auto is_reflex = [&](size_t corner) { return !plane.turns_left(triangle_at(ring, before(corner))); };
  std::vector<uint8_t> reflex(ring.size());
  for (size_t corner = 0; corner < ring.size(); ++corner) reflex[corner] = is_reflex(corner);
  // If any corner is within a triangle, then a reflex or straight one is.
  const auto is_ear = [&](UVec3 triangle) {
    if (plane.turns_right(triangle)) return false;
    for (size_t corner = 0; corner < ring.size(); ++corner) {
      if (reflex[corner] != 0 && plane.contains(triangle, ring[corner])) return false;
    }
    return true;
  };

  size_t tip = 1;
  // Only an outline that crosses itself can run out of ears.
  for (size_t misses = 0; ring.size() > 3 && misses < ring.size();) {
    const UVec3 triangle = triangle_at(ring, before(tip));
    if (!is_ear(triangle)) {
      ++misses;
      tip = (tip + 1) % ring.size();
      continue;
    }
    triangles.push_back(triangle);
    ring.erase(ring.begin() + static_cast<std::ptrdiff_t>(tip));
    reflex.erase(reflex.begin() + static_cast<std::ptrdiff_t>(tip));
    misses = 0;
    // Only the ear's two neighbours have changed, so the search steps back. Going forward could take a whole
    // lap for each ear.
    tip = before(tip);
    for (const size_t corner : {tip, (tip + 1) % ring.size()}) reflex[corner] = is_reflex(corner);
  }
  append_fan(ring, triangles);
}

}  // namespace

void append_fan(std::span<const uint32_t> corners, std::vector<UVec3>& triangles) {
  for (size_t index = 2; index < corners.size(); ++index) {
    triangles.emplace_back(corners[0], corners[index - 1], corners[index]);
  }
}

void append_strip(std::span<const uint32_t> corners, std::vector<UVec3>& triangles) {
  for (size_t index = 2; index < corners.size(); ++index) {
    UVec3 triangle(corners[index - 2], corners[index - 1], corners[index]);
    if (triangle.x == triangle.y || triangle.y == triangle.z || triangle.z == triangle.x) continue;
    if (index % 2 == 1) std::swap(triangle.y, triangle.z);
    triangles.push_back(triangle);
  }
}

void append_polygon(std::span<const uint32_t> corners, std::span<const Vec3> positions,
                    std::vector<UVec3>& triangles) {
  if (corners.size() <= 3) return append_fan(corners, triangles);
  const PolygonPlane plane(corners, positions);
  if (is_convex(corners, plane)) return append_fan(corners, triangles);
  if (corners.size() > kMaxConcaveCorners) {
    throw std::length_error("a concave face has more than " + std::to_string(kMaxConcaveCorners) +
                            " corners; export the model as triangles");
  }
  clip_ears({corners.begin(), corners.end()}, plane, triangles);
}

}  // namespace glimmer
