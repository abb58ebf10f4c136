// NumPy's .npy container: a header that describes one array, then its bytes.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace glimmer::npy {

struct Array {
  std::string_view type;  ///< Such as "<f4": the byte order, the kind and the size in bytes.
  bool fortran_order = false;
  std::vector<uint64_t> shape;
  std::string_view data;  ///< All that follows the header, which need not be what the shape claims.
};

/// Takes apart a file of version 1, 2 or 3 that holds plain values. The result refers to `bytes`.
/// Throws FileError, naming `path`.
Array parse_array(std::string_view bytes, const std::filesystem::path& path);

/// All that precedes the data of `count` records. `fields` is their dtype, as a Python list.
std::string records_header(std::string_view fields, size_t count);

}  // namespace glimmer::npy
