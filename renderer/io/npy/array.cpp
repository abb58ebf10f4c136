#include "glimmer/io/npy/array.h"

#include <set>

#include <fmt/format.h>

#include "glimmer/io/file_error.h"
#include "glimmer/io/text.h"

namespace glimmer::npy {
namespace {

constexpr std::string_view kMagic = "\x93NUMPY";
constexpr size_t kVersionBytes = 2;
constexpr size_t kDataAlignment = 64;
constexpr size_t kMaxDimensions = 64;  // NumPy's own limit.

/// Reads the preamble and then the header, which is a Python dictionary such as
///   {'descr': '<f4', 'fortran_order': False, 'shape': (100, 8), }
class Parser {
 public:
  Parser(std::string_view bytes, const std::filesystem::path& path)
      : bytes_(bytes), rest_(bytes), path_(path) {}

  Array parse() {
    const size_t header_size = take_preamble();
    const std::string_view header = take_bytes(header_size);
    Array array{.data = rest_};
    rest_ = header;
    take_dictionary(array);
    if (!trim(rest_).empty()) fail("expected the end of the header");
    return array;
  }

 private:
  [[noreturn]] void fail(std::string_view cause) const {
    throw FileError(path_, fmt::format("byte {}", rest_.data() - bytes_.data()), cause);
  }

  std::string_view take_bytes(size_t count) {
    if (count > rest_.size()) fail("the file ends within its header");
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(count);
    return taken;
  }

  size_t take_little_endian(size_t size) {
    size_t number = 0;
    for (size_t index = 0; index < size; ++index) {
      number |= size_t{static_cast<uint8_t>(take_bytes(1).front())} << (8 * index);
    }
    return number;
  }

  /// Returns the size of the header.
  size_t take_preamble() {
    if (!rest_.starts_with(kMagic)) throw FileError(path_, "this is not a .npy file; numpy.save writes one");
    take_bytes(kMagic.size());
    const size_t major = take_little_endian(1);
    const size_t minor = take_little_endian(1);
    if (major < 1 || major > 3 || minor != 0) {
      throw FileError(path_, fmt::format("version {}.{} of the .npy format is not supported", major, minor));
    }
    return take_little_endian(major == 1 ? 2 : 4);
  }

  bool accept(std::string_view token) {
    rest_ = trim(rest_);
    if (!rest_.starts_with(token)) return false;
    rest_.remove_prefix(token.size());
    return true;
  }

  void expect(std::string_view token) {
    if (!accept(token)) fail(fmt::format("expected '{}' in the header", token));
  }

  /// Items between brackets, with commas between them and perhaps after the last.
  template <class TakeItem>
  void take_list(std::string_view opening, std::string_view closing, const TakeItem& take_item) {
    expect(opening);
    while (!accept(closing)) {
      take_item();
      if (accept(closing)) return;
      expect(",");
    }
  }

  void take_dictionary(Array& array) {
    std::set<std::string_view> keys;
    take_list("{", "}", [&] {
      const std::string_view key = take_string();
      expect(":");
      take_value(key, array);
      keys.insert(key);
    });
    if (keys.size() != 3) fail("the header needs 'descr', 'fortran_order' and 'shape'");
  }

  void take_value(std::string_view key, Array& array) {
    if (key == "descr") {
      if (accept("[")) fail("expected plain numbers, not records; use structured_to_unstructured(array)");
      array.type = take_string();
    } else if (key == "fortran_order") {
      array.fortran_order = take_boolean();
    } else if (key == "shape") {
      array.shape = take_shape();
    } else {
      fail("unknown key " + excerpt(key) + " in the header");
    }
  }

  std::string_view take_string() {
    const char quote = accept("'") ? '\'' : '"';
    if (quote == '"' && !accept("\"")) fail("expected a string in the header");
    const size_t length = rest_.find(quote);
    if (length == std::string_view::npos) fail("a string in the header never ends");
    return take_bytes(length + 1).substr(0, length);
  }

  bool take_boolean() {
    if (accept("True")) return true;
    if (!accept("False")) fail("expected True or False in the header");
    return false;
  }

  std::vector<uint64_t> take_shape() {
    std::vector<uint64_t> shape;
    take_list("(", ")", [&] {
      const std::string_view digits = rest_.substr(0, rest_.find_first_not_of("0123456789"));
      const std::optional<uint64_t> length = parse_number<uint64_t>(digits);
      if (!length) fail("expected a length in the header's shape");
      if (shape.size() == kMaxDimensions) fail("the header's shape has too many dimensions");
      shape.push_back(*length);
      take_bytes(digits.size());
      accept("L");  // Python 2 marks its long integers.
    });
    return shape;
  }

  std::string_view bytes_;
  std::string_view rest_;
  const std::filesystem::path& path_;
};

}  // namespace

Array parse_array(std::string_view bytes, const std::filesystem::path& path) {
  return Parser(bytes, path).parse();
}

std::string records_header(std::string_view fields, size_t count) {
  constexpr size_t kPreambleSize = kMagic.size() + kVersionBytes + sizeof(uint16_t);
  std::string header =
      fmt::format("{{'descr': {}, 'fortran_order': False, 'shape': ({},), }}", fields, count);
  while ((kPreambleSize + header.size() + 1) % kDataAlignment != 0) header += ' ';
  header += '\n';

  const std::string version{1, 0};
  const std::string size{static_cast<char>(header.size() & 0xFF), static_cast<char>(header.size() >> 8)};
  return std::string(kMagic) + version + size + header;
}

}  // namespace glimmer::npy
