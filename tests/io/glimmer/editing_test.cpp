// The library as an editor uses it.
#include "glimmer/scene/hierarchy.h"
#include "glimmer/scene/mesh_shapes.h"
#include "glimmer/scene/recipes.h"
#include "saving.h"

namespace glimmer {
namespace {

namespace fs = std::filesystem;
using testing::Not;

class Editing : public Saving {
 protected:
  uint32_t node(std::string_view name) const { return index_of(scene.nodes, name); }
  MaterialParameters& material(std::string_view name) {
    return scene.materials.edit(index_of(scene.materials, name)).parameters;
  }

  void add_shape(const std::string& name, const std::shared_ptr<const Geometry>& geometry) {
    const uint32_t paint = scene.materials.push_back({name, plastic(Vec3(0.25f), 0.1f)});
    scene.nodes.push_back({.name = name,
                           .geometry = scene.geometries.push_back(geometry),
                           .material = paint,
                           .id = new_node_id()});
  }

  void edit_at_random(Random& random) {
    if (scene.nodes.empty()) return add_shape("", make_geometry(BoxRecipe{}));
    const uint32_t one = random.bits() % scene.nodes.size();
    const uint32_t other = random.bits() % scene.nodes.size();
    const uint32_t paint = random.bits() % scene.materials.size();
    const auto names =
        std::to_array<const char*>({"", "Leg", "Leg#2", "chair/Chair", ".", "file", "\"é\\\n"});
    const std::string name = names[random.bits() % names.size()];
    const Vec3 values = random.uniform3(0.0f, 1.0f);
    const auto bind = [&](const Texture& texture) {
      scene.materials.edit(paint).parameters.textures[one % kTextureSlotCount] = {
          scene.textures.push_back(texture)};
    };
    const std::vector<std::function<void()>> edits = {
        [&] { scene.nodes.edit(one).name = name; },
        [&] {
          scene.nodes.edit(one).transform =
              translation(values) * rotation(values, 70) * scaling(values + 0.5f);
        },
        [&] { scene.nodes.edit(one).material = paint; },
        [&] { scene.nodes.edit(one).light = scene.lights.push_back({name, LightKind::Spot, values}); },
        [&] { scene.nodes.edit(one).light = scene.nodes[other].light; },
        [&] { scene.lights.edit(one % scene.lights.size()).color = values; },
        [&] { scene.materials.edit(paint).name = name; },
        [&] { scene.materials.edit(paint).parameters.sheen_color = values; },
        [&] { bind(load_texture(at("wood.png"))); },
        [&] { bind({name, std::make_shared<const AnyImage>(FloatImage({2, 1}, {values, 0.5f}))}); },
        [&] { scene.cameras.push_back({name, {.eye = values}}); },
        [&] { scene.nodes.edit(one).hidden = !scene.nodes[one].hidden; },
        [&] { remove_node(scene, one); },
        [&] { duplicate_node(scene, one); },
        [&] { reparent_node(scene, std::max(one, other), one == other ? kNone : std::min(one, other)); },
        [&] {
          const uint32_t group = scene.nodes.push_back({.name = name, .id = new_node_id()});
          reparent_node(scene, one, group);
        },
        [&] { add_shape(name, make_geometry(SphereRecipe{values.x})); },
        [&] { add_shape(name, std::make_shared<const Geometry>(make_box(values))); },
        [&] { add_file(scene, opened.provenance, at(one % 2 == 0 ? "chair.gltf" : "part.glimmer")); },
    };
    edits[random.bits() % edits.size()]();
  }

