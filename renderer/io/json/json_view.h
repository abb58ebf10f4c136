// Checked reading of a parsed file. A value of the wrong kind throws a FileError that names its place.
#pragma once

#include <limits>
#include <mutex>

#include "glimmer/io/json/json.h"

namespace glimmer {

enum class ColorSpace : uint8_t { None, Linear, Srgb };

/// The numbers that a field accepts. They are doubles, which hold any float and any 32-bit count exactly.
struct NumberRange {
  static constexpr double kLargest = std::numeric_limits<float>::max();

  double lowest = -kLargest;
  double highest = kLargest;
  bool whole = false;
  bool uniform = false;                 ///< One number may be given in place of a list of equal ones.
  bool precise = false;                 ///< The number is a coordinate, and is not rounded to a float.
  ColorSpace color = ColorSpace::None;  ///< Of three numbers for which "#RRGGBB" may be given.
};

/// The shortest number that JsonView::number_in reads back as `number`.
Json shortest_number(double number, const NumberRange& range = {});

class JsonFile;

/// A value within a JsonFile, or a member that is absent. It is cheap to copy. An accessor that takes a
/// fallback returns that for an absent value, and the others throw.
class JsonView {
 public:
  explicit operator bool() const { return missing_key_.empty(); }

  /// The value itself, without checks. It is null if the value is absent.
  const Json& json() const;
  bool is_null() const { return json().is_null(); }
  bool is_text() const { return json().is_string(); }

  /// A member of an object. A null one counts as absent, and so does any member of an absent value. `key`
  /// must outlive the result.
  JsonView operator[](std::string_view key) const;
  /// A member that counts as absent, whatever the object holds.
  JsonView absent(std::string_view key) const { return {*file_, *value_, nullptr, key}; }
  /// All the members of an object, including the null ones.
  std::vector<JsonView> members() const;
  /// The view must have come from members(), or be a member that is present.
  const std::string& key() const { return *key_; }

  // An absent array counts as an empty one.
  size_t size() const;
  std::vector<JsonView> items() const;
  /// `index` must be below size().
  JsonView item(size_t index) const { return {*file_, value_->items()[index]}; }

  bool boolean() const;
  bool boolean(bool fallback) const { return *this ? boolean() : fallback; }

  const std::string& text() const;
  std::string_view text(std::string_view fallback) const { return *this ? text() : fallback; }
  /// The position of the text among `choices`, which are written "one|two|three".
  size_t choice(std::string_view choices) const;

  float number() const { return static_cast<float>(precise_number()); }
  float number(float fallback) const { return *this ? number() : fallback; }
  size_t whole() const;
  size_t whole(size_t fallback) const { return *this ? whole() : fallback; }
  double number_in(const NumberRange& range) const;

  /// Fills `numbers` from an array of the same length, or leaves them as they are if the array is absent.
  void read(std::span<double> numbers) const;
  /// Fills `numbers` from a list of the same length, or from a plain number if there is room for one only.
  void read_in(std::span<double> numbers, const NumberRange& range) const;

  template <glm::length_t Length, class Component>
  glm::vec<Length, Component> vector(glm::vec<Length, Component> fallback) const {
    glm::vec<Length, double> numbers(fallback);
    read(std::span(&numbers[0], Length));
    return numbers;
  }

  /// Checks that this number is an index into `array`, and returns it.
  uint32_t index_in(const JsonView& array) const;
  /// The item of `array` that this number is the index of.
  JsonView item_of(const JsonView& array) const { return array.item(index_in(array)); }

  /// The text of a warning about this value: "file: place: cause".
  std::string warning(std::string_view cause) const;
  [[noreturn]] void fail(std::string_view cause) const;

 private:
  friend JsonFile;

  JsonView(const JsonFile& file, const Json& value, const std::string* key = nullptr,
           std::string_view missing_key = {})
      : file_(&file), value_(&value), key_(key), missing_key_(missing_key) {}

  double precise_number() const;
  void require(Json::Kind kind) const;
  [[noreturn]] void reject(std::string_view expected) const;
  /// Such as "line 12, meshes[3].name".
  std::string place() const;

  const JsonFile* file_;
  const Json* value_;  ///< If the value is absent, this is the object that lacks it.
  const std::string* key_;
  std::string_view missing_key_;
};

/// Ties a tree to the name of its file, for the errors of its views. Threads may share it.
class JsonFile {
 public:
  /// `root` must outlive it, and must not change meanwhile. A glTF tree must have been parsed as one.
  JsonFile(const Json& root, std::filesystem::path path, JsonDialect dialect = JsonDialect::Handwritten)
      : root_(root), path_(std::move(path)), dialect_(dialect) {}

  JsonView root() const { return {*this, root_}; }
  const std::filesystem::path& path() const { return path_; }

 private:
  friend JsonView;

  /// An array or an object, and the address at which its children start.
  using Container = std::pair<uintptr_t, const Json*>;

  void list_containers(const Json& value) const;
  /// Such as "meshes[3].name".
  std::string path_to(const Json& value) const;

  const Json& root_;
  std::filesystem::path path_;
  JsonDialect dialect_;

  // Only a message needs to know a value's parent, so the containers are listed when the first one is made.
  mutable std::once_flag are_containers_listed_;
  mutable std::vector<Container> containers_;  ///< Sorted by address.
};

}  // namespace glimmer
