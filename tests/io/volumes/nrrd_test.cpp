#include <teem/nrrd.h>

#include "glimmer/io/observers.h"
#include "glimmer/io/volumes/write_nrrd.h"
#include "support/grids.h"

namespace glimmer {
namespace {

using TeemArray = std::unique_ptr<Nrrd, Nrrd* (*)(Nrrd*)>;

/// Two cells along x, and whatever `fields` add.
std::string pair_of_cells(const std::string& fields, const std::string& data = "1 2") {
  return "NRRD0005\ntype: float\ndimension: 3\nsizes: 2 1 1\nencoding: text\n" + fields + "\n" + data;
}

std::string in_bytes(const std::string& fields, const std::string& data) {
  return replaced(replaced(pair_of_cells(fields, data), "float", "uchar"), "text", "raw");
}

class NrrdFile : public Loading {
 protected:
  /// The cells are 4 x 3 x 2, and hold 0, 5, 10 and so on, but for a second of -1 if the type allows it.
  std::filesystem::path write_with_teem(const std::string& name, int type, const NrrdEncoding* encoding) {
    const TeemArray array(nrrdNew(), nrrdNuke);
    nrrdAlloc_va(array.get(), type, 3, size_t{4}, size_t{3}, size_t{2});
    for (size_t index = 0; index < 24; ++index)
      nrrdDInsert[type](array->data, index, 5.0 * static_cast<double>(index));
    nrrdDInsert[type](array->data, 1, nrrdTypeIsUnsigned[type] != 0 ? 0.0 : -1.0);
    const std::unique_ptr<NrrdIoState, NrrdIoState* (*)(NrrdIoState*)> state(nrrdIoStateNew(),
                                                                             nrrdIoStateNix);
    state->encoding = encoding;
    std::filesystem::path path = folder.path() / name;
    EXPECT_EQ(nrrdSave(path.c_str(), array.get(), state.get()), 0);
    return path;
  }

