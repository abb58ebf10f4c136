// The program keeps the C locale, but one that uses the library may not.
#include <clocale>
#include <locale>

#include "glimmer/io/glimmer/scene_file.h"
#include "glimmer/io/gltf/write_glb.h"
#include "program_support/program_fixture.h"

namespace glimmer::test {
namespace {

/// Makes a locale that writes 1.234,5, since few machines have one installed.
class CommaLocale : public testing::Test {
 protected:
  void SetUp() override {
    folder.write("numbers",
                 "LC_NUMERIC\ndecimal_point \",\"\nthousands_sep \".\"\ngrouping 3\nEND LC_NUMERIC\n");
    folder.write("letters",
                 "<code_set_name> ASCII\n<escape_char> /\nCHARMAP\n<U0000>..<U007F> /x00\nEND CHARMAP\n");
    Process({"localedef", "--force", "-f", "./letters", "-i", "./numbers", "./comma"}, {folder.path()})
        .wait();
    if (!exists(folder.path() / "comma/LC_NUMERIC")) GTEST_SKIP() << "localedef does not work here";
    setenv("LOCPATH", folder.path().c_str(), 1);
    ASSERT_TRUE(std::setlocale(LC_NUMERIC, "comma"));
    std::locale::global(std::locale(std::locale::classic(), new Comma));  // The streams have their own.
    ASSERT_EQ(std::to_string(0.5), "0,500000");
  }

  void TearDown() override {
    std::locale::global(std::locale::classic());
    unsetenv("LOCPATH");
  }

  const ScratchFolder folder;

 private:
  struct Comma : std::numpunct<char> {
    char do_decimal_point() const override { return ','; }
  };
};

void expect_the_triangle(const std::filesystem::path& file) {
  const Bounds bounds = summarize(open_scene(file).scene).bounds;
  EXPECT_LT(distance(bounds.upper, Vec3(1.5f, 0.25f, 0.0f)), 1e-4f) << file;
}

TEST_F(CommaLocale, EveryTextFormatIsReadAndWrittenWithPoints) {
  const std::vector<std::pair<std::string, std::string>> files = {
      {"a.obj", "v 0 0 0\nv 1.5 0 0\nv 0 0.25 0\nf 1 2 3\n"},
      {"a.ply",
       "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\n"
       "element face 1\nproperty list uchar int vertex_indices\nend_header\n0 0 0\n1.5 0 0\n0 0.25 0\n3 0 1 "
       "2\n"},
      {"a.stl",
       "solid\nfacet normal 0 0 0\nouter loop\nvertex 0 0 0\nvertex 1.5 0 0\nvertex 0 0 0.25\nendloop\n"
       "endfacet\nendsolid\n"},
      {"a.pbrt", R"(WorldBegin Shape "trianglemesh" "point3 P" [0 0 0  1.5 0 0  0 0.25 0])"},
      {"a.glimmer", R"({"glimmer": 2, "nodes": {"A": {"transform": {"scale": [1.5, 0.25, 1]}, "shape":
          {"kind": "mesh", "positions": [[0, 0, 0], [1, 0, 0], [0, 1, 0]], "triangles": [[0, 1, 2]]}}}})"}};
  for (const auto& [name, text] : files) expect_the_triangle(folder.write(name, text));

  const Scene scene = open_scene(folder.path() / "a.glimmer").scene;
  save_scene(folder.path() / "saved.glimmer", scene);
  write_glb(folder.path() / "saved.glb", scene);
  expect_the_triangle(folder.path() / "saved.glimmer");
  expect_the_triangle(folder.path() / "saved.glb");
}

}  // namespace
}  // namespace glimmer::test
