#include "animated_file.h"
#include "glimmer/io/gltf/write_glb.h"

namespace glimmer {
namespace {

namespace fs = std::filesystem;

class AnimationExport : public AnimatedFile {
 protected:
  /// Returns the warnings of writing it.
  std::vector<std::string> expect_to_play_alike_once_exported(const Scene& scene) {
    std::vector<std::string> warnings = write_glb(folder.path() / "out.glb", scene);
    const Scene reopened = load_scene(folder.path() / "out.glb").scene;
    const float tolerance = 1e-4f * length(summarize(scene).bounds.size());
    EXPECT_LT(farthest_apart(vertices_at(scene, std::nullopt), vertices_at(reopened, std::nullopt)),
              tolerance);
    std::vector<Clip> clips = clips_of(scene);
    clips.push_back({.duration = clip_duration(scene)});
    for (const Clip& clip : clips) {
      for (const float time : {0.3f * clip.duration, 0.8f * clip.duration}) {
        EXPECT_LT(farthest_apart(vertices_at(scene, time, clip.name), vertices_at(reopened, time, clip.name)),
                  tolerance)
            << clip.name << " at " << time;
      }
    }
    return warnings;
  }
};

TEST_F(AnimationExport, AMovedAndShearedSkinKeepsItsClip) {
  Scene scene = open(bending_arm()).scene;
  const Transform edit = scaling({1, 2, 1}) * rotation({1, 2, 3}, 40.0f) * translation({1, 0, 0});
  move_node(scene.nodes.edit(0), edit * scene.nodes[0].transform);
  EXPECT_THAT(expect_to_play_alike_once_exported(scene), IsEmpty());
}

TEST_F(AnimationExport, AMovedNodeKeepsItsClipsAndItsMorphTargets) {
  const std::string morph = clip(0, "weights", {0, 1}, floats("SCALAR", {0, 1, 2, 3}), "STEP");
  const std::string left = slide(0, {-8, 0, 0});
  const std::string up = slide(0, {0, 8, 0});
  Scene scene = open(morphing_mesh() + R"(, "nodes": [{"mesh": 0}], "animations": [)" + morph + "," + left +
                     "," + up + "]")
                    .scene;
  move_node(scene.nodes.edit(0), translation({1, 2, 3}) * rotation({0, 1, 0}, 70.0f));
  EXPECT_THAT(expect_to_play_alike_once_exported(scene), IsEmpty());
}

TEST_F(AnimationExport, WhatGltfCannotHoldIsNamed) {
  Scene scene = open(replaced(bending_arm(), R"("node": 2)", R"("node": 0)")).scene;
  scene.nodes.edit(1).end_transform = translation({1, 0, 0});
  scene.camera_paths.push_back({"Tour", {{}}});
  EXPECT_THAT(write_glb(folder.path() / "out.glb", scene),
              ElementsAre(HasSubstr("camera paths"), HasSubstr("shutter"), HasSubstr("rest pose")));
}

class AnimatedCorpus : public AnimationExport {
 protected:
  void SetUp() override {
    if (!fs::exists(test::data_path("gltf"))) GTEST_SKIP() << "the folder of real scenes is not there";
  }

  static Scene sample(const std::string& name) {
    for (const fs::path& file : fs::recursive_directory_iterator(test::data_path("gltf") / name)) {
      if (file.extension() == ".gltf" || file.extension() == ".glb") return load_scene(file).scene;
    }
    throw std::runtime_error("there is no model " + name);
  }
};

TEST_F(AnimatedCorpus, ModelsMoveAndSurviveExport) {
  for (const char* name :
       {"AnimatedMorphCube", "AnimatedMorphSphere", "AnimatedTriangle", "BoxAnimated", "CesiumMan", "Fox",
        "InterpolationTest", "RiggedSimple", "SimpleMorph", "SimpleSkin"}) {
    SCOPED_TRACE(name);
    const Scene scene = sample(name);
    EXPECT_GT(farthest_apart(vertices_at(scene, 0.0f), vertices_at(scene, 0.3f * clip_duration(scene))),
              0.01f * length(summarize(scene).bounds.size()));
    expect_to_play_alike_once_exported(scene);
  }
}

// Its keys are a quarter turn about z every quarter of a second.
TEST_F(AnimatedCorpus, AnimatedTriangle) {
  EXPECT_THAT(vertices_at(sample("AnimatedTriangle"), 0.375f)[1], is_near(Vec3(-1, 1, 0) * std::sqrt(0.5f)));
}

// At 1.5 s its weights are (0.5, 1), and the targets take its tip by (-1, 1) and (1, 1) from (0.5, 0.5).
TEST_F(AnimatedCorpus, SimpleMorph) {
  EXPECT_THAT(vertices_at(sample("SimpleMorph"), 1.5f)[2], is_near(Vec3(1, 2, 0)));
}

// At 1 s its upper joint, at (0, 1), has made a quarter turn. The top corner (0.5, 2) follows that joint
// alone.
TEST_F(AnimatedCorpus, SimpleSkin) {
  EXPECT_THAT(vertices_at(sample("SimpleSkin"), 1.0f)[9], is_near(Vec3(-1.0f, 1.5f, 0.0f)));
}

}  // namespace
}  // namespace glimmer
