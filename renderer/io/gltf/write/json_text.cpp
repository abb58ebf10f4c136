#include "glimmer/io/gltf/write/json_text.h"

#include <bit>

#include <fmt/core.h>

namespace glimmer::gltf {
namespace {

/// The length of the well-formed UTF-8 sequence that `text` starts with, or 0.
size_t sequence_length(std::string_view text) {
  const auto length = static_cast<size_t>(std::countl_one(static_cast<uint8_t>(text[0])));
  if (length == 0) return 1;
  if (length == 1 || length > 4 || length > text.size()) return 0;
  uint32_t code = static_cast<uint8_t>(text[0]) & (0x7Fu >> length);
  for (const char byte : text.substr(1, length - 1)) {
    if ((byte & 0xC0) != 0x80) return 0;
    code = code << 6 | (byte & 0x3F);
  }
  const uint32_t lowest = length == 2 ? 0x80 : 1u << (5 * length - 4);
  const bool is_surrogate = code >= 0xD800 && code < 0xE000;
  return code >= lowest && code <= 0x10FFFF && !is_surrogate ? length : 0;
}

}  // namespace

JsonText::JsonText(float number) : text(fmt::format("{}", is_finite(number) ? number : 0.0f)) {}
JsonText::JsonText(Vec2 vector) : JsonText(JsonArray{vector.x, vector.y}) {}
JsonText::JsonText(Vec3 vector) : JsonText(JsonArray{vector.x, vector.y, vector.z}) {}
JsonText::JsonText(Vec4 vector) : JsonText(JsonArray{vector.x, vector.y, vector.z, vector.w}) {}
JsonText::JsonText(const JsonArray& array) : text("[" + array.items_ + "]") {}
JsonText::JsonText(const JsonObject& object) : text("{" + object.members_ + "}") {}

JsonText::JsonText(const std::string& string) : text("\"") {
  for (std::string_view rest = string; !rest.empty();) {
    const auto first = static_cast<uint8_t>(rest[0]);
    const size_t length = sequence_length(rest);
    const bool needs_escape = length == 0 || first < ' ' || first == '"' || first == '\\';
    text += needs_escape ? fmt::format("\\u{:04x}", first) : rest.substr(0, length);
    rest.remove_prefix(needs_escape ? 1 : length);
  }
  text += '"';
}

JsonArray::JsonArray(std::initializer_list<JsonText> items) {
  for (const JsonText& item : items) push(item);
}

uint32_t JsonArray::push(const JsonText& item) {
  items_.append(size_ == 0 ? "" : ",").append(item.text);
  return size_++;
}

JsonObject& JsonObject::set(std::string_view key, const JsonText& value) {
  members_.append(members_.empty() ? "\"" : ",\"").append(key).append("\":").append(value.text);
  return *this;
}

JsonObject& JsonObject::set_unless_empty(std::string_view key, const JsonText& value) {
  return value.text == "[]" || value.text == "{}" ? *this : set(key, value);
}

}  // namespace glimmer::gltf
