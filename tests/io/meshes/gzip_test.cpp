#include <zlib.h>

#include "support/loading.h"

namespace glimmer {
namespace {

constexpr std::string_view kPly =
    "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\n"
    "element face 1\nproperty list uchar int vertex_indices\nend_header\n0 0 0\n1 0 0\n0 7 0\n3 0 1 2\n";

class Gzip : public Loading {
 protected:
  std::string packed(std::string_view bytes) {
    const std::filesystem::path path = folder.path() / "packed";
    gzFile file = gzopen(path.c_str(), "wb");
    gzfwrite(bytes.data(), 1, bytes.size(), file);
    gzclose(file);
    return test::read_whole_file(path);
  }
};

TEST_F(Gzip, OneMemberOrSeveral) {
  const std::string padded = std::string(kPly) + std::string(200'000, ' ');
  for (const std::string& bytes : {packed(padded), packed(kPly.substr(0, 50)) + packed(kPly.substr(50))}) {
    const Scene scene = load("a.ply.GZ", bytes).scene;
    EXPECT_EQ(scene.nodes[0].name, "a");
    EXPECT_EQ(mesh_of(scene, 0).triangle(0).c, Vec3(0, 7, 0));
  }
}

TEST_F(Gzip, APbrtSceneItsIncludesAndItsMeshes) {
  folder.write("mesh.ply.gz", packed(kPly));
  folder.write("shapes.pbrt.gz", packed(R"(Shape "plymesh" "string filename" "mesh.ply.gz")"));
  const Scene scene = load("a.pbrt.gz", packed(R"(WorldBegin Include "shapes.pbrt.gz")")).scene;
  EXPECT_EQ(scene.nodes[0].name, "mesh");
  EXPECT_EQ(mesh_of(scene, 0).triangle(0).c, Vec3(0, 7, 0));
}

TEST_F(Gzip, DamageIsAnError) {
  std::string bytes = packed(kPly);
  expect_to_survive_damage("a.ply.gz", bytes);
  EXPECT_THAT(error_of("a.ply.gz", bytes.substr(0, bytes.size() - 1)), HasSubstr("truncated"));
  bytes[bytes.size() - 6] ^= 1;  // In the checksum.
  EXPECT_THAT(error_of("a.ply.gz", bytes), HasSubstr("damaged"));
}

TEST_F(Gzip, ABombIsRefused) {
  const std::string megabyte = packed(std::string(1 << 20, ' '));
  std::string bytes;
  for (int member = 0; member < 1000; ++member) bytes += megabyte;
  EXPECT_THAT(error_of("a.ply.gz", bytes), HasSubstr("100 times its size"));
}

}  // namespace
}  // namespace glimmer
