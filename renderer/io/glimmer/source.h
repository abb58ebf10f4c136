// An imported file within a scene, and the keys by which a .glimmer file refers to its parts.
#pragma once

#include <map>
#include <unordered_map>

#include "glimmer/io/glimmer/json.h"
#include "glimmer/io/glimmer/scene_file.h"

namespace glimmer::native {

struct Source {
  std::string name;
  std::filesystem::path path;
  LoadOptions options;
  bool grouped = false;  ///< Its node 0 is a group, not of the file, which holds the rest.

  Scene original;  ///< With indices of its own, and with the ids that its nodes have in the scene.
  bool has_camera = false;
  std::vector<std::filesystem::path> nested_files;
  uint32_t first_material = 0;
  uint32_t first_texture = 0;
  uint32_t first_light = 0;
  /// Edits of parts that the file lacks, by section and key.
  std::map<std::string, Json, std::less<>> unmatched;
};

/// Fields that refer to something that is missing, by their owners. Each is saved again unless the owner has
/// been given another value for it.
struct Unmatched {
  std::map<NodeId, Json> nodes;
  std::map<uint32_t, Json> materials;
  std::map<std::string, Json> variants;
  Json environment;
  Json images;  ///< Those that an unmatched edit uses.

  // What the file calls its own nodes, by id, and materials, by index. An unmatched edit may refer to them.
  std::map<uint64_t, std::string> node_keys;
  std::map<uint64_t, std::string> material_keys;
};

/// A file's tree, and the ids that its own nodes are to keep.
struct Description {
  Json root;
  std::unordered_map<std::string, NodeId> ids;
};

/// Tells namesakes apart: "Leg", "Leg#2". Nameless ones are "#1", "#2". Keys are only ever compared, so a
/// name needs no escapes.
class KeyMaker {
 public:
  std::string take(std::string_view name, const std::string& prefix = "");
  /// For what the file itself defines, whose keys have no slash.
  std::string take_own(std::string name);

 private:
  std::unordered_map<std::string, uint32_t> ordinals_;
};

inline constexpr std::string_view kGroupKey = ".";

/// By index into the source. Outside its own entry, each follows the source's name and a slash.
struct SourceKeys {
  explicit SourceKeys(const Source& source);

  std::vector<std::string> nodes;
  std::vector<std::string> materials;
  std::vector<std::string> textures;
  std::vector<std::string> lights;
};

/// The id of what is called `name` within `scope`.
NodeId scoped_id(NodeId scope, std::string_view name);

/// Gives the source a file's scene, adding the group and making the ids its own.
void fill_source(Source& source, const Scene& loaded);

/// Adds the source's nodes and all that they use, and notes in it where they went.
void append_source(Source& source, Scene& scene);
void append_variants(const Source& source, uint32_t first_node, Scene& scene);

/// One of the source's materials, with the scene's texture indices.
Material placed_material(const Source& source, uint32_t material);

/// The source's variants, given the index in the scene of each of its nodes, or kNone.
std::vector<MaterialVariant> placed_variants(const Source& source, std::span<const uint32_t> nodes);

}  // namespace glimmer::native
