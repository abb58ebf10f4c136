// Each reader gives one node with a grid, and a medium that is dense enough to show it.
#pragma once

#include "glimmer/io/import/import.h"

namespace glimmer {

void read_mitsuba_vol(std::string_view bytes, Import& import);
void read_nrrd(std::string_view bytes, Import& import);

/// For these two, the `scene` option chooses among the file's grids.
void read_openvdb(std::string_view bytes, Import& import);
void read_nanovdb(std::string_view bytes, Import& import);

}  // namespace glimmer
