#pragma once

#include "glimmer/math/image.h"

namespace glimmer {

/// A linear RGB space, by CIE xy chromaticities. The defaults are sRGB's, in which Glimmer renders.
struct Primaries {
  Vec2 red{0.64f, 0.33f};
  Vec2 green{0.30f, 0.60f};
  Vec2 blue{0.15f, 0.06f};
  Vec2 white{0.3127f, 0.3290f};

  bool operator==(const Primaries&) const = default;
};

/// How files say that their channels are X, Y and Z.
inline constexpr Primaries kXyzPrimaries{
    {1.0f, 0.0f}, {0.0f, 1.0f}, {0.0f, 0.0f}, {1.0f / 3.0f, 1.0f / 3.0f}};

/// Converts colours to sRGB's primaries. White stays white, by Bradford's adaptation, except that XYZ is
/// taken as it is. Primaries that span no space, such as the zeros that some programs write, are ignored.
void convert_to_srgb_primaries(FloatImage& image, const Primaries& from);

}  // namespace glimmer
