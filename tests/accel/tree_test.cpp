// What the builders promise of the trees themselves.
#include "glimmer/accel/bvh/builder/tree.h"

#include <numeric>

#include "brute_force.h"
#include "glimmer/accel/bvh/builder/collapse.h"
#include "glimmer/accel/bvh/builder/morton.h"
#include "glimmer/accel/bvh/trace/trace.h"
#include "glimmer/accel/hit_filter.h"
#include "support/devices.h"
#include "support/own_device.h"
#include "support/scenes.h"

namespace glimmer::test {
namespace {

GLIMMER_ON_EACH_DEVICE(Trees);

/// The plane as traversal decodes it, worked out in double precision.
double decode_plane(const WideNode& node, uint32_t slot, int axis, bool upper) {
  const uint32_t pair = ((node.planes[axis][slot % 4] >> (upper ? 8 : 0)) & 0x00FF00FFu) | kPlaneHighBytes;
  return node.origin[axis] + double{node.cell()[axis]} * float_from_bits(slot < 4 ? pair << 16 : pair);
}

TEST(NodeEncoder, RoundsOutwardAndByNoMoreThanTwoCells) {
  Random random(1);
  for (int trial = 0; trial < 5000; ++trial) {
    const float scale = std::exp2(random.uniform(-30.0f, 30.0f));
    const Vec3 corner = scale * random.uniform3(-1.0f, 1.0f);
    const Vec3 size = scale * exp2(random.uniform3(-28.0f, 2.0f)) * Vec3(1, trial % 3 != 0, 1);
    std::array<Bounds, kSlotCount> boxes;
    Bounds all;
    for (Bounds& box : boxes) {
      for (int end = 0; end < 2; ++end) box = merge(box, corner + size * random.uniform3(0.0f, 1.0f));
      all = merge(all, box);
    }
    NodeEncoder encoder(all);
    for (uint32_t slot = 0; slot < kSlotCount; ++slot) encoder.set_box(slot, boxes[slot]);
    for (uint32_t plane = 0; plane < 6 * kSlotCount; ++plane) {
      const uint32_t slot = plane / 6;
      const int axis = plane % 3;
      const bool upper = plane % 2 == 0;
      const double decoded = decode_plane(encoder.node(), slot, axis, upper);
      const double slack = upper ? decoded - boxes[slot].upper[axis] : boxes[slot].lower[axis] - decoded;
      ASSERT_GE(slack, 0.0) << "trial " << trial;
      ASSERT_LE(slack, 2.01 * encoder.node().cell()[axis] + 2.0 * kBoxMargin * max_component(all.size()));
    }
  }
}

/// Each box is half as far from the origin as the last along one axis, which makes a Morton tree one long
/// chain.
std::vector<Reference> make_chain() {
  std::vector<Reference> references;
  for (uint32_t step = 0; step < 63; ++step) {
    const uint32_t halvings = step / 3;
    const Vec3 center = std::exp2(-static_cast<float>(halvings)) * 0.6f * Mat3(1.0f)[step % 3];
    for (uint32_t copy = 0; copy < 64; ++copy) {
      references.push_back(
          {padded({center, center}, Vec3(0.01f * length(center))), static_cast<uint32_t>(references.size())});
    }
  }
  return references;
}

uint32_t depth_below(std::span<const WideNode> nodes, const WideNode& node) {
  uint32_t deepest = 0;
  for (const WideNode& child : nodes.subspan(node.first_child, count_bits(node.contents & kChildBits)))
    deepest = max(deepest, depth_below(nodes, child));
  return deepest + 1;
}

TEST_P(Trees, HoldEveryReferenceOnceAndABalancedOneIsShallow) {
  const std::vector<Reference> references = make_chain();
  const Buffer on_device(device(), references);
  const auto build = [&](Splits splits) {
    return collapse(device(), build_binary_tree(device(), on_device.span(), splits),
                    {0.5f, kMaxLeavesInSlot});
  };
  const std::optional<Hierarchy> balanced = build(Splits::Balanced);
  ASSERT_TRUE(balanced);
  const std::vector<WideNode> nodes = balanced->nodes.download();
  EXPECT_LE(depth_below(nodes, nodes.at(0)), 12u);
  std::vector<uint32_t> items = balanced->items.download();
  std::ranges::sort(items);
  ASSERT_EQ(items.size(), references.size());
  for (uint32_t index = 0; index < items.size(); ++index) ASSERT_EQ(items[index], index);
}

TEST_P(Trees, OneThatIsTooDeepForTheStackIsRefused) {
  constexpr uint32_t kLeaves = 8 * (kMaxTreeDepth + 2);
  const Bounds box{Vec3(0.0f), Vec3(1.0f)};
  std::vector<BinaryNode> nodes(2 * kLeaves - 1, {box, kNone, 0});
  std::vector<uint32_t> parents(nodes.size(), kNone);
  for (uint32_t index = 0; index + 1 < kLeaves; ++index) {
    nodes[index] = {box, kLeaves - 1 + index, index + 2 < kLeaves ? index + 1 : 2 * kLeaves - 2};
    parents[nodes[index].left] = parents[nodes[index].right] = index;
  }
  const BinaryTree chain{Buffer(device(), nodes), Buffer(device(), parents),
                         zeroed_buffer<uint32_t>(device(), 1), box};
  EXPECT_FALSE(collapse(device(), chain, {2.0f, 1}));
}

TEST_P(Trees, ADeepOneIsTracedCorrectlyOnBothLevels) {
  Mesh mesh;
  for (const Reference& reference : make_chain()) {
    const Bounds& box = reference.box;
    for (int axis = 0; axis < 3; ++axis)
      mesh.positions.push_back(with_component(box.lower, axis, box.upper[axis]));
    mesh.triangles.push_back(3 * reference.item + UVec3(0, 1, 2));
  }
  Scene scene = scene_of(mesh);
  Random random(2);
  std::vector<Ray> rays;
  for (size_t index = 0; index < mesh.triangles.size(); index += 4) {
    const Triangle triangle = mesh.triangle(index);
    const Vec3 origin = random.uniform3(-1e-8f, 1e-8f);
    rays.push_back({.origin = origin,
                    .direction = interpolate(triangle.a, triangle.b, triangle.c, Vec2(0.3f)) - origin});
  }
  for (int copy = 1; copy < 12; ++copy)
    scene.nodes.push_back({"Copy", kNone, scaling(Vec3(1.0f + 0.37f * copy)), 0, 0});
  EXPECT_TRUE(
      same_hits(RayTracer(device(), scene).trace(rays, Query::Closest), trace_by_brute_force(scene, rays)));

  setenv("GLIMMER_CUDA_CACHE", "small", 1);  // Less of each stack is then in shared memory.
  const Device small = reopened(device());
  unsetenv("GLIMMER_CUDA_CACHE");
  EXPECT_TRUE(
      same_hits(RayTracer(small, scene).trace(rays, Query::Closest), trace_by_brute_force(scene, rays)));
}

/// The nodes and leaves that the rays test, in all.
uint64_t count_tests(const Device& device, const Mesh& mesh, BuildQuality quality,
                     const std::vector<Ray>& rays) {
  const Buffer positions(device, mesh.positions);
  const Buffer triangles(device, mesh.triangles);
  const Tree tree =
      build_tree(device, std::array{TreePart{.primitives = {positions.span(), triangles.span()}}}, quality);
  const Buffer device_rays(device, rays);
  const Buffer<uint32_t> tests(device, rays.size());
  count_bvh_tests(device, {TraceVariant::Triangles, tree.view(), nullptr, tree.bounds},
                  {{static_cast<uint32_t>(rays.size())}, device_rays.data()}, HitFilter{}, tests.data());
  const std::vector<uint32_t> counts = tests.download();
  return std::reduce(counts.begin(), counts.end(), uint64_t{0});
}

// Cutting up a room's few large walls only puts them deeper in the tree, but long slanted rods need it.
TEST_P(Trees, RefiningSavesTestsInABareRoomAndAmongRods) {
  Mesh room = make_ball(60, 0.2f);
  const auto append = [](Mesh& mesh, const Mesh& other) {
    for (const UVec3 corners : other.triangles)
      mesh.triangles.push_back(corners + static_cast<uint32_t>(mesh.positions.size()));
    mesh.positions.insert(mesh.positions.end(), other.positions.begin(), other.positions.end());
  };
  append(room, make_box(Vec3(20.0f)));
  Random random(4);
  Mesh rods = room;
  for (int rod = 0; rod < 100; ++rod)
    append(rods, make_quad(random.uniform3(-3, 3), 12.0f * random_direction(random),
                           0.01f * random_direction(random)));
  const std::vector<Ray> rays = random_rays(random, 2000, 9.0f);
  const auto share_left = [&](const Mesh& mesh) {
    return static_cast<double>(count_tests(device(), mesh, BuildQuality::Refined, rays)) /
           static_cast<double>(count_tests(device(), mesh, BuildQuality::Fast, rays));
  };
  EXPECT_LE(share_left(room), 1.0);
  EXPECT_LT(share_left(rods), 0.7);
}

TEST_P(Trees, TakeAtMost90BytesATriangle) {
  Random random(3);
  for (const Mesh& mesh : {make_ball(60, 0.2f), make_soup(random, 10'000)}) {
    RayTracer tracer(device(), scene_of(mesh));
    EXPECT_LE(tracer.tree_bytes(), 90 * mesh.triangles.size());
    tracer.refine();
    EXPECT_LE(tracer.tree_bytes(), 90 * mesh.triangles.size());
  }
}

}  // namespace
}  // namespace glimmer::test
