#include <minizip/zip.h>

#include "converting.h"

namespace glimmer {
namespace {

constexpr std::string_view kWedgeMesh =
    R"(<mesh><vertices><vertex x="0" y="0" z="0"/><vertex x="1" y="0" z="0"/>
  <vertex x="0" y="2" z="0"/><vertex x="0" y="0" z="3"/></vertices>
  <triangles><triangle v1="0" v2="2" v3="1"/><triangle v1="0" v2="1" v3="3" OWN/></triangles></mesh>)";

class ThreeMf : public Converting {
 protected:
  std::string package(const std::string& model, std::map<std::string, std::string> parts = {}) {
    parts["_rels/.rels"] = R"(<Relationships><Relationship Target="/3D/a.model"
        Type="http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"/></Relationships>)";
    parts["3D/a.model"] = model;
    const std::filesystem::path path = folder.path() / "package.zip";
    zipFile zip = zipOpen(path.c_str(), APPEND_STATUS_CREATE);
    for (const auto& [name, bytes] : parts) {
      zipOpenNewFileInZip(zip, name.c_str(), nullptr, nullptr, 0, nullptr, 0, nullptr, Z_DEFLATED, 1);
      zipWriteInFileInZip(zip, bytes.data(), bytes.size());
      zipCloseFileInZip(zip);
    }
    zipClose(zip, nullptr);
    return test::read_whole_file(path);
  }

  /// The second triangle gets `own` as further attributes.
  static std::string wedge(const std::string& properties, const std::string& own) {
    return R"(<model unit="inch"><resources><basematerials id="1">
        <base name="Red" displaycolor="#FF0000"/></basematerials>)" +
           properties + R"(<object id="9" name="Wedge" pid="1" pindex="0">)" +
           replaced(kWedgeMesh, "OWN", own) +
           R"(</object></resources><build><item objectid="9"/></build></model>)";
  }

  const std::string colored =
      wedge(R"(<m:colorgroup id="2"><m:color color="#00FF00"/><m:color color="#0000FF"/></m:colorgroup>)",
            R"(pid="2" p1="0" p2="1" p3="1")");
};

TEST_F(ThreeMf, InchesBecomeMetresAndColoursReachTheCorners) {
  const Scene scene = load("a.3mf", package(colored)).scene;
  EXPECT_THAT(points_of(scene, "Wedge"), spans(0.0254f * Vec3(0, 0, -2), 0.0254f * Vec3(1, 3, 0)));
  const uint32_t first = mesh_called(scene, "Wedge");
  EXPECT_EQ(scene.materials[scene.nodes[first].material].name, "Red");
  EXPECT_THAT(material_of(scene, first).base_color, is_near(Vec3(1, 0, 0)));
  EXPECT_THAT(mesh_of(scene, first + 1).colors,
              ElementsAre(Vec4(0, 1, 0, 1), Vec4(0, 0, 1, 1), Vec4(0, 0, 1, 1)));
}

TEST_F(ThreeMf, ATextureComesFromThePackage) {
  write_texture("green.png", {0, 255, 0});
  const std::string model = wedge(R"(<m:texture2d id="2" path="/3D/t.png"/>
      <m:texture2dgroup id="3" texid="2"><m:tex2coord u="0.25" v="1"/></m:texture2dgroup>)",
                                  R"(pid="3" p1="0")");
  const Scene scene =
      load("a.3mf", package(model, {{"3D/t.png", test::read_whole_file(folder.path() / "green.png")}})).scene;
  const uint32_t node = mesh_called(scene, "Wedge") + 1;
  EXPECT_EQ(mesh_of(scene, node).uvs[0].at(0), Vec2(0.25f, 0.0f));
  EXPECT_EQ(texture_value(scene, material_of(scene, node).texture(TextureSlot::BaseColor), {}),
            Vec4(0, 1, 0, 1));
}

TEST_F(ThreeMf, ComponentsInOtherPartsAreInstances) {
  const std::string model = R"(<model><resources><object id="1"><components>
      <component p:path="/3D/b.model" objectid="9"/>
      <component p:path="/3D/b.model" objectid="9" transform="0 1 0 -1 0 0 0 0 1 10 0 0"/>
      </components></object></resources>
      <build><item objectid="1" transform="1 0 0 0 1 0 0 0 1 0 0 5"/></build></model>)";
  const Scene scene = load("a.3mf", package(model, {{"3D/b.model", wedge("", "")}})).scene;
  EXPECT_EQ(scene.geometries.size(), 1u);
  EXPECT_THAT(points_of(scene), spans(0.001f * Vec3(0, 5, -2), 0.001f * Vec3(10, 8, 0)));
}

TEST_F(ThreeMf, DamageIsNamed) {
  expect_truncations_refused("a.3mf", package(colored));
  EXPECT_THAT(error_of("a.3mf", package(replaced(colored, "v3=\"3\"", "v3=\"4\""))),
              HasSubstr("<triangle> has '4' as its v3"));
  EXPECT_THAT(error_of("a.3mf", package(R"(<model><resources><object id="1"><components>
      <component objectid="1"/></components></object></resources><build><item objectid="1"/></build></model>)")),
              HasSubstr("contains itself"));
}

TEST_F(ThreeMf, NoChangeToTheModelCrashesItsReader) {
  Random random(1);
  for (int trial = 0; trial < 100; ++trial) {
    std::string model = colored;
    const size_t quote = model.find("=\"", random.bits() % model.rfind("=\"")) + 2;
    constexpr std::array kValues{"", "-1", "0", "2", "9", "1e39", "nan", "4294967295"};
    model.replace(quote, model.find('"', quote) - quote, kValues[random.bits() % kValues.size()]);
    EXPECT_THAT(error_of("a.3mf", package(model)), testing::Not(HasSubstr("crashed"))) << model;
  }
}

}  // namespace
}  // namespace glimmer
