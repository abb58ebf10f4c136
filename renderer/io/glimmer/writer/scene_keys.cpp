#include "glimmer/io/glimmer/writer/scene_keys.h"

#include <bit>
#include <functional>
#include <unordered_set>

#include "glimmer/io/glimmer/schema/schema.h"

namespace glimmer::native {
namespace {

/// Of nodes that share an id, the first is the imported one, and the others are copies.
std::vector<std::vector<uint32_t>> locate_nodes(const Scene& scene, const Provenance& provenance) {
  std::unordered_map<NodeId, uint32_t> unclaimed;
  for (uint32_t index = 0; index < scene.nodes.size(); ++index)
    unclaimed.emplace(scene.nodes[index].id, index);
  std::vector<std::vector<uint32_t>> located(provenance.sources.size());
  for (size_t source = 0; source < located.size(); ++source) {
    for (const Node& node : provenance.sources[source]->original.nodes) {
      const auto found = unclaimed.extract(node.id);
      located[source].push_back(found ? found.mapped() : kNone);
    }
  }
  return located;
}

/// Collects the imports that the keys and texts within `json` would refer to, if they are references.
void collect_referenced_imports(const Json& json, std::unordered_set<std::string>& imports) {
  const auto note = [&](std::string_view text) {
    if (const size_t slash = text.find('/'); slash != std::string_view::npos)
      imports.emplace(text.substr(0, slash));
  };
  note(json.text());
  for (const Json& item : json.items()) collect_referenced_imports(item, imports);
  for (const auto& [key, value] : json.members()) {
    note(key);
    if (key == "import") imports.emplace(value.text());
    collect_referenced_imports(value, imports);
  }
}

/// The names of the imports that unmatched edits and fields refer to. They must be kept, or those could never
/// apply again.
std::unordered_set<std::string> find_awaited_imports(const Scene& scene, const Provenance& provenance) {
  std::unordered_set<std::string> imports;
  for (const auto& source : provenance.sources) {
    if (!source->unmatched.empty()) imports.insert(source->name);
    for (const auto& [section, edits] : source->unmatched) {
      for (const JsonMember& edit : edits.members()) collect_referenced_imports(edit.value, imports);
    }
  }
  if (!provenance.unmatched) return imports;
  const Unmatched& unmatched = *provenance.unmatched;
  const auto collect_from_fields = [&](const auto& owners, const auto& owner) {
    if (const auto fields = owners.find(owner); fields != owners.end())
      collect_referenced_imports(fields->second, imports);
  };
  for (const Node& node : scene.nodes) collect_from_fields(unmatched.nodes, node.id);
  for (const MaterialVariant& variant : scene.variants) collect_from_fields(unmatched.variants, variant.name);
  for (const auto& [material, fields] : unmatched.materials) collect_referenced_imports(fields, imports);
  if (!scene.environment.image) collect_referenced_imports(unmatched.environment, imports);
  return imports;
}

/// Marks the materials that need no entry, if they are not imported.
std::vector<bool> find_omitted_materials(const Scene& scene, const Provenance& provenance) {
  std::vector<bool> omitted(scene.materials.size());
  for (const auto& source : provenance.sources) {
    for (uint32_t index = 0; index < source->original.materials.size(); ++index) {
      const uint32_t placed = source->first_material + index;
      if (placed >= omitted.size()) break;
      if (scene.materials[placed].name == source->original.materials[index].name) omitted[placed] = true;
    }
  }
  uint32_t fallback = kNone;  // The reader adds it last.
  for (const Node& node : scene.nodes) {
    if (node.material >= omitted.size()) continue;
    omitted[node.material] = false;
    const bool is_later = fallback == kNone || node.material > fallback;
    if (is_later && scene.materials[node.material] == default_material()) fallback = node.material;
  }
  if (fallback != kNone) omitted[fallback] = true;
  for (const MaterialVariant& variant : scene.variants) {
    for (const auto [node, material] : variant.assignments) omitted.at(material) = false;
  }
  return omitted;
}

/// The images that the file would have to hold itself, if it did not import them.
std::unordered_set<const void*> find_needed_images(const Scene& scene, const Provenance& provenance) {
  std::vector<bool> omitted = find_omitted_materials(scene, provenance);
  for (const auto& source : provenance.sources) {
    for (uint32_t index = 0; index < source->original.materials.size(); ++index) {
      const uint32_t placed = source->first_material + index;
      if (placed >= omitted.size()) break;
      if (scene.materials[placed].parameters.textures != placed_material(*source, index).parameters.textures)
        omitted[placed] = false;
    }
  }
  std::unordered_set<const void*> images;
  if (scene.environment.image) images.insert(scene.environment.image.get());
  for (uint32_t index = 0; index < scene.materials.size(); ++index) {
    for (const TextureBinding& binding : scene.materials[index].parameters.textures) {
      if (!omitted[index] && binding.texture != kNone)
        images.insert(scene.textures[binding.texture].image.get());
    }
  }
  return images;
}

std::vector<UsedSource> find_used_sources(const Scene& scene, const Provenance& provenance) {
  const std::vector<std::vector<uint32_t>> located = locate_nodes(scene, provenance);
  const auto has_nodes = [&](size_t source) {
    return std::ranges::any_of(located[source], [](uint32_t node) { return node != kNone; });
  };
  // A source whose nodes are all deleted is still needed if a copy of one is left, or one of its images.
  // Embedding the image instead would pass on a file that the model may have taken from anywhere on the disk.
  std::unordered_set<const void*> wanted = find_needed_images(scene, provenance);
  for (const Node& node : scene.nodes) {
    if (node.geometry != kNone) wanted.insert(scene.geometries[node.geometry].get());
    if (node.animation) wanted.insert(node.animation.get());
  }
  const auto supply = [&](const Source& source) {
    size_t supplied = 0;
    for (const auto& geometry : source.original.geometries) supplied += wanted.erase(geometry.get());
    for (const Node& node : source.original.nodes) supplied += wanted.erase(node.animation.get());
    for (const Texture& texture : source.original.textures) supplied += wanted.erase(texture.image.get());
    return supplied > 0;
  };
  for (size_t index = 0; index < located.size(); ++index) {
    if (has_nodes(index)) supply(*provenance.sources[index]);
  }
  const std::unordered_set<std::string> awaited = find_awaited_imports(scene, provenance);
  std::vector<UsedSource> used;
  for (size_t index = 0; index < located.size(); ++index) {
    const Source& source = *provenance.sources[index];
    const bool lights =
        scene.environment.image && scene.environment.image == source.original.environment.image;
    if (has_nodes(index) || supply(source) || lights || located[index].empty() ||
        awaited.contains(source.name)) {
      used.push_back({source, keys_of(source), located[index]});
    }
  }
  return used;
}

/// When the scene is opened again, imports of one file will share their shapes and images, so those are
/// referred to by the keys of the first such import. `firsts` holds the first import of each file so far.
const UsedSource& first_of_its_file(const UsedSource& used,
                                    std::unordered_multimap<std::string, const UsedSource*>& firsts) {
  const Source& source = used.source;
  const auto node_count = [](const Source& any) { return any.original.nodes.size() - (any.grouped ? 1 : 0); };
  const std::string key =
      source.path.string() + '\0' + std::to_string(std::bit_cast<uint32_t>(source.read_as.scale));
  for (auto [entry, end] = firsts.equal_range(key); entry != end; ++entry) {
    const Source& first = entry->second->source;
    // The file may have changed between the two readings.
    if (first.options == source.options && node_count(first) == node_count(source) &&
        first.original.textures.size() == source.original.textures.size()) {
      return *entry->second;
    }
  }
  return *firsts.emplace(key, &used)->second;
}

void name_imported_parts(const UsedSource& used, const UsedSource& first, SceneKeys& keys) {
  const Scene& original = used.source.original;
  const std::string prefix = used.source.name + '/';
  const std::string shared = first.source.name + '/';
  const auto shared_node_key = [&](uint32_t index) {
    return shared + first.keys[PartKind::Node][index + first.nodes.size() - used.nodes.size()];
  };
  for (uint32_t index = 0; index < original.nodes.size(); ++index) {
    const Node& node = original.nodes[index];
    const std::string key = prefix + used.keys[PartKind::Node][index];
    if (used.nodes[index] != kNone) keys.nodes[used.nodes[index]] = key;
    if (node.geometry != kNone)
      keys.shapes.emplace(original.geometries[node.geometry].get(), shared_node_key(index));
    if (node.animation) keys.animations.emplace(node.animation.get(), shared_node_key(index));
    if (node.light != kNone) keys.lights.emplace(used.source.first_light + node.light, key);
  }
  for (uint32_t index = 0; index < original.materials.size(); ++index) {
    const uint32_t placed = used.source.first_material + index;
    if (placed < keys.materials.size())
      keys.materials[placed] = prefix + used.keys[PartKind::Material][index];
  }
  for (uint32_t index = 0; index < original.textures.size(); ++index) {
    const Texture& texture = original.textures[index];
    keys.images.emplace(texture.image.get(),
                        ImageKey{shared + first.keys[PartKind::Image][index], texture.name});
  }
}

/// Gives each of `own` the key that the opened file gave it, or else one made from its name.
template <class Named, class Identify>
void name_own_parts(const SharedVector<Named>& parts, const std::vector<uint32_t>& own,
                    std::map<uint64_t, std::string> given, Identify identify,
                    std::vector<std::string>& keys) {
  KeyMaker maker;
  for (const uint32_t index : own) {
    if (const auto key = given.extract(identify(index))) keys[index] = maker.take(key.mapped());
  }
  for (const uint32_t index : own) {
    if (keys[index].empty()) keys[index] = maker.take_own(parts[index].name);
  }
}

}  // namespace

SceneKeys::SceneKeys(const Scene& scene, const Provenance& provenance)
    : sources(find_used_sources(scene, provenance)),
      nodes(scene.nodes.size()),
      materials(scene.materials.size()) {
  std::unordered_multimap<std::string, const UsedSource*> firsts;
  for (const UsedSource& used : sources) name_imported_parts(used, first_of_its_file(used, firsts), *this);

  const Unmatched none;
  const Unmatched& opened = provenance.unmatched ? *provenance.unmatched : none;
  for (uint32_t index = 0; index < nodes.size(); ++index) {
    if (nodes[index].empty()) own_nodes.push_back(index);
  }
  const auto id_of = [&](uint32_t node) { return scene.nodes[node].id; };
  name_own_parts(scene.nodes, own_nodes, opened.node_keys, id_of, nodes);

  const std::vector<bool> omitted = find_omitted_materials(scene, provenance);
  for (uint32_t index = 0; index < materials.size(); ++index) {
    const bool is_needed = !omitted[index] || opened.material_keys.contains(index);
    if (materials[index].empty() && is_needed) own_materials.push_back(index);
  }
  name_own_parts(scene.materials, own_materials, opened.material_keys, std::identity(), materials);
}

}  // namespace glimmer::native
