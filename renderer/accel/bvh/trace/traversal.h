// One ray's way through a BVH, as small steps. A CPU thread takes them in a plain loop; the GPU kernel
// chooses for a whole warp which step comes next. All of the arithmetic is here, so the two find the same
// hits.
#pragma once

#include "glimmer/accel/bvh/bvh_view.h"
#include "glimmer/accel/bvh/trace/groups.h"
#include "glimmer/accel/bvh/trace/node_test.h"
#include "glimmer/accel/bvh/trace/triangle_test.h"
#include "glimmer/accel/bvh/trace/voxel_walk.h"
#include "glimmer/accel/tracer.h"
#include "glimmer/math/hash.h"

namespace glimmer {

/// Stands in for a HitFilter where all geometry is opaque.
struct NoFilter {
  template <class When>
  GLIMMER_HD bool operator()(uint32_t /*ray_index*/, const Ray& /*ray*/, When /*when*/, uint32_t /*instance*/,
                             const Hit& /*hit*/) const {
    return true;
  }
};

GLIMMER_HD Ray load_ray(const RayBatch& batch, uint32_t index) { return load_constant(batch.rays + index); }

/// `Memory` is where the caller keeps the stack and the SlotOrder:
///   void store(uint32_t depth, NodeGroup);
///   NodeGroup load(uint32_t depth);
///   uint32_t first_slot(uint32_t entry);
template <Query Kind, TraceVariant Variant, class Filter, class Memory, class Batch = RayBatch>
class Traversal {
 public:
  GLIMMER_HD Traversal(const BvhView& bvh, const Batch& batch, const Filter& filter, Memory& memory)
      : bvh_(bvh), batch_(batch), filter_(filter), memory_(memory) {}

  /// A ray that is not finite or has no direction is left with nothing to do, and so misses.
  GLIMMER_HD void start(uint32_t ray_index) {
    const Ray ray = load_ray(batch_, ray_index);
    ray_index_ = ray_index;
    t_min_ = max(ray.t_min, 0.0f);
    hit_ = {.t = ray.t_max};
    hit_instance_ = kNone;
    depth_ = 0;
    leaves_.waiting = 0;
    tree_ = bvh_.root;
    instance_depth_ = kNone;
    aim(ray.origin, ray.direction);

    const float speed = max_component(magnitudes(ray.direction));
    const float farthest =
        max_component(magnitudes(Bounds{bvh_.bounds.lower - ray.origin, bvh_.bounds.upper - ray.origin}));
    shorten(min(ray.t_max, 2.0f * farthest * reciprocal(speed)));
    const bool usable = is_finite(sum(magnitudes(ray.origin) + magnitudes(ray.direction))) &&
                        speed > kSlowest && ray.t_min <= ray.t_max && ray.t_max >= 0.0f &&
                        tree_.nodes != nullptr;
    nodes_ = usable ? NodeGroup::root() : NodeGroup{};
  }

  GLIMMER_HD bool has_nodes() const { return nodes_.waiting() != 0; }
  GLIMMER_HD bool has_leaves() const { return leaves_.waiting != 0; }
  GLIMMER_HD bool has_work() const { return (nodes_.waiting() | leaves_.waiting) != 0; }

  /// Tests the nearest waiting node. Needs has_nodes(), and no leaves waiting.
  GLIMMER_HD void visit_node() {
    const uint32_t index = nodes_.take(memory_.first_slot(order_row_ | nodes_.waiting()));
    const WideNode node = load_constant(tree_nodes() + index);
    if (has_nodes()) memory_.store(depth_++, nodes_);

    const uint32_t hits = node_test_.intersect(node, inverse_length_);
    nodes_ = NodeGroup::of(node, hits);
    leaves_ = LeafGroup::of(node, hits);
  }

  /// Tests one waiting primitive, or enters one instance. Needs has_leaves().
  GLIMMER_HD void visit_leaf() {
    const uint32_t index = leaves_.take();
    if (kTwoLevels && instance_depth_ == kNone) {
      visit_instance(load_constant(bvh_.instances + index));
    } else if (kGeneral && (instance_flags_ & kSplatsFlag) != 0) {
      test_splat(load_constant(tree_leaves() + index));
    } else if (kGeneral && (instance_flags_ & kPointsFlag) != 0) {
      test_point(tree_.points()[index / PointLeaves::kCount], index % PointLeaves::kCount);
    } else {
      test_primitive(tree_leaves()[index]);
    }
  }

  /// With no work at hand, takes up some that was put off. If there is still none, the ray is done.
  GLIMMER_HD void resume() {
    if (kTwoLevels && depth_ == instance_depth_) leave_instance();
    if (!has_leaves() && depth_ > 0) nodes_ = memory_.load(--depth_);
  }

  /// Takes every step in turn, and returns how many nodes and leaves it tested.
  GLIMMER_HD uint32_t run() {
    uint32_t tests = 0;
    while (has_work()) {
      if (!has_leaves()) {
        visit_node();
        ++tests;
      }
      for (; has_leaves(); ++tests) visit_leaf();
      if (!has_work()) resume();
    }
    return tests;
  }

