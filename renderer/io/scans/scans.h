// The readers of point clouds and splats, but for those in PLY files. They throw FileError.
#pragma once

#include "glimmer/io/import/import.h"

namespace glimmer {

/// ASPRS LAS, 1.0 to 1.4.
void read_las(std::string_view bytes, Import& import);

/// Text with a point on each line: XYZ, or Leica's PTS.
void read_xyz(std::string_view bytes, Import& import);

/// Records of 32 bytes, without harmonics.
void read_splat(std::string_view bytes, Import& import);

/// Niantic's SPZ, versions 1 to 4. The first three must have been gunzipped.
void read_spz(std::string_view bytes, Import& import);

}  // namespace glimmer
