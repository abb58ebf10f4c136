// Opening a scene so that it can be edited and saved as .glimmer.
//
// An editor changes the Scene freely, and undoes by going back to an earlier copy. Nothing records its edits:
// saving compares the scene with its Provenance, which no edit or undo has to touch. Two habits keep files
// small and edits following their sources: a node keeps its id, and materials, textures and lights are added
// at the end of their lists and never removed from the middle. scene/hierarchy.h edits nodes in that way, and
// scene/recipes.h makes shapes that are saved as a few numbers.
//
// Whatever reads or writes a file throws FileError.
#pragma once

#include <optional>

#include "glimmer/io/load_scene.h"

namespace glimmer {

namespace native {
struct Dependencies;
struct Source;
struct Unmatched;
}  // namespace native

struct MissingFile {
  std::filesystem::path path;
  std::filesystem::path named_in;  ///< The import that needs it. It is empty if the scene itself names it.
  bool is_import = false;
};

/// What a scene was made from. Copies are cheap. With an empty one, all of the scene is saved in the file.
struct Provenance {
  std::vector<std::shared_ptr<const native::Source>> sources;
  std::shared_ptr<const native::Unmatched> unmatched;  ///< What could not be applied, and is saved again.
  SharedVector<Material> opened_materials;
  std::shared_ptr<const native::Dependencies> own;  ///< The scene's file, and the images that it names.
  SharedVector<MissingFile> missing_imports;        ///< As of the last load, including nested imports.
};

struct OpenedScene {
  Scene scene;
  std::vector<std::string> warnings;
  bool has_camera = false;
  Provenance provenance;
};

/// What becomes of a model that has several nodes at its top.
enum class Roots : uint8_t { AsInFile, One };

/// As load_scene, for any format. A file that is not .glimmer becomes the scene's one import. A missing
/// import is only a warning: the scene opens without it, and keeps the edits to it.
OpenedScene open_scene(const std::filesystem::path& path, const LoadOptions& options = {},
                       Roots roots = Roots::AsInFile);

/// Writes what differs from the imported files, atomically. It refuses to replace any file that the
/// scene refers to.
void save_scene(const std::filesystem::path& path, const Scene& scene, const Provenance& provenance = {});

/// Reads the imported files again and repeats the edits on them. Nodes keep their ids, but not their indices.
/// Earlier copies of the scene still belong with the earlier provenance. It throws if an import has gone.
OpenedScene reload_scene(const Scene& scene, const Provenance& provenance);

/// The imported file that a node, or the nearest of its ancestors, came from.
struct ImportOfNode {
  std::string name;
  Interpretation read_as;
};

std::optional<ImportOfNode> import_of(const Scene& scene, const Provenance& provenance, uint32_t node);

/// As reload_scene, but that import is read in another way.
OpenedScene reinterpret_import(const Scene& scene, const Provenance& provenance, const ImportOfNode& import);

struct AddedFile {
  uint32_t node = kNone;  ///< A group that holds the whole file, or the last file if there were several.
  std::vector<std::string> warnings;
};

/// Adds a file's nodes, cameras, camera paths and variants, but not its environment or settings. If it
/// throws, nothing has changed.
AddedFile add_file(Scene& scene, Provenance& provenance, const std::filesystem::path& path,
                   const LoadOptions& options = {});

/// Adds several files, in a time that is linear in their number.
AddedFile add_files(Scene& scene, Provenance& provenance, const std::vector<std::filesystem::path>& paths,
                    const LoadOptions& options = {});

/// A texture that is saved as the path of its file.
Texture load_texture(const std::filesystem::path& path, const Sampling& sampling = {});

/// Makes the environment show this map, which is saved as the path of its file.
void load_environment_image(Environment& environment, const std::filesystem::path& path);

/// Makes this image the background. It is saved as the path of its file, as is a light's profile.
void load_backplate(Backdrop& backdrop, const std::filesystem::path& path);

/// Gives the light an IES file's profile, and that lamp's intensity.
void load_light_profile(PunctualLight& light, const std::filesystem::path& path);

/// The material as its imported file has it or, if it is the scene's own, as it was opened. Nothing if it was
/// made since.
std::optional<Material> original_material(const Scene& scene, const Provenance& provenance,
                                          uint32_t material);

/// Maps the coordinates of the file that a node of voxels came from to the world. It includes the rotation
/// that loading applied, and any move since. It is the identity for a node that was not imported.
Transform map_to_world(const Scene& scene, const Provenance& provenance, uint32_t node);

// Warnings that a caller may want to tell from the others.

inline constexpr const char* kNoLightWarning =
    R"(the scene has no light; add one, such as "environment": {"kind": "sky"})";

/// Each warning that a key may be on the wrong namesake, or on none, has these words in it.
inline constexpr const char* kNamesakeWarning = "the model has changed, and ";

}  // namespace glimmer
