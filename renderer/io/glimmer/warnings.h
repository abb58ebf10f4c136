// Warnings that a caller may want to tell from the others.
#pragma once

namespace glimmer {

inline constexpr const char* kNoLightWarning =
    R"(the scene has no light; add one, such as "environment": {"kind": "sky"})";

/// Each warning that a key may be on the wrong namesake, or on none, has these words in it.
inline constexpr const char* kNamesakeWarning = "the model has changed, and ";

}  // namespace glimmer
