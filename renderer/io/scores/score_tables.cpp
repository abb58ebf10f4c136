#include "glimmer/io/scores/score_tables.h"

#include <iterator>

#include <fmt/core.h>

#include "glimmer/io/atomic_write.h"
#include "glimmer/io/file_error.h"
#include "glimmer/io/paths.h"

namespace glimmer {
namespace {

Vec3 center_of(const CellScore& cell, std::span<const Transform> placements) {
  const Transform& placement = placements[cell.node];
  return glm::dmat3(placement.linear) * (glm::dvec3(cell.cell) + 0.5) + glm::dvec3(placement.translation);
}

/// Twelve digits leave out those that depend on the order in which the scores were added.
std::string to_csv(std::span<const CellScore> cells, std::span<const Transform> placements) {
  std::string text = "x,y,z,sum,count,mean\n";
  for (const CellScore& cell : cells) {
    const Vec3 center = center_of(cell, placements);
    fmt::format_to(std::back_inserter(text), "{},{},{},{:.12g},{},{:.12g}\n", center.x, center.y, center.z,
                   cell.sum, cell.count, cell.mean());
  }
  return text;
}

std::string to_ply(std::span<const CellScore> cells, std::span<const Transform> placements) {
  static_assert(std::endian::native == std::endian::little);
  std::string bytes = fmt::format(
      "ply\nformat binary_little_endian 1.0\nelement vertex {}\nproperty float x\nproperty float y\n"
      "property float z\nproperty double sum\nproperty uint count\nproperty double mean\nend_header\n",
      cells.size());
  const auto append = [&](auto value) { bytes.append(reinterpret_cast<const char*>(&value), sizeof value); };
  for (const CellScore& cell : cells) {
    append(center_of(cell, placements));
    append(cell.sum);
    append(static_cast<uint32_t>(cell.count));
    append(cell.mean());
  }
  return bytes;
}

}  // namespace

void check_score_table(const std::filesystem::path& path) {
  const std::string extension = lowercase_extension(path);
  if (extension != ".csv" && extension != ".ply") throw FileError(path, "scores are written as .csv or .ply");
  check_writable(path);
}

void write_score_table(const std::filesystem::path& path, std::span<const CellScore> cells,
                       std::span<const Transform> placements) {
  check_score_table(path);
  if (lowercase_extension(path) == ".csv") return write_file_atomically(path, to_csv(cells, placements));
  if (std::ranges::any_of(cells, [](const CellScore& cell) { return cell.count > UINT32_MAX; }))
    throw FileError(path, "a count is too large for PLY's 32 bits; use .csv");
  write_file_atomically(path, to_ply(cells, placements));
}

}  // namespace glimmer
