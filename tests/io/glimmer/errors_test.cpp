#include "saving.h"

namespace glimmer {
namespace {

class Mistakes : public Saving {
 protected:
  std::string error_in(const std::string& sections) const {
    return error_from([&] { open_text(sections); });
  }
};

TEST_F(Mistakes, AnErrorNamesTheFileTheLineTheFieldAndTheNearestSpelling) {
  EXPECT_EQ(
      error_in("\"materials\": {\r\n\"Gold\": {\r\"roughnes\": 1\n}}"),
      at("a.glimmer").string() +
          ": line 4, materials.Gold.roughnes: there is no field 'roughnes'; the nearest is 'roughness'");
}

TEST_F(Mistakes, EachSaysWhatIsWrong) {
  const auto cases = std::to_array<std::pair<const char*, const char*>>({
      {R"("materails": {"A": {}}, "nodes": {"N": {"material": "A"}})", "the nearest is 'materials'"},
      {R"("materials": {"A": {"Base_Colour": 1}})", "the nearest is 'base_color'"},
      {R"("materials": {"A": {"ior": 0.5}})", "ior: expected a number from 1 to 4, but found 0.5"},
      {R"("materials": {"A": {"base_color": [255, 0, 0]}})", "base_color[0]: expected a number from 0 to 1"},
      {R"("materials": {"A": {"unlit": 1}})", "expected true or false, but found 1"},
      {R"("materials": {"A": {"normal_texture": {"fiel": "x"}}})",
       "'file' is missing; the nearest is 'fiel'"},
      {R"("materials": {"A": {"normal_texture": {"file": "x", "image": "y"}}})", "together with 'file'"},
      {"\"materials\": {\"A\": {},\n\"A\": {}}", "line 3: 'A' was already given on line 2"},
      {R"("materials": [])", "expected an object in { }, but found a list of 0"},
      {R"("camera": {"fov": "40"})", "but found the text '40'"},
      {R"("camera": {"eye": [1, 2]})", "expected a list of 3 numbers, but found a list of 2"},
      {R"("camera": {"eye": [1e39, 0, 0]})", "eye[0]: expected a number"},
      {R"("cameras": [{"name": "Side"}], "camera": "side")", "no camera 'side'; the nearest is 'Side'"},
      {R"("output": {"samples": 1.5})", "expected a whole number from 1 to 16777216"},
      {R"("paths": {"seed": -1})", "from 0 to 4294967295"},
      {R"("display": {"tone_map": "ACES"})", "the nearest is 'aces'"},
      {R"("environment": {"kind": "image"})", "'file' is missing"},
      {R"("materials": {"Gold": {}}, "nodes": {"A": {"material": "Glod"}})", "the nearest is 'Gold'"},
      {R"("nodes": {"A": {"parent": "B"}, "B": {"parent": "A"}})", "its own ancestor"},
      {R"("nodes": {"A": {"shape": "A"}})", "must come before"},
      {R"("nodes": {"A/B": {}})", "a slash"},
      {R"("nodes": {"A": {"shape": {"kind": "box", "radius": 1}}})", "no field 'radius'"},
      {R"("nodes": {"A": {"shape": {"kind": "lathe"}}})", "nodes.A.shape: a profile needs at least two"},
      {R"("nodes": {"A": {"shape": {"kind": "mesh", "triangles": [[0, 1, 2]]}}})", "uses vertex 2"},
      {R"("nodes": {"A": {"shape": {"kind": "torus", "steps": [4096, 4096]}}})", "vertices and pixels"},
      {R"("nodes": {"A": {"light": {"inner_angle": 50}}})", "must not exceed"},
      {R"("nodes": {"A": {"transform": {"look_at": [0, 0, 0]}}})", "must differ"},
      {R"("images": {"A": {"data": "?"}})", "not base64"},
      {R"("images": {"A": {"data": "AAAA"}})", "images.A.data: the image"},
      {R"("imports": {"a": {"file": "wood.png"}})", "wood.png: unknown type of scene"},
      {R"("imports": {"a": {"file": {"url": "a.obj"}}})", "expected text in quotes"},
      {R"("imports": {"a": {"file": "chair.gltf", "fingerprints": {"node": {}}}})", "the nearest is 'nodes'"},
      {R"("imports": {"a": {"file": "chair.gltf", "units": "inch"}})", "the nearest is 'in'"},
      {R"("imports": {"a": {"file": "part.glimmer", "scene": "Day"}})", "only a glTF file has scenes"},
      {R"("imports": {"a": {"file": "chair.gltf", "materials": {"Gone": {"metalic": 1}}}})", "'metallic'"},
      {R"("camera": {"fov": 30,})", "line 2: JSON allows no comma after the last item"},
      {"\"camera\": {}\n\"paths\": {}", "line 3: this is not valid JSON"},
  });
  for (const auto& [sections, message] : cases) EXPECT_THAT(error_in(sections), HasSubstr(message));
  EXPECT_THAT(error_of("a.glimmer", std::string(100'000, '[')), HasSubstr("nested over 64"));
  EXPECT_THAT(error_of("a.glimmer", "\xFF\xFE{"), HasSubstr("UTF-16"));
  EXPECT_THAT(error_of("a.glimmer", "{}"), HasSubstr("'glimmer' is missing"));
}

TEST_F(Mistakes, ANewerVersionIsRefusedBeforeItsFieldsAre) {
  EXPECT_THAT(error_of("a.glimmer", R"({"volumes": {}, "glimmer": 4})"),
              HasSubstr("of version 4, and this program reads up to version 3"));
}

TEST_F(Mistakes, ImportsThatFormACycleOrMultiplyAreRefused) {
  folder.write("b.glimmer", R"({"glimmer": 1, "imports": {"a": {"file": "./a.glimmer"}}})");
  EXPECT_THAT(error_in(R"("imports": {"b": {"file": "b.glimmer"}})"),
              HasSubstr("a.glimmer: it imports itself"));

  std::string inner = "part.glimmer";
  for (int level = 0; level < 40; ++level) {
    const std::string import = R"({"file": ")" + inner + "\"}";
    inner = std::to_string(level) + ".glimmer";
    folder.write(inner, replaced(replaced(R"({"glimmer": 1, "imports": {"a": @, "b": @}})", "@", import), "@",
                                 import));
  }
  EXPECT_EQ(load_scene(at("4.glimmer")).scene.nodes.size(), 32u);
  EXPECT_EQ(load_scene(at("4.glimmer")).scene.geometries.size(), 1u);
  EXPECT_THAT(error_from([&] { load_scene(at("29.glimmer")); }), HasSubstr("repeated imports"));
  EXPECT_THAT(error_from([&] { load_scene(at("39.glimmer")); }), HasSubstr("nested over 32"));
}

TEST_F(Mistakes, DamageGivesAnErrorOrASoundScene) {
  expect_to_survive_damage("damaged.glimmer", R"({"glimmer": 1, "camera": "C", "cameras": [{"name": "C"}],
    "imports": {"a": {"file": "part.glimmer", "units": 2, "transform": {"scale": 2},
                      "nodes": {"Ball": {"parent": "B", "material": "M"}, ".": {"deleted": true}}}},
    "images": {"G": {"pattern": "gradient"}}, "environment": {"image": "G"},
    "materials": {"M": {"normal_texture": {"image": "G", "uv_set": 1}}},
    "nodes": {"A": {"shape": {"kind": "lathe", "steps": 4, "profile": [[1, 0], [1, 1]]}, "light": {}},
              "B": {"shape": "A", "light": "A", "parent": "A"},
              "C": {"shape": {"kind": "mesh", "positions": [[0, 0, 0]], "triangles": [[0, 0, 0]]}}},
    "variants": [{"name": "V", "materials": {"a/Ball": "M", "A": "M"}}]})");
}

}  // namespace
}  // namespace glimmer
