// A NRRD's values: in its own file or in others, as bytes, packed bytes, hexadecimal digits or words.
#include <fmt/format.h>

#include "glimmer/io/file_error.h"
#include "glimmer/io/import/decompress.h"
#include "glimmer/io/text.h"
#include "glimmer/io/volumes/nrrd_header.h"
#include "glimmer/io/volumes/scalars.h"

namespace glimmer::nrrd {
namespace {

enum class Encoding : uint8_t { Raw, Text, Hex, Gzip, Bzip2 };

template <class Value>
struct Spellings {
  std::string_view names;  ///< Each is between bars.
  Value value;
};

constexpr auto kTypes = std::to_array<Spellings<ScalarType>>({
    {"|signed char|int8|int8_t|", kScalar<int8_t>},
    {"|uchar|unsigned char|uint8|uint8_t|", kScalar<uint8_t>},
    {"|short|short int|signed short|signed short int|int16|int16_t|", kScalar<int16_t>},
    {"|ushort|unsigned short|unsigned short int|uint16|uint16_t|", kScalar<uint16_t>},
    {"|int|signed int|int32|int32_t|", kScalar<int32_t>},
    {"|uint|unsigned int|uint32|uint32_t|", kScalar<uint32_t>},
    {"|longlong|long long|long long int|signed long long|signed long long int|int64|int64_t|",
     kScalar<int64_t>},
    {"|ulonglong|unsigned long long|unsigned long long int|uint64|uint64_t|", kScalar<uint64_t>},
    {"|float|", kScalar<float>},
    {"|double|", kScalar<double>},
});

constexpr auto kEncodings = std::to_array<Spellings<Encoding>>({
    {"|raw|", Encoding::Raw},
    {"|txt|text|ascii|", Encoding::Text},
    {"|hex|", Encoding::Hex},
    {"|gz|gzip|", Encoding::Gzip},
    {"|bz2|bzip2|", Encoding::Bzip2},
});

constexpr auto kIsBigEndian = std::to_array<Spellings<bool>>({{"|little|", false}, {"|big|", true}});

template <class Value, size_t Count>
Value look_up(const Header& header, std::string_view field,
              const std::array<Spellings<Value>, Count>& table) {
  const std::string word = header.required(field);
  for (const auto& [names, value] : table) {
    if (names.find('|' + word + '|') != std::string_view::npos) return value;
  }
  header.fail(field, excerpt(word) + " cannot be read");
}

int32_t read_skip(const Header& header, std::string_view field, int32_t lowest) {
  const std::optional<int32_t> count = header.has(field) ? parse_number<int32_t>(header.text(field)) : 0;
  if (!count || *count < lowest) header.fail(field, excerpt(header.text(field)) + " is not a count");
  return *count;
}

class Decoder {
 public:
  explicit Decoder(const Header& header)
      : type_(look_up(header, "type", kTypes)),
        encoding_(look_up(header, "encoding", kEncodings)),
        is_big_endian_(type_.size > 1 && encoding_ != Encoding::Text &&
                       look_up(header, "endian", kIsBigEndian)),
        line_skip_(read_skip(header, "line skip", 0)),
        byte_skip_(read_skip(header, "byte skip", encoding_ == Encoding::Raw ? kToTheLast : 0)) {}

  std::vector<float> decode(ByteReader data, uint64_t count) const {
    for (int32_t line = 0; line < line_skip_; ++line)
      data.take(std::min(data.rest().find('\n'), data.rest().size()) + 1);
    if (encoding_ == Encoding::Text) return decode_words(data.after(byte_skip_), count);
    std::string bytes = to_bytes(data, count * type_.size);
    for (auto value = bytes.begin(); is_big_endian_ && value != bytes.end(); value += type_.size)
      std::reverse(value, value + type_.size);
    return type_.decode_all(bytes);
  }

 private:
  static constexpr int32_t kToTheLast = -1;  ///< The data is whatever ends the file.

  std::string to_bytes(ByteReader& data, uint64_t size) const {
    if (byte_skip_ == kToTheLast)
      return std::string(data.after(std::max(data.rest().size(), size) - size).take(size));
    if (encoding_ == Encoding::Raw) return std::string(data.after(byte_skip_).take(size));
    if (encoding_ == Encoding::Hex) return decode_digits(data.after(byte_skip_), size);
    const uint64_t needed = byte_skip_ + size;
    std::string bytes =
        encoding_ == Encoding::Gzip ? decompress_deflate(data, needed) : decompress_bzip2(data, needed);
    if (bytes.size() < needed)
      data.fail(fmt::format("the data unpacks to {} of {} bytes", bytes.size(), needed));
    bytes.erase(0, byte_skip_).resize(size);
    return bytes;
  }

