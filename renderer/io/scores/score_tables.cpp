#include "glimmer/io/scores/score_tables.h"

#include <iterator>
#include <utility>

#include <fmt/format.h>

#include "glimmer/io/file_error.h"
#include "glimmer/io/files.h"
#include "glimmer/io/paths.h"
#include "glimmer/io/text.h"
#include "glimmer/scene/origin.h"

namespace glimmer {
namespace {

/// Twelve digits leave out those that depend on the order in which the scores were added.
std::string to_csv(std::span<const CellScore> cells, std::span<const DVec3> centers) {
  std::string text = "x,y,z,sum,count,mean\n";
  for (auto center = centers.begin(); const CellScore& cell : cells) {
    text += fmt::format("{},{},{},{:.12g},{},{:.12g}\n", center->x, center->y, center->z, cell.sum,
                        cell.count, cell.mean());
    ++center;
  }
  return text;
}

std::string to_ply(std::span<const CellScore> cells, std::span<const DVec3> centers) {
  static_assert(std::endian::native == std::endian::little);
  std::string bytes = fmt::format(
      "ply\nformat binary_little_endian 1.0\nelement vertex {}\nproperty float x\nproperty float y\n"
      "property float z\nproperty double sum\nproperty uint count\nproperty double mean\nend_header\n",
      cells.size());
  const auto append = [&](auto value) { bytes.append(reinterpret_cast<const char*>(&value), sizeof value); };
  for (auto center = centers.begin(); const CellScore& cell : cells) {
    append(Vec3(*center++));
    append(cell.sum);
    append(static_cast<uint32_t>(cell.count));
    append(cell.mean());
  }
  return bytes;
}

}  // namespace

std::vector<DVec3> cell_centers(std::span<const CellScore> cells, std::span<const Transform> placements,
                                DVec3 origin) {
  std::vector<DVec3> centers;
  centers.reserve(cells.size());
  uint32_t node = kNone;
  glm::dmat4x3 placement(1.0);
  for (const CellScore& cell : cells) {
    if (std::exchange(node, cell.node) != cell.node) {
      const auto& [linear, translation] = placements[node];
      placement = {as_decimal(linear[0]), as_decimal(linear[1]), as_decimal(linear[2]),
                   as_decimal(translation)};
    }
    centers.push_back(stated_point(placement * glm::dvec4(DVec3(cell.cell) + 0.5, 1.0), origin));
  }
  return centers;
}

void check_score_table(const std::filesystem::path& path) {
  const std::string extension = lowercase_extension(path);
  if (extension != ".csv" && extension != ".ply") throw FileError(path, "scores are written as .csv or .ply");
  check_writable(path);
}

void write_score_table(const std::filesystem::path& path, std::span<const CellScore> cells,
                       std::span<const Transform> placements, DVec3 origin) {
  check_score_table(path);
  const std::vector<DVec3> centers = cell_centers(cells, placements, origin);
  if (lowercase_extension(path) == ".csv") return write_file_atomically(path, to_csv(cells, centers));
  if (std::ranges::any_of(cells, [](const CellScore& cell) { return cell.count > UINT32_MAX; }))
    throw FileError(path, "a count is too large for PLY's 32 bits; use .csv");
  write_file_atomically(path, to_ply(cells, centers));
}

}  // namespace glimmer
