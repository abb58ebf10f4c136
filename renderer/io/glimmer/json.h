// JSON as a tree that keeps what a person's file needs kept: the order of members, their lines, and numbers
// as they are spelt.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace glimmer::native {

struct Json {
  enum class Kind : uint8_t { Null, Boolean, Number, String, Array, Object };

  Kind kind = Kind::Null;
  uint32_t line = 0;        ///< Zero unless it was parsed.
  std::string key;          ///< Of a member of an object.
  std::string text;         ///< Of a boolean, number or string.
  std::vector<Json> items;  ///< Of an array or object.

  static Json boolean(bool value) { return {.kind = Kind::Boolean, .text = value ? "true" : "false"}; }
  static Json string(std::string text) { return {.kind = Kind::String, .text = std::move(text)}; }
  static Json array() { return {.kind = Kind::Array}; }
  static Json object() { return {.kind = Kind::Object}; }

  /// Lines do not count.
  bool operator==(const Json& other) const;

  /// Null if there is no such member.
  const Json* find(std::string_view name) const;
  Json* find(std::string_view name);
  void remove(std::string_view name);

  // These make it an object, if it is not yet one.
  void add(std::string_view name, Json value);
  void add_unless_empty(std::string_view name, Json value);
  /// Replaces the member of that name, if there is one.
  void set(std::string_view name, Json value);
  /// Adds those members of `other` that this lacks.
  void complete_from(const Json& other);
};

/// Allows a byte order mark and comments. Throws FileError, also for a key that an object has twice.
Json parse_json(std::string_view text, const std::filesystem::path& file);

/// Indented, with whatever fits on one line written on one.
std::string print_json(const Json& root);

}  // namespace glimmer::native
