// OpenVDB's half grids, which are newer than the library that writes the other tests' files.
#include "support/grids.h"

namespace glimmer {
namespace {

std::string vdb_string(const std::string& text) {
  return bytes_of(static_cast<uint32_t>(text.size())) + text;
}

/// Only the first of a node's `slots` is on, if any is.
std::string vdb_mask(size_t slots, bool first) {
  return static_cast<char>(first) + std::string(slots / 8 - 1, '\0');
}

using HalfGrid = Loading;

TEST_F(HalfGrid, HasTwoBytesForEveryValueAndALengthForEmptyArrays) {
  constexpr uint16_t kZero = 0x0000;
  constexpr uint16_t kQuarter = 0x3400;
  constexpr uint16_t kOneAndAHalf = 0x3E00;
  constexpr uint32_t kZipAndOnlyActive = 3;
  std::string tree =
      bytes_of(1, kZero, 0u, 1u, glm::ivec3(0));  // Buffers, background, tiles, children, origin.
  for (const size_t slots : {32768, 4096})
    tree += vdb_mask(slots, true) + vdb_mask(slots, false) + bytes_of(uint8_t{0}, int64_t{0});
  // The leaf's inactive cells have one value. The negative length says that its array is not packed.
  tree +=
      vdb_mask(512, true) + vdb_mask(512, true) + bytes_of(uint8_t{2}, kQuarter, int64_t{-2}, kOneAndAHalf);

  const std::string file = bytes_of(int64_t{0x56444220}, 225u, 13u, 0u, uint8_t{0}) + std::string(36, '0') +
                           bytes_of(0u, 1u) + vdb_string("density") + vdb_string("Tree_half_5_4_3") +
                           vdb_string("") + std::string(24, '\0') + bytes_of(kZipAndOnlyActive, 0u) +
                           vdb_string("TranslationMap") + bytes_of(0.0, 0.0, 0.0) + tree;
  EXPECT_THAT(all_values(cells_of(load("a.vdb", file).scene)), testing::Contains(1.5f).Times(1));
}

}  // namespace
}  // namespace glimmer
