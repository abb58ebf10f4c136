#pragma once

#include <filesystem>

#include "glimmer/math/precise_transform.h"
#include "glimmer/scene/scores.h"

namespace glimmer {

/// Throws the FileError that writing would, so that long work can fail before it starts.
void check_score_table(const std::filesystem::path& path);

/// In stated coordinates. It works in decimals, so that cells of 0.08 have centres such as 0.36.
std::vector<DVec3> cell_centers(std::span<const CellScore> cells, std::span<const Transform> placements,
                                DVec3 origin);

/// Writes each cell's centre, sum, count and mean as .csv or .ply. `placements` take each node's cells to the
/// coordinates that are wanted. Throws FileError.
void write_score_table(const std::filesystem::path& path, std::span<const CellScore> cells,
                       std::span<const Transform> placements, DVec3 origin = DVec3(0.0));

}  // namespace glimmer
