#include "glimmer/io/ies/ies.h"

#include <algorithm>

#include "glimmer/io/file_error.h"
#include "glimmer/io/text.h"

namespace glimmer {
namespace {

/// The numbers after the TILT line, which run on over any number of lines.
class IesNumbers {
 public:
  IesNumbers(std::string_view text, const std::filesystem::path& path) : path_(path), text_(text) {
    std::ranges::replace(text_, ',', ' ');
    rest_ = without_byte_order_mark(text_);
    std::string line;
    while (!line.starts_with("tilt")) {
      if (rest_.empty()) throw FileError(path, "it has no TILT line, so it is not an IES file");
      line = ascii_lowercase(std::string(trim(take_line(rest_))));
    }
    if (line.find("include") == std::string::npos) return;
    next("the lamp's geometry");
    list(2 * count("the number of tilt angles"), "a tilt angle or factor");
  }

  float next(const char* what) {
    const std::string_view word = take_word(rest_);
    if (word.empty()) throw FileError(path_, std::string("the file ends where it should give ") + what);
    const float number = parse_number<float>(word).value_or(kInfinity);
    if (is_finite(number)) return number;
    throw FileError(path_, line_of(word, text_), std::string("expected ") + what + ", not " + excerpt(word));
  }

  size_t count(const char* what) {
    constexpr float kMost = 1e5f;
    const float number = next(what);
    if (number < 1.0f || number > kMost)
      throw FileError(path_, std::string(what) + " must be from 1 to 100000");
    return static_cast<size_t>(number);
  }

  std::vector<float> list(size_t length, const char* what) {
    std::vector<float> numbers;
    while (numbers.size() < length) numbers.push_back(next(what));
    return numbers;
  }

 private:
  const std::filesystem::path& path_;
  std::string text_;
  std::string_view rest_;
};

/// Type C photometry: vertical angles count from straight down, and horizontal ones about that axis.
struct CandelaTable {
  std::vector<float> vertical;
  std::vector<float> horizontal;
  std::vector<float> values;  ///< The vertical angles of each horizontal one, in turn.

  float at(float from_nadir, float around) const {
    if (from_nadir < vertical.front() || from_nadir > vertical.back()) return 0.0f;
    return interpolated(horizontal, folded(around), [&](size_t plane) {
      return interpolated(vertical, from_nadir,
                          [&](size_t step) { return values[plane * vertical.size() + step]; });
    });
  }

 private:
  /// A file gives only as much of a turn as the lamp's symmetry needs.
  float folded(float around) const {
    if (horizontal.front() == 90.0f) return around < 90.0f ? 180.0f - around : min(around, 540.0f - around);
    if (horizontal.back() <= 180.0f) around = min(around, 360.0f - around);
    return horizontal.back() <= 90.0f ? min(around, 180.0f - around) : around;
  }

  template <class Value>
  static float interpolated(const std::vector<float>& angles, float angle, const Value& value) {
    const auto after = static_cast<size_t>(std::ranges::upper_bound(angles, angle) - angles.begin());
    if (after == 0 || after == angles.size()) return value(after == 0 ? 0 : after - 1);
    return glm::mix(value(after - 1), value(after),
                    (angle - angles[after - 1]) / (angles[after] - angles[after - 1]));
  }
};

CandelaTable read_candela_table(IesNumbers& numbers, const std::filesystem::path& path) {
  numbers.list(2, "the number of lamps, and their lumens");
  float factor = numbers.next("the multiplier");
  const size_t verticals = numbers.count("the number of vertical angles");
  const size_t horizontals = numbers.count("the number of horizontal angles");
  if (numbers.next("the photometric type") != 1.0f)
    throw FileError(path, "only type C photometry can be read; ask the lamp's maker for that");
  numbers.list(4, "the lamp's unit and size");
  factor *= numbers.next("the ballast factor");
  numbers.list(2, "the lamp's power");

  CandelaTable table{numbers.list(verticals, "a vertical angle"),
                     numbers.list(horizontals, "a horizontal angle"),
                     numbers.list(verticals * horizontals, "an intensity")};
  if (!std::ranges::is_sorted(table.vertical) || !std::ranges::is_sorted(table.horizontal))
    throw FileError(path, "its angles are not in rising order");
  for (float& value : table.values) value = clamp(value * factor, 0.0f, 1e12f);
  return table;
}

}  // namespace

LightProfile parse_ies(std::string_view text, const std::filesystem::path& path) {
  IesNumbers numbers(text, path);
  const CandelaTable table = read_candela_table(numbers, path);
  LightProfile profile{FloatImage({table.horizontal.size() == 1 ? 1u : 180u, 360}),
                       std::ranges::max(table.values)};
  if (profile.candela == 0.0f) throw FileError(path, "the lamp gives no light");
  const auto [width, height] = profile.shares.size;
  for (uint32_t row = 0; row < height; ++row) {
    for (uint32_t column = 0; column < width; ++column) {
      profile.shares.at(column, row) =
          Vec4(table.at(180.0f * (row + 0.5f) / height, 360.0f * (column + 0.5f) / width) / profile.candela);
    }
  }
  return profile;
}

}  // namespace glimmer
