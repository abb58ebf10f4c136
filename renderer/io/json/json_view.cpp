#include "glimmer/io/json/json_view.h"

#include <algorithm>
#include <cmath>

#include "glimmer/io/file_error.h"
#include "glimmer/io/text.h"
#include "glimmer/math/color.h"

namespace glimmer {
namespace {

/// The parser has refused numbers that are too large for a double, so only one that is too small can fail.
double to_double(const Json& number) { return parse_number<double>(number.text()).value_or(0.0); }

/// Rounding to a double first would give the wrong float for a few numbers, so that is only done for those
/// that are out of a float's range, such as the 1e-49 that some programs write for zero.
float to_float(const Json& number) {
  const std::optional<float> nearest = parse_number<float>(number.text());
  return nearest ? *nearest : static_cast<float>(to_double(number));
}

std::string_view describe_kind(Json::Kind kind, JsonDialect dialect) {
  const bool is_gltf = dialect == JsonDialect::Gltf;
  switch (kind) {
    case Json::Kind::Boolean:
      return "true or false";
    case Json::Kind::String:
      return is_gltf ? "a string" : "text in quotes";
    case Json::Kind::Array:
      return is_gltf ? "an array" : "a list in [ ]";
    case Json::Kind::Object:
      return is_gltf ? "an object" : "an object in { }";
    default:
      return "a number";
  }
}

std::string describe_range(const NumberRange& range) {
  std::string text = range.whole ? "a whole number" : "a number";
  if (range.lowest > -NumberRange::kLargest)
    text.append(" from ").append(shortest_number(range.lowest, range).text());
  if (range.highest < NumberRange::kLargest)
    text.append(" to ").append(shortest_number(range.highest, range).text());
  return text;
}

std::string describe_value(const Json& json) {
  if (json.is_null()) return "null";
  if (json.is_string()) return "the text " + excerpt(json.text());
  if (json.is_array()) return "a list of " + std::to_string(json.size());
  return json.is_object() ? "an object" : std::string(json.text());
}

const JsonMember* find_member(std::span<const JsonMember> members, std::string_view key, bool are_sorted) {
  const auto found = are_sorted ? std::ranges::lower_bound(members, key, {}, &JsonMember::key)
                                : std::ranges::find(members, key, &JsonMember::key);
  return found != members.end() && found->key == key ? &*found : nullptr;
}

}  // namespace

Json shortest_number(double number, const NumberRange& range) {
  if (range.whole || number == 0.0) return static_cast<int64_t>(number);
  return range.precise ? Json(number) : Json(static_cast<float>(number));
}

const Json& JsonView::json() const {
  static const Json null;
  return *this ? *value_ : null;
}

JsonView JsonView::operator[](std::string_view key) const {
  if (!*this) return *this;
  require(Json::Kind::Object);
  const JsonMember* member = find_member(value_->members(), key, file_->dialect_ == JsonDialect::Gltf);
  return member && !member->value.is_null() ? JsonView(*file_, member->value, &member->key) : absent(key);
}

std::vector<JsonView> JsonView::members() const {
  require(Json::Kind::Object);
  std::vector<JsonView> views;
  views.reserve(value_->size());
  for (const JsonMember& member : value_->members()) views.push_back({*file_, member.value, &member.key});
  return views;
}

size_t JsonView::size() const {
  if (!*this) return 0;
  require(Json::Kind::Array);
  return value_->items().size();
}

std::vector<JsonView> JsonView::items() const {
  std::vector<JsonView> views;
  views.reserve(size());
  for (const Json& value : json().items()) views.push_back({*file_, value});
  return views;
}

bool JsonView::boolean() const {
  require(Json::Kind::Boolean);
  return value_->text() == "true";
}

const std::string& JsonView::text() const {
  require(Json::Kind::String);
  return value_->string();
}

size_t JsonView::choice(std::string_view choices) const {
  const std::string expected = "one of " + std::string(choices);
  if (!is_text()) reject(expected);
  const std::vector<std::string_view> names = split_choices(choices);
  const auto found = std::ranges::find(names, text());
  if (found == names.end()) fail(excerpt(text()) + " is not " + expected + nearest_spelling(text(), names));
  return found - names.begin();
}

double JsonView::precise_number() const {
  require(Json::Kind::Number);
  return to_double(*value_);
}

size_t JsonView::whole() const {
  if (json().is_number()) {
    if (const std::optional<size_t> exact = parse_number<size_t>(value_->text())) return *exact;
    const double number = to_double(*value_);  // Some exporters write 3.0.
    if (number >= 0.0 && number < 0x1p53 && number == std::floor(number)) return static_cast<size_t>(number);
  }
  reject("a whole number, 0 or more");
}

double JsonView::number_in(const NumberRange& range) const {
  double number = NAN;
  if (json().is_number()) {
    number = to_float(*value_);
    const bool needs_digits =
        range.precise && std::abs(number) >= 1.0 && std::abs(number) < NumberRange::kLargest;
    if (range.whole || needs_digits) number = to_double(*value_);
  }
  const bool fits = number >= range.lowest && number <= range.highest;
  if (!fits || (range.whole && number != std::floor(number))) reject(describe_range(range));
  return number;
}

void JsonView::read(std::span<double> numbers) const {
  if (!*this) return;
  if (size() != numbers.size()) fail("it must have " + std::to_string(numbers.size()) + " numbers");
  for (size_t index = 0; index < numbers.size(); ++index) numbers[index] = item(index).precise_number();
}

void JsonView::read_in(std::span<double> numbers, const NumberRange& range) const {
  if (range.color != ColorSpace::None && is_text()) {
    const std::optional<Vec3> encoded = parse_hex_color(text());
    if (!encoded) reject("a list of 3 numbers, or a colour such as \"#FF8800\"");
    const Vec3 color = range.color == ColorSpace::Linear ? srgb_to_linear(*encoded) : *encoded;
    std::ranges::copy(std::array{color.r, color.g, color.b}, numbers.begin());
    return;
  }
  if (numbers.size() == 1 || (range.uniform && json().is_number())) {
    std::ranges::fill(numbers, number_in(range));
    return;
  }
  if (!json().is_array() || size() != numbers.size())
    reject("a list of " + std::to_string(numbers.size()) + " numbers");
  for (size_t index = 0; index < numbers.size(); ++index) numbers[index] = item(index).number_in(range);
}

uint32_t JsonView::index_in(const JsonView& array) const {
  const size_t index = whole();
  if (index >= array.size()) fail(array.place() + "[" + std::to_string(index) + "] does not exist");
  return static_cast<uint32_t>(index);
}

std::string JsonView::warning(std::string_view cause) const {
  return FileError(file_->path(), place(), cause).what();
}

void JsonView::fail(std::string_view cause) const { throw FileError(file_->path(), place(), cause); }

void JsonView::require(Json::Kind kind) const {
  if (!*this || value_->kind() != kind) reject(describe_kind(kind, file_->dialect_));
}

void JsonView::reject(std::string_view expected) const {
  if (!*this) fail("it is missing");
  if (file_->dialect_ == JsonDialect::Gltf) fail("it must be " + std::string(expected));
  fail("expected " + std::string(expected) + ", but found " + describe_value(*value_));
}

std::string JsonView::place() const {
  std::string path = file_->path_to(*value_);
  if (!*this) path.append(path.empty() ? "" : ".").append(missing_key_);
  if (value_->line() == 0) return path;
  return "line " + std::to_string(value_->line()) + (path.empty() ? "" : ", " + path);
}

void JsonFile::list_containers(const Json& value) const {
  if (value.empty()) return;
  const void* children =
      value.is_object() ? static_cast<const void*>(value.members().data()) : value.items().data();
  containers_.emplace_back(reinterpret_cast<uintptr_t>(children), &value);
  for (const Json& item : value.items()) list_containers(item);
  for (const JsonMember& member : value.members()) list_containers(member.value);
}

std::string JsonFile::path_to(const Json& value) const {
  constexpr size_t kMaxKeyLength = 120;
  if (&value == &root_) return "";
  std::call_once(are_containers_listed_, [&] {
    list_containers(root_);
    std::ranges::sort(containers_);
  });

  // Children lie side by side in memory, so the parent is the last container that starts at or before the
  // value.
  const auto address = reinterpret_cast<uintptr_t>(&value);
  const auto [start, parent] =
      *std::prev(std::ranges::upper_bound(containers_, address, {}, &Container::first));
  std::string path = path_to(*parent);
  if (parent->is_array()) return path + '[' + std::to_string((address - start) / sizeof(Json)) + ']';
  const std::string& key = parent->members()[(address - start) / sizeof(JsonMember)].key;
  return path.append(path.empty() ? "" : ".").append(key, 0, kMaxKeyLength);
}

}  // namespace glimmer
