#include "glimmer/io/volumes/write_nrrd.h"

#include <fmt/format.h>

#include "glimmer/io/file_error.h"
#include "glimmer/io/files.h"
#include "glimmer/io/volumes/grids.h"

namespace glimmer {
namespace {

std::string nrrd_header(UVec3 size, const Transform& placement) {
  const auto to_text = [](Vec3 vector) { return fmt::format("({},{},{})", vector.x, vector.y, vector.z); };
  const auto step = [&](int axis) {
    return to_text(placement.linear[axis] / static_cast<float>(size[axis]));
  };
  return fmt::format(
      "NRRD0004\ntype: float\ndimension: 3\nspace dimension: 3\nsizes: {} {} {}\nspace directions: {} {} {}\n"
      "space origin: {}\ncenters: cell cell cell\nkinds: domain domain domain\nendian: little\nencoding: "
      "raw\n\n",
      size.x, size.y, size.z, step(0), step(1), step(2),
      to_text(transform_point(placement, 0.5f / Vec3(size))));
}

}  // namespace

void write_nrrd(const std::filesystem::path& path, const Cells& cells, const Transform& placement) {
  const UVec3 size = cells.size();
  const std::array sides{size.x, size.y, size.z};
  if (!is_fit_size(sides))
    throw FileError(path, "the grid cannot be written whole: " + unfit_size_cause(sides));
  std::string bytes = nrrd_header(size, placement);
  bytes.reserve(bytes.size() + sizeof(float) * size.x * size.y * size.z);
  std::vector<float> row(size.x);
  for (uint32_t index = 0; index < size.y * size.z; ++index) {
    for (uint32_t x = 0; x < size.x; ++x) row[x] = cells.at({x, index % size.y, index / size.y});
    bytes.append(reinterpret_cast<const char*>(row.data()), sizeof(float) * row.size());
  }
  write_file_atomically(path, bytes);
}

}  // namespace glimmer
