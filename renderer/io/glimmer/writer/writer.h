// Turns a scene into the JSON of its file. Only what differs from the imports and the defaults is written.
#pragma once

#include "glimmer/io/glimmer/schema/schema.h"
#include "glimmer/io/glimmer/writer/scene_keys.h"

namespace glimmer::native {

/// The JSON that gives this scene from the provenance's sources. Its paths are absolute. Throws
/// std::invalid_argument if an index in the scene refers to nothing.
SceneJson to_scene_json(const Scene& scene, const Provenance& provenance);

/// What the parts of the writer share while they write one scene.
struct WriteContext {
  const Scene& scene;
  const Unmatched& unmatched;
  SceneKeys keys;
  Json images;  ///< The section, which grows as they are met.
  KeyMaker image_keys;
  std::unordered_multimap<size_t, size_t> images_by_hash;  ///< Their places in that section.
};

/// A node as the file would give it if its entry were empty, with the scene's indices.
struct BaseNode {
  Node node;
  const Geometry* geometry = nullptr;
  bool is_own = false;
  StatedPlacement placement;  ///< It is used in place of the node's own transforms.
};

/// How many of the scene's cameras, paths and variants the imports so far account for.
struct Imported {
  uint32_t cameras = 0;
  uint32_t camera_paths = 0;
  uint32_t variants = 0;
};

template <class Key>
void restore_unmatched(Json& entry, const std::map<Key, Json>& unmatched, const Key& owner) {
  if (const auto found = unmatched.find(owner); found != unmatched.end()) entry.add_missing(found->second);
}

// In writer.cpp.
/// How a node differs from `base`.
Json node_json(uint32_t index, const BaseNode& base, WriteContext& context);

// In write_imports.cpp.
/// The file, its options, and how the scene differs from it. Moves `imported` past what it accounts for.
Json import_json(const UsedSource& used, Imported& imported, WriteContext& context);

// In write_materials.cpp.
/// How a material differs from `base`, whose textures are those of `base_scene`.
Json material_json(uint32_t index, const Material& base, const Scene& base_scene, WriteContext& context);
Json environment_json(WriteContext& context);

// In write_staging.cpp.
Json light_json(const PunctualLight& light, PunctualLight base);
Json backdrop_json(const Backdrop& backdrop);

// In write_motion.cpp.
/// How a node's transforms and animation differ from those of `base`.
Json placement_json(const Scene& scene, const Node& node, Node base, const SceneKeys& keys);
/// The scene's paths from `first` on.
Json camera_paths_json(const Scene& scene, uint32_t first);
Json playback_json(const Scene& scene);

}  // namespace glimmer::native
