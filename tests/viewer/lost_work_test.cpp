// No command replaces what it reads, or quietly works without a part of its scene.
#include "program_support/program_fixture.h"
#include "program_support/small_map.h"
#include "support/npy_bytes.h"
#include "viewer/app/preferences.h"
#include "viewer/system/typed_path.h"

namespace glimmer::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::Not;

class LostWork : public Program {
 protected:
  LostWork() {
    write_image(at("chair.png"), ByteImage({2, 2}, {200, 0, 0}));
    write_image(at("sky.exr"), FloatImage({4, 2}, Vec4(1.0f)));
    folder.write("chair.mtl", "newmtl wood\nKd 1 1 1\nmap_Kd chair.png\n");
    folder.write("chair.obj",
                 "mtllib chair.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl wood\nf 1/1 2/1 3/1\n");
    folder.write("inner.glimmer", R"({"glimmer": 2, "imports": {"chair": {"file": "chair.obj"}}})");
    folder.write("room.glimmer", R"({"glimmer": 2, "environment": {"file": "sky.exr"},
        "imports": {"inner": {"file": "inner.glimmer"}}})");
    folder.write("rays.npy", npy_file(npy_header("<f4", "(1, 8)"), array_bytes(std::vector(8, 1.0f))));
  }

  fs::path at(const std::string& name) const { return folder.path() / name; }

  std::map<fs::path, std::string> all_files() const {
    std::map<fs::path, std::string> files;
    for (const auto& entry : fs::recursive_directory_iterator(folder.path()))
      files[entry] = entry.is_regular_file() ? read_whole_file(entry) : "";
    return files;
  }

  /// The refusal must be the only line, and nothing may be written.
  void expect_refusal(const Arguments& arguments, const std::string& words = "choose another name") const {
    const auto before = all_files();
    expect_one_line(arguments, 1, words);
    EXPECT_EQ(all_files(), before) << testing::PrintToString(arguments);
  }

  const Arguments small = {"render", "--size", "8x8", "--spp", "1"};
};

TEST_F(LostWork, ARenderReplacesNothingThatItsSceneReads) {
  expect_refusal(small + Arguments{"chair.obj", "-o", "chair.png"}, "the scene is read from this file");
  expect_refusal(small + Arguments{"chair.obj", "--env", "sky.exr", "-o", "./sky.exr"});
  expect_refusal(small + Arguments{"room.glimmer", "--env", "sky", "-o", "sky.exr"});
  for (const char* input : {"room.glimmer", "inner.glimmer", "chair.obj", "chair.mtl", "chair.png"})
    expect_refusal(small + Arguments{"room.glimmer", "-o", "a.png", "--stats", input});
  folder.write("ball.pbrt", "Shape \"sphere\"");
  folder.write("main.pbrt", "WorldBegin\nInclude \"ball.pbrt\"");
  expect_refusal(small + Arguments{"main.pbrt", "-o", "a.png", "--stats", "ball.pbrt"});

  fs::remove(at("chair.png"));
  expect_refusal(small + Arguments{"chair.obj", "-o", "chair.png"}, "would be read in its place");
}

TEST_F(LostWork, ARenderOutlivesAFailureOfOpenImageDenoise) {
  render({"cornell-box", "--spp", "4", "--denoiser", "built-in", "-o", "expected.png"});
  setting.variables["GLIMMER_OIDN"] = GLIMMER_FAILING_DENOISER;
  const Outcome outcome = run({"render", "cornell-box", "--size", "32x16", "--spp", "4", "--denoise", "-o",
                               "a.png", "--stats", "a.json"});
  ASSERT_EQ(outcome.status, 0) << outcome.errors;
  EXPECT_THAT(outcome.errors, HasSubstr("unsupported hardware; the built-in denoiser was used instead"));
  EXPECT_EQ(JsonValues(contents("a.json")).text("/denoiser"), "built-in");
  EXPECT_EQ(largest_difference(read_png(at("a.png")), read_png(at("expected.png"))), 0);
}

TEST_F(LostWork, ABlackPictureSaysWhy) {
  folder.write("shut.glimmer",
               R"({"glimmer": 2, "environment": {"kind": "sky"},
          "nodes": {"Crate": {"shape": {"kind": "box", "size": 20}}}, "camera": {}})");
  EXPECT_THAT(run(small + Arguments{"shut.glimmer", "-o", "a.png"}).errors, HasSubstr("shut in by 'Crate'"));
  EXPECT_THAT(run(small + Arguments{"chair.obj", "-o", "a.png"}).errors, Not(HasSubstr("black")));
}

