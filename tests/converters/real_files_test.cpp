// Files from other programs, against twins that those programs wrote. They are in the folder of real scenes.
#include "converting.h"

namespace glimmer {
namespace {

class RealFiles : public Converting {
 protected:
  void SetUp() override {
    if (!exists(test::data_path("formats"))) GTEST_SKIP() << "there are no real files";
  }

  /// In the file's own axes and units, which its twin shares.
  static Scene as_stored(const std::string& name) {
    return load_scene(test::data_path("formats/" + name), {.up = UpAxis::Y, .scale = 1.0f}).scene;
  }

  static float share_apart(const std::vector<Vec3>& points, const std::vector<Vec3>& twin) {
    return hausdorff_distance(points, twin) / length(box_of(twin).size());
  }
};

TEST_F(RealFiles, StillModelsMatchTheirTwins) {
  for (const auto& [name, twin] : std::map<std::string, std::string>{
           {"fbx/kaykit_chest/chest_gold.fbx", "fbx/kaykit_chest/chest_gold.glb"},
           {"fbx/instancing/blender_293_instancing_7400_binary.fbx",
            "fbx/instancing/blender_293_instancing.obj"},
           {"fbx/max_instances/max_geometry_transform_instances_7700_ascii.fbx",
            "fbx/max_instances/max_geometry_transform_instances.obj"}})
    EXPECT_LT(share_apart(points_of(as_stored(name)), points_of(as_stored(twin))), 1e-4f) << name;
}

TEST_F(RealFiles, MayasSkinsMatchTheMeshesThatItPosed) {
  const Scene character = as_stored("fbx/kenney_character/maya_kenney_character_7700_binary.fbx");
  for (const int frame : {4, 9}) {
    const Scene twin =
        as_stored("fbx/kenney_character/maya_kenney_character_" + std::to_string(frame) + ".obj");
    EXPECT_LT(share_apart(points_of(character, "", frame / 24.0f), points_of(twin)), 1e-3f) << frame;
  }
  // The first take starts at frame 1 of the file's timeline, and its twin is numbered from 0.
  const Scene sausage = as_stored("fbx/sausage/maya_game_sausage_7500_ascii_combined.fbx");
  for (const auto& [take, frame] : std::map<std::string, int>{{"wiggle", 10}, {"spin", 7}, {"deform", 8}}) {
    const Scene twin =
        as_stored("fbx/sausage/maya_game_sausage_" + take + '_' + std::to_string(frame) + ".obj");
    const float time = static_cast<float>(take == "wiggle" ? frame - 1 : frame) / 24.0f;
    EXPECT_LT(share_apart(points_of(sausage, "", time, take), points_of(twin)), 1e-3f) << take;
  }
}

TEST_F(RealFiles, UsdMovesAsTheGltfThatItWasMadeFrom) {
  for (const std::string name : {"usd/CesiumMan/CesiumMan", "usd/BoxAnimated/BoxAnimated"}) {
    const Scene scene = as_stored(name + ".usdz");
    const Scene twin = as_stored(name + ".glb");
    for (const float time : {0.5f, 1.75f})
      EXPECT_LT(share_apart(points_of(scene, "", time), points_of(twin, "", time)), 1e-3f) << name << time;
  }
}

TEST_F(RealFiles, OneCadPartHasOneSizeInThreeFormats) {
  const auto path = [](const char* name) { return test::data_path("formats") / name; };
  const Bounds mesh = box_of(points_of(load_scene(path("step/featuretype.STL"), {.scale = 0.0254f}).scene));
  for (const char* name : {"step/featuretype.STEP", "3mf/featuretype.3MF"})
    EXPECT_THAT(points_of(load_scene(path(name)).scene), spans(mesh.lower, mesh.upper)) << name;
}

TEST_F(RealFiles, HiddenMeshesStayHiddenAndClipsKeepTheirNames) {
  EXPECT_EQ(summarize(as_stored("fbx/slime/maya_slime_7500_binary.fbx")).instances, 1u);
  EXPECT_THAT(clips_of(as_stored("dae/animation_clips/library_animation_clips.dae")),
              ElementsAre(testing::Field(&Clip::name, "bend"), testing::Field(&Clip::name, "turn")));
}

}  // namespace
}  // namespace glimmer
