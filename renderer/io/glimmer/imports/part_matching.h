// The "fingerprints" of an import, by which its parts get back the keys that they had when the scene was
// saved. A key such as "Leg#3" starts out as a place in the model's order, and from then on follows its part.
#pragma once

#include <unordered_set>

#include "glimmer/io/glimmer/imports/source.h"
#include "glimmer/io/json/json_view.h"

namespace glimmer::native {

using KeySet = std::unordered_set<std::string>;

/// Gives the keys to a source that has been filled, but not yet appended to a scene.
void match_saved_parts(const JsonView& fingerprints, Source& source);

/// The fingerprints that it will take to find the parts with the `used` keys again.
Json fingerprints_json(const Source& source, const SourceKeys& keys, const KeySet& used);

}  // namespace glimmer::native