  /// Writes the result of the ray that was last started, unless that is done already.
  GLIMMER_HD void finish() {
    if (ray_index_ == kNone) return;
    batch_.store(ray_index_, hit_instance_, hit_instance_ == kNone ? Hit{} : hit_);
    ray_index_ = kNone;
  }

 private:
  static constexpr bool kGeneral = Variant == TraceVariant::General;
  static constexpr bool kTwoLevels = kGeneral || Variant == TraceVariant::Instances;
  static constexpr bool kOnlyTriangles = Variant == TraceVariant::Triangles;
  static constexpr float kSlowest = 1e-25f;
  static constexpr float kShortest = 1e-20f;

  GLIMMER_HD static float just_beyond(float t) { return float_from_bits(float_bits(std::abs(t)) + 1); }

  // With one level these stay in the kernel's constants and take no registers.
  GLIMMER_HD const WideNode* tree_nodes() const { return kTwoLevels ? tree_.nodes : bvh_.root.nodes; }
  GLIMMER_HD const Leaf* tree_leaves() const { return kTwoLevels ? tree_.leaves : bvh_.root.leaves; }

  GLIMMER_HD auto when() const {
    if constexpr (kGeneral) {
      return moment_at(batch_.times, ray_index_);
    } else {
      return Static{};
    }
  }

  GLIMMER_HD void aim(Vec3 origin, Vec3 direction) {
    origin_ = origin;
    direction_ = direction;
    node_test_ = NodeTest(origin, direction);
    triangle_test_ = TriangleTest(origin, direction);
    order_row_ = node_test_.octant() << kSlotCount;
  }

  /// Boxes beyond `t_max` are missed from now on.
  GLIMMER_HD void shorten(float t_max) { inverse_length_ = reciprocal(max(t_max, kShortest)); }

  GLIMMER_HD void test_primitive(const Leaf& stored) {
    float t_min = t_min_;
    while (test_from(stored, t_min)) {
    }
  }

  /// Returns whether to test again from the new `t_min`: the filter may let a ray into a shape, but not out.
  GLIMMER_HD bool test_from(const Leaf& stored, float& t_min) {
    const RotatedLeaf leaf = triangle_test_.load(stored);
    uint32_t flags = kOnlyTriangles ? 0 : leaf.tag(Leaf::kFlagsRow);
    const bool is_shape = (flags & kShapeFlag) != 0;
    const TriangleHit found = is_shape ? test_shape(stored, t_min) : triangle_test_.intersect(leaf);
    if (!(found.t >= t_min && found.t <= hit_.t)) return false;

    const Hit hit{found.t, found.weights, leaf.tag(Leaf::kPrimitiveRow)};
    uint32_t instance = leaf.tag(Leaf::kInstanceRow);
    if (kTwoLevels && instance_ != kNone) {
      instance = instance_;
      flags = instance_flags_;
    }
    if (Kind == Query::Closest && hit.t == hit_.t && !wins_tie(instance, hit.primitive)) return false;
    const uint32_t side = found.is_back ? kFilterBackFlag : kFilterFrontFlag;
    if ((flags & (is_shape ? kFilterFlags : side)) &&
        !filter_(ray_index_, batch_.rays[ray_index_], when(), instance, hit)) {
      t_min = just_beyond(hit.t);
      return is_shape;
    }
    accept(instance, hit);
    return false;
  }

  GLIMMER_HD TriangleHit test_shape(const Leaf& stored, float t_min) const {
    const float t = visit_shape(load_constant(&stored).shape(), [&](const auto& shape) {
      return shape.intersect(origin_, direction_, t_min);
    });
    return {t < kInfinity ? t : -1.0f, Vec2(0.0f)};
  }

  GLIMMER_HD void test_point(const PointLeaves& leaves, uint32_t place) {
    const Sphere ball = load_constant(&leaves.balls[place]);
    const float t = ball.intersect(origin_, direction_, t_min_);
    if (t <= hit_.t && t < kInfinity) offer_from_scan({t, Vec2(0.0f), leaves.primitives[place]});
  }

  /// Chance comes from the ray and the splat, so the result does not depend on the order of the tests.
  GLIMMER_HD void test_splat(const Leaf& leaf) {
    const Vec3 offset = origin_ - leaf.rows[0].values;
    const Gaussian::Crossing crossing = leaf.gaussian().cross(offset, direction_);
    if (crossing.alpha == 0.0f) return;
    const uint32_t splat = leaf.rows[Leaf::kPrimitiveRow].tag;
    const uint32_t of_splat = hash(4 * instance_ + static_cast<uint32_t>(batch_.splats), splat);
    const UVec3 of_ray = glm::floatBitsToUint(origin_) * UVec3(0x9E3779B1u, 0x85EBCA77u, 0xC2B2AE3Du) +
                         glm::floatBitsToUint(direction_) * UVec3(0x27D4EB2Fu, 0x165667B1u, 0xD3A2646Du);
    const float threshold = batch_.splats == SplatRule::Solid
                                ? Gaussian::kSolidAlpha
                                : to_unit_float(hash(of_splat, hash(of_ray.x ^ of_ray.y ^ of_ray.z)));
    if (crossing.alpha <= threshold) return;
    const float t = leaf.gaussian().order(crossing, offset, direction_);
    if (t >= t_min_ && t <= hit_.t) offer_from_scan({t, Vec2(0.0f), splat});
  }

