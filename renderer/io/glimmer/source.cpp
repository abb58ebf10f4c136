#include "glimmer/io/glimmer/source.h"

#include <numeric>

#include "glimmer/io/paths.h"

namespace glimmer::native {
namespace {

uint32_t shifted(uint32_t index, uint32_t offset) { return index == kNone ? kNone : index + offset; }

template <class T>
std::vector<std::string> keys_by_name(const SharedVector<T>& things) {
  KeyMaker maker;
  std::vector<std::string> keys;
  for (const T& thing : things) keys.push_back(maker.take(thing.name));
  return keys;
}

std::vector<std::string> node_keys(const Source& source) {
  constexpr size_t kLongestPath = 1024;  // Or else the keys of a chain would grow with its length squared.
  KeyMaker maker;
  std::vector<std::string> keys;
  const std::string group = maker.take(kGroupKey);
  for (const Node& node : source.original.nodes) {
    if (source.grouped && keys.empty()) {
      keys.push_back(group);
    } else if (node.parent == kNone || keys[node.parent] == group) {
      keys.push_back(maker.take(node.name));
    } else {
      const std::string& parent = keys[node.parent];
      keys.push_back(maker.take(node.name, parent.size() > kLongestPath ? ".../" : parent + '/'));
    }
  }
  return keys;
}

/// A file that is imported twice shares its geometry with itself.
std::vector<uint32_t> append_geometries(const Scene& from, Scene& scene) {
  std::unordered_map<const Geometry*, uint32_t> present;
  for (uint32_t index = 0; index < scene.geometries.size(); ++index) {
    present.emplace(scene.geometries[index].get(), index);
  }
  std::vector<uint32_t> indices;
  for (const auto& geometry : from.geometries) {
    const auto found = present.find(geometry.get());
    indices.push_back(found == present.end() ? scene.geometries.push_back(geometry) : found->second);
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

SourceKeys::SourceKeys(const Source& source)
    : nodes(node_keys(source)),
      materials(keys_by_name(source.original.materials)),
      textures(keys_by_name(source.original.textures)),
      lights(keys_by_name(source.original.lights)) {}

NodeId scoped_id(NodeId scope, std::string_view name) {
  constexpr NodeId kOdd = 0x9E3779B97F4A7C15u;
  const auto stir = [](NodeId id) { return (id ^ (id >> 29)) * kOdd; };
  NodeId id = stir(scope + kOdd);
  for (const char letter : name) id = stir(id + static_cast<uint8_t>(letter));
  return id;
}

void fill_source(Source& source, const Scene& loaded) {
  // A model's ids already tell of its file, and under the file's name they stay what load_scene gives.
  const bool keeps_ids = source.name == source.path.stem() && lowercase_extension(source.path) != ".glimmer";
  source.original = loaded;
  if (keeps_ids && !source.grouped) return;

  source.original.nodes = {};
  if (source.grouped) source.original.nodes.push_back({.name = source.name, .id = scoped_id(1, source.name)});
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

void append_source(Source& source, Scene& scene) {
  const Scene& original = source.original;
  source.first_material = scene.materials.size();
  source.first_texture = scene.textures.size();
  source.first_light = scene.lights.size();
  for (const Texture& texture : original.textures) scene.textures.push_back(texture);
  for (const PunctualLight& light : original.lights) scene.lights.push_back(light);
  for (uint32_t index = 0; index < original.materials.size(); ++index) {
    scene.materials.push_back(placed_material(source, index));
  }
  const std::vector<uint32_t> geometries = append_geometries(original, scene);
  const uint32_t first_node = scene.nodes.size();
  for (Node node : original.nodes) {
    node.parent = shifted(node.parent, first_node);
    node.material = shifted(node.material, source.first_material);
    node.light = shifted(node.light, source.first_light);
    if (node.geometry != kNone) node.geometry = geometries[node.geometry];
    scene.nodes.push_back(std::move(node));
  }
}

void append_variants(const Source& source, uint32_t first_node, Scene& scene) {
  std::vector<uint32_t> nodes(source.original.nodes.size());
  std::iota(nodes.begin(), nodes.end(), first_node);
  for (const MaterialVariant& variant : placed_variants(source, nodes)) scene.variants.push_back(variant);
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
