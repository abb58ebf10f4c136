// The two ways to pass on a scene whole: as a folder with copies of all the files that it reads, or as one
// .glb.
#pragma once

#include "glimmer/io/glimmer/dependencies.h"

namespace glimmer {

/// The files that collect_scene would need the user's consent for.
FileSet outside_files_to_collect(const Scene& scene, const Provenance& provenance);

/// Writes the scene as NAME.glimmer, and the copies into NAME_files beside it, making folders as needed. No
/// file but the scene's is ever replaced: if NAME_files holds others of the same names, the copies go into
/// NAME_files-2. Throws FileError, also if an import is missing.
ExportReport collect_scene(const std::filesystem::path& path, const Scene& scene,
                           const Provenance& provenance, OutsideFiles outside);

/// The files that export_glb would need the user's consent for.
FileSet outside_files_in_glb(const Scene& scene, const Provenance& provenance);

/// As write_glb, for a scene that was read from files. It replaces none of them. Throws FileError.
ExportReport export_glb(const std::filesystem::path& path, const Scene& scene, const Provenance& provenance,
                        OutsideFiles outside);

}  // namespace glimmer
