// Makes and takes apart .npy files without the code that is under test.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace glimmer::test {

/// A whole file, whose header need not be valid or agree with its data.
std::string npy_file(std::string_view header, std::string_view data, int version = 1);

/// `shape` is written as in Python: "(2, 8)".
std::string npy_header(std::string_view type, std::string_view shape, bool fortran_order = false);

template <class Value>
std::string array_bytes(const std::vector<Value>& values) {
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(Value)};
}

/// What follows the header of a version 1 file.
template <class Value>
std::vector<Value> npy_values(std::string_view file) {
  file.remove_prefix(10 + static_cast<unsigned char>(file.at(8)) +
                     256 * static_cast<unsigned char>(file.at(9)));
  std::vector<Value> values(file.size() / sizeof(Value));
  file.copy(reinterpret_cast<char*>(values.data()), values.size() * sizeof(Value));
  return values;
}

}  // namespace glimmer::test
