#include "glimmer/scene/derived/caps.h"

#include <algorithm>
#include <map>

#include "glimmer/math/frame.h"

namespace glimmer {
namespace {

/// A piece of the cross-section's outline. Seen from the plane's front, the solid is on its left.
struct Segment {
  Vec3 from;
  Vec3 to;
  uint32_t mesh;
  uint32_t vertex;  ///< One of that mesh's beside it, whose colour and UVs the cap takes.
};

using PointKey = std::array<float, 3>;

PointKey key_of(Vec3 point) { return {point.x, point.y, point.z}; }

void add_outline(const Mesh& mesh, uint32_t number, const Plane& plane, std::vector<Segment>& outline) {
  for (const UVec3 corners : mesh.triangles) {
    Segment segment{Vec3(0.0f), Vec3(0.0f), number, corners.x};
    for (int corner = 0; corner < 3; ++corner) {
      const Vec3 a = mesh.positions[corners[corner]];
      const Vec3 b = mesh.positions[corners[(corner + 1) % 3]];
      const bool leaves_front = plane.height(a) > 0.0f;
      if (leaves_front != (plane.height(b) > 0.0f))
        (leaves_front ? segment.from : segment.to) = crossing_point(a, b, plane);
    }
    if (segment.from != segment.to && is_finite(segment.from + segment.to)) outline.push_back(segment);
  }
}

/// Exporters leave cracks between the faces of a solid, so each loose end is joined to a start beside it.
void bridge_cracks(std::vector<Segment>& outline) {
  constexpr size_t kMostLooseEnds = 8192;
  constexpr float kWidestCrack = 2e-3f;
  Bounds box;
  std::map<PointKey, int> surplus;
  for (const Segment& segment : outline) {
    box = merge(box, segment.from);
    ++surplus[key_of(segment.to)];
    --surplus[key_of(segment.from)];
  }
  std::vector<Segment> ends;
  std::vector<Vec3> starts;
  for (const Segment& segment : outline) {
    if (surplus[key_of(segment.to)] > 0) ends.push_back(segment);
    if (surplus[key_of(segment.from)] < 0) starts.push_back(segment.from);
  }
  if (ends.size() > kMostLooseEnds) return;
  for (const Segment& end : ends) {
    const auto start =
        std::ranges::min_element(starts, {}, [&](Vec3 point) { return distance(point, end.to); });
    if (start == starts.end() || distance(*start, end.to) > kWidestCrack * max_component(box.size()))
      continue;
    outline.push_back({end.to, *start, end.mesh, end.vertex});
    starts.erase(start);
  }
}

/// Unravels every chain of segments that does not close.
void keep_loops(std::vector<Segment>& outline) {
  std::map<PointKey, std::vector<uint32_t>> arriving;
  std::map<PointKey, std::vector<uint32_t>> leaving;
  std::vector<uint32_t> suspects;
  for (uint32_t index = 0; index < outline.size(); ++index) {
    arriving[key_of(outline[index].to)].push_back(index);
    leaving[key_of(outline[index].from)].push_back(index);
    suspects.push_back(index);
  }
  while (!suspects.empty()) {
    const uint32_t index = suspects.back();
    suspects.pop_back();
    Segment& segment = outline[index];
    const std::vector<uint32_t>& before = arriving[key_of(segment.from)];
    const std::vector<uint32_t>& after = leaving[key_of(segment.to)];
    if (segment.mesh == kNone || (!before.empty() && !after.empty())) continue;
    segment.mesh = kNone;
    std::erase(arriving[key_of(segment.to)], index);
    std::erase(leaving[key_of(segment.from)], index);
    suspects.insert(suspects.end(), before.begin(), before.end());
    suspects.insert(suspects.end(), after.begin(), after.end());
  }
  std::erase_if(outline, [](const Segment& segment) { return segment.mesh == kNone; });
}

/// Fills an outline with trapezoids, by sweeping a line up it. That needs no order among the segments, and
/// takes holes and islands as they come.
class CapSweep {
 public:
  CapSweep(std::span<const Mesh* const> meshes, const Plane& plane, std::vector<Segment> outline)
      : meshes_(meshes),
        frame_(frame_about(normalize_or(plane.normal, {0, 0, 1}))),
        outline_(std::move(outline)),
        caps_(meshes.size()) {}

