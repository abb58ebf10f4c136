#include "support/npy_bytes.h"

namespace glimmer::test {

std::string npy_file(std::string_view header, std::string_view data, int version) {
  std::string file = "\x93NUMPY";
  file += {static_cast<char>(version), '\0'};
  const int size_bytes = version == 1 ? 2 : 4;
  for (int index = 0; index < size_bytes; ++index) file += static_cast<char>(header.size() >> (8 * index));
  return file.append(header).append(data);
}

std::string npy_header(std::string_view type, std::string_view shape, bool fortran_order) {
  std::string header = "{'descr': '";
  header.append(type).append("', 'fortran_order': ").append(fortran_order ? "True" : "False");
  return header.append(", 'shape': ").append(shape).append(", }  \n");
}

}  // namespace glimmer::test
