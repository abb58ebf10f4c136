// Edits stay on their parts when a model whose parts share names is exported again.
#include <algorithm>

#include <fmt/format.h>

#include "glimmer/io/glimmer/scene_file.h"
#include "glimmer/scene/hierarchy.h"
#include "saving.h"

namespace glimmer {
namespace {

using testing::AllOf;

/// A triangle called Leg, one unit wide.
struct Leg {
  float x = 0.0f;
  float height = 1.0f;
};

using Legs = std::vector<Leg>;

std::string joined(const std::vector<std::string>& items) {
  std::string text;
  for (const std::string& item : items) text += (text.empty() ? "" : ", ") + item;
  return text;
}

/// Mesh N is a triangle with material N. `rest` holds the materials, and any other sections.
std::string triangle_model(const std::vector<std::string>& nodes, size_t roots, size_t meshes = 1,
                           const std::string& rest = R"("materials": [{}])") {
  std::vector<std::string> indices(roots);
  for (size_t index = 0; index < roots; ++index) indices[index] = std::to_string(index);
  std::vector<std::string> primitives;
  primitives.reserve(meshes);
  for (size_t index = 0; index < meshes; ++index) {
    primitives.push_back(fmt::format(
        R"({{"primitives": [{{"attributes": {{"POSITION": 0, "TEXCOORD_0": 1}}, "material": {}}}]}})",
        index));
  }
  return R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [)" + joined(indices) + R"(]}], "nodes": [)" +
         joined(nodes) + R"(], "meshes": [)" + joined(primitives) + "], " + rest + R"(,
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
                  {"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC2"}],
    "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"byteLength": 36,
    "uri": "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"}]})";
}

class Namesakes : public Saving {
 protected:
  void export_legs(const Legs& legs) const {
    std::vector<std::string> nodes;
    for (const auto [x, height] : legs) {
      nodes.push_back(fmt::format(
          R"({{"name": "Leg", "mesh": 0, "translation": [{}, 0, 0], "scale": [1, {}, 1]}})", x, height));
    }
    folder.write("table.gltf", triangle_model(nodes, nodes.size()));
  }

  /// Renames one leg to "Mine", and saves the scene.
  void edit_leg(const Legs& legs, uint32_t leg) {
    export_legs(legs);
    edited = open_scene(at("table.gltf"));
    edited.scene.nodes.edit(leg).name = "Mine";
    save();
  }

  void save() const { save_scene(at("scene.glimmer"), edited.scene, edited.provenance); }

  /// The scene as it is opened from its file, and as it is reloaded in a window.
  std::array<OpenedScene, 2> both_ways() const {
    return {open_scene(at("scene.glimmer")), reload_scene(edited.scene, edited.provenance)};
  }

  static std::optional<float> place_of_mine(const Scene& scene) {
    const auto found = std::ranges::find(scene.nodes, "Mine", &Node::name);
    return found == scene.nodes.end() ? std::nullopt : std::optional((*found).transform.translation.x);
  }

  /// `x` is where the edit must be after the model has been exported with these legs.
  void expect_edit(const Legs& legs, std::optional<float> x, const std::string& doubt = "") const {
    export_legs(legs);
    for (const OpenedScene& opened : both_ways()) {
      EXPECT_EQ(place_of_mine(opened.scene), x);
      if (doubt.empty()) {
        EXPECT_THAT(opened.warnings, IsEmpty());
      } else {
        EXPECT_THAT(opened.warnings, ElementsAre(AllOf(HasSubstr(kNamesakeWarning), HasSubstr(doubt))));
      }
    }
  }

  const Legs four = {{0}, {10}, {20}, {30}};
  OpenedScene edited;
};

TEST_F(Namesakes, EveryOrderKeepsTheEditOnItsPart) {
  edit_leg(four, 2);
  Legs legs = four;
  do {
    expect_edit(legs, 20.0f);
  } while (std::ranges::next_permutation(legs, {}, &Leg::x).found);
}

TEST_F(Namesakes, RoundingAdditionsAndRemovalsRaiseNoDoubt) {
  edit_leg(four, 2);
  expect_edit({{20.0001f}, {30.0001f}, {0.0001f}, {10.0001f}}, 20.0001f);
  expect_edit({{-10}, {0}, {10}, {20}, {30}}, 20.0f);
  expect_edit({{20}}, 20.0f);
}