  static std::string decode_digits(ByteReader data, uint64_t size) {
    const auto take_digit = [&] {
      char letter = ' ';
      while (is_space(letter)) letter = data.read<char>();
      int digit = 0;
      if (std::from_chars(&letter, &letter + 1, digit, 16).ec != std::errc())
        data.fail("expected a hexadecimal digit");
      return digit;
    };
    std::string bytes;
    while (bytes.size() < size) {
      const int high = take_digit();
      bytes.push_back(static_cast<char>(16 * high + take_digit()));
    }
    return bytes;
  }

  static std::vector<float> decode_words(ByteReader data, uint64_t count) {
    constexpr std::string_view kSeparators = " \t\n\v\f\r,";
    std::vector<float> values;
    while (values.size() < count) {
      const size_t start = data.rest().find_first_not_of(kSeparators);
      if (start == std::string_view::npos)
        data.fail(fmt::format("the file is truncated: it has {} of {} values", values.size(), count));
      data.take(start);
      const std::string_view word = data.rest().substr(0, data.rest().find_first_of(kSeparators));
      const std::optional<double> value = parse_number<double>(word);
      if (!value) data.fail(excerpt(word) + " is not a number");
      values.push_back(static_cast<float>(*value));
      data.take(word.size());
    }
    return values;
  }

  ScalarType type_;
  Encoding encoding_;
  bool is_big_endian_;
  int32_t line_skip_;
  int32_t byte_skip_;
};

/// From such as "slice%03d.raw 1 64 1", whose numbers are the first, the last and the step. Empty if it is
/// not.
std::vector<std::string> numbered_files(const Header& header) {
  constexpr int64_t kMaxFiles = 1 << 16;
  std::string_view words = header.text("data file");
  const std::string_view pattern = take_word(words);
  const std::optional<int32_t> first = parse_number<int32_t>(take_word(words));
  const std::optional<int32_t> last = parse_number<int32_t>(take_word(words));
  const std::optional<int32_t> step = parse_number<int32_t>(take_word(words));
  const size_t percent = pattern.find('%');
  if (percent == std::string_view::npos || !first || !last || !step) return {};

  const size_t letter = pattern.find_first_not_of("0123456789", percent + 1);
  const int64_t count = *step == 0 ? 0 : (int64_t{*last} - *first) / *step + 1;
  if (letter == std::string_view::npos || pattern[letter] != 'd' || letter - percent > 3)
    header.fail("data file", "its pattern needs a number such as %d or %03d");
  if (count < 1 || count > kMaxFiles)
    header.fail("data file", fmt::format("its numbers must give from 1 to {} files", kMaxFiles));
  const int width = parse_number<int>(pattern.substr(percent + 1, letter - percent - 1)).value_or(1);
  std::vector<std::string> names;
  for (int64_t index = 0; index < count; ++index) {
    std::string number = std::to_string(*first + index * *step);
    number.insert(0, std::max<int64_t>(width - std::ssize(number), 0),
                  pattern[percent + 1] == '0' ? '0' : ' ');
    names.push_back(std::string(pattern).replace(percent, letter + 1 - percent, number));
  }
  return names;
}

std::vector<std::string> data_files(const Header& header) {
  if (!header.listed_files().empty()) return {header.listed_files().begin(), header.listed_files().end()};
  std::vector<std::string> names = numbered_files(header);
  if (names.empty()) names.emplace_back(header.text("data file"));
  return names;
}

}  // namespace

std::vector<float> read_values(const Header& header, std::string_view bytes, uint64_t count, Import& import) {
  const Decoder decoder(header);
  if (!header.has("data file"))
    return decoder.decode(ByteReader(bytes, import.path()).after(header.size()), count);

  const std::vector<std::string> names = data_files(header);
  if (count % names.size() != 0)
    header.fail("data file", fmt::format("{} files cannot share {} values equally", names.size(), count));
  std::vector<float> values;
  for (const std::string& name : names) {
    const std::filesystem::path path = import.resolve(name);
    try {
      const std::string data = import.read_raw_data(name);
      const std::vector<float> part = decoder.decode({data, path}, count / names.size());
      values.insert(values.end(), part.begin(), part.end());
    } catch (const FileError& error) {
      header.fail("data file", error.what());
    }
  }
  return values;
}

}  // namespace glimmer::nrrd
