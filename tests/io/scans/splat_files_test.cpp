// Each file holds the same splat, in its format's own numbers. It is at (1, 2, 3), with deviations of 1, 1/e
// and 1/e² along axes that are turned by 120° about (1, 1, 1). It is orange, with an opacity of 0.8.
#include <zlib.h>
#include <zstd.h>

#include "glimmer/io/text.h"
#include "support/loading.h"

namespace glimmer {
namespace {

using namespace std::string_literals;

class SplatFiles : public Loading {
 protected:
  /// With harmonics, its green also has the coefficient 0.5 for the function that is 0.4886 z.
  static void expect_the_splat(const Scene& scene, Vec3 world_place, bool has_harmonics) {
    const Scan& scan = *scene.geometries[0]->as<Scan>();
    ASSERT_EQ(summarize(scene).splats, 1u);
    EXPECT_THAT(transform_point(world_transforms(scene)[0], scan.data->points[0].center),
                is_near(world_place));
    EXPECT_LT(distance(scan.data->gaussians[0].spread(), glm::exp(Vec3(-2, 0, -1))), 0.01f);
    EXPECT_NEAR(scan.data->gaussians[0].opacity, 0.8f, 1e-3f);
    const Vec3 expected(1.0f, has_harmonics ? 0.5f + 0.5f * 0.4886f : 0.5f, 0.2f);
    EXPECT_LT(distance(linear_to_srgb(scan.colors().of_splat(0, {0, 0, 1})), expected), 0.015f);
    EXPECT_EQ(scene.display.tone_map, ToneMap::Srgb);
  }

  static std::string properties(const std::string& type, std::string_view names) {
    std::string lines;
    for (const std::string_view name : split_choices(names))
      lines.append("property " + type + ' ').append(name) += '\n';
    return lines;
  }

  static std::string rest(const std::string& type) {
    return properties(type,
                      "f_rest_0|f_rest_1|f_rest_2|f_rest_3|f_rest_4|f_rest_5|f_rest_6|f_rest_7|f_rest_8");
  }

  static std::vector<std::string> spz_streams(uint32_t version) {
    const uint32_t smallest_three = 3u << 30 | 361u << 20 | 361u << 10 | 361u;
    return {version == 1 ? "\0\x3C\0\x40\0\x42"s : "\0\x10\0\0\x20\0\0\x30\0"s,
            "\xCC",
            "\xC3\x80\x57",
            "\xA0\x90\x80",
            version < 3 ? "\xBF\xBF\xBF"s : bytes_of(smallest_three),
            "\x80\x80\x80\x80\xC0\x80\x80\x80\x80"};
  }

  static std::string spz_4(const std::string& extensions) {
    std::string sizes;
    std::string frames;
    for (const std::string& stream : spz_streams(4)) {
      std::string frame(100, '\0');
      frame.resize(ZSTD_compress(frame.data(), frame.size(), stream.data(), stream.size(), 1));
      sizes += bytes_of(frame.size(), stream.size());
      frames += frame;
    }
    return "NGSP" +
           bytes_of(4u, 1u, '\1', '\14', '\2', '\6', static_cast<uint32_t>(32 + extensions.size()), 0, 0, 0) +
           extensions + sizes + frames;
  }

