// What the parts of the reader share while they build a scene from one file.
#pragma once

#include "glimmer/io/glimmer/reader/loader.h"
#include "glimmer/io/glimmer/schema/schema.h"

namespace glimmer::native {

/// The keys of one kind of thing, each with an index.
struct KeyTable {
  std::string kind;
  std::unordered_map<std::string, uint32_t> indices;
  std::unordered_set<std::string>
      doubtful;  ///< As in Source. A key is removed at its first use, so that it is reported once.

  /// Adds a key that the file itself defines.
  void define(const JsonView& entry, uint32_t index);
};

/// What an import's entry says of its cameras, which can be placed only once the scene has its origin.
struct ImportedViews {
  PreciseTransform placement;
  bool with_cameras = true;
  bool with_paths = true;
};

struct ReadContext {
  Loader& loader;
  uint32_t version = kVersion;  ///< Of the file.
  Scene scene;
  std::vector<std::string> warnings;
  std::vector<std::shared_ptr<Source>> sources;
  Unmatched unmatched;
  SharedVector<MissingFile> missing_imports;
  std::unordered_set<std::string> missing_keys;  ///< Those of the file's own imports that are missing.
  FileSet missing_paths;                         ///< Their files.
  GeometryIndices geometries;

  KeyTable node_keys{"node"};
  KeyTable material_keys{"material"};
  KeyTable light_keys{"light"};
  KeyTable image_keys{"image"};
  std::vector<Texture> images;  ///< Only their names and pixels are used.
  std::map<std::pair<std::string, ImageContent>, std::shared_ptr<const AnyImage>> image_files;
  std::multimap<const AnyImage*, uint32_t> textures_by_image;
  uint32_t indexed_textures = 0;  ///< How many of the scene's textures that table covers.

  SharedVector<Node> unedited_nodes;  ///< A node that shares another's shape or light takes it from here.
  std::vector<uint32_t> deleted_nodes;
  /// The precise placements that finish_nodes is to apply. A node without one keeps the transform that it
  /// has.
  std::unordered_map<NodeId, StatedPlacement> placements;
  std::vector<ImportedViews> views;  ///< One for each source.
  /// While edits are read, an unknown key is only a warning, since what it named may have been renamed.
  bool is_editing = false;
  uint32_t misses = 0;
  uint32_t doubts = 0;

  /// The index of what a reference names. If there is none, that is an error, unless a change to an imported
  /// file could explain it: then it is a warning, and the result is kNone.
  uint32_t find(KeyTable& table, const std::string& key, const JsonView& place);
  uint32_t find(KeyTable& table, const JsonView& reference) {
    return find(table, reference.text(), reference);
  }
};

/// Throws FileError if a key that the file defines could be taken for one of an import.
void check_own_key(const JsonView& entry);

// In read_imports.cpp.
void read_import(const JsonView& entry, ReadContext& context);

/// Adds the imports' cameras and paths. Returns the first camera that one of them uses.
std::optional<Camera> add_imported_views(ReadContext& context);
/// `images` is the section of that name, or null.
void read_edits(const JsonView& import, Source& source, const Json* images, ReadContext& context);

// In read_materials.cpp.
void read_images(const JsonView& section, ReadContext& context);
/// Returns the fields that refer to something missing.
Json read_material(const JsonView& entry, Material& material, ReadContext& context);
uint32_t add_material(const JsonView& entry, const std::string& name, ReadContext& context);
void read_environment(const JsonView& entry, ReadContext& context);

// In read_staging.cpp.
void read_light(const JsonView& entry, PunctualLight& light, ReadContext& context);
void read_backdrop(const JsonView& entry, ReadContext& context);
void read_sun_clock(const JsonView& entry, Environment& environment);

// In read_nodes.cpp.
void read_own_nodes(const JsonView& section, const SceneJson& scene_json, ReadContext& context);
void read_node(const JsonView& entry, uint32_t index, ReadContext& context);
void read_variant(const JsonView& entry, ReadContext& context);
/// Deletes, orders and places the nodes, and gives the default material to shapes that have none.
void finish_nodes(const JsonView& root, ReadContext& context);

// In read_motion.cpp.
CameraPath read_camera_path(const JsonView& entry, DVec3 origin);
/// Call it once the scene has its nodes and its paths.
void read_playback(const JsonView& section, ReadContext& context);

}  // namespace glimmer::native
