// Namesakes are parts of a model that have the same name and parent. This pairs those in a saved scene with
// those that the model has now.
#pragma once

#include <span>

#include "glimmer/io/glimmer/imports/fingerprint.h"

namespace glimmer::native {

/// For a group up to this size, a file stores every fingerprint, so that a changed part can be found by
/// elimination. For a larger group it stores only those of the parts that it refers to.
inline constexpr size_t kLargestWholeGroup = 256;

struct NamesakeMatch {
  uint32_t part = kNone;     ///< Its index among the present ones, or kNone if none is likely to be it.
  bool is_doubtful = false;  ///< It is only the best guess.
};

/// Returns a match for each of `saved`. Both lists must be in the order of their models.
std::vector<NamesakeMatch> match_namesakes(std::span<const Fingerprint> saved,
                                           std::span<const Fingerprint> present);

}  // namespace glimmer::native