  GLIMMER_HD void offer_from_scan(const Hit& hit) {
    if (Kind == Query::Closest && hit.t == hit_.t && !wins_tie(instance_, hit.primitive)) return;
    if (!(instance_flags_ & kFilterFlags) ||
        filter_(ray_index_, batch_.rays[ray_index_], when(), instance_, hit))
      accept(instance_, hit);
  }

  GLIMMER_HD bool wins_tie(uint32_t instance, uint32_t primitive) const {
    return instance < hit_instance_ || (instance == hit_instance_ && primitive < hit_.primitive);
  }

  GLIMMER_HD void accept(uint32_t instance, const Hit& hit) {
    hit_ = hit;
    hit_instance_ = instance;
    if constexpr (Kind == Query::Closest) {
      shorten(hit.t);
    } else {
      nodes_.bits = 0;
      leaves_.waiting = 0;
      depth_ = 0;
      instance_depth_ = kNone;
    }
  }

  GLIMMER_HD void visit_instance(InstanceLeaf leaf) {
    if constexpr (kGeneral) {
      if ((leaf.flags & kSplatsFlag) != 0 && batch_.splats == SplatRule::None) return;
      if (leaf.keys.segments > 0) {
        const Transform to_world = transform_at(bvh_.keys, leaf.keys, when());
        leaf.to_local = glm::inverse(to_world.linear);
        leaf.origin = to_world.translation;
        if (!is_finite(leaf.to_local)) return;  // At this moment it has shrunk to nothing.
      }
      if (leaf.tree.voxels()) return test_voxels(leaf);
    }
    enter_instance(leaf);
  }

  /// A voxel tree needs no stack, so it is searched whole, without leaving the top level.
  GLIMMER_HD void test_voxels(const InstanceLeaf& leaf) {
    const Vec3 origin = leaf.to_local * (origin_ - leaf.origin);
    const Vec3 direction = leaf.to_local * direction_;
    for (float t_min = t_min_;;) {
      const Hit hit = VoxelWalk(*leaf.tree.voxels(), origin, direction).first_face(t_min, hit_.t);
      if (!(hit.t <= hit_.t && hit.t < kInfinity)) return;
      if (Kind == Query::Closest && hit.t == hit_.t && !wins_tie(leaf.instance, hit.primitive)) return;
      if (!(leaf.flags & kFilterFlags) ||
          filter_(ray_index_, batch_.rays[ray_index_], when(), leaf.instance, hit))
        return accept(leaf.instance, hit);
      t_min = just_beyond(hit.t);
    }
  }

  GLIMMER_HD void enter_instance(const InstanceLeaf& leaf) {
    if (has_nodes()) memory_.store(depth_++, nodes_);
    memory_.store(depth_++, leaves_.packed());
    instance_depth_ = depth_;
    instance_ = leaf.instance;
    instance_flags_ = leaf.flags;
    tree_ = leaf.tree;
    nodes_ = NodeGroup::root();
    leaves_.waiting = 0;
    // The direction is not normalised, so t means the same on both levels.
    if (instance_ != kNone) aim(leaf.to_local * (origin_ - leaf.origin), leaf.to_local * direction_);
  }

  GLIMMER_HD void leave_instance() {
    leaves_ = LeafGroup::unpack(memory_.load(--depth_));
    instance_depth_ = kNone;
    tree_ = bvh_.root;
    if (instance_ == kNone || (depth_ == 0 && !has_leaves())) return;
    const Ray ray = load_ray(batch_, ray_index_);  // Cheaper than six more registers.
    aim(ray.origin, ray.direction);
  }

  const BvhView& bvh_;
  const Batch& batch_;
  const Filter& filter_;
  Memory& memory_;

  // The ray, in the space of the tree that it is in.
  uint32_t ray_index_ = kNone;
  Vec3 origin_{};
  Vec3 direction_{};
  float t_min_ = 0.0f;
  float inverse_length_ = 0.0f;
  NodeTest node_test_{};
  TriangleTest triangle_test_{};
  uint32_t order_row_ = 0;  ///< Where its octant's entries begin in the SlotOrder.

  // What waits to be visited.
  NodeGroup nodes_{};
  LeafGroup leaves_;
  uint32_t depth_ = 0;  ///< Of the stack, which holds the rest.

  // The instance that the ray is in, and the stack's depth when it entered; kNone at the top level.
  TreeView tree_;
  uint32_t instance_depth_ = kNone;
  uint32_t instance_ = kNone;
  uint32_t instance_flags_ = 0;

  Hit hit_;  ///< Until there is a hit, its t is the ray's end.
  uint32_t hit_instance_ = kNone;
};

}  // namespace glimmer
