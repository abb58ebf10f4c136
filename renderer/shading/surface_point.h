#pragma once

#include "glimmer/geometry/hit.h"
#include "glimmer/math/ray.h"
#include "glimmer/scene/texturing/lookup.h"
#include "glimmer/shading/scene_view.h"
#include "glimmer/shading/voxel_surface.h"

namespace glimmer {

/// Where a surface lies in the world, and how well that is known.
struct SurfaceGeometry {
  Vec3 position;
  Vec3 normal;       ///< Geometric; out of the front.
  float clearance;   ///< This far along the normal, a ray is certain to start clear of the surface.
  float area_scale;  ///< World area over local area.
  Vec3 local_normal;

  /// Whether a ray that runs along `direction` meets the front.
  GLIMMER_HD bool is_front_to(Vec3 direction) const { return dot(normal, direction) < 0.0f; }

  /// Where to start a ray on the side that `side` points to.
  GLIMMER_HD Vec3 clear_point(Vec3 side) const { return position + clearance * facing(normal, side); }
};

/// The directions in which a normal map's red and green channels lean the normal.
struct TangentPair {
  Vec3 right;
  Vec3 up;
};

/// A point on one primitive of one instance. Its attributes are fetched when asked for.
class SurfacePoint {
 public:
  /// `placed` is from SceneView::instance_at, and must outlive this. On a triangle, `weights` gives the
  /// point; on a shape or a voxel, `local_position` does. Only the type of `when` matters.
  template <class When>
  GLIMMER_HD SurfacePoint(const SceneView& scene, uint32_t instance, const Instance& placed,
                          uint32_t primitive, Vec2 weights, Vec3 local_position, When when)
      : instance_(placed),
        geometry_(scene.geometries[instance_.geometry]),
        appearance_(scene.appearances[instance]),
        primitive_(primitive),
        is_voxel_(geometry_.voxels(when) != nullptr),
        is_scan_(geometry_.is_scan(when)),
        is_shape_(is_voxel_ || is_scan_ || geometry_.is_shapes(when)),
        corners_(is_shape_ ? UVec3(0) : geometry_.primitives.triangles[primitive]),
        weights_(weights),
        local_position_(local_position),
        has_plain_textures_(!scene.has_placed_textures) {}

  template <class When = Moment>
  GLIMMER_HD static SurfacePoint at_hit(const SceneView& scene, const Ray& ray, uint32_t instance,
                                        const Instance& placed, const Hit& hit, When when = {}) {
    SurfacePoint point(scene, instance, placed, hit.primitive, hit.weights, Vec3(0.0f), when);
    if (point.is_shape_) {
      const Vec3 near = point.instance_.point_to_local(ray.origin + hit.t * ray.direction);
      point.local_position_ =
          point.is_voxel_
              ? point.voxel().settle(near, hit, placed)
              : visit_shape(point.shape(), [&](const auto& shape) { return shape.project(near); });
    }
    return point;
  }

  GLIMMER_HD const Instance& instance() const { return instance_; }
  GLIMMER_HD Appearance appearance() const { return appearance_; }
  GLIMMER_HD uint32_t primitive() const { return primitive_; }
  /// As opposed to a triangle. A voxel's face is one.
  GLIMMER_HD bool is_shape() const { return is_shape_; }
  GLIMMER_HD bool is_voxel() const { return is_voxel_; }

  GLIMMER_HD SurfaceGeometry geometry() const {
    if (is_shape_) {
      return visit_surface([&](const auto& shape) {
        return place(local_position_, shape.normal(local_position_), shape.bounds());
      });
    }
    const Triangle corners = triangle();
    return place(interpolate(corners.a, corners.b, corners.c, weights_),
                 normalize_or(corners.scaled_normal(), {0, 0, 1}), corners.bounds());
  }

  /// As SurfaceGeometry::is_front_to, with less work.
  GLIMMER_HD bool is_front_to(Vec3 direction) const {
    const Vec3 normal = is_shape_
                            ? visit_surface([&](const auto& shape) { return shape.normal(local_position_); })
                            : triangle().scaled_normal();
    return dot(instance_.scaled_world_normal(normal), direction) < 0.0f;
  }

