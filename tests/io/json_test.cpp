#include <gmock/gmock.h>

#include "glimmer/io/file_error.h"
#include "glimmer/io/json/json_view.h"

namespace glimmer {
namespace {

using testing::HasSubstr;

std::string error_in(const std::function<void()>& work) {
  try {
    work();
  } catch (const FileError& error) {
    return error.what();
  }
  return "no error";
}

std::string reprinted(std::string_view text, JsonDialect dialect) {
  return print_json(parse_json(text, "a", dialect), JsonStyle::Compact);
}

TEST(JsonParsing, AHandwrittenFileKeepsItsOrderAndItsDigits) {
  EXPECT_EQ(reprinted("\xEF\xBB\xBF{\"z\": [1.50, 1e3, -2], // Why.\n /* Who. */ \"a\": null}",
                      JsonDialect::Handwritten),
            R"({"z":[1.50,1e3,-2],"a":null})");
  EXPECT_EQ(reprinted("0.1000000000000000055511151231257827021181583404541015625", JsonDialect::Handwritten),
            "0.1");
}

TEST(JsonParsing, TheFirstRepeatedKeyIsAnErrorExceptInGltf) {
  const std::string text = "{\"b\": 1,\r\"a\": 2,\r\n\"b\": 3,\n\"a\": 4, \"b\": 5}";
  EXPECT_EQ(error_in([&] { parse_json(text, "f"); }), "f: line 3: 'b' was already given on line 1");
  EXPECT_EQ(reprinted(text, JsonDialect::Gltf), R"({"a":4,"b":5})");
  EXPECT_THAT(error_in([] { parse_json("{} // No.", "f", JsonDialect::Gltf); }), HasSubstr("not valid glTF"));
}

TEST(JsonParsing, NestingIsAllowedRightUpToTheLimit) {
  for (const auto& [dialect, limit] : {std::pair(JsonDialect::Handwritten, 64), {JsonDialect::Gltf, 128}}) {
    const std::string deepest = std::string(limit, '[') + std::string(limit, ']');
    EXPECT_EQ(reprinted(deepest, dialect), deepest);
    EXPECT_THAT(error_in([&] { parse_json("[" + deepest + "]", "f", dialect); }),
                HasSubstr(std::to_string(limit) + " deep"));
  }
}

TEST(JsonViews, ErrorsNameThePlaceInTheWordsOfTheirDialect) {
  const std::string text = "{\"list\": [[], 7\n, {\"x\": 0,\n\"y\": [true, 2\n]}]}";
  const Json handwritten = parse_json(text, "f");
  const JsonFile handwritten_file(handwritten, "f");
  const JsonView list = handwritten_file.root()["list"];
  EXPECT_EQ(error_in([&] { list.item(2)["y"].item(1).text(); }),
            "f: line 3, list[2].y[1]: expected text in quotes, but found 2");
  EXPECT_EQ(list.item(1).warning("odd"), "f: line 1, list[1]: odd");

  const Json gltf = parse_json(text, "f", JsonDialect::Gltf);
  const JsonFile gltf_file(gltf, "f", JsonDialect::Gltf);
  const JsonView object = gltf_file.root()["list"].item(2);
  EXPECT_EQ(error_in([&] { object["y"].item(1).text(); }), "f: list[2].y[1]: it must be a string");
  EXPECT_EQ(error_in([&] { object["w"]["deeper"].number(); }), "f: list[2].w: it is missing");
  EXPECT_EQ(error_in([&] { object["y"].item(1).index_in(object["y"]); }),
            "f: list[2].y[1]: list[2].y[2] does not exist");
}

TEST(JsonViews, NumbersAreRoundedOnceAndCoordinatesNotAtAll) {
  // The first is just above the midpoint of two floats, but its nearest double is exactly on it.
  const Json json = parse_json("[1.0000000596046448, 6378137.125001, 1e-49, 3.0, 18446744073709551615]", "f");
  const JsonFile file(json, "f");
  const std::vector<JsonView> numbers = file.root().items();
  EXPECT_EQ(numbers[0].number_in({}), 1.0 + 0x1p-23);
  EXPECT_EQ(numbers[1].number_in({.precise = true}), 6378137.125001);
  EXPECT_EQ(numbers[2].number_in({}), 0.0);
  EXPECT_EQ(numbers[3].whole(), 3u);
  EXPECT_EQ(numbers[4].whole(), UINT64_MAX);
}

TEST(JsonPrinting, EachStyleHasItsLayout) {
  const Json json =
      Json().add("v", Vec2(0.1f, INFINITY)).add("t", Json::real(2.0)).add("none", Json::array());
  EXPECT_EQ(print_json(json, JsonStyle::Compact), R"({"v":[0.1,0],"t":2.0,"none":[]})");
  EXPECT_EQ(print_json(Json::array({Json::printed(json), Json::real(NAN)}), JsonStyle::Compact),
            R"([{"v":[0.1,0],"t":2.0,"none":[]},null])");
  EXPECT_EQ(print_json(json, JsonStyle::Readable),
            "{\n  \"v\": [0.1, 0],\n  \"t\": 2.0,\n  \"none\": []\n}\n");
  EXPECT_EQ(print_json(json, JsonStyle::Report),
            "{\n  \"v\": [\n    0.1,\n    0\n  ],\n  \"t\": 2.0,\n  \"none\": []\n}\n");
}

TEST(JsonPrinting, AnyBytesBecomeValidText) {
  const Json json = Json().add("a\"\\", "caf\xE9 \xC3\xA9\x01");
  EXPECT_EQ(print_json(json, JsonStyle::Compact), R"({"a\"\\":"café é\u0001"})");
  EXPECT_THAT(print_json(json, JsonStyle::Report), HasSubstr("caf\uFFFD é"));
}

}  // namespace
}  // namespace glimmer
