#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "glimmer/math/vector.h"

namespace glimmer::pbrt {

/// What follows a keyword, or a parameter's name. `true` and `false` count as strings.
struct Values {
  std::vector<double> numbers;
  std::vector<std::string> strings;
};

/// Such as `"rgb reflectance" [0.5 0.5 0.5]`.
struct Parameter {
  std::string type;
  std::string name;
  Values values;
  mutable bool was_read = false;  ///< A parameter that is never read is reported as ignored.
};

/// A keyword, its arguments and its parameters, such as `Shape "sphere" "float radius" 2`.
struct Statement {
  std::string keyword;
  Values arguments;
  std::vector<Parameter> parameters;
  std::shared_ptr<const std::filesystem::path> file;
  uint32_t line = 0;

  /// Throws a FileError that points at this statement.
  [[noreturn]] void fail(std::string_view cause) const;

  /// The first argument: the kind of a shape or light, or the name of what is defined or used.
  const std::string& subject() const { return arguments.strings.at(0); }

  /// Whether there is such a parameter, of any type. It does not count as read.
  bool has(std::string_view name) const;

  /// The values of the parameter with this type and name, or null.
  const Values* find(std::string_view type, std::string_view name) const;

  /// The numbers of a parameter whose items have `width` each. Empty if it is absent.
  std::span<const double> numbers(std::string_view type, std::string_view name, size_t width) const;

  /// The same as vectors. Indices must be checked first.
  template <class Vector>
  std::vector<Vector> vectors(std::string_view type, std::string_view name) const {
    const std::span<const double> flat = numbers(type, name, Vector::length());
    std::vector<Vector> result(flat.size() / Vector::length());
    for (size_t index = 0; index < flat.size(); ++index) {
      result[index / Vector::length()][index % Vector::length()] =
          static_cast<Vector::value_type>(flat[index]);
    }
    return result;
  }

  /// These give `fallback` if the parameter is absent or of another type, and fail if it is malformed.
  float real(std::string_view name, float fallback) const;
  uint32_t integer(std::string_view name, uint32_t fallback, uint32_t lowest, uint32_t highest) const;
  bool flag(std::string_view name, bool fallback) const;
  Vec3 color(std::string_view name, Vec3 fallback) const;
  std::string text(std::string_view type, std::string_view name, std::string_view fallback = {}) const;

  /// Marks parameters that make no difference to the picture, so that they are not reported.
  void ignore(std::initializer_list<std::string_view> names) const;
};

}  // namespace glimmer::pbrt