  /// The density, by local area, with which a light sample for `viewer` picks this point of its primitive.
  GLIMMER_HD float local_pdf(Vec3 viewer) const {
    if (!is_shape_) return 1.0f / triangle().area();
    const Vec3 local_viewer = instance_.point_to_local(viewer);
    return visit_surface([&](const auto& shape) { return shape.pdf(local_viewer, local_position_); });
  }

  /// A mesh without the second set uses the first.
  GLIMMER_HD Vec2 uv(uint32_t set) const {
    if (is_shape_) return visit_surface([&](const auto& shape) { return shape.uv(local_position_); });
    const Vec2* uvs = uv_set(set);
    return uvs ? blend(uvs) : Vec2(0.0f);
  }

  /// Has textures averaged over the area that a cone of this width covers, if it arrives along `direction`.
  /// That area is taken to be round, and to be no larger at a grazing angle than is safe across it.
  GLIMMER_HD void set_footprint(float width, Vec3 direction, const SurfaceGeometry& geometry) {
    constexpr float kLeastCosine = 0.25f;
    width_ = width;
    if (width == 0.0f || !(is_shape_ || geometry_.uvs[0])) return;
    const float local_area =
        square(width) / (geometry.area_scale * max(std::abs(dot(direction, geometry.normal)), kLeastCosine));
    footprints_ = Vec2(std::sqrt(local_area * uv_density(0)));
    if (geometry_.uvs[1]) footprints_.y = std::sqrt(local_area * uv_density(1));
  }

  GLIMMER_HD float footprint(uint32_t uv_set) const { return uv_set == 0 ? footprints_.x : footprints_.y; }

  /// Promises that the material has no bump, no rounded edges and no placed texture that will be read. All of
  /// this is inlined, so a kernel that calls it has no code for them.
  GLIMMER_HD void assume_plain_textures() { has_plain_textures_ = true; }
  GLIMMER_HD bool has_plain_textures() const {
#if defined(__CUDA_ARCH__) && defined(GLIMMER_LEAN_KERNELS)
    return true;
#else
    return has_plain_textures_;
#endif
  }

  /// How much longer each of the geometry's axes is in the world.
  GLIMMER_HD Vec3 axis_scales() const {
    const Mat3& m = instance_.to_world.linear;
    return max(Vec3(length(m[0]), length(m[1]), length(m[2])), Vec3(1e-20f));
  }

  GLIMMER_HD TextureContext texture_context(uint32_t uv_set) const {
    const Vec3* rest = geometry_.rest_positions;
    Vec3 normal;
    if (is_shape_) {
      normal = visit_surface([&](const auto& shape) { return shape.normal(local_position_); });
    } else if (rest) {
      normal = Triangle{rest[corners_.x], rest[corners_.y], rest[corners_.z]}.scaled_normal();
    } else {
      normal = smooth_normal(triangle().scaled_normal());
    }
    const Vec3 scales = axis_scales();
    return {uv(uv_set), footprint(uv_set), local_position(rest) * scales,
            normalize_or(normal / scales, {0, 0, 1}), width_};
  }

  /// The point that is a small step away along the surface. It may lie beyond the primitive's edge.
  GLIMMER_HD SurfacePoint stepped(Vec3 local_step) const {
    SurfacePoint moved = *this;
    if (is_shape_) {
      moved.local_position_ += local_step;
      return moved;
    }
    const Triangle t = triangle();
    const Vec3 normal = t.scaled_normal();
    const Vec3 unit = normalize_or(normal, Vec3(0.0f));
    moved.weights_ += Vec2(dot(cross(local_step, t.c - t.a), unit), dot(cross(t.b - t.a, local_step), unit)) /
                      max(dot(normal, unit), 1e-36f);
    return moved;
  }

  /// How much of a set of texture coordinates a length of 1 in the world covers.
  GLIMMER_HD float uv_per_length(uint32_t set, const SurfaceGeometry& geometry) const {
    if (!is_shape_ && !geometry_.uvs[0]) return 0.0f;
    return std::sqrt(uv_density(geometry_.uvs[set] ? set : 0) / geometry.area_scale);
  }

