#include "glimmer/io/glimmer/value.h"

#include <array>
#include <cmath>
#include <numeric>

#include "glimmer/io/file_error.h"
#include "glimmer/io/text.h"

namespace glimmer::native {
namespace {

/// Twice the number of letters to change, whatever their case. One name within the other counts as close.
size_t spelling_distance(std::string_view first, std::string_view second) {
  constexpr size_t kLettersCompared = 48;  // At the end, where paths differ.
  constexpr size_t kContained = 5;
  const auto tail = [&](std::string_view text) {
    return ascii_lowercase(std::string(text.substr(text.size() - std::min(text.size(), kLettersCompared))));
  };
  const std::string a = tail(first);
  const std::string b = tail(second);
  std::array<size_t, kLettersCompared + 1> row{};
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    size_t diagonal = row[0]++;
    for (size_t index = 1; index <= b.size(); ++index) {
      const size_t replacing = diagonal + (letter == b[index - 1] ? 0 : 1);
      diagonal = row[index];
      row[index] = std::min({replacing, row[index] + 1, row[index - 1] + 1});
    }
  }
  const bool contained =
      std::min(a.size(), b.size()) > 2 && (a.find(b) != std::string::npos || b.find(a) != std::string::npos);
  return contained ? std::min(2 * row[b.size()], kContained) : 2 * row[b.size()];
}

float nearest_float(std::string_view text) {
  // Straight to a float if it fits one: rounding to a double first would get a few of them wrong.
  if (const std::optional<float> number = parse_number<float>(text)) return *number;
  return static_cast<float>(parse_number<double>(text).value_or(NAN));  // Programs write 1e-49 for zero.
}

std::string describe(const Range& range) {
  std::string text = range.whole ? "a whole number" : "a number";
  if (range.lowest > -kLargest) text += " from " + spell_number(range.lowest, range);
  if (range.highest < kLargest) text += " to " + spell_number(range.highest, range);
  return text;
}

std::string describe(const Json& json) {
  if (json.kind == Json::Kind::Null) return "null";
  if (json.kind == Json::Kind::String) return "the text " + excerpt(json.text);
  if (json.kind == Json::Kind::Array) return "a list of " + std::to_string(json.items.size());
  return json.kind == Json::Kind::Object ? "an object" : json.text.substr(0, 40);
}

}  // namespace

std::string spell_number(double number, const Range& range) {
  if (range.whole || number == 0.0) return std::to_string(static_cast<int64_t>(number));
  std::array<char, 32> letters{};
  const auto spell = [&](auto value) {
    return std::to_chars(letters.data(), letters.data() + letters.size(), value).ptr;
  };
  return {letters.data(), range.precise ? spell(number) : spell(static_cast<float>(number))};
}

std::string nearest_spelling(std::string_view wrong, std::span<const std::string_view> candidates) {
  if (candidates.empty()) return "";
  std::pair<size_t, std::string_view> best{SIZE_MAX, ""};
  for (const std::string_view candidate : candidates) {
    best = std::min(best, {spelling_distance(wrong, candidate), candidate});
  }
  return "; the nearest is " + excerpt(best.second);
}

std::vector<std::string_view> split_choices(std::string_view choices) {
  std::vector<std::string_view> names;
  for (size_t start = 0; start < choices.size(); start += names.back().size() + 1) {
    names.push_back(choices.substr(start, choices.find('|', start) - start));
  }
  return names;
}

bool Value::flag() const {
  require(Json::Kind::Boolean, "true or false");
  return json_->text == "true";
}

const std::string& Value::text() const {
  require(Json::Kind::String, "text in quotes");
  return json_->text;
}

size_t Value::choice(std::string_view choices) const {
  const std::string expected = "one of " + std::string(choices);
  require(Json::Kind::String, expected);
  const std::vector<std::string_view> names = split_choices(choices);
  const auto found = std::ranges::find(names, text());
  if (found == names.end()) fail(excerpt(text()) + " is not " + expected + nearest_spelling(text(), names));
  return found - names.begin();
}

double Value::number(const Range& range) const {
  double number = NAN;
  if (json_->kind == Json::Kind::Number) {
    number = nearest_float(json_->text);
    const bool needs_digits = range.precise && std::abs(number) >= 1.0 && std::abs(number) < kLargest;
    if (range.whole || needs_digits) number = parse_number<double>(json_->text).value_or(NAN);
  }
  const bool fits = number >= range.lowest && number <= range.highest;
  if (!fits || (range.whole && number != std::floor(number))) reject(describe(range));
  return number;
}

void Value::numbers(std::span<double> numbers, const Range& range) const {
  if (numbers.size() == 1 || (range.uniform && json_->kind == Json::Kind::Number)) {
    std::ranges::fill(numbers, number(range));
    return;
  }
  if (json_->kind != Json::Kind::Array || json_->items.size() != numbers.size()) {
    reject("a list of " + std::to_string(numbers.size()) + " numbers");
  }
  std::ranges::transform(items(), numbers.begin(), [&](const Value& item) { return item.number(range); });
}

std::vector<Value> Value::items() const {
  require(Json::Kind::Array, "a list in [ ]");
  std::vector<Value> values;
  values.reserve(json_->items.size());
  for (const Json& item : json_->items) {
    values.emplace_back(item, *file_, path_ + '[' + std::to_string(values.size()) + ']');
  }
  return values;
}

std::vector<Value> Value::members() const {
  constexpr size_t kLongestKey = 120;
  require(Json::Kind::Object, "an object in { }");
  std::vector<Value> values;
  values.reserve(json_->items.size());
  for (const Json& item : json_->items) {
    values.emplace_back(item, *file_, (path_.empty() ? "" : path_ + '.') + item.key.substr(0, kLongestKey));
  }
  return values;
}

std::string Value::remark(std::string_view cause) const { return FileError(*file_, place(), cause).what(); }

void Value::fail(std::string_view cause) const { throw FileError(*file_, place(), cause); }

void Value::require(Json::Kind kind, std::string_view expected) const {
  if (json_->kind != kind) reject(expected);
}

void Value::reject(std::string_view expected) const {
  fail("expected " + std::string(expected) + ", but found " + describe(*json_));
}

std::string Value::place() const {
  if (json_->line == 0) return path_;
  return "line " + std::to_string(json_->line) + (path_.empty() ? "" : ", " + path_);
}

}  // namespace glimmer::native
