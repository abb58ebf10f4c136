#include "glimmer/io/npy/ray_files.h"

#include <array>
#include <bit>
#include <cstring>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "glimmer/io/file_error.h"
#include "glimmer/io/files.h"
#include "glimmer/io/npy/array.h"
#include "glimmer/io/text.h"

namespace glimmer {
namespace {

namespace fs = std::filesystem;

constexpr uint64_t kRayColumns = 8;
constexpr uint64_t kTimedRayColumns = 9;

constexpr std::string_view kHitFields =
    "[('t', '<f4'), ('u', '<f4'), ('v', '<f4'), ('normal', '<f4', (3,)), "
    "('instance', '<i4'), ('primitive', '<i4')]";
static_assert(std::endian::native == std::endian::little, "hits are written as they lie in memory");
static_assert(offsetof(RayHit, normal) == 12 && offsetof(RayHit, instance) == 24 && sizeof(RayHit) == 32);

void check_shape(const npy::Array& array, const fs::path& path) {
  const std::vector<uint64_t>& shape = array.shape;
  const bool has_ray_columns =
      !shape.empty() && (shape.back() == kRayColumns || shape.back() == kTimedRayColumns);
  if (has_ray_columns && shape.size() == 2) return;
  const std::string advice = has_ray_columns ? fmt::format("save rays.reshape(-1, {})", shape.back())
                                             : "a row is origin, t_min, direction, t_max and perhaps time";
  throw FileError(path,
                  fmt::format("the shape is ({}), not (N, 8) or (N, 9); {}", fmt::join(shape, ", "), advice));
}

/// Divides, because the shape is only a claim and its product may overflow.
void check_size(const npy::Array& array, size_t number_size, const fs::path& path) {
  const uint64_t rows = array.shape[0];
  const size_t row_size = array.shape[1] * number_size;
  if (const size_t present = array.data.size() / row_size; present < rows) {
    throw FileError(path, fmt::format("the file ends after {} of its {} rays", present, rows));
  }
  if (const size_t excess = array.data.size() - rows * row_size; excess > 0) {
    throw FileError(path, fmt::format("{} bytes follow the last of its {} rays", excess, rows));
  }
}

template <class Number>
Number number_at(const npy::Array& array, size_t row, size_t column) {
  const size_t index = array.fortran_order ? column * array.shape[0] + row : row * array.shape[1] + column;
  std::array<char, sizeof(Number)> bytes{};
  std::memcpy(bytes.data(), array.data.data() + index * sizeof(Number), sizeof(Number));
  if (array.type.starts_with('>')) std::ranges::reverse(bytes);
  return std::bit_cast<Number>(bytes);
}

template <class Number>
TimedRays rays_of(const npy::Array& array, const fs::path& path, DVec3 origin) {
  check_size(array, sizeof(Number), path);
  std::vector<Ray> rays(array.shape[0]);
  std::vector<float> times(array.shape[1] == kTimedRayColumns ? rays.size() : 0);
  for (size_t row = 0; row < rays.size(); ++row) {
    const auto stated = [&](size_t column) { return number_at<Number>(array, row, column); };
    const auto at = [&](size_t column) { return static_cast<float>(stated(column)); };
    rays[row] = {Vec3(DVec3(stated(0), stated(1), stated(2)) - origin), at(3), {at(4), at(5), at(6)}, at(7)};
    if (!times.empty()) times[row] = at(8);
  }
  return {std::move(rays), std::move(times)};
}

}  // namespace

TimedRays read_timed_rays(const fs::path& path, DVec3 origin) {
  const std::string bytes = read_file(path);
  const npy::Array array = npy::parse_array(bytes, path);
  check_shape(array, path);
  if (array.type == "<f4" || array.type == ">f4") return rays_of<float>(array, path, origin);
  if (array.type == "<f8" || array.type == ">f8") return rays_of<double>(array, path, origin);
  throw FileError(path,
                  fmt::format("the dtype is {}, not float32 or float64; save rays.astype(numpy.float32)",
                              excerpt(array.type)));
}

void write_hits(const fs::path& path, std::span<const RayHit> hits) {
  std::string bytes = npy::records_header(kHitFields, hits.size());
  bytes.append(reinterpret_cast<const char*>(hits.data()), hits.size_bytes());
  write_file_atomically(path, bytes);
}

}  // namespace glimmer
