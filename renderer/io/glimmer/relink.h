// Reads a scene's files again, from new places or with some left out. Each function applies the scene's edits
// to what it reads, and throws FileError. Nodes keep their ids, but not their indices. Earlier copies of the
// scene must still be used with the earlier provenance.
#pragma once

#include "glimmer/io/glimmer/scene_file.h"
#include "glimmer/io/input_files.h"

namespace glimmer {

/// Reads `found` wherever the scene names `missing`. Its other missing files are looked for near that one,
/// since files tend to move together.
OpenedScene locate_file(const Scene& scene, const Provenance& provenance,
                        const std::filesystem::path& missing, const std::filesystem::path& found);

/// Drops the imports, textures and map that use a missing file, and with an import the edits to it.
OpenedScene forget_file(const Scene& scene, const Provenance& provenance,
                        const std::filesystem::path& missing);

namespace native {

/// The scene as it would be if the `refused` files could not be read. Readers bake images into normal maps,
/// blend them and take their means, so only reading again is sure to leave nothing of them.
Scene reread_without(const FileSet& refused, const Scene& scene, const Provenance& provenance);

}  // namespace native

}  // namespace glimmer
