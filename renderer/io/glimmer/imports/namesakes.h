// Pairs the parts that shared a name when a scene was saved with those that share it now.
#pragma once

#include <span>

#include "glimmer/io/glimmer/imports/fingerprint.h"

namespace glimmer::native {

/// Of a group up to this size a file keeps every fingerprint, which lets a changed part be found by
/// elimination. Of a larger group it keeps only those of the parts that it refers to.
inline constexpr size_t kLargestWholeGroup = 256;

struct NamesakeMatch {
  uint32_t part = kNone;     ///< Its index among the present ones, or kNone if none is likely to be it.
  bool is_doubtful = false;  ///< It is only the best guess.
};

/// One for each of `saved`. Both lists are in the order of their models.
std::vector<NamesakeMatch> match_namesakes(std::span<const Fingerprint> saved,
                                           std::span<const Fingerprint> present);

}  // namespace glimmer::native
