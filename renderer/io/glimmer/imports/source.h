// An imported file within a scene, and the keys by which a .glimmer file refers to its parts.
#pragma once

#include <map>
#include <unordered_map>
#include <unordered_set>

#include "glimmer/io/glimmer/imports/fingerprint.h"
#include "glimmer/io/glimmer/scene_file.h"
#include "glimmer/io/json/json.h"
#include "glimmer/scene/origin.h"

namespace glimmer::native {

/// The key of each part, by its index in the source. Outside the import's own entry, a key is prefixed with
/// the source's name and a slash.
using SourceKeys = PerPartKind<std::vector<std::string>>;

/// A part of an imported file, as it was when the scene was saved.
struct SavedPart {
  std::string key;
  std::string group;  ///< What it shares with its namesakes: the key, less any number that tells them apart.
  Fingerprint fingerprint;
};

struct Source {
  std::string name;
  std::filesystem::path path;
  LoadOptions options;
  bool grouped = false;  ///< Node 0 is a group that was added to hold the file's nodes.

  /// The file's scene. Its indices are its own, but its nodes have their ids in the importing scene.
  Scene original;
  bool has_camera = false;
  std::shared_ptr<const Dependencies> dependencies;
  Interpretation read_as;
  uint32_t first_material = 0;
  uint32_t first_texture = 0;
  uint32_t first_light = 0;
  /// Edits of parts that the file lacks, by section and key.
  std::map<std::string, Json, std::less<>> unmatched;

  std::optional<SourceKeys> matched_keys;  ///< If these are not set, keys follow the file's order.
  /// The keys that may be on the wrong namesake, and those for which none could be chosen.
  PerPartKind<std::unordered_set<std::string>> doubtful_keys;
  PerPartKind<std::vector<SavedPart>> absent_parts;

  /// The file was not found, so the source is empty and all its edits are unmatched.
  bool is_missing = false;
  Json choices;  ///< For a missing file, the fields that say whether to take its cameras, paths and variants.
};

/// A field whose value depends on an import that is missing.
struct Placeholder {
  Json stated;      ///< What the file says, or null if it leaves the value to the imports.
  Json substitute;  ///< What the scene uses meanwhile. Until the user changes it, `stated` is what is saved.
};

/// Fields that refer to something that is missing, by their owners. Each is saved again unless the owner has
/// been given another value for it.
struct Unmatched {
  std::map<NodeId, Json> nodes;
  std::map<uint32_t, Json> materials;
  std::map<std::string, Json> variants;
  Json environment;
  Json images;                                      ///< The images that unmatched edits use.
  std::map<std::string, Placeholder> placeholders;  ///< For the camera, and for fields of the playback.

  // What the file calls its own nodes, by id, and materials, by index. An unmatched edit may refer to them.
  std::map<uint64_t, std::string> node_keys;
  std::map<uint64_t, std::string> material_keys;
};

/// A file's tree, and the ids that its own nodes are to keep.
struct SceneJson {
  Json root;
  std::unordered_map<std::string, NodeId> ids;
};

/// Makes unique keys from names: "Leg", "Leg#2". Parts without names get "#1", "#2". Keys are only compared,
/// never parsed, so a name needs no escapes.
class KeyMaker {
 public:
  std::string take(std::string_view name, const std::string& prefix = "");
  /// Makes a key for something that the scene file itself defines. Such keys have no slash.
  std::string take_own(std::string name);
  /// Keeps a key from being made. Returns whether it was free.
  bool reserve(const std::string& key) { return !key.empty() && ordinals_.emplace(key, 1).second; }

 private:
  std::unordered_map<std::string, uint32_t> ordinals_;
};

inline constexpr std::string_view kGroupKey = ".";

/// This replaces a very long prefix. Otherwise the keys of a chain of nodes would take quadratic space.
inline constexpr std::string_view kShortenedPrefix = ".../";

/// A node, material, light or image of a source, as far as its key depends on it.
struct SourcePart {
  std::string_view name;
  uint32_t parent = kNone;  ///< The group that holds a whole source does not count.
};

std::vector<SourcePart> parts_of(const Source& source, PartKind kind);
/// What comes before the part's name in its key. `keys` must hold that of its parent.
std::string key_prefix(const SourcePart& part, const std::vector<std::string>& keys);
SourceKeys keys_of(const Source& source);

/// The id of what is called `name` within `scope`.
NodeId scoped_id(NodeId scope, std::string_view name);

/// Stores a loaded scene in the source. It adds the group, if there is to be one, and makes the node ids
/// unique to this import.
void fill_source(Source& source, const Scene& loaded);

/// Where the geometries of earlier sources are in the scene, so that two imports of one file share them.
using GeometryIndices = std::unordered_map<const Geometry*, uint32_t>;

/// Adds the source's nodes and all that they use, and notes in it where they went.
void append_source(Source& source, Scene& scene, GeometryIndices& geometries);
void append_variants(const Source& source, uint32_t first_node, Scene& scene);

struct Views {
  std::optional<Camera> in_use;
  std::vector<NamedCamera> cameras;
  std::vector<CameraPath> paths;
};

/// The source's cameras, once `placement` has put it into a scene that has this origin.
Views placed_views(const Source& source, const PreciseTransform& placement, DVec3 origin);

/// One of the source's materials, with the scene's texture indices.
Material placed_material(const Source& source, uint32_t material);

/// The source's variants, given the index in the scene of each of its nodes, or kNone.
std::vector<MaterialVariant> placed_variants(const Source& source, std::span<const uint32_t> nodes);

}  // namespace glimmer::native
