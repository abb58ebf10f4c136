#pragma once

#include "converting.h"

namespace glimmer {

class Usd : public Converting {
 protected:
  static constexpr std::string_view kHeader =
      "#usda 1.0\n(\nmetersPerUnit = 1\ntimeCodesPerSecond = 10\nstartTimeCode = 0\nendTimeCode = 10\n)\n";
  /// The members of a mesh that is a unit square in the plane z = 0.
  static constexpr const char* kSquare = R"(
    uniform token subdivisionScheme = "none"
    int[] faceVertexCounts = [4]
    int[] faceVertexIndices = [0, 1, 2, 3]
    point3f[] points = [(0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 1, 0)]
  )";

  /// Each SQUARE in `prims` stands for kSquare.
  static std::string layer(std::string prims) {
    while (prims.find("SQUARE") != std::string::npos) prims = replaced(prims, "SQUARE", kSquare);
    return std::string(kHeader) + prims + '\n';
  }

  Scene open(const std::string& prims, const LoadOptions& options = {}) {
    LoadedScene loaded = load_scene(folder.write("a.usda", layer(prims)), options);
    EXPECT_THAT(loaded.warnings, IsEmpty());
    return std::move(loaded.scene);
  }
};

}  // namespace glimmer
