// Real files, from the folder that GLIMMER_DATA names.
#include <map>

#include "support/loading.h"

namespace glimmer {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> scene_files(const fs::path& folder) {
  std::vector<fs::path> files;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    const std::string extension = entry.path().extension();
    const bool is_part_of_a_scene = entry.path().parent_path().filename() == "models";
    for (const std::string_view known : {".gltf", ".glb", ".obj", ".ply", ".pbrt", ".stl", ".STL", ".vox",
                                         ".bt", ".vol", ".vdb", ".nvdb", ".nrrd", ".nhdr"}) {
      if (extension == known && !is_part_of_a_scene) files.push_back(entry.path());
    }
  }
  std::ranges::sort(files);
  return files;
}

void expect_something_in_view(const Scene& scene) {
  const SceneSummary summary = summarize(scene);
  EXPECT_GT(summary.instances, 0u);
  EXPECT_GT(summary.lights, 0u);
  ASSERT_FALSE(summary.bounds.empty());
  const Vec3 forward = camera_axes(scene.camera).forward;
  const float farthest = dot(summary.bounds.center() - scene.camera.eye, forward) +
                         0.5f * dot(summary.bounds.size(), magnitudes(forward));
  EXPECT_GT(farthest, 0.0f) << "all of it is behind the camera";
}

using Corpus = testing::TestWithParam<std::string>;

TEST_P(Corpus, EveryFileOpensWithAllThatItRefersTo) {
  const fs::path folder = test::data_path(GetParam());
  if (!exists(folder)) GTEST_SKIP() << folder << " is not there";
  const std::vector<fs::path> files = scene_files(folder);
  EXPECT_FALSE(files.empty());
  for (const fs::path& file : files) {
    SCOPED_TRACE(file);
    LoadedScene loaded;
    const std::string error = error_from([&] { loaded = load_scene(file); });
    if (error != "no error") {  // Some of the glTF samples are lines and nothing else.
      EXPECT_THAT(error, testing::ContainsRegex("Mesh_Primitive.*no surface to show.*lines"));
      continue;
    }
    expect_something_in_view(loaded.scene);
    for (uint32_t index = 0; index < loaded.scene.nodes.size(); ++index) check_node(loaded.scene, index);
    if (file.filename() == "pirate.obj") continue;  // Its MTL file was never published.
    std::erase_if(loaded.warnings, [](const std::string& warning) {
      return warning.find("dining-room/textures/picture3.tga") != std::string::npos;  // Nor was this.
    });
    EXPECT_THAT(loaded.warnings, testing::Each(testing::Not(HasSubstr("No such file"))));
  }
}

INSTANTIATE_TEST_SUITE_P(, Corpus, testing::Values("bench", "gltf", "meshes", "pbrt", "volumes", "voxels"),
                         [](const auto& folder) { return folder.param; });

class KnownFiles : public testing::Test {
 protected:
  void SetUp() override {
    for (const char* folder : {"bench", "meshes", "pbrt"}) {
      if (!exists(test::data_path(folder))) GTEST_SKIP() << test::data_path(folder) << " is not there";
    }
  }

  static Scene open(const std::string& file, const LoadOptions& options = {}) {
    return load_scene(test::data_path(file), options).scene;
  }
};

TEST_F(KnownFiles, HaveThePublishedNumbersOfTriangles) {
  const std::map<std::string, uint64_t> counts{
      {"bench/kitchen/scene-v4.pbrt", 1'443'517}, {"bench/cornell-box/scene-v4.pbrt", 36},
      {"bench/dragon/dragon_vrip.ply", 871'414},  {"bench/sponza/sponza.obj", 262'205},
      {"pbrt/coffee/scene-v4.pbrt", 235'271},     {"pbrt/veach-mis/scene-v4.pbrt", 52}};
  for (const auto& [file, count] : counts) EXPECT_EQ(summarize(open(file)).triangles, count) << file;
  EXPECT_EQ(summarize(open("meshes/ply/pond.0.ply")).shapes, 70'051u);
}

TEST_F(KnownFiles, OneModelInTwoFormatsIsTheSame) {
  for (const auto& [first, second] :
       std::map<std::string, std::string>{{"stl/Spider_ascii.stl", "stl/Spider_binary.stl"},
                                          {"stl/featuretype.STL", "ply/featuretype.ply"},
                                          {"obj/trimesh/fuze.obj", "ply/fuze.ply"},
                                          {"ply/fuze.ply", "ply/fuze_ascii.ply"},
                                          {"ply/platonic_shelf.ply", "ply/platonic_shelf_big_endian.ply"},
                                          {"ply/platonic_shelf_ascii.ply", "ply/platonic_shelf.ply"}}) {
    SCOPED_TRACE(first);
    const Scene a = open("meshes/" + first, {.up = UpAxis::Y});
    const Scene b = open("meshes/" + second, {.up = UpAxis::Y});
    EXPECT_EQ(summarize(a).triangles, summarize(b).triangles);
    EXPECT_THAT(summarize(a).bounds.size(), is_near(summarize(b).bounds.size()));
    EXPECT_EQ(a.textures.size(), b.textures.size());
  }
}

}  // namespace
}  // namespace glimmer