TEST_F(Namesakes, APartIsFoundByItsPlaceOrItsShapeIfTheOtherHasChanged) {
  edit_leg(four, 2);
  expect_edit({{20, 5}, {0, 5}, {30, 5}, {10, 5}}, 20.0f);
  expect_edit({{0}, {20.3f}, {9.8f}, {30}}, 20.3f);
  expect_edit({{0}, {10}, {25}, {30}}, 25.0f);
  edit_leg({{0, 1}, {10, 2}, {20, 3}}, 2);
  expect_edit({{70, 3}, {45, 1}, {90, 2}}, 70.0f);
}

TEST_F(Namesakes, AModelThatShiftsByOneStepTakesItsEditsAlong) {
  edit_leg(four, 2);
  expect_edit({{40}, {30}, {10}, {20}}, 30.0f);
}

TEST_F(Namesakes, APartThatGainsANamesakeKeepsItsEdit) {
  edit_leg({{20}}, 0);
  expect_edit({{0}, {20}}, 20.0f);
  expect_edit({{7, 9}}, 7.0f);
}

TEST_F(Namesakes, AGuessIsReported) {
  edit_leg(four, 2);
  expect_edit({{0}, {15}, {15, 1.01f}, {30}}, 15.0f,
              "in doubt which of its namesakes is the node 'table/Leg#3'");
  expect_edit({{0}, {55}, {77}, {30}}, 77.0f, "'table/Leg#3'");
  expect_edit({{55}, {77}, {20}, {30}}, 20.0f);  // The parts that are in doubt have no edit.
}

TEST_F(Namesakes, AnEditWaitsForItsPartAndGoesToNoStranger) {
  edit_leg(four, 2);
  expect_edit({{0}, {10}, {30}}, std::nullopt, "none of its namesakes is clearly the node 'table/Leg#3'");

  edited = open_scene(at("scene.glimmer"));
  edited.scene.nodes.edit(2).hidden = true;  // The third leg now, which was the fourth.
  save();
  export_legs({{30}, {20}, {10}, {0}});
  const OpenedScene mended = open_scene(at("scene.glimmer"));
  EXPECT_THAT(mended.warnings, IsEmpty());
  EXPECT_EQ(place_of_mine(mended.scene), 20.0f);
  EXPECT_TRUE(mended.scene.nodes[0].hidden);
  EXPECT_EQ(std::ranges::count(mended.scene.nodes, true, &Node::hidden), 1);
}

TEST_F(Namesakes, EditsSurviveSavingBetweenReorderingsAndNodesKeepTheirIds) {
  edit_leg(four, 2);
  const NodeId id = edited.scene.nodes[2].id;
  for (const Legs& legs : {Legs{{20}, {30}, {0}, {10}}, Legs{{30}, {10}, {0}, {20}}}) {
    export_legs(legs);
    edited = reload_scene(edited.scene, edited.provenance);
    EXPECT_EQ(node_named(edited.scene, "Mine").id, id);
    edited = round_trip(edited, "scene.glimmer");
    EXPECT_EQ(place_of_mine(edited.scene), 20.0f);
  }
}

TEST_F(Namesakes, ALargeGroupCostsOnlyTheFingerprintsInUse) {
  Legs legs;
  for (int index = 0; index < 2000; ++index) legs.push_back({2.0f * index});
  edit_leg(legs, 700);
  EXPECT_LT(text_of("scene.glimmer").size(), 1000u);
  std::ranges::reverse(legs);
  expect_edit(legs, 1400.0f);
  std::erase_if(legs, [](Leg leg) { return leg.x == 1400.0f; });
  expect_edit(legs, std::nullopt, "'table/Leg#701'");
}

