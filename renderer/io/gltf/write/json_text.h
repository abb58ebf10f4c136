// JSON as text, put together from the inside out.
#pragma once

#include <string>
#include <string_view>

#include "glimmer/math/precise_transform.h"
#include "glimmer/math/vector.h"

namespace glimmer::gltf {

class JsonArray;
class JsonObject;

/// Any one value.
struct JsonText {
  std::string text;

  JsonText(bool truth) : text(truth ? "true" : "false") {}
  JsonText(uint32_t number) : text(std::to_string(number)) {}
  JsonText(size_t number) : text(std::to_string(number)) {}
  /// In the fewest digits that read back exactly. JSON has no infinity or NaN, so those become 0.
  JsonText(float number);
  JsonText(Vec2 vector);
  JsonText(Vec3 vector);
  JsonText(Vec4 vector);
  explicit JsonText(DVec3 vector);
  /// Bytes that are not UTF-8 are taken to be Latin-1.
  JsonText(const std::string& string);
  JsonText(const char* string) : JsonText(std::string(string)) {}
  JsonText(const JsonArray& array);
  JsonText(const JsonObject& object);
};

class JsonArray {
 public:
  JsonArray() = default;
  JsonArray(std::initializer_list<JsonText> items);

  /// Returns the item's index.
  uint32_t push(const JsonText& item);

 private:
  friend JsonText;
  std::string items_;
  uint32_t size_ = 0;
};

class JsonObject {
 public:
  JsonObject& set(std::string_view key, const JsonText& value);
  /// glTF allows no empty array, and has no use for most empty objects.
  JsonObject& set_unless_empty(std::string_view key, const JsonText& value);

 private:
  friend JsonText;
  std::string members_;
};

}  // namespace glimmer::gltf
