// Writes imported files, and the edits to them.
#include "glimmer/io/glimmer/writer/writer.h"
#include "glimmer/io/import/load_options.h"
#include "glimmer/io/text.h"

namespace glimmer::native {
namespace {

PreciseTransform group_transform(const UsedSource& used, const Scene& scene) {
  if (!used.source.grouped || used.nodes[0] == kNone) return {};
  return stated_placement(scene, scene.nodes[used.nodes[0]]).transform;
}

BaseNode base_node(const UsedSource& used, uint32_t index, const Scene& scene) {
  constexpr uint32_t kDeleted = kNone - 1;  // Differs from any parent that the node can have now.
  const Source& source = used.source;
  BaseNode base{source.original.nodes[index]};
  Node& node = base.node;
  base.placement = stated_placement(source.original, node);
  if (node.parent != kNone) node.parent = std::min(used.nodes[node.parent], kDeleted);
  if (node.material != kNone) node.material += source.first_material;
  if (node.light != kNone) node.light += source.first_light;
  if (node.geometry != kNone) base.geometry = source.original.geometries[node.geometry].get();
  if (source.grouped && index == 0) base.placement.transform = group_transform(used, scene);
  return base;
}

Json node_edits(const UsedSource& used, WriteContext& context) {
  Json edits;
  for (uint32_t index = 0; index < used.nodes.size(); ++index) {
    const uint32_t parent = used.source.original.nodes[index].parent;
    Json edit;
    if (used.nodes[index] != kNone) {
      edit = node_json(used.nodes[index], base_node(used, index, context.scene), context);
    } else if (parent == kNone || used.nodes[parent] != kNone) {
      edit.add("deleted", true);
    }
    edits.add_unless_empty(used.keys[PartKind::Node][index], std::move(edit));
  }
  return edits;
}

Json material_edits(const UsedSource& used, WriteContext& context) {
  const Scene& original = used.source.original;
  Json edits;
  for (uint32_t index = 0; index < original.materials.size(); ++index) {
    const uint32_t placed = used.source.first_material + index;
    if (placed >= context.scene.materials.size()) break;
    edits.add_unless_empty(used.keys[PartKind::Material][index],
                           material_json(placed, original.materials[index], original, context));
  }
  return edits;
}

Json light_edits(const UsedSource& used, const Scene& scene) {
  const SharedVector<PunctualLight>& originals = used.source.original.lights;
  Json edits;
  for (uint32_t index = 0; index < originals.size(); ++index) {
    const uint32_t placed = used.source.first_light + index;
    if (placed >= scene.lights.size()) break;
    edits.add_unless_empty(used.keys[PartKind::Light][index],
                           light_json(scene.lights[placed], originals[index]));
  }
  return edits;
}

Json options_json(const LoadOptions& options) {
  Json entry;
  if (options.up != UpAxis::Usual) {
    entry.add("up", split_choices(kUpAxisNames)[static_cast<size_t>(options.up)]);
  }
  if (options.scale) {
    const size_t unit = std::ranges::find(kMetresInUnits, *options.scale) - kMetresInUnits.begin();
    entry.add("units", unit < kMetresInUnits.size() ? Json(split_choices(kUnitNames)[unit])
                                                    : shortest_number(*options.scale));
  }
  if (options.fineness != 1.0f) entry.add("fineness", shortest_number(options.fineness));
  if (!options.scene.empty()) entry.add("scene", options.scene);
  if (!options.variant.empty()) entry.add("variant", options.variant);
  Json redirects;
  for (const auto& [reference, file] : options.redirects)
    redirects.add(reference, Json().add("file", file.string()));
  entry.add_unless_empty("redirects", std::move(redirects));
  return entry;
}

/// Steps over `expected`, if that is what comes next in the list.
template <class T>
bool skip(const SharedVector<T>& list, uint32_t& position, const std::vector<T>& expected) {
  if (expected.size() > list.size() - position) return false;
  for (uint32_t index = 0; index < expected.size(); ++index) {
    if (list[position + index] != expected[index]) return false;
  }
  position += expected.size();
  return true;
}

}  // namespace

Json import_json(const UsedSource& used, Imported& imported, WriteContext& context) {
  const Scene& scene = context.scene;
  const Source& source = used.source;
  const PreciseTransform transform = group_transform(used, scene);
  const Views views = placed_views(source, transform, scene.origin);

  Json entry;
  entry.add("file", source.path.string());
  entry.add_missing(options_json(source.options));
  if (source.grouped) entry.add("transform", transform_json(transform));
  const bool with_cameras = skip(scene.cameras, imported.cameras, views.cameras);
  const bool with_paths = skip(scene.camera_paths, imported.camera_paths, views.paths);
  if (!with_cameras) entry.add("cameras", false);
  if (with_paths != with_cameras && !views.paths.empty()) entry.add("camera_paths", with_paths);
  if (!skip(scene.variants, imported.variants, placed_variants(source, used.nodes))) {
    entry.add("variants", false);
  }
  entry.add_missing(source.choices);
  const auto add_edits = [&](std::string_view section, Json edits) {
    if (const auto kept = source.unmatched.find(section); kept != source.unmatched.end()) {
      for (const auto& [key, edit] : kept->second.members()) edits.add(key, edit);
    }
    entry.add_unless_empty(section, std::move(edits));
  };
  add_edits("materials", material_edits(used, context));
  add_edits("lights", light_edits(used, scene));
  add_edits("nodes", node_edits(used, context));
  return entry;
}

}  // namespace glimmer::native
