#include "glimmer/io/ply/elements.h"

#include <array>
#include <bit>
#include <cmath>
#include <cstring>

#include <fmt/format.h>

#include "glimmer/io/file_error.h"
#include "glimmer/io/text.h"

namespace glimmer::ply {
namespace {

enum class Encoding : uint8_t { Text, LittleEndian, BigEndian };

/// The two spellings of each Type, in its order.
constexpr std::array<std::array<std::string_view, 2>, 10> kTypeNames{{{"char", "int8"},
                                                                      {"uchar", "uint8"},
                                                                      {"short", "int16"},
                                                                      {"ushort", "uint16"},
                                                                      {"int", "int32"},
                                                                      {"uint", "uint32"},
                                                                      {"long", "int64"},
                                                                      {"ulong", "uint64"},
                                                                      {"float", "float32"},
                                                                      {"double", "float64"}}};

/// In Type's order.
constexpr std::array<size_t, 10> kTypeSizes{1, 1, 2, 2, 4, 4, 8, 8, 4, 8};

template <class Number>
double decode_as(const char* bytes, bool is_swapped) {
  std::array<char, sizeof(Number)> raw;
  std::memcpy(raw.data(), bytes, raw.size());
  if (is_swapped) std::ranges::reverse(raw);
  return static_cast<double>(std::bit_cast<Number>(raw));
}

double decode_number(Type type, const char* bytes, bool is_swapped) {
  static constexpr std::array kDecoders{
      decode_as<int8_t>,   decode_as<uint8_t>, decode_as<int16_t>,  decode_as<uint16_t>, decode_as<int32_t>,
      decode_as<uint32_t>, decode_as<int64_t>, decode_as<uint64_t>, decode_as<float>,    decode_as<double>};
  return kDecoders[static_cast<size_t>(type)](bytes, is_swapped);
}

class Parser {
 public:
  Parser(std::string_view bytes, const std::filesystem::path& path)
      : bytes_(bytes), rest_(without_byte_order_mark(bytes)), path_(path) {}

  std::vector<Element> parse() {
    std::vector<Element> elements = take_header();
    for (Element& element : elements) take_rows(element);
    if (encoding_ == Encoding::Text) {
      const std::string_view surplus = take_word(rest_);
      if (!surplus.empty()) fail_at(surplus, "there is more data than the header declares");
    }
    return elements;
  }

 private:
  [[noreturn]] void fail_at(std::string_view text, std::string_view cause) const {
    throw FileError(path_, line_of(text, bytes_), cause);
  }

  [[noreturn]] void fail_in_data(std::string_view cause) const {
    if (encoding_ == Encoding::Text) fail_at(rest_, cause);
    throw FileError(path_, fmt::format("byte {}", rest_.data() - bytes_.data()), cause);
  }

  std::vector<Element> take_header() {
    if (trim(take_line(rest_)) != "ply")
      throw FileError(path_, "not a PLY file: its first line must be 'ply'");
    // Binary data may begin with a line feed, which must not be taken for part of the header's last line.
    const bool lines_end_in_return = *(rest_.data() - 1) == '\r';
    std::vector<Element> elements;
    while (!rest_.empty()) {
      std::string_view line = take_line(rest_);
      const std::string_view keyword = take_word(line);
      if (keyword == "format") {
        encoding_ = to_encoding(take_word(line));
      } else if (keyword == "element") {
        elements.push_back(to_element(line));
      } else if (keyword == "property") {
        if (elements.empty()) fail_at(keyword, "a property comes before any element");
        elements.back().properties.push_back(to_property(line));
      } else if (keyword == "end_header") {
        if (!encoding_) fail_at(keyword, "the header has no 'format' line");
        if (lines_end_in_return && *(rest_.data() - 1) == '\n') rest_ = {rest_.data() - 1, rest_.size() + 1};
        return elements;
      }  // Anything else is a comment, which some exporters do not mark as one.
    }
    fail_at(rest_, "the file ends before 'end_header'");
  }