  /// `positions` may stand in for a mesh's own vertices.
  GLIMMER_HD Vec3 local_position(const Vec3* positions = nullptr) const {
    return is_shape_ ? local_position_ : blend(positions ? positions : geometry_.primitives.positions.data());
  }

  /// Whether its normals all point one way, so that it shows an undistorted image.
  GLIMMER_HD bool is_flat() const {
    constexpr float kLeastCosine = 0.99999f;
    if (is_shape_) {
      return visit_surface([&](const auto& shape) {
        const Bounds box = shape.bounds();
        return is_voxel_ || dot(shape.normal(local_position_),
                                shape.normal(local_position_ + 0.01f * box.size())) > kLeastCosine;
      });
    }
    const Vec3* normals = geometry_.normals;
    return !normals || min(dot(normals[corners_.x], normals[corners_.y]),
                           dot(normals[corners_.x], normals[corners_.z])) > kLeastCosine;
  }

  GLIMMER_HD Vec4 color(bool voxels_by_height = false) const {
    if (is_voxel_)
      return {voxels_by_height ? voxel().height_color(local_position_, instance_) : voxel().color(), 1.0f};
    if (is_scan_) {
      const Mat3& m = instance_.to_world.linear;
      return geometry_.scan_colors.of_point(primitive_, geometry_.primitives.scan.points[primitive_].center,
                                            {m[0].y, m[1].y, m[2].y});
    }
    if (!geometry_.colors) return Vec4(1.0f);
    return is_shape_ ? geometry_.colors[primitive_] : blend(geometry_.colors);
  }

  /// In local space, on the same side as `flat`, the geometric normal.
  GLIMMER_HD Vec3 smooth_normal(Vec3 flat) const {
    return geometry_.normals ? facing(normalize_or(blend(geometry_.normals), flat), flat) : flat;
  }

  /// How far, in the world, the curved surface that the vertex normals suggest rises above this point, on the
  /// side of the given geometric normal. After Hanika, "Hacking the Shadow Terminator" (2021).
  GLIMMER_HD float bulge(Vec3 local_normal, Vec3 world_normal) const {
    if (!geometry_.normals) return 0.0f;
    const Triangle t = triangle();
    const Vec3 here = weights_.x * (t.b - t.a) + weights_.y * (t.c - t.a);
    const auto below_tangent_plane = [&](Vec3 corner, uint32_t vertex) {
      return max(dot(corner - t.a - here, facing(geometry_.normals[vertex], local_normal)), 0.0f);
    };
    const float height =
        interpolate(below_tangent_plane(t.a, corners_.x), below_tangent_plane(t.b, corners_.y),
                    below_tangent_plane(t.c, corners_.z), weights_);
    return max(height * dot(world_normal, instance_.to_world.linear * local_normal), 0.0f);
  }

  /// In local space, at right angles to `normal`; zero where the surface has no tangent.
  GLIMMER_HD TangentPair tangents(Vec3 normal, uint32_t set) const {
    const Vec4 tangent = raw_tangent(normal, set);
    const Vec3 right = normalize_or(Vec3(tangent) - normal * dot(normal, Vec3(tangent)), Vec3(0.0f));
    return {right, tangent.w < 0.0f ? cross(right, normal) : cross(normal, right)};
  }

 private:
  /// A copy, because visiting one in place would load it a byte at a time.
  GLIMMER_HD Shape shape() const {
    return is_scan_ ? geometry_.primitives.shape(primitive_) : geometry_.primitives.shapes[primitive_];
  }
  GLIMMER_HD VoxelSurface voxel() const { return {*geometry_.primitives.voxels, primitive_}; }

  template <class Visitor>
  GLIMMER_HD std::invoke_result_t<Visitor, VoxelSurface> visit_surface(const Visitor& visitor) const {
    return is_voxel_ ? visitor(voxel()) : visit_shape(shape(), visitor);
  }

  GLIMMER_HD Triangle triangle() const {
    const std::span<const Vec3> positions = geometry_.primitives.positions;
    return {positions[corners_.x], positions[corners_.y], positions[corners_.z]};
  }

  GLIMMER_HD const Vec2* uv_set(uint32_t set) const {
    return geometry_.uvs[set] ? geometry_.uvs[set] : geometry_.uvs[0];
  }

