// Scenes whose files have moved, have gone, or have names that are not text.
#include "glimmer/io/glimmer/dependencies.h"
#include "glimmer/io/glimmer/relink.h"
#include "saving.h"

namespace glimmer {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::Contains;
using testing::Each;
using testing::Field;
using testing::Not;

/// "work/room.glimmer" uses a model, a texture and a map from folders beside its own.
class MovedFiles : public Saving {
 protected:
  MovedFiles() {
    for (const char* name : {"chair.gltf", "wood.png"}) move(name, std::string("models/") + name);
    move("sky.hdr", "maps/sky.hdr");
    write_texture("paint/bumps.png");
    OpenedScene opened = open_scene(at("models/chair.gltf"));
    Scene& scene = opened.scene;
    scene.nodes.edit(2).transform = translation({7, 7, 7});
    scene.materials.edit(1).parameters.texture(TextureSlot::Normal).texture =
        scene.textures.push_back(load_texture(at("paint/bumps.png")));
    load_environment_image(scene.environment, at("maps/sky.hdr"));
    fs::create_directory(at("work"));
    whole = round_trip(opened, "work/room.glimmer");
  }

  void move(const std::string& from, const std::string& to) const {
    fs::create_directories(at(to).parent_path());
    fs::rename(at(from), at(to));
  }

  /// The map's path is the one thing that may differ.
  void expect_whole(const OpenedScene& opened) const {
    Scene scene = opened.scene;
    scene.environment.image_path = whole.scene.environment.image_path;
    expect_same_scene(scene, whole.scene);
    EXPECT_THAT(find_missing_files(opened.scene, opened.provenance), IsEmpty());
  }

