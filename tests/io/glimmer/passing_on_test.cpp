// What an export or a collection takes along, and what it must leave behind.
#include "glimmer/io/glimmer/export.h"
#include "glimmer/io/image/read_image.h"
#include "saving.h"

namespace glimmer {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::Contains;
using testing::Not;
using testing::UnorderedElementsAre;

// Each image is told by its red value.
constexpr uint8_t kPublic = 11;
constexpr uint8_t kPrivate = 99;

class PassingOn : public Saving {
 protected:
  PassingOn() {
    write_texture("private/photo.png", {kPrivate, 0, 0});
    write_texture("download/model/skin.png", {kPublic, 0, 0});
  }

  /// A triangle for each of these MTL statements.
  fs::path write_model(const std::vector<std::string>& statements,
                       const std::string& in = "download/model") const {
    std::string obj = "mtllib m.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\n";
    std::string mtl;
    for (size_t index = 0; index < statements.size(); ++index) {
      obj += "usemtl " + std::to_string(index) + "\nf 1/1 2/2 3/3\n";
      mtl += "newmtl " + std::to_string(index) + "\nKd 1 1 1\n" + statements[index] + "\n";
    }
    folder.write(in + "/m.mtl", mtl);
    return folder.write(in + "/m.obj", obj);
  }

  static std::set<uint8_t> images_in(const fs::path& file) {
    std::set<uint8_t> reds;
    for (const Texture& texture : load_scene(file).scene.textures)
      reds.insert(std::get<ByteImage>(*texture.image).pixels[0].r);
    return reds;
  }

  ExportReport to_glb(const OpenedScene& opened, OutsideFiles outside = OutsideFiles::LeaveOut) const {
    return export_glb(at("out.glb"), opened.scene, opened.provenance, outside);
  }

  ExportReport collect(const OpenedScene& opened, OutsideFiles outside = OutsideFiles::LeaveOut) const {
    return collect_scene(at("parcel/scene.glimmer"), opened.scene, opened.provenance, outside);
  }

  /// By their paths within the folder, with their bytes.
  std::map<std::string, std::string> files_in(const std::string& name) const {
    std::map<std::string, std::string> files;
    for (const auto& entry : fs::recursive_directory_iterator(at(name))) {
      if (entry.is_regular_file())
        files[entry.path().lexically_relative(at(name))] = test::read_whole_file(entry);
    }
    return files;
  }

