#include <algorithm>

#include <gmock/gmock.h>

#include "glimmer/io/file_error.h"
#include "glimmer/io/npy/ray_files.h"
#include "support/files.h"
#include "support/npy_bytes.h"

namespace glimmer::test {
namespace {

using testing::HasSubstr;

/// Two rows whose numbers are 0, 1, 2... and 100, 101, 102..., laid out as asked.
template <class Number>
std::string two_rays(int columns, bool fortran_order = false, bool big_endian = false) {
  std::string data;
  for (int index = 0; index < 2 * columns; ++index) {
    const int row = fortran_order ? index % 2 : index / columns;
    const int column = fortran_order ? index / 2 : index % columns;
    std::string bytes = array_bytes<Number>({static_cast<Number>(100 * row + column)});
    if (big_endian) std::ranges::reverse(bytes);
    data += bytes;
  }
  return data;
}

class Npy : public testing::Test {
 protected:
  std::vector<Ray> read(const std::string& file) const {
    return read_timed_rays(folder.write("rays.npy", file)).rays;
  }

  void expect_two_rays(const std::string& header, const std::string& data, int version = 1) const {
    SCOPED_TRACE(header);
    const std::vector<float> expected{0, 1, 2, 3, 4, 5, 6, 7, 100, 101, 102, 103, 104, 105, 106, 107};
    EXPECT_EQ(array_bytes(read(npy_file(header, data, version))), array_bytes(expected));
  }

  void expect_refusal(const std::string& file, const std::string& words) const {
    const auto one_line = testing::MatchesRegex(".*rays\\.npy: [^\n]+");
    EXPECT_THAT([&] { read(file); }, testing::ThrowsMessage<FileError>(AllOf(one_line, HasSubstr(words))));
  }

  const ScratchFolder folder;
};

TEST_F(Npy, ReadsEachVersion) {
  for (const int version : {1, 2, 3})
    expect_two_rays(npy_header("<f4", "(2, 8)"), two_rays<float>(8), version);
  expect_two_rays(npy_header("<f4", "(2, 8)") + std::string(70'000, ' '), two_rays<float>(8), 2);
}

TEST_F(Npy, ReadsEachLayoutWithAndWithoutTimes) {
  for (const int columns : {8, 9}) {
    const std::string shape = columns == 8 ? "(2, 8)" : "(2, 9)";
    for (const bool fortran : {false, true}) {
      expect_two_rays(npy_header("<f4", shape, fortran), two_rays<float>(columns, fortran));
      expect_two_rays(npy_header(">f4", shape, fortran), two_rays<float>(columns, fortran, true));
      expect_two_rays(npy_header("<f8", shape, fortran), two_rays<double>(columns, fortran));
      expect_two_rays(npy_header(">f8", shape, fortran), two_rays<double>(columns, fortran, true));
    }
  }
}

TEST_F(Npy, ReadsHeadersThatOtherWritersSpellDifferently) {
  expect_two_rays(R"({"shape":(2,8,),"fortran_order":False,"descr":"<f4"})", two_rays<float>(8));
  expect_two_rays(npy_header("<f4", "( 2L, 8L )"), two_rays<float>(8));
}

TEST_F(Npy, ReadsNoRays) { EXPECT_TRUE(read(npy_file(npy_header("<f4", "(0, 8)"), "")).empty()); }

TEST_F(Npy, SaysHowToMendTheWrongArray) {
  const std::string data = two_rays<float>(8);
  expect_refusal(npy_file(npy_header("<i4", "(2, 8)"), data), "rays.astype(numpy.float32)");
  expect_refusal(npy_file(npy_header("<f4", "(1, 2, 8)"), data), "rays.reshape(-1, 8)");
  expect_refusal(npy_file(npy_header("<f4", "(8, 2)"), data), "the shape is (8, 2)");
  expect_refusal(npy_file(npy_header("<f4", "()"), data), "the shape is ()");
  expect_refusal(npy_file("{'descr': [('t', '<f4')], ", data), "structured_to_unstructured");
  expect_refusal("PK\3\4", "numpy.save");
}

TEST_F(Npy, RefusesDataThatDisagreesWithTheShape) {
  const std::string data = two_rays<float>(8);
  expect_refusal(npy_file(npy_header("<f4", "(3, 8)"), data), "ends after 2 of its 3 rays");
  expect_refusal(npy_file(npy_header("<f4", "(1, 8)"), data), "32 bytes follow");
  // 2^59 + 2 rows of 32 bytes would wrap round to the 64 bytes that are there.
  expect_refusal(npy_file(npy_header("<f4", "(576460752303423490, 8)"), data), "ends after 2 of");
}

TEST_F(Npy, RefusesMalformedHeaders) {
  expect_refusal(npy_file(npy_header("<f4", "(0, 8)"), "", 4), "version 4.0");
  expect_refusal(npy_file(npy_header("<f4", "(-1, 8)"), ""), "expected a length");
  expect_refusal(npy_file(npy_header("<f4", "(99999999999999999999, 8)"), ""), "expected a length");
  expect_refusal(npy_file(npy_header("<f4", "(0 8)"), ""), "expected ','");
  expect_refusal(npy_file(npy_header("<f4", "(0, 8)") + "x", ""), "the end of the header");
  expect_refusal(npy_file("{'descr': '<f4', 'shape': (0, 8)}", ""), "needs");
  expect_refusal(npy_file("{'fortran_order': 0}", ""), "byte 28: expected True or False");
  expect_refusal(npy_file("{'two\nlines': 0}", ""), "unknown key");
  expect_refusal(npy_file("{'descr", ""), "never ends");
}

TEST_F(Npy, RefusesAFileThatIsCutAnywhere) {
  const std::string file = npy_file(npy_header("<f4", "(2, 8)"), two_rays<float>(8));
  for (size_t size = 0; size < file.size(); ++size) {
    expect_refusal(file.substr(0, size), size < 6 ? "not a .npy file" : "the file ends");
  }
}

TEST_F(Npy, WritesHitsAsAlignedRecords) {
  const std::vector<RayHit> hits{{2.5f, 0.25f, 0.5f, {0.0f, 0.0f, 1.0f}, 3, 7}, {}};
  write_hits(folder.path() / "hits.npy", hits);

  std::string header =
      "{'descr': [('t', '<f4'), ('u', '<f4'), ('v', '<f4'), ('normal', '<f4', (3,)), ('instance', '<i4'), "
      "('primitive', '<i4')], 'fortran_order': False, 'shape': (2,), }";
  header.resize(181, ' ');  // With the preamble and the line's end, 3 x 64 bytes.
  const std::string records = array_bytes<float>({2.5f, 0.25f, 0.5f, 0, 0, 1}) +
                              array_bytes<int32_t>({3, 7}) + array_bytes<float>({kInfinity, 0, 0, 0, 0, 0}) +
                              array_bytes<int32_t>({-1, -1});
  EXPECT_EQ(read_whole_file(folder.path() / "hits.npy"), npy_file(header + '\n', records));
}

}  // namespace
}  // namespace glimmer::test