  OpenedScene whole;
};

TEST_F(MovedFiles, AreFoundWhereTheyWereIfTheSceneHasMoved) {
  move("work/room.glimmer", "far/away/room.glimmer");
  const OpenedScene opened = open_scene(at("far/away/room.glimmer"));
  expect_whole(opened);
  EXPECT_THAT(opened.warnings, AllOf(testing::SizeIs(3), Each(HasSubstr("is not where the scene says"))));
  EXPECT_THAT(round_trip(opened, "far/away/room.glimmer").warnings, IsEmpty());
}

TEST_F(MovedFiles, AreFoundBesideTheScene) {
  move("models", "work/models");
  move("maps/sky.hdr", "work/sky.hdr");
  move("paint/bumps.png", "work/textures/bumps.png");
  const OpenedScene opened = open_scene(at("work/room.glimmer"));
  expect_whole(opened);
  EXPECT_THAT(opened.warnings, Contains(HasSubstr(at("work/models/chair.gltf").string() + " is used")));
}

TEST_F(MovedFiles, ANamesakeBesideTheSceneIsNotTakenIfItCouldBeAnothersOrIsTheScene) {
  folder.write("x.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  const OpenedScene opened = open_text(
      R"("imports": {"a": {"file": "a/x.obj"}, "b": {"file": "b/x.obj"}, "c": {"file": "old/a.glimmer"}})");
  EXPECT_EQ(opened.provenance.missing_imports.size(), 3u);
}

TEST_F(MovedFiles, AMissingImportIsOneWarningAndSavingLosesNothing) {
  move("models", "hidden");
  const OpenedScene opened = open_scene(at("work/room.glimmer"));
  EXPECT_THAT(opened.warnings, ElementsAre(HasSubstr("models/chair.gltf is missing")));
  EXPECT_THAT(error_from([&] { require_imports(opened.provenance); }), HasSubstr("models/chair.gltf"));
  EXPECT_THAT(error_from([&] { load_scene(at("work/room.glimmer")); }), HasSubstr("an import is missing"));
  const std::string before = text_of("work/room.glimmer");
  round_trip(opened, "work/room.glimmer");
  EXPECT_EQ(text_of("work/room.glimmer"), before);

  round_trip(opened, "elsewhere.glimmer");
  move("hidden", "models");
  expect_whole(open_scene(at("elsewhere.glimmer")));
}

TEST_F(MovedFiles, AFileThatIsMissingWhenAMovedSceneIsSavedIsStillFoundWhereItWas) {
  move("work/room.glimmer", "far/away/room.glimmer");
  move("models", "unplugged");
  round_trip(open_scene(at("far/away/room.glimmer")), "far/away/room.glimmer");
  move("unplugged", "models");
  expect_whole(open_scene(at("far/away/room.glimmer")));
}

TEST_F(MovedFiles, LocatingOneFindsThoseThatMovedWithIt) {
  for (const char* name : {"models", "maps", "paint"}) move(name, std::string("archive/2020/") + name);
  const OpenedScene opened = open_scene(at("work/room.glimmer"));
  const std::vector<MissingFile> missing = find_missing_files(opened.scene, opened.provenance);
  ASSERT_EQ(missing.size(), 3u);
  EXPECT_EQ(missing[0].path, at("models/chair.gltf"));
  EXPECT_THROW(locate_file(opened.scene, opened.provenance, missing[0].path, at("no.gltf")), FileError);
  const OpenedScene located =
      locate_file(opened.scene, opened.provenance, missing[0].path, at("archive/2020/models/chair.gltf"));
  EXPECT_THAT(located.warnings, IsEmpty());
  expect_whole(located);
}

TEST_F(MovedFiles, AMissingFileCanBeRemovedFromTheScene) {
  for (const char* name : {"models", "maps", "paint"}) fs::remove_all(at(name));
  OpenedScene opened = open_scene(at("work/room.glimmer"));
  for (const char* name : {"maps/sky.hdr", "paint/bumps.png", "models/chair.gltf"}) {
    opened = forget_file(opened.scene, opened.provenance, at(name));
    EXPECT_THAT(find_missing_files(opened.scene, opened.provenance),
                Not(Contains(Field(&MissingFile::path, at(name)))));
  }
  round_trip(opened);
  EXPECT_THAT(text_of("saved.glimmer"), Not(HasSubstr("file")));
}

TEST_F(MovedFiles, FilesThatGoWhileTheSceneIsOpenAreNoticedAndAReloadKeepsTheScene) {
  fs::remove(at("models/wood.png"));
  EXPECT_THAT(find_missing_files(whole.scene, whole.provenance),
              ElementsAre(AllOf(Field(&MissingFile::path, at("models/wood.png")),
                                Field(&MissingFile::named_in, at("models/chair.gltf")))));
  fs::remove(at("models/chair.gltf"));
  EXPECT_THAT(find_missing_files(whole.scene, whole.provenance),
              ElementsAre(Field(&MissingFile::path, at("models/chair.gltf"))));
  EXPECT_THAT(error_from([&] { reload_scene(whole.scene, whole.provenance); }), HasSubstr("has gone"));
}

TEST_F(MovedFiles, AnImportThatIsMissingFromAnImportedSceneCountsToo) {
  move("models", "hidden");
  const OpenedScene opened = open_text(R"("imports": {"room": {"file": "work/room.glimmer"}})");
  ASSERT_EQ(opened.provenance.missing_imports.size(), 1u);
  EXPECT_EQ(opened.provenance.missing_imports[0].named_in, at("work/room.glimmer"));
}

/// Between them these use every way in which a scene can depend on an import.
TEST_F(Saving, WrittenScenesKeepAllThatDependsOnAMissingImport) {
  fs::copy(GLIMMER_SOURCE_DIR "/tests/io/glimmer/version2", folder.path());
  folder.write("framed.glimmer", R"({"glimmer": 2, "playback": {"turntable": {"kind": "spin"}},
      "imports": {"c": {"file": "chair.gltf", "cameras": false, "variants": false}}})");
  folder.write("named.glimmer", R"({"glimmer": 2, "camera": "Front", "environment": {"import": "p"},
      "imports": {"c": {"file": "chair.gltf"}, "p": {"file": "part.glimmer"}}})");
  for (const char* name : {"everything.glimmer", "motion.glimmer", "framed.glimmer", "named.glimmer"}) {
    SCOPED_TRACE(name);
    const Scene whole = open_scene(at(name)).scene;
    const auto imports = {"chair.gltf", "part.glimmer", "cart.gltf"};
    for (const std::string import : imports) fs::rename(at(import), at(import + ".away"));
    const OpenedScene damaged = open_scene(at(name));
    EXPECT_FALSE(damaged.provenance.missing_imports.empty());
    round_trip(damaged);
    for (const std::string import : imports) fs::rename(at(import + ".away"), at(import));
    expect_same_scene(open_scene(at("saved.glimmer")).scene, whole);
  }
}

