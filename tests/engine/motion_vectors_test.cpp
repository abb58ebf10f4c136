// Where the middle of a very narrow view was in the frame before, against plain geometry.
#include "frames.h"
#include "support/devices.h"
#include "support/moving.h"
#include "support/stage.h"

namespace glimmer::test {
namespace {

GLIMMER_ON_EACH_DEVICE(MotionVectors);

/// The camera is at (0, 0, 4) and looks at the origin.
struct NarrowView : Stage {
  NarrowView() {
    scene.camera = {.eye = 4.0f * kZ, .fov = 0.001f};
    scene.output = {{1, 1}, 1};
    scene.environment = {.kind = EnvironmentKind::Color};
  }

  uint32_t add_card(const MaterialParameters& parameters, const Transform& transform) {
    return builder.add_mesh("", make_quad(Vec3(0.0f), 3.0f * kX, 3.0f * kY), material(parameters), transform);
  }

  /// The guide once a node has gone to another place.
  GuidePixel after_moving(const Device& device, uint32_t node, const Transform& transform) {
    Screen screen(device);
    screen.show(scene);
    scene.nodes.edit(node).transform = transform;
    screen.show(scene);
    return screen.middle_guide();
  }
};

Vec3 past_place(const GuidePixel& guide) { return (4.0f - guide.distance) * kZ + guide.motion; }

TEST_P(MotionVectors, FollowAnInstanceAndEndWhenItRests) {
  NarrowView view;
  const Transform before = translation({0.2f, 0.1f, -0.3f}) * rotation(kY, 10.0f);
  const Transform after = translation({0.5f, -0.2f, 0.0f}) * rotation(kZ, 20.0f) * scaling(Vec3(1.1f));
  const uint32_t card = view.add_card(lambert(Vec3(0.5f)), before);
  Screen screen(device());
  screen.show(view.scene);
  view.scene.nodes.edit(card).transform = after;
  screen.show(view.scene);
  EXPECT_LT(distance(past_place(screen.middle_guide()), transform_point(before * inverse(after), Vec3(0.0f))),
            1e-3f);
  screen.dwell(view.scene, 1);
  EXPECT_EQ(screen.middle_guide().motion, Vec3(0.0f));
}

TEST_P(MotionVectors, FollowASkin) {
  // Near its foot, the tube only swells.
  NarrowView view;
  view.builder.add_node({.transform = translation(-0.001f * kY),
                         .geometry = view.scene.geometries.push_back(make_bending_tube(64)),
                         .material = view.material(lambert(Vec3(0.5f)))});
  Screen screen(device());
  for (const float time : {0.25f, 0.75f}) {
    view.scene.playback.time = time;
    screen.show(view.scene);
  }
  EXPECT_NEAR(screen.middle_guide().distance, 4.0f - 0.35f, 2e-3f);
  EXPECT_LT(distance(past_place(screen.middle_guide()), 0.25f * kZ), 2e-3f);
}

/// A mirror at the origin turns the view toward +x, where a card stands at a distance of 2.
struct MirrorView : NarrowView {
  uint32_t mirror = add_card(metal(Vec3(1.0f), 0.0f), rotation(kY, 45.0f));
  uint32_t card = add_card(lambert(Vec3(0.5f)), translation(2.0f * kX) * rotation(kY, -90.0f));
};

TEST_P(MotionVectors, OfWhatMovesInAMirrorAreThoseOfItsImage) {
  MirrorView view;
  const Transform place = view.scene.nodes[view.card].transform;
  view.scene.nodes.edit(view.card).transform = translation({0.0f, 0.1f, 0.3f}) * place;
  const GuidePixel guide = view.after_moving(device(), view.card, place);
  EXPECT_LT(distance(guide.position, -2.0f * kZ), 1e-3f);
  EXPECT_LT(distance(past_place(guide), {-0.3f, 0.1f, -2.0f}), 1e-3f);
}

TEST_P(MotionVectors, FollowTheImageInAMirrorThatMoves) {
  MirrorView view;
  const Transform before = translation({0.1f, 0.4f, 0.05f}) * rotation({0.3f, 1.0f, 0.0f}, 40.0f);
  view.scene.nodes.edit(view.mirror).transform = before;
  const Vec3 normal = before.linear * kZ;
  const Vec3 image = 2.0f * kX - 2.0f * dot(2.0f * kX - before.translation, normal) * normal;
  EXPECT_LT(distance(past_place(view.after_moving(device(), view.mirror, rotation(kY, 45.0f))), image),
            1e-3f);
}

TEST_P(MotionVectors, GoThroughASlabThatMovesToTheApparentDepthBehindIt) {
  NarrowView view;
  view.add_card(lambert(Vec3(0.5f)), {});
  const uint32_t slab = view.builder.add_mesh("", make_box({3.0f, 3.0f, 1.1f}), view.material(glass(1.1f)),
                                              translation(2.0f * kZ));
  const GuidePixel guide = view.after_moving(device(), slab, translation({0.3f, 0.0f, 2.0f}));
  EXPECT_NEAR(guide.distance, 2.9f + 1.0f, 1e-3f);
  EXPECT_LT(length(guide.motion), 1e-6f);
}

TEST_P(MotionVectors, StayWithACurvedMirror) {
  NarrowView view;
  view.builder.add_sphere("Wall", {Vec3(0.0f), -10.0f}, view.material(lambert(Vec3(0.5f))));
  const uint32_t ball =
      view.builder.add_sphere("Ball", {Vec3(0.0f), 1.0f}, view.material(metal(Vec3(1.0f), 0.0f)));
  view.scene.nodes.edit(ball).transform = translation(0.2f * kX);
  EXPECT_LT(distance(past_place(view.after_moving(device(), ball, {})), {0.2f, 0.0f, 1.0f}), 1e-3f);
}

}  // namespace
}  // namespace glimmer::test