  const std::string plain_ply =
      "ply\nformat ascii 1.0\nelement vertex 1\n" + properties("float", "x|y|z|f_dc_0|f_dc_1|f_dc_2") +
      rest("float") + properties("float", "opacity|scale_0|scale_1|scale_2|rot_0|rot_1|rot_2|rot_3") +
      "end_header\n1 2 3  1.7725 0 -1.0635  0 0 0 0 0.5 0 0 0 0  1.3863  0 -1 -2  2 2 2 2\n";
};

TEST_F(SplatFiles, PlyHasYDownUnlessItSaysOtherwise) {
  expect_the_splat(load("a.ply", plain_ply).scene, {1, -2, -3}, true);
  expect_the_splat(load("a.ply", replaced(plain_ply, "element", "comment Vertical Axis: z\nelement")).scene,
                   {1, 3, -2}, true);
  expect_the_splat(load_scene(folder.write("a.ply", plain_ply), {.up = UpAxis::Y}).scene, {1, 2, 3}, true);
  EXPECT_THAT(error_of("a.ply", replaced(plain_ply, "f_rest_8", "other")), HasSubstr("8 f_rest properties"));
}

TEST_F(SplatFiles, PlyStaysWhereAnOlderSceneHadIt) {
  folder.write("a.ply", plain_ply);
  const std::string scene = R"({"glimmer": 2, "imports": {"a": {"file": "a.ply"}},
                               "display": {"tone_map": "srgb"}})";
  expect_the_splat(load("old.glimmer", scene).scene, {1, 2, 3}, true);
  expect_the_splat(load("new.glimmer", replaced(scene, "2", "3")).scene, {1, -2, -3}, true);
}

TEST_F(SplatFiles, SuperSplatsPlyIsUnpacked) {
  const std::string file =
      "ply\nformat binary_little_endian 1.0\nelement chunk 1\n" +
      properties(
          "float",
          "min_x|min_y|min_z|max_x|max_y|max_z|min_scale_x|min_scale_y|min_scale_z|max_scale_x|max_scale_y|"
          "max_scale_z|min_r|min_g|min_b|max_r|max_g|max_b") +
      "element vertex 1\n" + properties("uint", "packed_position|packed_rotation|packed_scale|packed_color") +
      "element sh 1\n" + rest("uchar") + "end_header\n" +
      bytes_of(0.0f, 2.0f, 0.0f, 1.0f, 9.0f, 3.0f, 0.0f, -9.0f, -2.0f, 9.0f, -1.0f, 9.0f) +
      bytes_of(0.0f, 0.5f, 0.0f, 1.0f, 1.0f, 0.2f) +
      bytes_of(0xFFE007FFu, 873u << 20 | 873u << 10 | 873u, 0x001FF800u, 0xFF00FFCCu) +
      "\x80\x80\x80\x80\x8F\x80\x80\x80\x80";
  expect_the_splat(load("a.compressed.ply", file).scene, {1, -2, -3}, true);
  expect_to_survive_damage("a.ply", file);
}

TEST_F(SplatFiles, SplatHasNoHarmonics) {
  const std::string file =
      bytes_of(1.0f, 2.0f, 3.0f, 1.0f, 0.36788f, 0.13534f) + "\xFF\x80\x33\xCC\xC0\xC0\xC0\xC0";
  expect_the_splat(load("a.splat", file).scene, {1, -2, -3}, false);
  EXPECT_THAT(error_of("a.splat", file + "x"), HasSubstr("truncated"));
}

TEST_F(SplatFiles, EachVersionOfSpzIsRead) {
  for (const uint32_t version : {1, 2, 3}) {
    std::string bytes = "NGSP" + bytes_of(version, 1u, '\1', '\14', '\0', '\0');
    for (const std::string& stream : spz_streams(version)) bytes += stream;
    gzFile file = gzopen((folder.path() / "a.spz").c_str(), "wb");
    gzwrite(file, bytes.data(), bytes.size());
    gzclose(file);
    expect_the_splat(load_scene(folder.path() / "a.spz").scene, {1, 2, 3}, true);
    EXPECT_THAT(error_of("b.spz", bytes.substr(0, bytes.size() - 1)), HasSubstr("truncated"));
  }
  expect_the_splat(load("a.spz", spz_4("")).scene, {1, 2, 3}, true);
  const uint32_t right_down_front = 6;
  expect_the_splat(load("a.spz", spz_4(bytes_of(7u, 0u, 0xADBE0003u, 4u, right_down_front))).scene,
                   {1, -2, -3}, true);
  EXPECT_THAT(error_of("a.spz", "NGSP" + bytes_of(5u, 1u, 0u)), HasSubstr("version 5"));
  expect_to_survive_damage("a.spz", spz_4(""));
}

}  // namespace
}  // namespace glimmer
