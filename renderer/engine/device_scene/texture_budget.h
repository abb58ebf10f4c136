// How much of a GPU's memory textures may take, and what they give up to stay within it.
#pragma once

#include <span>
#include <vector>

#include "glimmer/device/texture.h"

namespace glimmer {

/// What is left of `free_bytes` once the primitives that are still to come, and a picture of this many
/// pixels, have had theirs.
size_t texture_budget(size_t free_bytes, uint64_t primitives, size_t pixels);

/// Compresses the largest first and then, if that is not enough, halves the largest. Small ones stay as they
/// are, so the result may still pass the budget.
std::vector<TextureStorage> fit_textures(std::span<const TextureStorage> wholes, size_t budget);

}  // namespace glimmer
