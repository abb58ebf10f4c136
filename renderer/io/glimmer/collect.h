// Saves a scene with copies of all the files that it reads, so that its folder opens the same anywhere.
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

}  // namespace glimmer