  /// Neither kind of export may pass the photo on unasked, and both must with consent.
  void expect_photo_needs_consent(const OpenedScene& opened) const {
    fs::remove_all(at("parcel"));
    for (const ExportReport& report : {to_glb(opened), collect(opened)}) {
      EXPECT_EQ(report.left_out.size(), 1u);
      EXPECT_THAT(report.warnings, Contains(AllOf(HasSubstr("private/photo.png"), HasSubstr("is left out"))));
    }
    EXPECT_THAT(images_in(at("out.glb")), Not(Contains(kPrivate)));
    EXPECT_THAT(images_in(at("parcel/scene.glimmer")), Not(Contains(kPrivate)));
    EXPECT_THAT(files_in("parcel"), Not(Contains(testing::Pair(testing::_, text_of("private/photo.png")))));

    EXPECT_THAT(to_glb(opened, OutsideFiles::Include).left_out, IsEmpty());
    EXPECT_THAT(images_in(at("out.glb")), Contains(kPrivate));
    collect(opened, OutsideFiles::Include);
    EXPECT_THAT(images_in(at("parcel/scene.glimmer")), Contains(kPrivate));
  }
};

TEST_F(PassingOn, RawDataIsReadOnlyFromTheModelsFolder) {
  const std::string corners = bytes_of(0.f, 0.f, 0.f, 1.f, 0.f, 0.f, 0.f, 1.f, 0.f);
  const fs::path notes = folder.write("private/notes.txt", corners);
  folder.write("download/data/own.bin", corners);
  folder.write("textures/near.bin", corners);
  fs::create_symlink("../private/notes.txt", at("download/link.bin"));
  fs::create_symlink("data/own.bin", at("download/own-link.bin"));
  fs::create_directory_symlink("../private", at("download/door"));
  const auto errors_for = [&](const std::string& name) {
    const std::string chair = text_of("chair.gltf");
    const std::string gltf = chair.substr(0, chair.find("data:application")) + name + "\"}]}";
    const std::string nrrd =
        "NRRD0004\ntype: uint8\ndimension: 3\nsizes: 4 3 3\nencoding: raw\ndata file: " + name + "\n";
    return std::array{error_of("download/m.gltf", gltf), error_of("download/m.nhdr", nrrd)};
  };
  for (const std::string name : {"../private/notes.txt", "..%2Fprivate/../private/notes.txt", "link.bin",
                                 "door/notes.txt", "data/../../PRIVATE/notes.txt", notes.c_str()}) {
    EXPECT_THAT(errors_for(name)[0],
                AllOf(HasSubstr("private/notes.txt"), HasSubstr("outside the model's folder")));
    EXPECT_THAT(errors_for(name)[1], HasSubstr("notes.txt"));
  }
  EXPECT_THAT(errors_for("../textures/near.bin"), testing::Each(HasSubstr("outside the model's folder")));
  for (const char* name : {"data/own.bin", "own-link.bin", "../download/data/own.bin"})
    EXPECT_THAT(errors_for(name), testing::Each("no error"));
}

TEST_F(PassingOn, AnImageFromOutsideShowsButIsExportedOnlyWithConsent) {
  const fs::path photo = at("private/photo.png");
  fs::create_symlink("../../private/photo.png", at("download/model/link.png"));
  fs::create_directory_symlink("../private", at("download/textures"));
  for (const std::string name :
       {"../../private/photo.png", "link.png", "../textures/photo.png", photo.c_str()}) {
    SCOPED_TRACE(name);
    const fs::path model = write_model({"map_Kd skin.png", "map_Kd " + name});
    EXPECT_THAT(images_in(model), ElementsAre(kPublic, kPrivate));
    const OpenedScene opened = open_scene(model);
    expect_photo_needs_consent(opened);
    to_glb(opened);
    EXPECT_THAT(images_in(at("out.glb")), ElementsAre(kPublic));
  }
}

TEST_F(PassingOn, TheUsualTextureFoldersNeedNoConsent) {
  for (const std::string name : {"maps/a.png", "../Textures/a.png", "../materials/textures/a.png"}) {
    write_texture("download/model/" + name, {kPublic, 0, 0});
    const OpenedScene opened = open_scene(write_model({"map_Kd " + name}));
    EXPECT_THAT(to_glb(opened).warnings, Not(Contains(HasSubstr("outside"))));
    EXPECT_THAT(images_in(at("out.glb")), ElementsAre(kPublic));
  }
}

TEST_F(PassingOn, NothingThatIsBakedFromAnOutsideImageIsExported) {
  ByteImage ramp({8, 8});
  for (size_t index = 0; index < ramp.pixels.size(); ++index) {
    const auto level = static_cast<uint8_t>(index);
    ramp.pixels[index] = {level, level, level};
  }
  write_image(at("private/heights.png"), ramp);
  write_image(at("download/model/dents.png"), ramp);
  const OpenedScene opened = open_scene(write_model({"bump dents.png", "bump ../../private/heights.png"}));
  const auto bumpy_parts = [&] {
    const Scene scene = load_scene(at("out.glb")).scene;
    std::vector<std::string> names;
    for (const Material& material : scene.materials) {
      if (material.parameters.texture(TextureSlot::Normal).texture != kNone) names.push_back(material.name);
    }
    return names;
  };
  to_glb(opened, OutsideFiles::Include);
  EXPECT_THAT(bumpy_parts(), ElementsAre("0", "1"));
  to_glb(opened);
  EXPECT_THAT(bumpy_parts(), ElementsAre("0"));
}

TEST_F(PassingOn, ADownloadedSceneIsTrustedNoMoreThanAModel) {
  write_model({"map_Kd ../../private/photo.png"});
  folder.write("download/inner.glimmer", R"({"glimmer": 3,
      "nodes": {"A": {"shape": {"kind": "box"},
                      "material": {"base_color_texture": {"file": "../private/photo.png"}}}}})");
  for (const std::string sections : {
           R"("nodes": {"A": {"shape": {"kind": "box"},
              "material": {"base_color_texture": {"file": "../private/photo.png"}}}})",
           R"("imports": {"i": {"file": "inner.glimmer"}})", R"("imports": {"m": {"file": "model/m.obj"}})",
           R"("imports": {"m": {"file": "model/m.obj", "transform": {}, "nodes": {".": {"deleted": true}}}},
              "nodes": {"A": {"shape": {"kind": "box"}, "material": "m/0"}})"}) {
    SCOPED_TRACE(sections);
    const OpenedScene opened =
        open_scene(folder.write("download/a.glimmer", R"({"glimmer": 3, )" + sections + "}"));
    expect_photo_needs_consent(opened);
    expect_photo_needs_consent(reload_scene(opened.scene, opened.provenance));
    save_scene(at("download/b.glimmer"), opened.scene, opened.provenance);
    EXPECT_THAT(text_of("download/b.glimmer"), Not(HasSubstr("\"data\"")));
  }
}

TEST_F(PassingOn, ATextureThatTheUserChoseNeedsNoConsent) {
  OpenedScene opened = open_scene(write_model({""}));
  opened.scene.materials.edit(0).parameters.texture(TextureSlot::BaseColor).texture =
      opened.scene.textures.push_back(load_texture(at("private/photo.png"), {.srgb = true}));
  for (const OpenedScene& each : {opened, reload_scene(opened.scene, opened.provenance)}) {
    EXPECT_THAT(to_glb(each).left_out, IsEmpty());
    EXPECT_THAT(images_in(at("out.glb")), ElementsAre(kPrivate));
    EXPECT_THAT(collect(each).left_out, IsEmpty());
    EXPECT_THAT(images_in(at("parcel/scene.glimmer")), ElementsAre(kPrivate));
  }
}

