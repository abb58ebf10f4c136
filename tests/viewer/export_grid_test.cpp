// `glimmer export` to NRRD, in the real program. Teem reads what it writes.
#include <teem/nrrd.h>

#include "program_support/program_fixture.h"

namespace glimmer::test {
namespace {

class ExportGrid : public Program {
 protected:
  ExportGrid() {
    folder.write("two.glimmer", R"({"glimmer": 2, "environment": {"kind": "sky"}, "nodes": {
      "Block": {"shape": {"kind": "grid", "size": 102, "interior": 1, "faces": [0.1, 0.2, 0.3]}},
      "Speck": {"shape": {"kind": "grid", "size": 1, "faces": 7}}}})");
  }

  std::vector<float> exported(const Arguments& arguments) const {
    const Outcome outcome = run(Arguments{"export", "-o", "out.nrrd"} + arguments);
    EXPECT_EQ(outcome.status, 0) << outcome.errors;
    const std::unique_ptr<Nrrd, Nrrd* (*)(Nrrd*)> array(nrrdNew(), nrrdNuke);
    if (nrrdLoad(array.get(), (folder.path() / "out.nrrd").c_str(), nullptr) != 0) return {};
    const auto* values = static_cast<const float*>(array->data);
    return {values, values + nrrdElementNumber(array.get())};
  }
};

TEST_F(ExportGrid, ADeclaredGridIsRightInEveryCell) {
  const auto is_outermost = [](int index) { return index % 102 == 0 || index % 102 == 101; };
  std::vector<float> expected(size_t{102} * 102 * 102, 1.0f);
  for (int index = 0; index < std::ssize(expected); ++index) {
    if (is_outermost(index / 102 / 102)) expected[index] = 0.3f;
    if (is_outermost(index / 102)) expected[index] = 0.2f;
    if (is_outermost(index)) expected[index] = 0.1f;
  }
  for (const char* device : {"cpu", "auto"})
    EXPECT_TRUE(exported({"two.glimmer", "--grid", "Block", "--device", device}) == expected) << device;
}

TEST_F(ExportGrid, AFilesGridIsConverted) {
  folder.write("in.nrrd", "NRRD0001\ntype: uchar\ndimension: 3\nsizes: 1 2 1\nencoding: text\n\n4 5");
  EXPECT_THAT(exported({"in.nrrd"}), testing::ElementsAre(4, 5));
  expect_one_line({"export", "in.nrrd", "-o", "in.nrrd"}, 1, "the scene imports this file");
}

TEST_F(ExportGrid, TheChoiceMustBeClear) {
  EXPECT_THAT(exported({"two.glimmer", "--grid", "1"}), testing::ElementsAre(7));
  expect_one_line({"export", "two.glimmer", "-o", "a.nrrd"}, 1, "several grids; give --grid");
  expect_one_line({"export", "two.glimmer", "-o", "a.nrrd", "--grid", "2"}, 1, "there is no grid");
  expect_one_line({"export", "two.glimmer", "-o", "a.glb", "--grid", "1"}, 2, "only for a .nrrd");
  expect_one_line({"export", "cards.obj", "-o", "a.nrrd"}, 1, "shows no grid");
}

}  // namespace
}  // namespace glimmer::test