TEST_F(LostWork, LinksDoNotHideAnInput) {
  fs::create_symlink("chair.png", at("soft.png"));
  fs::create_hard_link(at("chair.png"), at("hard.png"));
  fs::create_directory_symlink(".", at("here"));
  for (const char* output : {"soft.png", "hard.png", "here/chair.png"})
    expect_refusal(small + Arguments{"chair.obj", "-o", output});
  fs::create_symlink("chair.mtl", at("link.glb"));
  fs::create_symlink("chair.mtl", at("link.glimmer"));
  for (const char* output : {"link.glb", "link.glimmer"})
    expect_refusal({"export", "chair.obj", "-o", output});
}

TEST_F(LostWork, AnImageThatAModelNamesButDoesNotShowIsKeptToo) {
  folder.write("m.gltf", R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
      "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
      "materials": [{"occlusionTexture": {"index": 0}}], "textures": [{"source": 0}], "images": [{"uri": "chair.png"}],
      "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
      "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"byteLength": 36, "uri": "m.bin"}]})");
  folder.write("m.bin", array_bytes(std::vector<float>{0, 0, 0, 1, 0, 0, 0, 1, 0}));
  expect_refusal(small + Arguments{"m.gltf", "-o", "chair.png"});
  expect_refusal(small + Arguments{"m.gltf", "-o", "a.png", "--stats", "m.bin"});
}

TEST_F(LostWork, NoFrameOfAFilmReplacesAnInput) {
  const Arguments film = small + Arguments{"chair.obj", "--turntable", "--frames", "0:3"};
  fs::create_hard_link(at("chair.png"), at("f02.png"));
  expect_refusal(film + Arguments{"-o", "f##.png"});
  expect_refusal(film + Arguments{"-o", "g##.png", "--stats", "g01.png"}, "two outputs");
  fs::create_directory(at("a.mp4.frames"));
  fs::create_symlink("../chair.png", at("a.mp4.frames/frame_000001.png"));
  expect_refusal(film + Arguments{"-o", "a.mp4"});
  fs::create_symlink("chair.obj", at("b.mp4"));
  expect_refusal(film + Arguments{"-o", "b.mp4"});
}

TEST_F(LostWork, TraceAndProjectKeepTheirInputs) {
  const Arguments trace = {"trace", "chair.obj", "--rays", "rays.npy"};
  for (const char* input : {"rays.npy", "chair.obj", "chair.png"}) {
    expect_refusal(trace + Arguments{"-o", input});
    expect_refusal(trace + Arguments{"-o", "hits.npy", "--stats", input});
  }
  write_small_map(folder);
  for (const char* input : {"map.bt", "transforms.json", "scores.exr"})
    expect_refusal({"project", "map.bt", "--views", "transforms.json", "-o", "a.csv", "--stats", input});
}

TEST_F(LostWork, TwoOutputsMustBeTwoFiles) {
  fs::create_symlink("a.png", at("dangling.json"));
  for (const char* stats : {"./a.png", "dangling.json"})
    expect_refusal(small + Arguments{"cards.obj", "-o", "a.png", "--stats", stats}, "two outputs");
  const Arguments trace = {"trace", "chair.obj", "--rays", "rays.npy"};
  expect_refusal(trace + Arguments{"-o", "a", "--stats", "a"}, "two outputs");
  EXPECT_EQ(run(trace + Arguments{"-o", "/dev/null", "--stats", "/dev/null"}).status, 0);
}

TEST_F(LostWork, ASceneAndAnEarlierRenderCanStillBeWrittenOver) {
  folder.write("a.png", "an earlier render");
  render({"room.glimmer", "--spp", "1", "-o", "a.png"});
  EXPECT_EQ(read_png(at("a.png")).size, (ImageSize{32, 16}));
  EXPECT_EQ(run({"export", "room.glimmer", "-o", "room.glimmer", "--seed", "77"}).status, 0);
  EXPECT_THAT(contents("room.glimmer"), HasSubstr("77"));
}

