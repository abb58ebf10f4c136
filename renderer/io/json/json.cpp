#include "glimmer/io/json/json.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <utility>

#include "glimmer/io/text.h"

namespace glimmer {
namespace {

template <class Real>
Json with_fewest_digits(Real value) {
  std::array<char, 32> digits{};
  char* const first = digits.data();
  return Json::number(
      {first, std::to_chars(first, first + digits.size(), std::isfinite(value) ? value : 0).ptr});
}

}  // namespace

Json::Json() = default;
Json::Json(bool value) : value_(value) {}
Json::Json(std::string text) : value_(std::move(text)) {}
Json::Json(std::string_view text) : Json(std::string(text)) {}
Json::Json(const char* text) : Json(std::string(text)) {}
Json::Json(const Number& number) : value_(number) {}
Json::Json(float value) : Json(with_fewest_digits(value)) {}
Json::Json(double value) : Json(with_fewest_digits(value)) {}

// These are not inline, because a variant's are slow to compile in every file that has a value.
Json::Json(const Json& other) = default;
Json::Json(Json&& other) noexcept = default;
Json& Json::operator=(const Json& other) = default;
Json& Json::operator=(Json&& other) noexcept = default;
Json::~Json() = default;

Json Json::array() { return array({}); }

Json Json::array(std::vector<Json> items) {
  Json json;
  json.value_.emplace<Array>(std::move(items));
  return json;
}

Json Json::object() { return object({}); }

Json Json::object(std::vector<JsonMember> members) {
  Json json;
  json.value_.emplace<Object>(std::move(members));
  return json;
}

Json Json::number(std::string_view digits) {
  Number number{};
  // A double needs at most 24 characters, so a longer number loses nothing that could be read from it.
  if (digits.size() > number.digits.size()) return parse_number<double>(digits).value_or(0.0);
  number.length = static_cast<uint8_t>(digits.copy(number.digits.data(), digits.size()));
  return Json(number);
}

Json Json::printed(const Json& value) {
  Json json;
  json.value_.emplace<Printed>(Printed{print_json(value, JsonStyle::Compact)}).text.shrink_to_fit();
  return json;
}

bool Json::operator==(const Json& other) const { return value_ == other.value_; }

std::string_view Json::text() const {
  if (const auto* number = std::get_if<Number>(&value_)) return {number->digits.data(), number->length};
  if (const auto* content = std::get_if<std::string>(&value_)) return *content;
  if (const auto* truth = std::get_if<bool>(&value_)) return *truth ? "true" : "false";
  if (const auto* compact = std::get_if<Printed>(&value_)) return compact->text;
  return "";
}

std::span<const Json> Json::items() const {
  const auto* list = std::get_if<Array>(&value_);
  return list ? *list : std::span<const Json>();
}

std::span<Json> Json::items() {
  auto* items = std::get_if<Array>(&value_);
  return items ? std::span(*items) : std::span<Json>();
}

std::span<const JsonMember> Json::members() const {
  const auto* list = std::get_if<Object>(&value_);
  return list ? *list : std::span<const JsonMember>();
}

std::span<JsonMember> Json::members() {
  auto* list = std::get_if<Object>(&value_);
  return list ? *list : std::span<JsonMember>();
}

size_t Json::size() const { return items().size() + members().size(); }

uint32_t Json::push(Json item) {
  Array& list = is_null() ? value_.emplace<Array>() : std::get<Array>(value_);
  list.push_back(std::move(item));
  return static_cast<uint32_t>(list.size() - 1);
}

const Json* Json::find(std::string_view key) const {
  const std::span<const JsonMember> all = members();
  const auto found = std::ranges::find(all, key, &JsonMember::key);
  return found == all.end() ? nullptr : &found->value;
}

Json* Json::find(std::string_view key) { return const_cast<Json*>(std::as_const(*this).find(key)); }

Json& Json::add(std::string_view key, Json value) & {
  Object& list = is_null() ? value_.emplace<Object>() : std::get<Object>(value_);
  list.push_back({std::string(key), std::move(value)});
  return *this;
}

Json& Json::add_unless_empty(std::string_view key, Json value) & {
  return value.empty() ? *this : add(key, std::move(value));
}

void Json::add_missing(const Json& other) {
  for (const auto& [key, value] : other.members()) {
    if (!find(key)) add(key, value);
  }
}

void Json::set(std::string_view key, Json value) {
  if (Json* present = find(key)) {
    *present = std::move(value);
  } else {
    add(key, std::move(value));
  }
}

void Json::remove(std::string_view key) {
  remove_if([&](const JsonMember& member) { return member.key == key; });
}

void Json::remove_if(const std::function<bool(const JsonMember&)>& should_remove) {
  if (auto* list = std::get_if<Object>(&value_)) std::erase_if(*list, should_remove);
}

}  // namespace glimmer
