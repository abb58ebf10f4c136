// Voxels in scene files, and the files that projection reads.
#include "support/files.h"

#include <gmock/gmock.h>

#include "cubes.h"
#include "glimmer/engine/ray_tracer.h"
#include "glimmer/io/file_error.h"
#include "glimmer/io/glimmer/scene_file.h"
#include "glimmer/io/gltf/write_glb.h"
#include "glimmer/io/image/write_image.h"
#include "glimmer/io/scores/score_images.h"
#include "glimmer/io/scores/view_files.h"
#include "support/npy_bytes.h"

namespace glimmer::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

/// Two grey pixels of 16 bits: 1 and 40000.
constexpr std::string_view kDeepPng(
    "\x89\x50\x4E\x47\x0D\x0A\x1A\x0A\x00\x00\x00\x0D\x49\x48\x44\x52\x00\x00\x00\x02\x00\x00\x00\x01\x10"
    "\x00\x00\x00\x00\x81\xD9\xFC\x15\x00\x00\x00\x0D\x49\x44\x41\x54\x78\x9C\x63\x60\x60\x9C\xE3\x00\x00"
    "\x01\x80\x00\xDE\xFD\xE2\xC5\x61\x00\x00\x00\x00\x49\x45\x4E\x44\xAE\x42\x60\x82",
    70);

constexpr std::string_view kPose =
    R"("transform_matrix": [[0, 0, 1, 7], [1, 0, 0, 8], [0, 1, 0, 9], [0, 0, 0, 1]])";

class VoxelFiles : public testing::Test {
 protected:
  VoxelFiles() { write_image(folder.path() / "grey.png", ByteImage({8, 4}, {51, 51, 51})); }

  Scene load_shape(const std::string& fields) const {
    return load_scene(folder.write(
                          "a.glimmer",
                          R"({"glimmer": 2, "nodes": {"A": {"shape": {"kind": "voxels", )" + fields + "}}}}"))
        .scene;
  }

  ScoreView load_frame(const std::string& shared, const std::string& own = "") {
    const std::string frame = "{" + own + R"("file_path": "./grey", )" + std::string(kPose) + "}";
    return load_view(
        read_view_list(folder.write("transforms.json", "{" + shared + R"("frames": [)" + frame + "]}")).at(0),
        warnings);
  }

  const ScratchFolder folder;
  std::vector<std::string> warnings;
};

TEST_F(VoxelFiles, LaterBlocksReplaceEarlierOnes) {
  const Scene scene = load_shape(R"("palette": [[1, 2, 3], [4, 5, 6]],
      "blocks": [[-3, 0, 0, 11, 8, 9, 0], [0, 2, 2, 2, 1, 20, 1], [1, 1, 1, 3, 3, 3, -1]])");
  const VoxelTree& tree = *scene.geometries[0]->as<VoxelTree>();
  for (const Voxel& voxel : fill_cells(IVec3(-5), IVec3(25))) {
    const IVec3 cell(voxel.corner);
    const auto is_in = [&](IVec3 lower, IVec3 size) {
      return glm::clamp(cell, lower, lower + size - 1) == cell;
    };
    int red = is_in({-3, 0, 0}, {11, 8, 9}) ? 1 : 0;
    if (is_in({0, 2, 2}, {2, 1, 20})) red = 4;
    if (is_in({1, 1, 1}, {3, 3, 3})) red = 0;
    const uint32_t found = tree.view().find(cell);
    ASSERT_EQ(found == kNone ? 0 : tree.voxels()[found].color.r, red);
  }
  EXPECT_EQ(summarize(load_shape(R"("blocks": [[-32768, -32768, -32768, 65536, 65536, 65536, 0]])")).voxels,
            8u);
}

TEST_F(VoxelFiles, BadBlocksAreRefused) {
  for (const auto& [block, cause] : {std::pair{"0, 0, 0, 1, 0, 1, 0", "at least one cell"},
                                     {"0, 0, 0, 1, 1, 1, 1", "one of the palette's 1"},
                                     {"32767, 0, 0, 2, 1, 1, 0", "must end by"},
                                     {"0, 0, 0, 1, 1, 1", "7 numbers"},
                                     {"0, 0, 0, 30000, 1, 30000, 0", "come to over"}}) {
    const std::string fields = std::string(R"("blocks": [[)").append(block).append("]]");
    EXPECT_THAT([&] { load_shape(fields); }, ThrowsMessage<FileError>(HasSubstr(cause)));
  }
}

TEST_F(VoxelFiles, ATreeWithNoFileIsSavedWhole) {
  Random random(1);
  Scene scene;
  add_voxels(scene, scatter_voxels(random), {.color_by_height = true});
  save_scene(folder.path() / "saved.glimmer", scene);
  const Scene back = load_scene(folder.path() / "saved.glimmer").scene;
  EXPECT_TRUE(std::ranges::equal(back.geometries[0]->as<VoxelTree>()->voxels(),
                                 scene.geometries[0]->as<VoxelTree>()->voxels()));
  EXPECT_TRUE(back.materials[0].parameters.color_by_height);
}

