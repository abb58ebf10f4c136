#pragma once

#include <filesystem>

#include "glimmer/math/precise_transform.h"
#include "glimmer/scene/scores.h"

namespace glimmer {

/// Throws the FileError that writing would, so that long work can fail before it starts.
void check_score_table(const std::filesystem::path& path);

/// Writes each cell's centre, sum, count and mean as .csv or .ply. `placements` take each node's cells to the
/// coordinates that are wanted. Throws FileError.
void write_score_table(const std::filesystem::path& path, std::span<const CellScore> cells,
                       std::span<const Transform> placements, DVec3 origin = DVec3(0.0));

}  // namespace glimmer