  OpenedScene opened = open_scene(at("chair.gltf"));
  Scene& scene = opened.scene;
};

TEST_F(Editing, OnlyWhatDiffersIsSaved) {
  scene.camera = {};
  scene.display = {};
  scene.environment = {.kind = EnvironmentKind::Studio};
  material("Wood").roughness = 0.1f;
  scene.nodes.edit(2).transform = translation({1e-7f, 1.0f / 3, -0.0f}) * rotation({0, 1, 0}, 30);
  remove_node(scene, node("Seat"));
  add_shape("Ball", make_geometry(SphereRecipe{0.3f}));
  const OpenedScene reopened = round_trip(opened);
  std::string text = replaced(text_of("saved.glimmer"), folder.path().string(), "FOLDER");
  const size_t fingerprints = text.find("\"fingerprints\"");  // Other tests look into those.
  text.replace(fingerprints, text.find("\n    }", fingerprints) - fingerprints, "FINGERPRINTS");
  EXPECT_EQ(text, R"({
  "glimmer": 3,
  "camera": {},
  "environment": {"kind": "studio"},
  "imports": {
    "chair": {
      "file": "chair.gltf",
      "materials": {"Wood": {"roughness": 0.1}},
      "nodes": {
        "Chair/Leg#2": {"transform": {"translate": [1e-07, 0.33333334, 0], "rotate": [0, 30, 0]}},
        "Chair/Seat": {"deleted": true}
      },
      FINGERPRINTS
    }
  },
  "materials": {"Ball": {"base_color": 0.25, "roughness": 0.1}},
  "nodes": {"Ball": {"shape": {"kind": "sphere", "radius": 0.3}, "material": "Ball"}},
  "saved_in": "FOLDER"
}
)");
  EXPECT_EQ(reopened.scene.nodes[2], scene.nodes[2]);
  const uint32_t ball = node_named(reopened.scene, "Ball").geometry;
  EXPECT_EQ(*recipe_of(reopened.scene.geometries[ball]), Recipe(SphereRecipe{0.3f}));
}

TEST_F(Editing, RandomEditsAndUndosSurviveSavingAndReloading) {
  for (uint32_t seed = 0; seed < 150 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    opened = open_scene(at("chair.gltf"));
    for (int step = 0; step < 25; ++step) {
      const Scene before = scene;
      edit_at_random(random);
      if (random.uniform() < 0.2f) scene = before;
    }
    const OpenedScene reloaded = reload_scene(scene, opened.provenance);
    expect_same_scene(scene, reloaded.scene);
    for (const Node& kept : scene.nodes)
      EXPECT_EQ(std::ranges::count(reloaded.scene.nodes, kept.id, &Node::id), 1);
    round_trip(opened);
  }
}

TEST_F(Editing, EveryFloatComesBackExactly) {
  Random random(3);
  // Read as a double first, the second of these would round to its neighbour.
  Mesh mesh{.positions = {{1e-45f, 7.038531e-26f, 3.4028235e38f}}};
  while (mesh.positions.size() < 3000) {
    const Vec3 point(std::bit_cast<float>(random.bits()), random.uniform(), random.bits());
    if (is_finite(point)) mesh.positions.push_back(point);
  }
  add_shape("Points", std::make_shared<const Geometry>(mesh));
  round_trip(opened);
}

TEST_F(Editing, WhatIsSavedAlwaysOpens) {
  scene.camera.fov = 500.0f;
  scene.materials.push_back({"M\xE9tal", {.roughness = NAN}});
  scene.environment.kind = EnvironmentKind::Image;
  save_scene(at("a.glimmer"), scene, opened.provenance);
  const Scene reopened = load_scene(at("a.glimmer")).scene;
  EXPECT_LT(reopened.camera.fov, 180.0f);
  EXPECT_EQ(reopened.materials[index_of(reopened.materials, "Métal")].parameters.roughness, 0.0f);
  scene.nodes.edit(1).material = 99;
  EXPECT_THROW(save_scene(at("a.glimmer"), scene, opened.provenance), FileError);
  expect_same_scene(load_scene(at("a.glimmer")).scene, reopened);
}

TEST_F(Editing, SavingElsewhereRewritesThePaths) {
  load_environment_image(scene.environment, at("sky.hdr"));
  material("Cloth").texture(TextureSlot::Normal).texture =
      scene.textures.push_back(load_texture(at("wood.png")));
  fs::create_directories(at("deep/er"));
  fs::create_directory_symlink("deep/er", at("link"));
  round_trip(round_trip(opened), "link/a.glimmer");
  for (const char* path : {"\"../../chair.gltf\"", "\"../../sky.hdr\"", "\"../../wood.png\""}) {
    EXPECT_THAT(text_of("deep/er/a.glimmer"), HasSubstr(path));
  }
}

TEST_F(Editing, AnImportedFileIsNeverReplaced) {
  const std::string before = text_of("part.glimmer");
  folder.write("outer.glimmer", R"({"glimmer": 1, "imports": {"a": {"file": "part.glimmer"}}})");
  add_file(scene, opened.provenance, at("outer.glimmer"));
  fs::create_symlink("part.glimmer", at("link.glimmer"));
  EXPECT_THAT(error_from([&] { save_scene(at("link.glimmer"), scene, opened.provenance); }),
              HasSubstr("the scene imports this file"));
  EXPECT_EQ(text_of("part.glimmer"), before);
}

TEST_F(Editing, AFileThatWasAddedAndDeletedLeavesNoTrace) {
  round_trip(opened, "before.glimmer");
  const Scene before = scene;
  EXPECT_THROW(add_file(scene, opened.provenance, at("no.obj")), FileError);
  EXPECT_EQ(scene, before);
  remove_node(scene, add_file(scene, opened.provenance, at("part.glimmer")).node);
  round_trip(opened);
  EXPECT_EQ(text_of("saved.glimmer"), text_of("before.glimmer"));
}

TEST_F(Editing, OriginalMaterialsAreThoseOfTheImportedFile) {
  const Material wood = scene.materials[0];
  material("Wood") = glass(1.5f);
  OpenedScene reopened = round_trip(opened);
  EXPECT_EQ(original_material(reopened.scene, reopened.provenance, 0), wood);

  const Scene before = reopened.scene;
  add_file(reopened.scene, reopened.provenance, at("chair.gltf"));
  const uint32_t added = before.materials.size();
  EXPECT_EQ(original_material(reopened.scene, reopened.provenance, added), reopened.scene.materials[added]);
  reopened.scene = before;
  EXPECT_EQ(original_material(reopened.scene, reopened.provenance, reopened.scene.materials.push_back({})),
            std::nullopt);
}

TEST_F(Editing, EditsFollowNamesWhenTheFileChanges) {
  material("Cloth").metallic = 0.5f;
  scene.nodes.edit(node("Seat")).transform = translation({7, 7, 7});
  replace_in("chair.gltf", "[1, 2, 3]", "[3, 1, 2]");
  replace_in("chair.gltf", R"("Wood")", R"("Swap")");
  replace_in("chair.gltf", R"("Cloth")", R"("Wood")");
  replace_in("chair.gltf", R"("Swap")", R"("Cloth")");
  opened = reload_scene(scene, opened.provenance);
  EXPECT_THAT(opened.warnings, IsEmpty());
  EXPECT_EQ(scene.nodes[1].transform, translation({7, 7, 7}));
  EXPECT_EQ(scene.materials[0].parameters.metallic, 0.5f);
  EXPECT_EQ(scene.materials[1].parameters.metallic, 0.0f);
}

TEST_F(Editing, WhatMatchesNothingIsReportedAndKeptUntilItMatchesAgain) {
  const auto dot = std::make_shared<const AnyImage>(ByteImage({1, 1}, {1, 2, 3, 4}));
  write_texture("bumps.png");
  material("Cloth").texture(TextureSlot::Opacity).texture = scene.textures.push_back({"Dot", dot});
  material("Wood").texture(TextureSlot::Normal).texture =
      scene.textures.push_back(load_texture(at("bumps.png")));
  load_environment_image(scene.environment, at("sky.hdr"));
  const uint32_t copy = duplicate_node(scene, node("Seat"));
  scene.nodes.edit(copy).name = "Copy";
  scene.nodes.edit(node("Seat")).transform = translation({7, 7, 7});
  scene.lights.edit(0).intensity = 5.0f;
  round_trip(opened);

  const std::string chair = text_of("chair.gltf");
  replace_in("chair.gltf", R"("Seat")", R"("Seats")");
  replace_in("chair.gltf", R"("Cloth")", R"("Felt")");
  replace_in("chair.gltf", R"("Bulb")", R"("Candle")");
  fs::rename(at("bumps.png"), at("bumps.away"));
  fs::rename(at("sky.hdr"), at("sky.away"));
  const OpenedScene damaged = open_scene(at("saved.glimmer"));
  EXPECT_EQ(damaged.warnings.size(), 8u) << testing::PrintToString(damaged.warnings);
  EXPECT_THAT(damaged.warnings,
              testing::Contains(HasSubstr("no node 'chair/Chair/Seat', so this is kept but has "
                                          "no effect; the nearest is 'chair/Chair/Seats'")));
  EXPECT_EQ(node_named(damaged.scene, "Seats").transform, translation({0, 1, 0}));
  fs::create_directory(at("elsewhere"));
  round_trip(damaged, "elsewhere/a.glimmer");

  folder.write("chair.gltf", chair);
  fs::rename(at("bumps.away"), at("bumps.png"));
  fs::rename(at("sky.away"), at("sky.hdr"));
  const OpenedScene mended = open_scene(at("elsewhere/a.glimmer"));
  EXPECT_THAT(mended.warnings, IsEmpty());
  expect_same_scene(mended.scene, scene);
}

TEST_F(Editing, AnUnmatchedEditStillFindsWhatItRefersTo) {
  opened = open_text(R"("materials": {"m1": {"name": "Gold"}}, "nodes": {"g": {"name": "Group"}},
    "imports": {"c": {"file": "chair.gltf", "nodes": {"Chair/Pad": {"material": "m1", "parent": "g"}}}})");
  scene.nodes.edit(node("Group")).name = "Renamed";
  scene.nodes.edit(node("Lamp")).material = scene.materials.push_back({"m1"});
  round_trip(opened);
  replace_in("chair.gltf", R"("Seat")", R"("Pad")");
  opened = open_scene(at("saved.glimmer"));
  EXPECT_EQ(scene.materials[node_named(scene, "Pad").material].name, "Gold");
  EXPECT_EQ(node_named(scene, "Pad").parent, node("Renamed"));
}

TEST_F(Editing, AnEmptiedImportStaysWhileSomethingUnmatchedNeedsIt) {
  const std::string sections = R"("nodes": {"Own": {OWN}},
    "imports": {"p": {"file": "part.glimmer", "nodes": {"Ball": {"deleted": true} EDIT}}})";
  const auto sources_after_saving = [&](std::string_view own, std::string_view edit) {
    return round_trip(open_text(replaced(replaced(sections, "OWN", own), "EDIT", edit)))
        .provenance.sources.size();
  };
  EXPECT_EQ(sources_after_saving("", ""), 0u);
  EXPECT_EQ(sources_after_saving(R"("shape": "p/Cube")", ""), 1u);
  EXPECT_EQ(sources_after_saving("", R"(, "Cube": {"hidden": true})"), 1u);
  EXPECT_THAT(text_of("saved.glimmer"), HasSubstr(R"("Cube": {"hidden": true})"));
}

