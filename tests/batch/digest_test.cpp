// What tells one job from another, and what does not.
#include "glimmer/engine/batch/digest.h"

#include <set>

#include <gtest/gtest.h>

#include "glimmer/scene/grid.h"
#include "glimmer/scene/voxel_tree.h"

namespace glimmer {
namespace {

TEST(Digest, TheCameraCountsUnlessAPathTakesItsPlace) {
  Scene scene;
  scene.camera_paths.push_back({"Pass", {{0.0f, {}}, {1.0f, {.eye = Vec3(3.0f)}}}});
  const auto camera_counts = [&](std::optional<float> time) {
    Scene scrubbed = scene;
    scrubbed.camera.eye.x += 1.0f;
    return SceneDigest(scene).of_file(time) != SceneDigest(scrubbed).of_file(time);
  };
  EXPECT_TRUE(camera_counts(0.5f));
  scene.playback.path = 0;
  EXPECT_FALSE(camera_counts(0.5f));
  EXPECT_TRUE(camera_counts({}));
  scene.camera_paths.edit(0).keys.clear();
  EXPECT_TRUE(camera_counts(0.5f));
}

TEST(Digest, VoxelsGridsAndMediaCount) {
  Scene scene;
  std::set<std::string> digests;
  const auto is_new = [&] { return digests.insert(SceneDigest(scene).of_samples({})).second; };
  const auto is_new_with = [&]<class Contents>(Contents contents) {
    scene.geometries = {};
    scene.geometries.push_back(
        std::make_shared<const Geometry>(std::make_shared<const Contents>(std::move(contents))));
    return is_new();
  };
  const auto cell = [](float value) { return Cells(UVec3(1), 1, {&value, 1}); };
  EXPECT_TRUE(is_new_with(VoxelTree(std::vector{Voxel{}})));
  EXPECT_FALSE(is_new_with(VoxelTree(std::vector{Voxel{}})));
  EXPECT_TRUE(is_new_with(VoxelTree(std::vector{Voxel{.color = {1, 2, 3}}})));
  EXPECT_TRUE(is_new_with(Grid{.density = cell(1.0f)}));
  EXPECT_TRUE(is_new_with(Grid{.density = cell(2.0f)}));
  EXPECT_TRUE(is_new_with(Grid{.density = cell(2.0f), .emission = cell(1.0f)}));
  scene.materials.push_back({});
  EXPECT_TRUE(is_new());
  scene.materials.edit(0).parameters.medium_density = 1.0f;
  EXPECT_TRUE(is_new());
}

}  // namespace
}  // namespace glimmer
