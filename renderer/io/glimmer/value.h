#pragma once

#include <limits>
#include <span>

#include "glimmer/io/glimmer/json.h"

namespace glimmer::native {

inline constexpr double kLargest = std::numeric_limits<float>::max();

/// What a number may be. A double holds both any float and any 32-bit count exactly.
struct Range {
  double lowest = -kLargest;
  double highest = kLargest;
  bool whole = false;
  bool uniform = false;  ///< One number may stand for a list of equal ones.
  bool precise = false;  ///< It is a coordinate, and is not rounded to a float.
};

/// The shortest text that reads back as the same number.
std::string spell_number(double number, const Range& range = {});

/// "; the nearest is 'name'", or nothing if there are no candidates.
std::string nearest_spelling(std::string_view wrong, std::span<const std::string_view> candidates);

/// The parts of "one|two|three".
std::vector<std::string_view> split_choices(std::string_view choices);

/// A part of a file, which knows where it is. Asking it for what it is not throws FileError.
class Value {
 public:
  Value(const Json& json, const std::filesystem::path& file, std::string path = "")
      : json_(&json), file_(&file), path_(std::move(path)) {}

  const Json& json() const { return *json_; }
  const std::string& key() const { return json_->key; }
  bool is_null() const { return json_->kind == Json::Kind::Null; }
  bool is_text() const { return json_->kind == Json::Kind::String; }

  bool flag() const;
  const std::string& text() const;
  /// The position of its text among `choices`, which are written "one|two|three".
  size_t choice(std::string_view choices) const;
  double number(const Range& range) const;
  /// A list that fills `numbers`; or a plain number, if there is room for one only.
  void numbers(std::span<double> numbers, const Range& range) const;
  std::vector<Value> items() const;
  std::vector<Value> members() const;

  /// "file: line, path: cause".
  std::string remark(std::string_view cause) const;
  [[noreturn]] void fail(std::string_view cause) const;

 private:
  void require(Json::Kind kind, std::string_view expected) const;
  [[noreturn]] void reject(std::string_view expected) const;
  std::string place() const;

  const Json* json_;
  const std::filesystem::path* file_;
  std::string path_;
};

}  // namespace glimmer::native