TEST_F(Saving, AnyNameOfAFileOrAFolderSurvives) {
  for (const std::string name :
       {"caf\xE9", "two\nlines", "back\\slash", "-dash", "100%41", "a##b", "\"", " "}) {
    SCOPED_TRACE(name);
    const std::string stem = fs::path(name) / name;
    const fs::path model = folder.write(stem + ".gltf", text_of("chair.gltf"));
    write_texture(name + "/wood.png");
    write_texture(stem + ".png");
    OpenedScene opened = open_scene(model);
    opened.scene.nodes.edit(2).hidden = true;
    opened.scene.materials.edit(1).parameters.texture(TextureSlot::Normal).texture =
        opened.scene.textures.push_back(load_texture(at(stem + ".png")));
    EXPECT_THAT(round_trip(opened).warnings, IsEmpty());
    EXPECT_THAT(round_trip(opened, stem + ".glimmer").warnings, IsEmpty());

    fs::create_directory(at("moved"));
    fs::rename(at(stem + ".glimmer"), at("moved/scene.glimmer"));
    expect_same_scene(load_scene(at("moved/scene.glimmer")).scene, opened.scene);
  }
}

TEST_F(Saving, Version3HasVisibilityClippingAndFarPlaces) {
  fs::copy(GLIMMER_SOURCE_DIR "/tests/io/glimmer/version3", folder.path());
  const OpenedScene opened = open_scene(at("site.glimmer"));
  const Scene& scene = opened.scene;
  const Node& screen = node_named(scene, "screen");
  EXPECT_EQ(screen.visibility,
            (Visibility{.seen_by_camera = false, .seen_in_reflections = false, .casts_shadows = false}));
  EXPECT_FALSE(scene.materials[screen.material].parameters.double_sided);
  EXPECT_NEAR(scene.origin.z + screen.transform.translation.z, 5412345.2, 1e-6);
  EXPECT_NEAR(scene.origin.z + scene.camera.eye.z, 5412348.1, 1e-6);
  EXPECT_EQ(scene.camera.near_clip, 0.5f);
  EXPECT_EQ(scene.camera.aspect, 2.39f);
  EXPECT_EQ(scene.paths.max_depth, 8u);
  round_trip(opened);
}

TEST_F(Saving, Version3) {
  fs::copy(GLIMMER_SOURCE_DIR "/tests/io/glimmer/version3", folder.path());
  fs::copy(at("wood.png"), at("caf\xE9.png"));
  const OpenedScene opened = open_scene(at("stool.glimmer"));
  const Scene& scene = opened.scene;
  EXPECT_THAT(opened.warnings, IsEmpty());
  // The model has been exported again since, with the leg that was second put first.
  EXPECT_EQ(scene.nodes[0].name, "Second");
  EXPECT_EQ(scene.nodes[0].transform.translation.x, 5.0f);
  ASSERT_EQ(scene.textures.size(), 1u);
  EXPECT_EQ(scene.textures[0].name, "caf\xE9.png");
  round_trip(opened);
}

}  // namespace
}  // namespace glimmer
