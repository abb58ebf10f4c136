// Works out which parts of an edited scene are imported and which are its own, and the key of each in the
// file.
#pragma once

#include "glimmer/io/glimmer/imports/source.h"

namespace glimmer::native {

/// A source of which the scene still uses something.
struct UsedSource {
  const Source& source;
  SourceKeys keys;
  std::vector<uint32_t> nodes;  ///< Where each of its nodes is in the scene, or kNone.
};

struct ImageKey {
  std::string key;
  std::string name;  ///< The default name of a texture that uses the image.
};

struct SceneKeys {
  SceneKeys(const Scene& scene, const Provenance& provenance);

  std::vector<UsedSource> sources;
  std::vector<std::string> nodes;
  std::vector<uint32_t> own_nodes;
  /// Empty for the default material, and for unused ones of a deleted import: neither is written.
  std::vector<std::string> materials;
  std::vector<uint32_t> own_materials;

  // These start with the imported parts. The writer adds the scene's own as it meets them.
  std::unordered_map<const Geometry*, std::string> shapes;           ///< The key of a node that has it.
  std::unordered_map<uint32_t, std::string> lights;                  ///< Likewise.
  std::unordered_map<const NodeAnimation*, std::string> animations;  ///< Likewise.
  std::unordered_map<const void*, ImageKey> images;
};

}  // namespace glimmer::native