  Encoding to_encoding(std::string_view word) const {
    if (word == "ascii") return Encoding::Text;
    if (word == "binary_little_endian") return Encoding::LittleEndian;
    if (word == "binary_big_endian") return Encoding::BigEndian;
    fail_at(word, "unknown format " + excerpt(word));
  }

  Type to_type(std::string_view word) const {
    for (size_t index = 0; index < kTypeNames.size(); ++index) {
      if (word == kTypeNames[index][0] || word == kTypeNames[index][1]) return static_cast<Type>(index);
    }
    fail_at(word, "unknown type " + excerpt(word));
  }

  Element to_element(std::string_view line) const {
    const std::string_view name = take_word(line);
    const std::optional<uint32_t> count = parse_number<uint32_t>(take_word(line));
    if (!count) fail_at(name, "an element needs a name and a count below 2^32");
    return {.name = std::string(name), .count = *count};
  }

  Property to_property(std::string_view line) const {
    Property property;
    std::string_view type = take_word(line);
    if (type == "list") {
      property.length_type = to_type(take_word(line));
      type = take_word(line);
    }
    property.type = to_type(type);
    property.name = take_word(line);
    return property;
  }

  void take_rows(Element& element) {
    if (element.properties.empty()) return;
    // Every value takes at least a byte, so this bounds what a false count can make us reserve.
    if (element.count > rest_.size() / element.properties.size()) {
      fail_in_data(fmt::format("the file is truncated: it is too short for {} rows of {}", element.count,
                               excerpt(element.name)));
    }
    if (encoding_ != Encoding::Text && std::ranges::none_of(element.properties, [](const Property& property) {
          return property.length_type.has_value();
        }))
      return point_at_rows(element);
    for (Property& property : element.properties) property.values.reserve(element.count);
    for (size_t row = 0; row < element.count; ++row) {
      for (Property& property : element.properties) {
        const uint32_t length =
            property.length_type ? property.lengths.emplace_back(take_length(*property.length_type)) : 1;
        for (uint32_t item = 0; item < length; ++item) property.values.push_back(take_value(property.type));
      }
      if (encoding_ == Encoding::Text && !trim(take_line(rest_)).empty())
        element.has_undeclared_values = true;
    }
  }

  bool is_swapped() const {
    return (encoding_ == Encoding::BigEndian) != (std::endian::native == std::endian::big);
  }

  void point_at_rows(Element& element) {
    size_t stride = 0;
    for (const Property& property : element.properties)
      stride += kTypeSizes[static_cast<size_t>(property.type)];
    const char* next = take_bytes(stride * element.count);
    for (Property& property : element.properties) {
      property.stored = next;
      property.stride = stride;
      property.is_swapped = is_swapped();
      if (element.count > 0) next += kTypeSizes[static_cast<size_t>(property.type)];
    }
  }

  uint32_t take_length(Type type) {
    const double length = take_value(type);
    if (!(length >= 0.0 && length <= UINT32_MAX && length == std::floor(length))) {
      fail_in_data(fmt::format("a list cannot have {} items", length));
    }
    return static_cast<uint32_t>(length);
  }

  double take_value(Type type) {
    if (encoding_ == Encoding::Text) return take_text();
    return decode_number(type, take_bytes(kTypeSizes[static_cast<size_t>(type)]), is_swapped());
  }

  double take_text() {
    const std::string_view word = take_word(rest_);
    if (word.empty()) fail_in_data("the file is truncated");
    const std::optional<double> number = parse_number<double>(word);
    if (!number) fail_at(word, excerpt(word) + " is not a number");
    return *number;
  }

  const char* take_bytes(size_t count) {
    if (rest_.size() < count) fail_in_data("the file is truncated");
    rest_.remove_prefix(count);
    return rest_.data() - count;
  }

  std::string_view bytes_;
  std::string_view rest_;
  const std::filesystem::path& path_;
  std::optional<Encoding> encoding_;
};

}  // namespace

double Property::at(size_t row) const {
  return stored ? decode_number(type, stored + row * stride, is_swapped) : values[row];
}

std::vector<Element> parse_elements(std::string_view bytes, const std::filesystem::path& path) {
  return Parser(bytes, path).parse();
}

}  // namespace glimmer::ply
