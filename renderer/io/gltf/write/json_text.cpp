#include "glimmer/io/gltf/write/json_text.h"

#include <fmt/core.h>
#include <fmt/format.h>

#include "glimmer/io/utf8.h"

namespace glimmer::gltf {

JsonText::JsonText(float number) : text(fmt::format("{}", is_finite(number) ? number : 0.0f)) {}
JsonText::JsonText(Vec2 vector) : JsonText(JsonArray{vector.x, vector.y}) {}
JsonText::JsonText(Vec3 vector) : JsonText(JsonArray{vector.x, vector.y, vector.z}) {}
JsonText::JsonText(DVec3 vector) : text(fmt::format("[{},{},{}]", vector.x, vector.y, vector.z)) {}

JsonText::JsonText(Vec4 vector) : JsonText(JsonArray{vector.x, vector.y, vector.z, vector.w}) {}
JsonText::JsonText(const JsonArray& array) : text("[" + array.items_ + "]") {}
JsonText::JsonText(const JsonObject& object) : text("{" + object.members_ + "}") {}

JsonText::JsonText(const std::string& string) : text("\"") {
  for (std::string_view rest = string; !rest.empty();) {
    const auto first = static_cast<uint8_t>(rest[0]);
    const size_t length = utf8_sequence_length(rest);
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
