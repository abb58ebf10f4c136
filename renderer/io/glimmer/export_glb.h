#pragma once

#include "glimmer/io/glimmer/dependencies.h"

namespace glimmer {

/// The files that export_glb would need the user's consent for.
FileSet outside_files_in_glb(const Scene& scene, const Provenance& provenance);

/// As write_glb, for a scene that was read from files. It replaces none of them. Throws FileError.
ExportReport export_glb(const std::filesystem::path& path, const Scene& scene, const Provenance& provenance,
                        OutsideFiles outside);

}  // namespace glimmer
