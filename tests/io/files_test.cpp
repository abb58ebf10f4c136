#include "glimmer/io/files.h"

#include <csignal>

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "glimmer/io/image/read_image.h"
#include "glimmer/io/paths.h"
#include "support/loading.h"

namespace glimmer {
namespace {

namespace fs = std::filesystem;
using namespace std::string_literals;
using Files = Loading;
using Images = Loading;

TEST_F(Files, UnreadableScenesSayWhy) {
  EXPECT_THAT(error_from([&] { load_scene(folder.path() / "{}%s.obj"); }),
              HasSubstr("{}%s.obj: No such file"));
  EXPECT_THAT(error_from([&] { load_scene(folder.path()); }), HasSubstr("folder"));
  EXPECT_THAT(error_of("a.glb", ""), HasSubstr("a.glb: the file is empty"));
  EXPECT_THAT(error_of("a.unknown", "x"), HasSubstr(".glimmer .glb .gltf .obj"));
  for (const char* name : {"a.SKP", "a.max", "a.abc", "a.sldprt"}) {
    EXPECT_THAT(error_of(name, "x"), testing::ContainsRegex("files cannot be read; .*(glTF|STEP)"));
  }
  EXPECT_THAT(error_of("a.us", "x"), HasSubstr("unknown type"));
  EXPECT_THAT(error_of("a.obj", "# nothing"), HasSubstr("no surface"));
  EXPECT_STREQ(FileError("a\nb", "line 2", "bad\r\n").what(), "a b: line 2: bad");
}

TEST_F(Files, ReferencesFromOtherSystemsAreFound) {
  const fs::path map = folder.write("Maps/Old Wood é.PNG", "x");
  EXPECT_EQ(resolve_reference(folder.path(), ".\\maps\\old wood é.png"), map);
  EXPECT_EQ(resolve_reference(map.parent_path(), "C:\\Users\\me\\Old Wood é.png"), map);
  EXPECT_EQ(resolve_reference(folder.path(), "no\\such.png"), folder.path() / "no/such.png");
}

TEST_F(Files, WritingFollowsLinksKeepsPermissionsAndLeavesNothingElse) {
  const fs::path file = folder.write("file", "old and longer");
  fs::permissions(file, fs::perms::owner_all);
  fs::create_symlink("file", folder.path() / "link");
  check_writable(folder.path() / "other");
  write_file_atomically(folder.path() / "link", "new");
  EXPECT_EQ(read_file(file), "new");
  EXPECT_EQ(fs::status(file).permissions(), fs::perms::owner_all);
  EXPECT_TRUE(fs::is_symlink(folder.path() / "link"));
  EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 2);
  EXPECT_THROW(check_writable(folder.path() / "missing/file"), FileError);
  EXPECT_THROW(check_writable(folder.path()), FileError);
}

/// For a child process. Writing fails after 100 bytes, and `on_failure` handles the signal that comes with
/// that.
void write_to_a_full_disk(const fs::path& file, void (*on_failure)(int)) {
  const rlimit limit{100, 100};
  setrlimit(RLIMIT_FSIZE, &limit);
  std::signal(SIGXFSZ, on_failure);
  const std::string error = error_from([&] { write_file_atomically(file, std::string(1000, 'x')); });
  std::_Exit(error == file.string() + ": cannot be written: File too large" ? 0 : 1);
}

TEST_F(Files, AFullDiskOrAKillLeavesTheOldFileWhole) {
  const fs::path file = folder.write("file", "old");
  EXPECT_EXIT(write_to_a_full_disk(file, SIG_IGN), testing::ExitedWithCode(0), "");
  EXPECT_EQ(read_file(file), "old");
  EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 1);

  const auto kill_midway = [](int /*signal*/) { std::raise(SIGKILL); };
  EXPECT_EXIT(write_to_a_full_disk(file, kill_midway), testing::KilledBySignal(SIGKILL), "");
  EXPECT_EQ(read_file(file), "old");
  const int nameless = open(folder.path().c_str(), O_TMPFILE | O_WRONLY, 0600);
  const bool draft_had_no_name = nameless >= 0 && close(nameless) == 0;
  EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), draft_had_no_name ? 1 : 2);
  write_file_atomically(file, "new");
  EXPECT_EQ(read_file(file), "new");
}

TEST_F(Files, APipeIsWrittenDirectlyAndNeverRead) {
  const fs::path pipe = folder.path() / "pipe";
  ASSERT_EQ(mkfifo(pipe.c_str(), 0600), 0);
  const int reader = open(pipe.c_str(), O_RDONLY | O_NONBLOCK);
  write_file_atomically(pipe, "abc");
  std::array<char, 8> received{};
  EXPECT_EQ(read(reader, received.data(), received.size()), 3);
  close(reader);
  EXPECT_THROW(read_file(pipe), FileError);
}