  std::vector<Mesh> fill() && {
    std::ranges::sort(outline_, {}, [&](const Segment& segment) { return bottom(segment); });
    std::vector<float> levels;
    for (const Segment& segment : outline_) levels.insert(levels.end(), {bottom(segment), top(segment)});
    std::ranges::sort(levels);
    levels.erase(std::unique(levels.begin(), levels.end()), levels.end());

    std::vector<uint32_t> crossed;
    uint32_t next = 0;
    for (size_t index = 0; index < levels.size(); ++index) {
      const float level = levels[index];
      for (; next < outline_.size() && bottom(outline_[next]) <= level; ++next) crossed.push_back(next);
      std::erase_if(crossed, [&](uint32_t segment) { return top(outline_[segment]) <= level; });
      std::ranges::sort(crossed, {}, [&](uint32_t segment) {
        return dot(frame_.x, at(segment, level) + at(segment, levels[index + 1]));
      });
      advance(crossed, level);
    }
    return std::move(caps_);
  }

 private:
  /// The segments on its left and on its right, and the one at which its solid began.
  using Trapezoid = std::array<uint32_t, 3>;

  float level_of(Vec3 point) const { return dot(point, frame_.y); }
  float bottom(const Segment& segment) const { return min(level_of(segment.from), level_of(segment.to)); }
  float top(const Segment& segment) const { return max(level_of(segment.from), level_of(segment.to)); }

  Vec3 at(uint32_t index, float level) const {
    const Segment& segment = outline_[index];
    const float from = level_of(segment.from);
    return mix(segment.from, segment.to, (level - from) / (level_of(segment.to) - from));
  }

  /// Opens the trapezoids that lie above this level, and closes those that end at it.
  void advance(std::span<const uint32_t> crossed, float level) {
    std::map<Trapezoid, float> open;
    std::vector<uint32_t> entered;
    int winding = 0;
    for (size_t place = 0; place + 1 < crossed.size(); ++place) {
      const Segment& segment = outline_[crossed[place]];
      const bool enters = level_of(segment.to) < level_of(segment.from);
      winding += enters ? 1 : -1;
      if (enters && winding > 0) entered.push_back(crossed[place]);
      if (!enters && !entered.empty()) {
        const auto own =
            std::ranges::find(entered, segment.mesh, [&](uint32_t other) { return outline_[other].mesh; });
        entered.erase(own == entered.end() ? own - 1 : own);
      }
      if (entered.empty()) continue;
      const Trapezoid trapezoid{crossed[place], crossed[place + 1], entered.back()};
      const auto earlier = open_.extract(trapezoid);
      open.emplace(trapezoid, earlier ? earlier.mapped() : level);
    }
    for (const auto& [trapezoid, start] : open_) close(trapezoid, start, level);
    open_ = std::move(open);
  }

  void close(const Trapezoid& trapezoid, float start, float end) {
    const auto [left, right, owner] = trapezoid;
    const Mesh& source = *meshes_[outline_[owner].mesh];
    Mesh quad{.positions = {at(left, start), at(right, start), at(right, end), at(left, end)},
              .triangles = {{0, 1, 2}, {0, 2, 3}}};
    // One texel and one colour serve a whole cap, which would otherwise be striped.
    const uint32_t vertex = vertices_.try_emplace(outline_[owner].mesh, outline_[owner].vertex).first->second;
    if (!source.normals.empty()) quad.normals.assign(4, frame_.z);
    if (!source.tangents.empty()) quad.tangents.assign(4, {frame_.x, 1.0f});
    if (!source.colors.empty()) quad.colors.assign(4, source.colors[vertex]);
    for (uint32_t set = 0; set < kUvSetCount; ++set) {
      if (!source.uvs[set].empty()) quad.uvs[set].assign(4, source.uvs[set][vertex]);
    }
    append_mesh(caps_[outline_[owner].mesh], quad);
  }

  std::span<const Mesh* const> meshes_;
  Frame frame_;
  std::vector<Segment> outline_;
  std::map<Trapezoid, float> open_;  ///< With the level at which each began.
  std::map<uint32_t, uint32_t> vertices_;
  std::vector<Mesh> caps_;
};

}  // namespace

std::vector<Mesh> make_caps(std::span<const Mesh* const> meshes, const Plane& plane) {
  std::vector<Segment> outline;
  for (uint32_t mesh = 0; mesh < meshes.size(); ++mesh) add_outline(*meshes[mesh], mesh, plane, outline);
  bridge_cracks(outline);
  keep_loops(outline);
  return CapSweep(meshes, plane, std::move(outline)).fill();
}

}  // namespace glimmer
