#include "glimmer/io/glimmer/imports/source.h"

#include <numeric>

#include "glimmer/io/import/load_options.h"
#include "glimmer/io/paths.h"
#include "glimmer/io/text.h"

namespace glimmer::native {
namespace {

uint32_t shifted(uint32_t index, uint32_t offset) { return index == kNone ? kNone : index + offset; }

template <class T>
std::vector<SourcePart> parts_by_name(const SharedVector<T>& things) {
  std::vector<SourcePart> parts;
  for (const T& thing : things) parts.push_back({thing.name});
  return parts;
}

std::vector<std::string> keys_by_order(const Source& source, PartKind kind) {
  KeyMaker maker;
  std::vector<std::string> keys;
  if (kind == PartKind::Node) maker.take(kGroupKey);
  for (const SourcePart& part : parts_of(source, kind)) {
    const bool is_group = kind == PartKind::Node && source.grouped && keys.empty();
    keys.push_back(is_group ? std::string(kGroupKey) : maker.take(part.name, key_prefix(part, keys)));
  }
  return keys;
}

std::vector<uint32_t> append_geometries(const Scene& from, Scene& scene, GeometryIndices& known) {
  std::vector<uint32_t> indices;
  for (const auto& geometry : from.geometries) {
    const auto [entry, is_new] = known.emplace(geometry.get(), scene.geometries.size());
    if (is_new) scene.geometries.push_back(geometry);
    indices.push_back(entry->second);
  }
  return indices;
}

}  // namespace

std::string KeyMaker::take(std::string_view name, const std::string& prefix) {
  const std::string plain = prefix + as_utf8(name);
  const auto [entry, is_new] = ordinals_.emplace(plain, name.empty() ? 0 : 1);
  if (is_new && !name.empty()) return entry->first;
  for (uint32_t& ordinal = entry->second;;) {
    std::string key = plain + '#' + std::to_string(++ordinal);
    if (ordinals_.emplace(key, 1).second) return key;
  }
}

std::string KeyMaker::take_own(std::string name) {
  std::ranges::replace(name, '/', '-');
  return take(name);
}

std::vector<SourcePart> parts_of(const Source& source, PartKind kind) {
  const Scene& scene = source.original;
  if (kind == PartKind::Material) return parts_by_name(scene.materials);
  if (kind == PartKind::Light) return parts_by_name(scene.lights);
  if (kind == PartKind::Image) return parts_by_name(scene.textures);
  std::vector<SourcePart> parts;
  for (const Node& node : scene.nodes) {
    const bool is_group = source.grouped && parts.empty();
    parts.push_back(
        {is_group ? kGroupKey : node.name, source.grouped && node.parent == 0 ? kNone : node.parent});
  }
  return parts;
}

std::string key_prefix(const SourcePart& part, const std::vector<std::string>& keys) {
  constexpr size_t kLongestPath = 1024;
  if (part.parent == kNone) return "";
  return keys[part.parent].size() > kLongestPath ? std::string(kShortenedPrefix) : keys[part.parent] + '/';
}

SourceKeys keys_of(const Source& source) {
  if (source.matched_keys) return *source.matched_keys;
  SourceKeys keys;
  for (const PartKind kind : kPartKinds) keys[kind] = keys_by_order(source, kind);
  return keys;
}

NodeId scoped_id(NodeId scope, std::string_view name) {
  constexpr NodeId kOdd = 0x9E3779B97F4A7C15u;
  const auto stir = [](NodeId id) { return (id ^ (id >> 29)) * kOdd; };
  NodeId id = stir(scope + kOdd);
  for (const char letter : name) id = stir(id + static_cast<uint8_t>(letter));
  return id;
}

void fill_source(Source& source, const Scene& loaded) {
  // A model's ids are already derived from its file's name. If the import has that name too, they stay the
  // same as those from load_scene.
  const bool keeps_ids = source.name == source.path.stem() && lowercase_extension(source.path) != ".glimmer";
  source.original = loaded;
  if (keeps_ids && !source.grouped) return;

  source.original.nodes = {};
  if (source.grouped)
    source.original.nodes.push_back(
        {.name = source.name, .id = scoped_id(1, source.name), .origin = loaded.origin});
  for (Node node : loaded.nodes) {
    if (source.grouped) node.parent = node.parent == kNone ? 0 : node.parent + 1;
    if (!keeps_ids) node.id = scoped_id(node.id, source.name);
    source.original.nodes.push_back(std::move(node));
  }
  for (uint32_t index = 0; source.grouped && index < loaded.variants.size(); ++index) {
    auto& assignments = source.original.variants.edit(index).assignments;
    for (uint32_t entry = 0; entry < assignments.size(); ++entry) ++assignments.edit(entry).node;
  }
}

void append_source(Source& source, Scene& scene, GeometryIndices& geometries) {
  const Scene& original = source.original;
  source.first_material = scene.materials.size();
  source.first_texture = scene.textures.size();
  source.first_light = scene.lights.size();
  for (const Texture& texture : original.textures) scene.textures.push_back(texture);
  for (const PunctualLight& light : original.lights) scene.lights.push_back(light);
  for (uint32_t index = 0; index < original.materials.size(); ++index) {
    scene.materials.push_back(placed_material(source, index));
  }
  const std::vector<uint32_t> placed_geometries = append_geometries(original, scene, geometries);
  const uint32_t first_node = scene.nodes.size();
  for (Node node : original.nodes) {
    node.parent = shifted(node.parent, first_node);
    node.material = shifted(node.material, source.first_material);
    node.light = shifted(node.light, source.first_light);
    if (node.geometry != kNone) node.geometry = placed_geometries[node.geometry];
    scene.nodes.push_back(std::move(node));
  }
}

void append_variants(const Source& source, uint32_t first_node, Scene& scene) {
  std::vector<uint32_t> nodes(source.original.nodes.size());
  std::iota(nodes.begin(), nodes.end(), first_node);
  for (const MaterialVariant& variant : placed_variants(source, nodes)) scene.variants.push_back(variant);
}

Views placed_views(const Source& source, const PreciseTransform& placement, DVec3 origin) {
  const Scene& original = source.original;
  const Transform transform =
      narrow(precise_translation(-origin) * (placement * precise_translation(original.origin)));
  Views views;
  if (source.has_camera) views.in_use = transform_camera(transform, original.camera);
  for (const auto& [name, camera] : original.cameras)
    views.cameras.push_back({name, transform_camera(transform, camera)});
  for (const CameraPath& path : original.camera_paths) views.paths.push_back(transform_path(transform, path));
  return views;
}

Material placed_material(const Source& source, uint32_t material) {
  Material placed = source.original.materials[material];
  for (TextureBinding& binding : placed.parameters.textures) {
    binding.texture = shifted(binding.texture, source.first_texture);
  }
  return placed;
}

std::vector<MaterialVariant> placed_variants(const Source& source, std::span<const uint32_t> nodes) {
  std::vector<MaterialVariant> variants;
  for (const MaterialVariant& original : source.original.variants) {
    MaterialVariant& variant = variants.emplace_back(MaterialVariant{.name = original.name});
    for (const auto [node, material] : original.assignments) {
      if (nodes[node] != kNone)
        variant.assignments.push_back({nodes[node], material + source.first_material});
    }
  }
  return variants;
}

}  // namespace glimmer::native