  /// Area in that set, over local area. A shape's coordinates run once over it.
  GLIMMER_HD float uv_density(uint32_t set) const {
    if (is_shape_)
      return 1.0f / length_squared(visit_surface([](const auto& shape) { return shape.bounds(); }).size());
    const Vec2* uvs = geometry_.uvs[set];
    const Vec2 to_b = uvs[corners_.y] - uvs[corners_.x];
    const Vec2 to_c = uvs[corners_.z] - uvs[corners_.x];
    return 0.5f * std::abs(to_b.x * to_c.y - to_b.y * to_c.x) / triangle().area();
  }

  template <class Value>
  GLIMMER_HD Value blend(const Value* values) const {
    return interpolate(values[corners_.x], values[corners_.y], values[corners_.z], weights_);
  }

  /// As in glTF: the direction of growing u, and in w whether v shrinks to its left.
  GLIMMER_HD Vec4 raw_tangent(Vec3 normal, uint32_t set) const {
    if (is_shape_) {
      return {visit_surface([&](const auto& shape) { return shape.tangent(local_position_); }), 1.0f};
    }
    if (geometry_.tangents) return blend(geometry_.tangents);
    const Vec2* uvs = uv_set(set);
    if (!uvs) return Vec4(0.0f);
    const Vec2 to_b = uvs[corners_.y] - uvs[corners_.x];
    const Vec2 to_c = uvs[corners_.z] - uvs[corners_.x];
    const float winding = std::copysign(1.0f, to_b.x * to_c.y - to_b.y * to_c.x);
    const Triangle t = triangle();
    const Vec3 along_u = winding * ((t.b - t.a) * to_c.y - (t.c - t.a) * to_b.y);
    return {along_u, -winding * dot(normal, t.scaled_normal())};
  }

  /// `extent` bounds the primitive in local space.
  GLIMMER_HD SurfaceGeometry place(Vec3 local_position, Vec3 local_normal, const Bounds& extent) const {
    const Vec3 scaled_normal = instance_.scaled_world_normal(local_normal);
    const Vec3 normal = normalize_or(scaled_normal, local_normal);
    return {transform_point(instance_.to_world, local_position), normal,
            clearance(normal, local_normal, extent), dot(normal, scaled_normal), local_normal};
  }

  /// Adds up the rounding of this point and of a ray's test against its primitive. Coordinates count only
  /// along the normal, so a floor far from the origin in x needs no more than one near it. The test's error
  /// grows with the primitive's size, in the world (the merged tree) or in local space (an instance), but
  /// never in both. A moving instance's transform is itself worked out twice, each time with its own
  /// rounding.
  GLIMMER_HD float clearance(Vec3 normal, Vec3 local_normal, const Bounds& extent) const {
    constexpr float kOfCoordinates = 8.0f * kRoundoff;
    constexpr float kOfSize = 12.0f * kRoundoff;
    constexpr float kOfMotion = 32.0f * kRoundoff;
    const Mat3& linear = instance_.to_world.linear;
    const float local_to_world = std::abs(dot(normal, linear * local_normal));
    const Vec3 reach = transform_magnitudes(linear, magnitudes(extent));
    const float coordinates =
        dot(magnitudes(normal), reach + magnitudes(instance_.to_world.translation)) +
        local_to_world * dot(magnitudes(local_normal), transform_magnitudes(instance_.to_local, reach));
    const float size = max(max_component(transform_magnitudes(linear, extent.size())),
                           local_to_world * max_component(extent.size()));
    const float of_motion = instance_.moves() ? kOfMotion * max_component(reach) : 0.0f;
    return kOfCoordinates * coordinates + kOfSize * size + of_motion;
  }

  const Instance& instance_;
  const GeometryView& geometry_;
  Appearance appearance_;
  uint32_t primitive_;
  bool is_voxel_;
  bool is_scan_;
  bool is_shape_;
  UVec3 corners_;
  Vec2 weights_;
  Vec3 local_position_;
  Vec2 footprints_{0.0f};  ///< In each set of texture coordinates.
  float width_ = 0.0f;     ///< The same as a length.
  bool has_plain_textures_;
};

}  // namespace glimmer
