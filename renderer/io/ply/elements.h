// PLY as a container: named tables of numbers, whatever they may mean.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace glimmer::ply {

enum class Type : uint8_t { Int8, Uint8, Int16, Uint16, Int32, Uint32, Int64, Uint64, Float, Double };

/// A column of a table.
struct Property {
  std::string name;
  Type type = Type::Float;
  std::optional<Type> length_type;  ///< Set if each row holds a list.
  std::vector<double> values;       ///< Lists follow one another.
  std::vector<uint32_t> lengths;    ///< Of each row's list.
  /// Binary rows that all have one length stay in the file's bytes, and `values` is then empty.
  const char* stored = nullptr;
  size_t stride = 0;
  bool is_swapped = false;

  /// Unless it holds lists.
  double at(size_t row) const;
};

struct Element {
  std::string name;
  size_t count = 0;
  std::vector<Property> properties;
  bool has_undeclared_values = false;  ///< Some line of text went on after its last property.
};

/// The result points into `bytes`. Throws FileError, which names `path`.
std::vector<Element> parse_elements(std::string_view bytes, const std::filesystem::path& path);

}  // namespace glimmer::ply