  std::vector<float> values_of(const std::string& bytes) {
    return all_values(cells_of(load("a.nrrd", bytes).scene));
  }
  Vec3 second_center(const std::string& fields) {
    return cell_center(load("a.nrrd", pair_of_cells(fields)).scene, {1, 0, 0});
  }
  std::string refusal(const std::string& bytes) { return error_of("a.nrrd", bytes); }
};

TEST_F(NrrdFile, EveryTypeAndEncodingThatTeemWrites) {
  std::vector<float> expected(24);
  for (size_t index = 2; index < 24; ++index) expected[index] = 5.0f * static_cast<float>(index);
  for (int type = nrrdTypeChar; type <= nrrdTypeDouble; ++type) {
    for (const auto* encoding :
         {nrrdEncodingRaw, nrrdEncodingAscii, nrrdEncodingHex, nrrdEncodingGzip, nrrdEncodingBzip2}) {
      for (const char* name : {"a.nrrd", "a.nhdr"}) {
        SCOPED_TRACE(testing::Message() << type << " " << encoding->name << " " << name);
        const LoadedScene loaded = load_scene(write_with_teem(name, type, encoding));
        EXPECT_EQ(cells_of(loaded.scene).size(), UVec3(4, 3, 2));
        EXPECT_EQ(all_values(cells_of(loaded.scene)), expected);
        EXPECT_EQ(loaded.warnings.size(), nrrdTypeIsUnsigned[type] != 0 ? 0u : 1u);
      }
    }
  }
}

TEST_F(NrrdFile, BigEndianSkipsAndUntidyText) {
  EXPECT_THAT(values_of(replaced(in_bytes("endian: big\n", "\1\2\3\4"), "uchar", "short")),
              ElementsAre(258, 772));
  EXPECT_THAT(values_of(in_bytes("line skip: 1\nbyteskip: 1\n", "ab\n\1\2\3\4")), ElementsAre(2, 3));
  EXPECT_THAT(values_of(in_bytes("byte skip: -1\n", "\1\2\3\4")), ElementsAre(3, 4));
  EXPECT_THAT(values_of("\xEF\xBB\xBFNRRD0001\r\n# a: b\r\ntype:=mine\r\nType: UInt8 \r\ndimension: 3\r\n"
                        "sizes: 2  1\t1\r\nencoding: ASCII\r\n\r\n7,\r\n8"),
              ElementsAre(7, 8));
}

TEST_F(NrrdFile, DataFilesAreFoundAndObserved) {
  folder.write("slice 1.raw", "\5");
  folder.write("s08.raw", "\6");
  folder.write("s10.raw", "\7");
  std::vector<std::string> heard;
  const ReadObserver::Listener listener = [&](const std::filesystem::path& path) {
    heard.push_back(path.filename());
  };
  const ReadObserver observer(&listener);
  EXPECT_THAT(values_of(in_bytes("data file: LIST\nS10.raw\n.\\slice 1.raw\n", "")), ElementsAre(7, 5));
  EXPECT_THAT(heard, ElementsAre("a.nrrd", "s10.raw", "slice 1.raw"));
  EXPECT_THAT(values_of(in_bytes("datafile: s%02d.raw 10 8 -2\n", "")), ElementsAre(7, 6));
}

TEST_F(NrrdFile, CellsLieWhereTheHeaderSays) {
  EXPECT_THAT(second_center(""), is_near(Vec3(1, 0, 0)));
  EXPECT_THAT(second_center("spacings: -2.5 NaN nan\n"), is_near(Vec3(-2.5f, 0, 0)));
  EXPECT_THAT(second_center("axis mins: 1 0 NaN\naxis maxs: 9 4 NaN\n"), is_near(Vec3(7, 2, 0)));
  EXPECT_THAT(second_center("axis mins: 1 0 0\naxis maxs: 9 0 0\ncenterings: node node node\n"),
              is_near(Vec3(9, 0, 0)));
  const std::string turned = "space directions: (0, 2, 1) (-1,0,0) (0,0,3)\nspace origin: (10,20,30)\n";
  EXPECT_THAT(second_center(turned), is_near(Vec3(10, 22, 31)));
  EXPECT_THAT(second_center(turned + "space: left-posterior-superior\n"), is_near(Vec3(10, 31, -22)));
  const auto path = folder.write("a.nrrd", pair_of_cells(turned + "space: RAS\n"));
  EXPECT_THAT(cell_center(load_scene(path, {UpAxis::Y}).scene, {1, 0, 0}), is_near(Vec3(10, 22, 31)));
}

TEST_F(NrrdFile, AFourthAxisIsColorOrElseItsFirstVolumeIsShown) {
  const auto with_sizes = [](const std::string& sizes, const std::string& fields) {
    return replaced(pair_of_cells(fields, "1 2 4 8 4 2"), "3\nsizes: 2 1 1", "4\nsizes: " + sizes);
  };
  const Scene colored = load("a.nrrd", with_sizes("3 2 1 1", "")).scene;
  EXPECT_THAT(all_values(grid_of(colored).albedo), ElementsAre(0.25f, 0.5f, 1, 1, 0.5f, 0.25f));
  EXPECT_THAT(values_of(with_sizes("3 2 1 1", "kinds: vector domain domain domain\n")), ElementsAre(1, 8));
  const LoadedScene series =
      load("a.nrrd", with_sizes("2 1 1 3", "space directions: (1,0,0) (0,1,0) (0,0,1) none\n"));
  EXPECT_THAT(all_values(cells_of(series.scene)), ElementsAre(1, 2));
  EXPECT_THAT(series.warnings, ElementsAre(HasSubstr("first of the 3 volumes")));
}

TEST_F(NrrdFile, FaultsAreNamed) {
  const std::string good = pair_of_cells("");
  EXPECT_THAT(refusal("P6\n"), HasSubstr("a.nrrd: line 1: this is not a NRRD"));
  EXPECT_THAT(refusal(replaced(good, "float", "block")), HasSubstr("line 2: type"));
  EXPECT_THAT(refusal(replaced(good, ": 3", ": 2")), HasSubstr("line 3: dimension"));
  EXPECT_THAT(refusal(replaced(good, "2 1 1", "2 1")), HasSubstr("line 4: sizes: it has 2 item"));
  EXPECT_THAT(refusal(replaced(good, "2 1 1", "2 -1 1")), HasSubstr("not a size"));
  EXPECT_THAT(refusal(replaced(good, "2 1 1", "9999 9999 9999")), HasSubstr("values in all"));
  EXPECT_THAT(refusal(replaced(good, "2 1 1", "999 999 999")), HasSubstr("it has 2 of 997002999 values"));
  EXPECT_THAT(refusal(replaced(good, "text", "zrl")), HasSubstr("line 5: encoding"));
  EXPECT_THAT(refusal(replaced(good, "text", "raw")), HasSubstr("endian: this field is missing"));
  EXPECT_THAT(refusal(replaced(good, "\n\n", "\n")), HasSubstr("line 6: expected"));
  EXPECT_THAT(refusal(pair_of_cells("", "1 x")), HasSubstr("is not a number"));
  EXPECT_THAT(refusal(pair_of_cells("type: int\n")), HasSubstr("given twice"));
  EXPECT_THAT(refusal(pair_of_cells("byte skip: -1\n")), HasSubstr("not a count"));
  EXPECT_THAT(refusal(pair_of_cells("space directions: (1,0,0) (1,0,0) (0,0,1)\n")),
              HasSubstr("do not span"));
  EXPECT_THAT(refusal(pair_of_cells("space directions: none (1,0) (0,1)\n")), HasSubstr("only two"));
  EXPECT_THAT(refusal(pair_of_cells("space origin: (1,2)\n")), HasSubstr("not a vector"));
  EXPECT_THAT(refusal(pair_of_cells("data file: gone.raw\n")), HasSubstr("gone.raw: No such file"));
  EXPECT_THAT(refusal(pair_of_cells("data file: %s 1 2 1\n")), HasSubstr("its pattern"));
  EXPECT_THAT(refusal(pair_of_cells("data file: %d 1 2 0\n")), HasSubstr("its numbers"));
  EXPECT_THAT(refusal(pair_of_cells("data file: %d 1 3 1\n")), HasSubstr("equally"));
  for (const auto* encoding : {nrrdEncodingGzip, nrrdEncodingBzip2}) {
    const std::string packed = test::read_whole_file(write_with_teem("b.nrrd", nrrdTypeShort, encoding));
    EXPECT_THAT(refusal(packed.substr(0, packed.size() - 1)), HasSubstr("data is truncated"));
    EXPECT_THAT(refusal(replaced(packed, "4 3 2", "999 999 999")), HasSubstr("unpacks to 48 of"));
  }
}

TEST_F(NrrdFile, SurvivesDamage) {
  expect_to_survive_damage(
      "a.nrrd", pair_of_cells("space directions: (0,2,1) (-1,0,0) (0,0,3)\nspace origin: (1,2,3)\n"));
  for (const auto* encoding : {nrrdEncodingHex, nrrdEncodingGzip, nrrdEncodingBzip2})
    expect_to_survive_damage("a.nrrd",
                             test::read_whole_file(write_with_teem("b.nrrd", nrrdTypeShort, encoding)));
}

TEST_F(NrrdFile, WhatIsWrittenIsReadBackByTeemAndByGlimmer) {
  std::vector<float> values(size_t{11} * 3 * 9);
  for (size_t index = 0; index < values.size(); ++index)
    values[index] = 0.1f * static_cast<float>(index % 17);
  const Transform placement = translation({1, 2, 3}) * rotation({0, 0, 1}, 90.0f) * scaling({22, 3, 4.5f});
  const std::filesystem::path path = folder.path() / "out.nrrd";
  write_nrrd(path, Cells({11, 3, 9}, 1, values), placement);

  const TeemArray array(nrrdNew(), nrrdNuke);
  ASSERT_EQ(nrrdLoad(array.get(), path.c_str(), nullptr), 0);
  ASSERT_EQ(array->type, nrrdTypeFloat);
  ASSERT_EQ(UVec3(array->axis[0].size, array->axis[1].size, array->axis[2].size), UVec3(11, 3, 9));
  EXPECT_TRUE(std::ranges::equal(values, std::span(static_cast<const float*>(array->data), values.size())));
  const auto to_vec3 = [](const double* numbers) { return Vec3(numbers[0], numbers[1], numbers[2]); };
  EXPECT_THAT(to_vec3(array->axis[0].spaceDirection), is_near(Vec3(0, 2, 0)));
  EXPECT_THAT(to_vec3(array->spaceOrigin), is_near(Vec3(0.5f, 3, 3.25f)));

  const Scene scene = load_scene(path).scene;
  EXPECT_EQ(all_values(cells_of(scene)), values);
  EXPECT_THAT(cell_center(scene, {10, 2, 8}), is_near(Vec3(-1.5f, 23, 7.25f)));
}

}  // namespace
}  // namespace glimmer