TEST_F(PassingOn, AnyOtherFileThatAModelNamesIsNotCollectedUnasked) {
  folder.write("private/key", "a secret");
  const OpenedScene opened = open_scene(write_model({"map_Kd ../../private/key"}));
  EXPECT_THAT(collect(opened).left_out, ElementsAre(at("private/key")));
  EXPECT_THAT(files_in("parcel"), Not(Contains(testing::Pair(testing::_, "a secret"))));

  folder.write("private/shape.pbrt", "Shape \"sphere\"");
  const OpenedScene including =
      open_scene(folder.write("download/a.pbrt", "WorldBegin\nInclude \"../private/shape.pbrt\""));
  EXPECT_THAT(error_from([&] { to_glb(including); }), HasSubstr("only with your consent"));
  EXPECT_THAT(error_from([&] { collect(including); }), HasSubstr("only with your consent"));
}

TEST_F(PassingOn, ACollectionOpensTheSameOnceAllElseIsGone) {
  // Two models of one name in folders of one name, whose images have one name too.
  write_texture("a/model/skin.png", {1, 0, 0});
  write_texture("a/textures/skin.png", {2, 0, 0});
  write_texture("b/model/deep/er/skin.png", {3, 0, 0});
  write_texture("caf\xE9/skin.png", {4, 0, 0});
  write_model({"map_Kd SKIN.PNG", "map_Kd ..\\textures\\skin.png"}, "a/model");
  write_model({"map_Kd " + at("b/model/deep/er/skin.png").string(), "map_Kd ../../caf\xE9/skin.png"},
              "b/model");
  OpenedScene opened = open_scene(at("everything.glimmer"));
  add_files(opened.scene, opened.provenance, {at("a/model/m.obj"), at("b/model/m.obj"), at("a/model/m.obj")});
  opened.scene.materials.edit(0).parameters.texture(TextureSlot::Normal).texture =
      opened.scene.textures.push_back(load_texture(at("download/model/skin.png")));
  collect(opened, OutsideFiles::Include);

  const test::ScratchFolder elsewhere;
  fs::copy(at("parcel"), elsewhere.path(), fs::copy_options::recursive);
  for (const auto& [name, bytes] : files_in("parcel")) {
    if (!name.ends_with(".glimmer")) continue;
    EXPECT_THAT(bytes, Not(HasSubstr("saved_in"))) << name;
  }
  for (const auto& entry : fs::directory_iterator(folder.path())) fs::remove_all(entry);
  OpenedScene moved = open_scene(elsewhere.path() / "scene.glimmer");
  EXPECT_THAT(moved.warnings, IsEmpty());
  EXPECT_THAT(outside_files_to_collect(moved.scene, moved.provenance), IsEmpty());
  moved.scene.environment.image_path = opened.scene.environment.image_path;
  expect_same_scene(moved.scene, opened.scene);
}

TEST_F(PassingOn, AFarImageOfALibraryInASubfolderIsCollected) {
  folder.write("download/model/lib/m.mtl", "newmtl a\nKd 1 1 1\nmap_Kd ../../../private/photo.png\n");
  const fs::path model =
      folder.write("download/model/m.obj",
                   "mtllib lib/m.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl a\nf 1/1 2/1 3/1\n");
  collect(open_scene(model), OutsideFiles::Include);
  fs::remove_all(at("private"));
  fs::remove_all(at("download"));
  EXPECT_THAT(images_in(at("parcel/scene.glimmer")), UnorderedElementsAre(kPrivate));
}

TEST_F(PassingOn, CollectingAgainReplacesNoCopy) {
  const fs::path model = write_model({"map_Kd skin.png"});
  collect(open_scene(model));
  const auto first = files_in("parcel");
  EXPECT_THAT(first,
              UnorderedElementsAre(testing::Key("scene.glimmer"), testing::Key("scene_files/model/m.obj"),
                                   testing::Key("scene_files/model/m.mtl"),
                                   testing::Key("scene_files/model/skin.png")));
  collect(open_scene(model));
  collect(open_scene(at("parcel/scene.glimmer")));
  EXPECT_EQ(files_in("parcel"), first);

  write_texture("parcel/scene_files/model/skin.png", {77, 0, 0});
  collect(open_scene(model));
  EXPECT_EQ(std::get<ByteImage>(read_image(at("parcel/scene_files/model/skin.png"))).pixels[0].r, 77);
  EXPECT_THAT(images_in(at("parcel/scene.glimmer")), ElementsAre(kPublic));
}

TEST_F(PassingOn, ASceneWithoutItsModelIsNotCollected) {
  const OpenedScene opened = open_scene(write_model({"map_Kd lost.png"}));
  EXPECT_THAT(collect(opened).warnings, ElementsAre(HasSubstr("lost.png is missing")));
  fs::remove_all(at("parcel"));
  fs::remove(at("download/model/m.mtl"));
  EXPECT_THAT(error_from([&] { collect(opened); }), HasSubstr("m.mtl: it is missing"));
  EXPECT_THAT(error_from([&] { collect(open_text(R"("imports": {"a": {"file": "no.obj"}})")); }),
              HasSubstr("an import is missing"));
  EXPECT_FALSE(exists(at("parcel")));
}

}  // namespace
}  // namespace glimmer
