// JSON values, and their parsing and printing. json_view.h reads them with checks that name a mistake's
// place.
#pragma once

#include <array>
#include <concepts>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "glimmer/math/vector.h"

namespace glimmer {

struct JsonMember;

/// A JSON value. It keeps what matters in a file that a person edits: the order of members, the line of each
/// value, and each number's digits.
class Json {
 public:
  enum class Kind : uint8_t { Null, Boolean, Number, String, Array, Object, Printed };

  Json();
  Json(bool value);
  Json(std::string text);
  Json(std::string_view text);
  Json(const char* text);
  template <std::integral Integer>
  Json(Integer value) : Json(number(std::to_string(value))) {}
  /// These take the fewest digits that read back exactly. JSON has no infinity or NaN, so those become 0.
  Json(float value);
  Json(double value);
  template <glm::length_t Length, class Component>
  Json(glm::vec<Length, Component> vector) : Json(array()) {
    for (glm::length_t axis = 0; axis < Length; ++axis) push(vector[axis]);
  }

  Json(const Json& other);
  Json(Json&& other) noexcept;
  Json& operator=(const Json& other);
  Json& operator=(Json&& other) noexcept;
  ~Json();

  static Json array();
  static Json array(std::vector<Json> items);
  static Json object();
  static Json object(std::vector<JsonMember> members);
  /// `digits` must be a number in JSON's syntax.
  static Json number(std::string_view digits);
  /// A number that has a point or an exponent even if it is whole, so that a script reads it as a float. The
  /// result is null if `value` is not finite.
  static Json real(double value);
  /// `value` as compact text, which takes a fraction of a tree's memory. The result can only be printed.
  static Json printed(const Json& value);

  Kind kind() const { return static_cast<Kind>(value_.index()); }
  bool is_null() const { return kind() == Kind::Null; }
  bool is_number() const { return kind() == Kind::Number; }
  bool is_string() const { return kind() == Kind::String; }
  bool is_array() const { return kind() == Kind::Array; }
  bool is_object() const { return kind() == Kind::Object; }

  /// The line that the value was parsed from, or zero.
  uint32_t line() const { return line_; }
  void set_line(uint32_t line) { line_ = line; }

  /// Lines are not compared.
  bool operator==(const Json& other) const;

  /// A string's content, a number's digits, "true" or "false". It is empty for null, an array or an object.
  std::string_view text() const;
  /// The value must be a string.
  const std::string& string() const { return std::get<std::string>(value_); }

  // A value of another kind has no items, and no members.
  std::span<const Json> items() const;
  std::span<Json> items();
  std::span<const JsonMember> members() const;
  std::span<JsonMember> members();
  /// The number of items or members.
  size_t size() const;
  bool empty() const { return size() == 0; }

  /// Appends an item and returns its index. Null becomes an array first.
  uint32_t push(Json item);

  /// Returns null if there is no such member.
  const Json* find(std::string_view key) const;
  Json* find(std::string_view key);

  /// Appends a member, without looking for one of the same key. Null becomes an object first.
  Json& add(std::string_view key, Json value) &;
  Json&& add(std::string_view key, Json value) && { return std::move(add(key, std::move(value))); }
  /// The same, but it leaves out a value that has no items or members.
  Json& add_unless_empty(std::string_view key, Json value) &;
  Json&& add_unless_empty(std::string_view key, Json value) && {
    return std::move(add_unless_empty(key, std::move(value)));
  }
  /// Adds those members of `other` that this object lacks.
  void add_missing(const Json& other);
  /// Replaces the member with this key, or adds one.
  void set(std::string_view key, Json value);

  void remove(std::string_view key);
  void remove_if(const std::function<bool(const JsonMember&)>& should_remove);

 private:
  /// The digits are stored in place, since a large glTF file has millions of numbers.
  struct Number {
    std::array<char, 31> digits;
    uint8_t length;

    bool operator==(const Number&) const = default;
  };

  struct Printed {
    std::string text;

    bool operator==(const Printed&) const = default;
  };

  using Array = std::vector<Json>;
  using Object = std::vector<JsonMember>;

  explicit Json(const Number& number);

  /// The alternatives are in the order of Kind. The attribute lets the line use the variant's padding.
  [[no_unique_address]] std::variant<std::monostate, bool, Number, std::string, Array, Object, Printed>
      value_;
  uint32_t line_ = 0;
};

struct JsonMember {
  std::string key;
  Json value;

  bool operator==(const JsonMember&) const = default;
};

/// The rules by which a file is read, and the wording of its errors. Both allow a byte order mark.
enum class JsonDialect : uint8_t {
  /// For a file that a person may edit. Comments are allowed, a repeated key is an error, members keep their
  /// order, and errors name the line. Values may be nested 64 deep.
  Handwritten,
  /// Comments are an error, the last of a repeated key counts, and members are sorted by their keys. Values
  /// may be nested 128 deep.
  Gltf,
};

/// Throws a FileError that names `file`.
Json parse_json(std::string_view text, const std::filesystem::path& file,
                JsonDialect dialect = JsonDialect::Handwritten);

enum class JsonStyle : uint8_t {
  Compact,   ///< There is no space and no line break.
  Readable,  ///< The text is indented, but whatever fits on one line is written on one.
  Report,    ///< Each value has a line of its own.
};

/// JSON must be UTF-8, and the names in old files need not be. Bytes that do not fit are read as Latin-1,
/// except in a report, where they become U+FFFD.
std::string print_json(const Json& root, JsonStyle style = JsonStyle::Readable);

}  // namespace glimmer