TEST_F(Editing, AMaterialForANodeWithNoShapeIsReportedAndKept) {
  opened =
      open_text(R"("imports": {"c": {"file": "chair.gltf", "nodes": {"Chair": {"material": "c/Wood"}}}})");
  EXPECT_THAT(round_trip(opened).warnings, ElementsAre(HasSubstr("nodes.Chair: the node has no shape")));
  EXPECT_THAT(text_of("saved.glimmer"), HasSubstr(R"("Chair": {"material": "c/Wood"})"));
}

TEST_F(Editing, NamelessGltfPartsAreCountedAmongThemselves) {
  for (const std::string name : {"Seat", "Cloth", "Bulb"})
    replace_in("chair.gltf", '"' + name + '"', R"("")");
  opened = open_text(R"("imports": {"c": {"file": "chair.gltf", "nodes": {"Chair/#1": {"name": "A"}},
    "materials": {"#1": {"name": "B"}}, "lights": {"#1": {"name": "C"}}}})");
  EXPECT_THAT(opened.warnings, IsEmpty());
  EXPECT_EQ(scene.materials[node_named(scene, "A").material].name, "B");
  EXPECT_EQ(scene.lights[0].name, "C");
}

TEST_F(Editing, AChoiceThatIsGoneGivesTheDefaultAndIsKept) {
  const Scene plain = open_text(R"("imports": {"c": {"file": "chair.gltf"}})").scene;
  opened = open_text(
      R"("camera": "Gone", "imports": {"c": {"file": "chair.gltf", "scene": "Night", "variant": "Old"}})");
  EXPECT_THAT(opened.warnings, ElementsAre(HasSubstr("no scene 'Night'"), HasSubstr("no variant 'Old'"),
                                           HasSubstr("no camera 'Gone'")));
  expect_same_scene(scene, plain);
  round_trip(opened);
  EXPECT_THAT(text_of("saved.glimmer"), HasSubstr(R"("scene": "Night")"));
  EXPECT_THAT(text_of("saved.glimmer"), HasSubstr(R"("variant": "Old")"));
}

TEST_F(Editing, AnEnvironmentWithNoFileIsHeldInTheScene) {
  scene.environment = {.kind = EnvironmentKind::Image,
                       .image = std::make_shared<const FloatImage>(ImageSize{4, 2}, Vec4(0.1f, 2, 3e5f, 1))};
  round_trip(opened);
  EXPECT_THAT(text_of("saved.glimmer"), Not(HasSubstr("alpha")));
}

TEST_F(Editing, ReparentingKeepsThePlaceAndRefusesACycle) {
  const Scene before = scene;
  EXPECT_THROW(reparent_node(scene, node("Chair"), node("Seat")), std::invalid_argument);
  EXPECT_EQ(scene, before);
  const uint32_t seat = reparent_node(scene, node("Seat"), node("Lamp"));
  EXPECT_EQ(scene.nodes[seat].parent, node("Lamp"));
  EXPECT_EQ(world_transforms(scene)[seat], translation({0, 1, 0}));
  ASSERT_EQ(scene.variants.size(), 1u);
  EXPECT_EQ(scene.variants[0].assignments[0].node, seat);
}

}  // namespace
}  // namespace glimmer
