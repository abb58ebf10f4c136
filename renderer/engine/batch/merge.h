#pragma once

#include <span>

#include "glimmer/engine/batch/part.h"

namespace glimmer {

/// The part that holds the samples of all these files, of which there is at least one. Throws FileError if
/// one is no part, belongs to another render or shares a sample with another.
Part merge_parts(std::span<const std::filesystem::path> paths);

}  // namespace glimmer
