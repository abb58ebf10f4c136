#pragma once

#include "glimmer/io/image/write_image.h"
#include "support/files.h"

namespace glimmer::test {

/// What projecting the views below onto the map gives.
inline constexpr std::string_view kSmallMapTable =
    "x,y,z,sum,count,mean\n"
    "0.25,0.25,0.75,12,4,3\n"
    "0.25,0.75,0.75,3,3,1\n"
    "0.75,0.25,0.75,-8,4,-2\n"
    "0.75,0.75,0.75,16,4,4\n";

/// Writes "map.bt", one leaf of 2 x 2 x 2 cells from the origin to (1, 1, 1), and "transforms.json", a view
/// down its z axis that has four pixels for each cell, one of them NaN, and a column that misses on each
/// side.
inline void write_small_map(const ScratchFolder& folder) {
  std::string tree("\x00\xC0", 2);  // Each node has two bits for each child: 3 is a branch, 2 is occupied.
  for (int depth = 1; depth < 14; ++depth) tree.append("\x03\x00", 2);
  folder.write("map.bt", "# Octomap OcTree binary file\nid OcTree\nsize 16\nres 0.5\ndata\n" +
                             tree.append("\x02\x00", 2));

  FloatImage scores({6, 4}, Vec4(100.0f));
  for (uint32_t y = 0; y < 4; ++y) {
    for (uint32_t x = 1; x < 5; ++x)
      scores.at(x, y) = Vec4(Vec4(1, 4, 3, -2)[static_cast<int>(y / 2 * 2 + x / 3)]);
  }
  scores.at(1, 0) = Vec4(NAN);
  write_image(folder.path() / "scores.exr", scores);
  folder.write("transforms.json", R"({"fl_x": 8, "frames": [{"file_path": "scores",
      "transform_matrix": [[1, 0, 0, 0.5], [0, 1, 0, 0.5], [0, 0, 1, 3], [0, 0, 0, 1]]}]})");
}

}  // namespace glimmer::test
