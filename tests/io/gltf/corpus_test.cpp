#include "support/loading.h"

namespace glimmer {
namespace {

namespace fs = std::filesystem;

/// The Khronos samples come as JSON, embedded, binary, quantised and with Draco, each in a folder of its own.
TEST(GltfCorpus, EveryEncodingOfAModelGivesTheSameSurfaces) {
  if (!fs::exists(test::data_path("gltf"))) GTEST_SKIP() << "the folder of real scenes is not there";
  std::map<fs::path, SceneSummary> models;
  int comparisons = 0;
  for (const fs::path& file : fs::recursive_directory_iterator(test::data_path("gltf"))) {
    const bool is_encoding = file.parent_path().filename().string().starts_with("glTF");
    if (!is_encoding || (file.extension() != ".gltf" && file.extension() != ".glb")) continue;
    const SceneSummary summary = summarize(load_scene(file).scene);
    const auto [model, is_new] = models.try_emplace(file.parent_path().parent_path(), summary);
    if (is_new) continue;
    ++comparisons;
    const Bounds& expected = model->second.bounds;
    EXPECT_EQ(summary.triangles, model->second.triangles) << file;
    EXPECT_LT(distance(summary.bounds.lower, expected.lower) + distance(summary.bounds.upper, expected.upper),
              0.01f * length(expected.size()))
        << file;
  }
  EXPECT_GT(comparisons, 0);
}

}  // namespace
}  // namespace glimmer
