// The small codings that several formats share.
#include "glimmer/io/encodings.h"

#include "glimmer/io/image/read_image.h"
#include "glimmer/io/image/texels.h"
#include "glimmer/io/text.h"
#include "support/loading.h"

namespace glimmer {
namespace {

TEST(Base64, GivesTheExamplesOfRfc4648) {
  const std::string_view word = "foobar";
  const std::array texts{"", "Zg==", "Zm8=", "Zm9v", "Zm9vYg==", "Zm9vYmE=", "Zm9vYmFy"};
  for (size_t length = 0; length <= word.size(); ++length) {
    EXPECT_EQ(encode_base64(word.substr(0, length)), texts[length]);
    EXPECT_EQ(decode_base64(texts[length]), word.substr(0, length));
  }
  EXPECT_EQ(decode_base64("Zm9v\r\nYg"), "foob");
  EXPECT_EQ(decode_base64("Zm?v"), std::nullopt);
}

TEST(Utf8, OnlyWellFormedSequencesHaveALength) {
  EXPECT_EQ(utf8_sequence_length("ab"), 1u);
  EXPECT_EQ(utf8_sequence_length("é!"), 2u);
  EXPECT_EQ(utf8_sequence_length("椅子"), 3u);
  EXPECT_EQ(utf8_sequence_length("\xF4\x8F\xBF\xBF"), 4u);
  for (const char* wrong : {"\x80", "\xC3", "\xE9t\xE9", "\xC0\xAF", "\xED\xA0\x80", "\xF4\x90\x80\x80"})
    EXPECT_EQ(utf8_sequence_length(wrong), 0u) << testing::PrintToString(wrong);
}

TEST(Excerpt, IsNeverCutWithinALetter) {
  const std::string start(58, 'a');
  EXPECT_EQ(excerpt(start + "é"), "'" + start + "é'");
  EXPECT_EQ(excerpt(start + "é!"), "'" + start + "é...'");
  EXPECT_EQ(excerpt(start + "椅子"), "'" + start + "...'");
}

TEST(Pfm, ItsHeaderMayEndItsLinesInAnyWay) {
  const auto value = std::bit_cast<float>(0x4000000Au);  // Its first byte is a line feed.
  for (const char* header : {"Pf\n1 1\n-1\n", "Pf\r\n1 1\r\n-1\r\n", "Pf\r1 1\r-1\r"})
    EXPECT_EQ(std::get<FloatImage>(decode_image(header + bytes_of(value), "a.pfm")).at(0, 0).r, value);
}

TEST(ImageValue, BlendsNeighboursAndWrapsInEachWay) {
  FloatImage ramp({4, 1});
  for (uint32_t x = 0; x < 4; ++x) ramp.at(x, 0) = Vec4(static_cast<float>(x));
  const auto at = [&](float texels, Wrap wrap) {
    return image_value(ramp, {.wrap_u = wrap}, {texels / 4.0f, 0.5f}).r;
  };
  EXPECT_EQ(at(1.75f, Wrap::Repeat), 1.25f);
  EXPECT_EQ(at(0.0f, Wrap::Repeat), 1.5f);
  EXPECT_EQ(at(5.5f, Wrap::Repeat), 1.0f);
  EXPECT_EQ(at(5.5f, Wrap::Mirror), 2.0f);
  EXPECT_EQ(at(-1.5f, Wrap::Mirror), 1.0f);
  EXPECT_EQ(at(5.5f, Wrap::Clamp), 3.0f);
}

}  // namespace
}  // namespace glimmer