TEST_F(LostWork, AMissingImportFailsWhatWouldBeWrongWithoutIt) {
  fs::remove(at("chair.obj"));
  for (const Arguments& command :
       {small + Arguments{"-o", "a.png"}, small + Arguments{"-o", "a.png", "--camera", "Front"},
        Arguments{"trace", "--rays", "rays.npy", "-o", "a.npy"}, Arguments{"export", "-o", "a.glb"},
        Arguments{"export", "--collect", "-o", "parcel"}}) {
    expect_refusal(command + Arguments{"room.glimmer"}, "an import is missing: " + at("chair.obj").string());
  }
  const Outcome info = run({"info", "room.glimmer", "--json"});
  EXPECT_EQ(info.status, 0);
  EXPECT_EQ(JsonValues(info.output).text("/missing_imports/0"), at("chair.obj"));
  const Outcome saved = run({"export", "inner.glimmer", "-o", "again.glimmer"});
  EXPECT_EQ(saved.status, 0);
  EXPECT_THAT(saved.errors, HasSubstr("chair.obj is missing"));
}

TEST_F(LostWork, ACollectedSceneRendersTheSameElsewhere) {
  render({"room.glimmer", "--spp", "2", "-o", "before.png"});
  ASSERT_EQ(run({"export", "room.glimmer", "--collect", "-o", "parcel"}).status, 0);
  for (const char* name : {"chair.obj", "chair.mtl", "chair.png", "sky.exr", "inner.glimmer"})
    fs::remove(at(name));
  fs::rename(at("parcel"), at("moved"));
  render({"moved/room.glimmer", "--spp", "2", "-o", "after.png"});
  EXPECT_EQ(largest_difference(read_png(at("before.png")), read_png(at("after.png"))), 0);
  expect_one_line({"export", "cards.obj", "--collect", "-o", "a.glb"}, 2, "--collect is for");
}

TEST_F(LostWork, AnOutsideImageIsNamedAndNeedsAFlag) {
  folder.write("download/chair.obj", contents("chair.obj"));
  folder.write("download/chair.mtl", "newmtl wood\nmap_Kd ../chair.png\n");
  const auto textures = [&] {
    return JsonValues(run({"info", "a.glb", "--json"}).output).number("/textures");
  };
  const Outcome unasked = run({"export", "download/chair.obj", "-o", "a.glb"});
  EXPECT_EQ(unasked.status, 0);
  EXPECT_THAT(unasked.errors, HasSubstr(at("chair.png").string() + " is left out"));
  EXPECT_THAT(unasked.errors, HasSubstr("--include-outside"));
  EXPECT_EQ(textures(), 0);
  EXPECT_THAT(run({"export", "download/chair.obj", "-o", "a.glb", "--include-outside"}).errors,
              Not(HasSubstr("left out")));
  EXPECT_EQ(textures(), 1);
}

const std::vector<std::string> kOddNames = {"caf\xE9", "two\nlines", "back\\slash", "-dash",
                                            "%s%n%41", "a##b",       "end ",        "\U0001F600"};

TEST_F(LostWork, AnyNameIsSavedCollectedAndDescribed) {
  for (const std::string& name : kOddNames) {
    SCOPED_TRACE(name);
    const std::string stem = fs::path(name) / name;
    const std::string collected = fs::path(stem) / (name + ".glimmer");
    folder.write(stem + ".obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    ASSERT_EQ(run({"export", "--output=" + name + ".glimmer", "--", stem + ".obj"}).status, 0);
    ASSERT_EQ(run({"export", "--collect", "--output=" + stem, "--", name + ".glimmer"}).status, 0);
    fs::remove(at(stem + ".obj"));
    EXPECT_EQ(JsonValues(run({"info", "--json", "--", collected}).output).number("/triangles"), 1);
    EXPECT_NO_THROW(
        JsonValues(run({"info", "--json", "--", name + ".glimmer"}).output).text("/missing_imports/0"));
  }
}

TEST(OddNames, StayInTheRecentList) {
  const ScratchFolder folder;
  for (const std::string& name : kOddNames) {
    viewer::StoredPreferences(folder.path()).change([&](viewer::Preferences& preferences) {
      preferences.add_recent_file("/" + name);
    });
    EXPECT_EQ(viewer::StoredPreferences(folder.path())->recent_files.at(0), "/" + name);
  }
}

TEST(OddNames, AreTypedAsTheyAreShown) {
  const ScratchFolder folder;
  const fs::path latin = folder.write("caf\xE9/two\nlines \U0001F600.obj", "");
  EXPECT_EQ(viewer::typed_path(folder.path(), "café/two lines \uFFFD.obj"), latin);
  EXPECT_EQ(viewer::typed_path("/", (folder.path() / "café/new.glimmer").string()),
            latin.parent_path() / "new.glimmer");
  const fs::path exact = folder.write("café/a.obj", "");
  EXPECT_EQ(viewer::typed_path(folder.path(), "café/a.obj"), exact);
}

}  // namespace
}  // namespace glimmer::test