TEST_F(VoxelFiles, GltfGetsTheFacesThatShow) {
  Scene scene;
  add_voxels(scene, fill_cells(IVec3(-1), IVec3(2)));
  EXPECT_THAT(write_glb(folder.path() / "a.glb", scene), ElementsAre("voxels become triangles"));
  const Scene back = load_scene(folder.path() / "a.glb").scene;
  EXPECT_EQ(summarize(back).triangles, 6u * 9u * 2u);
  Random random(2);
  std::vector<Ray> rays(100);
  for (Ray& ray : rays) ray.direction = random_direction(random);
  const std::vector<RayHit> expected = RayTracer(Device::cpu(), scene).trace(rays, Query::Closest);
  const std::vector<RayHit> hits = RayTracer(Device::cpu(), back).trace(rays, Query::Closest);
  for (size_t index = 0; index < rays.size(); ++index) {
    EXPECT_NEAR(hits[index].t, expected[index].t, 1e-5f);
    EXPECT_LT(distance(hits[index].normal, expected[index].normal), 1e-5f);
  }
}

TEST_F(VoxelFiles, ScoresArePlainValues) {
  const auto scores = [&](const char* name) { return read_score_image(folder.path() / name).scores.pixels; };
  EXPECT_EQ(scores("grey.png")[0], 0.2f);
  folder.write("deep.png", kDeepPng);
  EXPECT_THAT(scores("deep.png"), ElementsAre(1.0f / 65535.0f, 40000.0f / 65535.0f));

  FloatImage floats({2, 1});
  floats.pixels = {Vec4(-273.15f), Vec4(NAN)};
  for (const char* channel : {"Y", "R", "A", "temperature"}) {
    write_layers(folder.path() / "floats.exr", std::vector<ImageLayer>{{floats, {channel}}});
    EXPECT_THAT(scores("floats.exr"), ElementsAre(-273.15f, testing::IsNan())) << channel;
  }
  write_layers(folder.path() / "flow.exr", std::vector<ImageLayer>{{floats, {"u", "v"}}});
  EXPECT_THAT([&] { scores("flow.exr"); }, ThrowsMessage<FileError>(HasSubstr("single grey")));

  folder.write("array.npy",
               npy_file(npy_header("<f8", "(2, 2)"), array_bytes(std::vector{1.0, 2.0, 3.0, -4.0})));
  EXPECT_THAT(scores("array.npy"), ElementsAre(1, 2, 3, -4));
  folder.write("short.npy", npy_file(npy_header("<f8", "(9, 9)"), array_bytes(std::vector{1.0})));
  EXPECT_THAT([&] { scores("short.npy"); }, ThrowsMessage<FileError>(HasSubstr("truncated")));
}

TEST_F(VoxelFiles, NerfAndNerfstudioCamerasAreRead) {
  const PosedCamera nerf = load_frame(R"("camera_angle_x": 1.5707963, )").camera;
  EXPECT_LT(distance(nerf.focal, Vec2(4.0f)), 1e-5f);
  EXPECT_EQ(nerf.center, Vec2(4, 2));
  EXPECT_EQ(nerf.to_world, (Transform{Mat3(0, 1, 0, 0, 0, 1, 1, 0, 0), {7, 8, 9}}));

  const std::string shared =
      R"("camera_model": "OPENCV", "fl_x": 20, "fl_y": 22, "cx": 7, "cy": 0, "w": 16, "h": 8,
                                "k1": 0.1, "k4": 0, "p2": 0.2, "aabb_scale": 16, )";
  const PosedCamera halved = load_frame(shared, R"("fl_x": 30, "k1": 0.3, )").camera;
  EXPECT_EQ(halved.focal, Vec2(15, 11));
  EXPECT_EQ(halved.center, Vec2(3.5f, 0.0f));
  EXPECT_EQ(halved.distortion.radial, Vec3(0.3f, 0.0f, 0.0f));
  EXPECT_EQ(halved.distortion.tangential, Vec2(0.0f, 0.2f));
  EXPECT_LT(distance(load_frame(shared, R"("camera_angle_x": 1.5707963, )").camera.focal, Vec2(4.0f)), 1e-5f);
  EXPECT_TRUE(warnings.empty());
}

TEST_F(VoxelFiles, AMaskLeavesPixelsOutAndColourIsNoted) {
  ByteImage image({8, 4}, {255, 0, 0});
  image.at(1, 0) = {};
  write_image(folder.path() / "grey.png", image);
  const Image<float> scores = load_frame(R"("fl_x": 9, )", R"("mask_path": "grey.png", )").scores;
  EXPECT_EQ(scores.at(0, 0), 1.0f);
  EXPECT_TRUE(std::isnan(scores.at(1, 0)));
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("red channel")));
}

TEST_F(VoxelFiles, ViewsThatCannotBeFollowedAreRefusedByName) {
  for (const auto& [own, cause] :
       {std::pair{R"("fl_x": 9, "camera_model": "OPENCV_FISHEYE", )", "'OPENCV_FISHEYE'"},
        {R"("fl_x": 9, "is_fisheye": true, )", "'is_fisheye'"},
        {R"("fl_x": 9, "k4": 0.1, )", "'k4'"},
        {R"("fl_x": 0, )", "frames[0].fl_x"},
        {R"("fl_x": 9, "w": 8, "h": 8, )", "the image is 8x4"},
        {R"("fl_x": 9, "mask_path": "lost", )", "no image 'lost'"},
        {"", "'camera_angle_x'"}}) {
    const std::string fields = own;
    EXPECT_THAT([&] { load_frame("", fields); }, ThrowsMessage<FileError>(HasSubstr(cause)));
  }
}

}  // namespace
}  // namespace glimmer::test
