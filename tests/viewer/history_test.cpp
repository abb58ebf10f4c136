#include "viewer/editor/history.h"

#include <random>

#include <gtest/gtest.h>

#include "glimmer/engine/renderer.h"
#include "glimmer/scene/hierarchy.h"
#include "glimmer/scene/recipes.h"
#include "program_support/program.h"
#include "viewer/editor/selection.h"

namespace glimmer::viewer {
namespace {

class Editing : public testing::Test {
 protected:
  Editing() {
    test::write_cards(folder);
    const OpenedScene opened = open_scene(folder.path() / "cards.obj");
    document = {.scene = opened.scene, .provenance = opened.provenance};
    scene.output = {.size = {24, 18}, .samples = 2};
    history.reset(document);
  }

  const test::ScratchFolder folder;
  Document document;
  Scene& scene = document.scene;
  History history;
};

TEST_F(Editing, FlyingIsNoStepAndSurvivesUndo) {
  const float fov = scene.camera.fov;
  scene.camera.eye.x = 7.0f;
  history.commit(document);
  EXPECT_FALSE(history.can_undo() || history.unsaved());

  scene.camera.fov = 11.0f;
  history.commit(document);
  scene.camera.eye.x = 8.0f;
  history.undo(document);
  EXPECT_EQ(scene.camera.fov, fov);
  scene.camera.eye.x += 1.0f;
  history.redo(document);
  EXPECT_EQ(scene.camera.fov, 11.0f);
  EXPECT_EQ(scene.camera.eye.x, 9.0f);
}

size_t undo_all(History& history, Document& document) {
  size_t steps = 0;
  for (; history.can_undo(); ++steps) history.undo(document);
  return steps;
}

TEST_F(Editing, ReplacedMapsAreKeptOnlyWithinTheBudget) {
  constexpr ImageSize kMap{64, 32};
  history = History(3 * kMap.pixel_count() * sizeof(Vec4));
  history.reset(document);
  std::vector<std::weak_ptr<const FloatImage>> maps;
  for (int step = 0; step < 10; ++step) {
    scene.environment.image = std::make_shared<const FloatImage>(kMap);
    maps.emplace_back(scene.environment.image);
    history.commit(document);
  }
  EXPECT_EQ(std::ranges::count_if(maps, [](const auto& map) { return !map.expired(); }), 4);
  EXPECT_EQ(undo_all(history, document), 3u);
  EXPECT_EQ(scene.environment.image, maps[6].lock());
}

TEST_F(Editing, OnlyStepsThatCopyTheNodesUseUpTheBudget) {
  while (scene.nodes.size() < 2000) duplicate_node(scene, scene.nodes.size() - 1);
  history = History(1000 * sizeof(Node));
  history.reset(document);
  for (int step = 0; step < 20; ++step) {
    scene.display.exposure += 1.0f;
    history.commit(document);
  }
  EXPECT_EQ(undo_all(history, document), 20u);

  for (int step = 0; step < 3; ++step) {
    remove_node(scene, scene.nodes.size() - 1);
    history.commit(document);
  }
  EXPECT_EQ(undo_all(history, document), 1u);
  EXPECT_EQ(scene.nodes.size(), 1998u);
}

TEST_F(Editing, MeshesThatAreReplacedUseUpTheBudgetToo) {
  history = History(100'000);
  history.reset(document);
  std::vector<std::weak_ptr<const Geometry>> meshes;
  for (int step = 0; step < 8; ++step) {
    const Mesh mesh{.positions = {Vec3(0.0f)}, .triangles = std::vector(10'000, UVec3(0))};
    meshes.emplace_back(scene.geometries.edit(0) = std::make_shared<const Geometry>(mesh));
    history.commit(document);
  }
  EXPECT_EQ(std::ranges::count_if(meshes, [](const auto& mesh) { return !mesh.expired(); }), 2);
}

TEST_F(Editing, ATypedPositionIsAStep) {
  scene.camera.eye.x = 7.0f;
  history.commit(document);
  scene.camera.eye.x = 8.0f;
  history.mark_camera_edit();
  history.undo(document);
  EXPECT_EQ(scene.camera.eye.x, 7.0f);
}

TEST_F(Editing, TheUnsavedMarkFollowsUndoAndANewEditEndsRedo) {
  scene.display.exposure = 1.0f;
  history.commit(document);
  history.mark_saved(history.version());
  history.undo(document);
  EXPECT_TRUE(history.unsaved());
  history.redo(document);
  EXPECT_FALSE(history.unsaved());

  history.undo(document);
  scene.display.exposure = 2.0f;
  history.commit(document);
  EXPECT_TRUE(history.unsaved());
  EXPECT_FALSE(history.can_redo());
}

TEST_F(Editing, ReloadsLeaveSavedWorkSavedAndOldCopiesAreLetGo) {
  const std::weak_ptr<const Geometry> first_mesh = scene.geometries[0];
  const auto reload = [this] {
    const OpenedScene opened = reload_scene(scene, document.provenance);
    document = {.scene = opened.scene, .provenance = opened.provenance};
    history.commit_reload(document);
  };
  for (int round = 0; round < 5; ++round) reload();
  EXPECT_FALSE(history.unsaved());
  EXPECT_FALSE(first_mesh.expired()) << "reloads in a row are one step";

  for (int round = 0; round < 3; ++round) {
    ++scene.paths.seed;
    history.commit(document);
    reload();
  }
  EXPECT_TRUE(first_mesh.expired());
}

TEST_F(Editing, ASelectionFollowsItsNode) {
  const uint32_t last = scene.nodes.size() - 1;
  Selection selection;
  selection.select_node(scene, last);
  remove_node(scene, last - 1);
  EXPECT_EQ(selection.node(scene), last - 1);
  history.undo(document);
  EXPECT_EQ(selection.node(scene), last);
  remove_node(scene, last);
  EXPECT_EQ(selection.node(scene), kNone);
}

class RandomEdits : public Editing, public testing::WithParamInterface<uint32_t> {
 protected:
  uint32_t below(uint32_t count) { return random() % count; }
  float fraction() { return static_cast<float>(1 + below(9999)) / 10000.0f; }
  Vec3 triple() { return {fraction(), fraction(), fraction()}; }
  Transform placement() {
    return translation(2.0f * triple() - 1.0f) * rotation(normalize(triple()), 90.0f * fraction());
  }

  void add_shape() {
    const Recipe recipe = below(2) == 0 ? Recipe(BoxRecipe{triple()}) : SphereRecipe{0.5f * fraction()};
    scene.nodes.push_back({.name = "Shape",
                           .transform = placement(),
                           .geometry = scene.geometries.push_back(make_geometry(recipe)),
                           .material = scene.materials.push_back({"Metal", metal(triple(), fraction())}),
                           .id = new_node_id()});
  }

  /// Copies are moved, since which of two coincident surfaces is seen is not defined.
  void edit() {
    if (scene.nodes.empty()) return add_shape();
    const uint32_t node = below(scene.nodes.size());
    const uint32_t material = below(scene.materials.size());
    const auto move = [&](uint32_t index) { scene.nodes.edit(index).transform = placement(); };
    const std::vector<std::function<void()>> edits = {
        [&] { add_shape(); },
        [&] { move(node); },
        [&] { move(duplicate_node(scene, node)); },
        [&] { move(add_file(scene, document.provenance, folder.path() / "cards.obj").node); },
        [&] { remove_node(scene, node); },
        [&] { reparent_node(scene, node, kNone); },
        [&] { scene.nodes.edit(node).hidden = !scene.nodes[node].hidden; },
        [&] { scene.nodes.edit(node).material = scene.nodes[node].geometry == kNone ? kNone : material; },
        [&] { scene.materials.edit(material).parameters = plastic(triple(), fraction()); },
        [&] { scene.environment.rotation = 180.0f * fraction(); },
        [&] { scene.camera.fov = 30.0f + 30.0f * fraction(); },
        [&] { scene.display.exposure = fraction(); },
        [&] { history.undo(document); }};
    edits[below(edits.size())]();
  }

  std::mt19937 random{GetParam()};
};

ByteImage picture_of(const Scene& scene, Renderer& renderer) {
  renderer.set_scene(scene);
  renderer.render();
  return renderer.picture();
}

TEST_P(RandomEdits, AreAllUndoneAndRenderLikeAFreshLoad) {
  const Scene original = scene;
  Renderer live(Device::cpu());
  const ByteImage first = picture_of(scene, live);
  for (int step = 0; step < 40; ++step) {
    edit();
    history.commit(document);
    live.set_scene(scene);
    live.step();
  }
  while (history.can_redo()) history.redo(document);
  const Scene edited = scene;
  const ByteImage last = picture_of(scene, live);
  EXPECT_GT(test::largest_difference(last, first), 30);

  save_scene(folder.path() / "edited.glimmer", scene, document.provenance);
  Renderer fresh(Device::cpu());
  EXPECT_EQ(
      test::largest_difference(picture_of(load_scene(folder.path() / "edited.glimmer").scene, fresh), last),
      0);

  while (history.can_undo()) history.undo(document);
  EXPECT_TRUE(scene == original);
  EXPECT_FALSE(history.unsaved());
  EXPECT_EQ(test::largest_difference(picture_of(scene, live), first), 0);
  while (history.can_redo()) history.redo(document);
  EXPECT_TRUE(scene == edited);
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomEdits, testing::Range(0u, 8u));

}  // namespace
}  // namespace glimmer::viewer