TEST_F(Namesakes, ChildrenDeletionsAndReferencesFollowTheirParts) {
  const auto export_chairs = [&](int first, int second) {
    const auto chair = [](int x, int leg) {
      return fmt::format(R"({{"name": "Chair", "translation": [{}, 0, 0], "children": [{}]}})", x, leg);
    };
    const std::string leg = R"({"name": "Leg", "mesh": 0})";
    folder.write("table.gltf", triangle_model({chair(first, 2), chair(second, 3), leg, leg}, 2));
  };
  export_chairs(3, 8);
  edited = open_scene(at("table.gltf"));
  edited.scene.nodes.push_back({.name = "Cushion", .parent = 2, .id = new_node_id()});
  remove_node(edited.scene, 1);  // The first chair's leg.
  save();
  export_chairs(8, 3);
  for (const OpenedScene& opened : both_ways()) {
    const std::vector<Transform> places = world_transforms(opened.scene);
    EXPECT_EQ(places[index_of(opened.scene.nodes, "Leg")].translation.x, 8.0f);
    EXPECT_EQ(places[index_of(opened.scene.nodes, "Cushion")].translation.x, 8.0f);
  }
}

TEST_F(Namesakes, MaterialsLightsAndImagesAreMatchedToo) {
  write_texture("1/skin.png", {1, 1, 1});
  write_texture("2/skin.png", {2, 2, 2});
  const auto export_pair = [&](int first, int second) {
    std::vector<std::string> nodes, materials, lights, images;
    for (const int number : {first, second}) {
      nodes.push_back(fmt::format(
          R"({{"name": "Part {0}", "mesh": {1}, "extensions": {{"KHR_lights_punctual": {{"light": {1}}}}}}})",
          number, nodes.size()));
      materials.push_back(fmt::format(
          R"({{"name": "Paint",
               "pbrMetallicRoughness": {{"roughnessFactor": 0.{}, "baseColorTexture": {{"index": {}}}}}}})",
          number, materials.size()));
      lights.push_back(fmt::format(R"({{"name": "Bulb", "type": "point", "range": {}}})", number));
      images.push_back(fmt::format(R"({{"uri": "{}/skin.png"}})", number));
    }
    folder.write("table.gltf",
                 triangle_model(nodes, 2, 2,
                                R"("textures": [{"source": 0}, {"source": 1}], "materials": [)" +
                                    joined(materials) + R"(], "images": [)" + joined(images) +
                                    R"(], "extensions": {"KHR_lights_punctual": {"lights": [)" +
                                    joined(lights) + "]}}"));
  };
  export_pair(1, 2);
  edited = open_scene(at("table.gltf"));
  Scene& scene = edited.scene;
  scene.materials.edit(1).name = "Mine";
  scene.lights.edit(1).name = "Mine";
  scene.materials.push_back({"Own", scene.materials[1].parameters});
  save();
  export_pair(2, 1);
  for (const auto& [now, warnings, has_camera, provenance] : both_ways()) {
    EXPECT_THAT(warnings, IsEmpty());
    EXPECT_EQ(now.materials[index_of(now.materials, "Mine")].parameters.roughness, 0.2f);
    EXPECT_EQ(now.lights[index_of(now.lights, "Mine")].range, 2.0f);
    const MaterialParameters& own = now.materials[index_of(now.materials, "Own")].parameters;
    const Texture& texture = now.textures[own.texture(TextureSlot::BaseColor).texture];
    EXPECT_EQ(std::get<ByteImage>(*texture.image).pixels[0].r, 2);
  }
}

TEST_F(Namesakes, ANameThatEndsInANumberIsNotTakenForANamesake) {
  const auto leg = [](const char* name, int x) {
    return fmt::format(R"({{"name": "{}", "mesh": 0, "translation": [{}, 0, 0]}})", name, x);
  };
  folder.write("table.gltf", triangle_model({leg("Leg#2", 5), leg("Leg", 0), leg("Leg", 9)}, 3));
  edited = open_scene(at("table.gltf"));
  edited.scene.nodes.edit(0).name = "Mine";
  save();
  folder.write("table.gltf", triangle_model({leg("Leg", 0), leg("Leg", 9), leg("Leg#2", 6)}, 3));
  for (const OpenedScene& opened : both_ways()) EXPECT_EQ(place_of_mine(opened.scene), 6.0f);
}

TEST_F(Namesakes, AFileWithoutFingerprintsGoesByTheOrder) {
  export_legs({{30}, {20}, {10}, {0}});
  const Scene scene =
      open_text(R"("imports": {"t": {"file": "table.gltf", "nodes": {"Leg#3": {"name": "Mine"}}}})").scene;
  EXPECT_EQ(place_of_mine(scene), 10.0f);
}

}  // namespace
}  // namespace glimmer
