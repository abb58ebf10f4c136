// Warnings that a caller may want to tell from the others.
#pragma once

namespace glimmer {

inline constexpr const char* kNoLightWarning =
    R"(the scene has no light; add one, such as "environment": {"kind": "sky"})";

}  // namespace glimmer
