#include "glimmer/io/gltf/json.h"

#include <nlohmann/json.hpp>

#include "glimmer/io/file_error.h"
#include "glimmer/io/text.h"

namespace glimmer::gltf {
namespace {

using Value = nlohmann::json;

const Value& as_value(const void* value) { return *static_cast<const Value*>(value); }

/// Dumping a value and finding its place both recurse.
void check_nesting(std::string_view text, const std::filesystem::path& file) {
  constexpr int kMaxNesting = 128;
  int depth = 0;
  bool in_string = false;
  for (size_t offset = 0; offset < text.size(); ++offset) {
    const char letter = text[offset];
    if (letter == '\\') ++offset;
    if (letter == '"') in_string = !in_string;
    if (in_string) continue;
    if (letter == ']' || letter == '}') --depth;
    if ((letter == '[' || letter == '{') && ++depth > kMaxNesting) {
      throw FileError(file, line_of(text.substr(offset), text),
                      "the JSON nests more than " + std::to_string(kMaxNesting) + " deep");
    }
  }
}

/// The library's message without its code, and without what it last read, which may be a whole data URI.
std::string plain_cause(std::string_view message) {
  constexpr size_t kLongest = 160;
  message.remove_prefix(message.find("] ") + 2);
  return std::string(message.substr(0, std::min(message.find("; last read"), kLongest)));
}

/// The steps from `from` down to `target`, if it lies within.
std::optional<std::string> steps_to(const Value* target, const Value& from) {
  if (&from == target) return "";
  if (!from.is_structured()) return std::nullopt;
  for (auto child = from.begin(); child != from.end(); ++child) {
    const std::optional<std::string> rest = steps_to(target, *child);
    if (!rest) continue;
    return (from.is_array() ? "[" + std::to_string(child - from.begin()) + "]" : "." + child.key()) + *rest;
  }
  return std::nullopt;
}

}  // namespace

JsonTree::JsonTree(std::string_view text, std::filesystem::path file) : file_(std::move(file)) {
  check_nesting(text, file_);
  try {
    root_ = std::make_shared<const Value>(Value::parse(text));
  } catch (const Value::exception& error) {
    throw FileError(file_, "not valid glTF: " + plain_cause(error.what()));
  }
  if (!as_value(root_.get()).is_object()) throw FileError(file_, "not valid glTF: it is not a JSON object");
}

Json Json::operator[](std::string_view key) const {
  if (!*this) return *this;
  const Value& object = as_value(value_);
  require(object.is_object(), "an object");
  const auto member = object.find(key);
  return member == object.end() || member->is_null() ? Json(*tree_, value_, key) : Json(*tree_, &*member);
}

Json Json::reference(std::string_view key) const {
  const Json member = (*this)[key];
  return member && as_value(member.value_).is_number() && member.number() == -1.0f ? Json(*tree_, value_, key)
                                                                                   : member;
}

size_t Json::size() const {
  if (!*this) return 0;
  require(as_value(value_).is_array(), "an array");
  return as_value(value_).size();
}

std::vector<Json> Json::items() const {
  std::vector<Json> all;
  all.reserve(size());
  for (size_t index = 0; index < size(); ++index) all.push_back(item(index));
  return all;
}

Json Json::item(size_t index) const { return {*tree_, &as_value(value_)[index]}; }

bool Json::boolean(bool fallback) const {
  if (!*this) return fallback;
  require(as_value(value_).is_boolean(), "true or false");
  return as_value(value_).get<bool>();
}

float Json::number() const {
  require(as_value(value_).is_number(), "a number");
  return static_cast<float>(as_value(value_).get<double>());
}

size_t Json::whole() const {
  const Value& value = as_value(value_);
  if (value.is_number_unsigned()) return value.get<size_t>();
  const double number = value.is_number() ? value.get<double>() : -1.0;  // Some exporters write 3.0.
  require(number >= 0.0 && number < 0x1p53 && number == std::floor(number), "a whole number, 0 or more");
  return static_cast<size_t>(number);
}

std::string_view Json::text() const {
  require(as_value(value_).is_string(), "a string");
  return as_value(value_).get_ref<const std::string&>();
}

void Json::read(std::span<float> numbers) const {
  std::vector<double> precise(numbers.begin(), numbers.end());
  read(precise);
  std::ranges::transform(precise, numbers.begin(), [](double number) { return static_cast<float>(number); });
}

void Json::read(std::span<double> numbers) const {
  if (!*this) return;
  if (size() != numbers.size()) fail("it must have " + std::to_string(numbers.size()) + " numbers");
  for (size_t index = 0; index < numbers.size(); ++index) {
    const Json number = item(index);
    number.require(as_value(number.value_).is_number(), "a number");
    numbers[index] = as_value(number.value_).get<double>();
  }
}

uint32_t Json::index_in(const Json& array) const {
  const size_t index = whole();
  if (index >= array.size()) fail(array.place() + "[" + std::to_string(index) + "] does not exist");
  return static_cast<uint32_t>(index);
}

std::string Json::dump() const { return *this ? as_value(value_).dump() : ""; }

void Json::fail(std::string_view cause) const { throw FileError(tree_->file(), place(), cause); }

void Json::require(bool is_of_kind, std::string_view kind) const {
  if (!*this) fail("it is missing");
  if (!is_of_kind) fail("it must be " + std::string(kind));
}

std::string Json::place() const {
  std::string steps = steps_to(&as_value(value_), as_value(tree_->root().value_)).value_or("");
  if (!*this) steps.append(".").append(missing_key_);
  return steps.erase(0, 1);
}

}  // namespace glimmer::gltf