TEST_F(Images, PngAndExrLoseNothing) {
  ByteImage bytes({3, 300});
  FloatImage floats({3, 300});
  Random random(2);
  for (Rgba8& pixel : bytes.pixels) pixel = std::bit_cast<Rgba8>(random.bits());
  for (Vec4& pixel : floats.pixels) pixel = {random.uniform3(-1e6f, 1e6f), 1.0f};
  write_image(folder.path() / "a.PNG", bytes);
  write_image(folder.path() / "a.exr", floats);
  EXPECT_TRUE(std::get<ByteImage>(read_image(folder.path() / "a.PNG")).pixels == bytes.pixels);
  EXPECT_TRUE(std::get<FloatImage>(read_image(folder.path() / "a.exr")).pixels == floats.pixels);
  EXPECT_THROW(write_image(folder.path() / "a.exr", bytes), FileError);
  EXPECT_EQ(image_format_of("a.Jpeg"), ImageFormat::Jpeg);
  EXPECT_EQ(image_format_of("a.gif"), std::nullopt);
}

TEST_F(Images, EnvironmentMapsAreLinearAndFinite) {
  write_image(folder.path() / "a.exr", FloatImage({1, 1}, {-1.0f, std::nanf(""), kInfinity, 1.0f}));
  write_texture("a.png", {0, 128, 255});
  EXPECT_EQ(read_environment_map(folder.path() / "a.exr").at(0, 0), Vec4(0, 0, 65504, 1));
  EXPECT_THAT(read_environment_map(folder.path() / "a.png").at(0, 0), is_near(Vec4(0, 0.21586f, 1, 1)));
}

TEST_F(Images, EveryTruncationIsAnError) {
  const std::string hdr = "#?RADIANCE\n\n-Y 1 +X 8\n\2\2\0\x08\x88\x80\x88\x40\x88\x20\x88\x82"s;
  const std::string tga = "\0\0\2\0\0\0\0\0\0\0\0\0\x08\0\x08\0\x18\0"s + std::string(192, '\x40');
  EXPECT_EQ(std::get<FloatImage>(decode_image(hdr, "a")).at(7, 0), Vec4(2, 1, 0.5f, 1));
  EXPECT_EQ(std::get<ByteImage>(decode_image(tga, "a")).at(7, 7).g, 0x40);
  write_texture("a.png");
  write_texture("a.jpg");
  write_image(folder.path() / "a.exr", FloatImage({2, 2}));
  for (const std::string& whole : {hdr, tga, read_file(folder.path() / "a.png"),
                                   read_file(folder.path() / "a.jpg"), read_file(folder.path() / "a.exr")}) {
    EXPECT_NO_THROW(decode_image(whole, "a"));
    for (size_t length = 0; length < whole.size(); ++length) {
      EXPECT_THROW(decode_image(whole.substr(0, length), "a"), FileError) << length << " of " << whole.size();
    }
  }
  EXPECT_THAT(error_from([&] { decode_image(replaced(hdr, "X 8", "X 99999"), "a"); }), HasSubstr("99999x1"));
}

TEST(RealScenes, HaveThePublishedNumberOfTriangles) {
  if (!fs::exists(test::data_path("bench"))) GTEST_SKIP() << "the real scenes are not here";
  const auto triangles = [](const char* name) {
    return summarize(load_scene(test::data_path(name)).scene).triangles;
  };
  EXPECT_EQ(triangles("bench/cornell-box/scene-v4.pbrt"), 36u);
  EXPECT_EQ(triangles("bench/kitchen/scene-v4.pbrt"), 1'443'517u);
  EXPECT_EQ(triangles("bench/dragon/dragon_vrip.ply"), 871'414u);
  EXPECT_EQ(triangles("bench/sponza/sponza.obj"), 262'205u);
  EXPECT_EQ(triangles("gltf/BoxInterleaved/glTF-Binary/BoxInterleaved.glb"), 12u);
  EXPECT_THAT(load_scene(test::data_path("bench/cornell-box/scene-v4.pbrt")).warnings, IsEmpty());
  EXPECT_THAT(load_scene(test::data_path("bench/sponza/sponza.obj")).warnings, IsEmpty());
}

TEST(ImageFiles, ASizeThatAFormatCannotHoldIsKnownInAdvance) {
  EXPECT_THROW(check_image_fits("poster.png", {32769, 1}), FileError);
  EXPECT_NO_THROW(check_image_fits("poster.png", {32768, 32768}));
  EXPECT_NO_THROW(check_image_fits("poster.exr", {16384, 16384}));
}

}  // namespace
}  // namespace glimmer
