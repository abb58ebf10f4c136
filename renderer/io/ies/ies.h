// IES LM-63 files, in which makers of lamps give the intensity in each direction.
#pragma once

#include <filesystem>
#include <string_view>

#include "glimmer/math/image.h"

namespace glimmer {

struct LightProfile {
  FloatImage shares;     ///< As PunctualLight::profile.
  float candela = 0.0f;  ///< In the brightest direction.
};

/// Throws a FileError that names `path`.
LightProfile parse_ies(std::string_view text, const std::filesystem::path& path);

}  // namespace glimmer
