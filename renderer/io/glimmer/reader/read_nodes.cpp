// Nodes, with their shapes and lights, and the variants that dress them.
#include <utility>

#include "glimmer/io/glimmer/reader/reader.h"
#include "glimmer/io/text.h"
#include "glimmer/scene/animation.h"
#include "glimmer/scene/hierarchy.h"

namespace glimmer::native {
namespace {

/// An index, or kNone for null. Nothing if it refers to something that is missing.
using Link = std::optional<uint32_t>;

Link find_link(KeyTable& table, const JsonView& reference, Reading& reading) {
  if (reference.is_null()) return kNone;
  const uint32_t index = reading.find(table, reference);
  return index == kNone ? Link() : index;
}

/// The shape or light of the node that `reference` names.
Link share(uint32_t Node::* part, const JsonView& reference, Reading& reading) {
  const Link node = find_link(reading.node_keys, reference, reading);
  if (!node || *node == kNone) return node;
  if (*node >= reading.unedited_nodes.size()) reference.fail("that node must come before this one");
  const uint32_t index = reading.unedited_nodes[*node].*part;
  if (index != kNone) return index;
  const std::string cause = "the node " + excerpt(reference.text()) + " has no " + reference.key();
  reading.warnings.push_back(reference.warning(cause));
  return reference.text().find('/') == std::string::npos ? Link(kNone) : Link();
}

bool is_reference(const JsonView& value) { return value.is_null() || value.is_text(); }

Link read_parent(const JsonView& value, Node& /*node*/, Reading& reading) {
  return find_link(reading.node_keys, value, reading);
}

Link read_node_shape(const JsonView& value, Node& node, Reading& reading) {
  if (!is_reference(value))
    return reading.scene.geometries.push_back(read_shape(value, reading.loader.allowance(), node.origin));
  const Link geometry = share(&Node::geometry, value, reading);
  if (geometry && *geometry != kNone)
    node.origin = reading.unedited_nodes[reading.find(reading.node_keys, value)].origin;
  return geometry;
}

Link read_node_material(const JsonView& value, Node& node, Reading& reading) {
  if (is_reference(value)) return find_link(reading.material_keys, value, reading);
  return add_material(value, node.name, reading);
}

Link read_node_light(const JsonView& value, Node& node, Reading& reading) {
  if (is_reference(value)) return share(&Node::light, value, reading);
  PunctualLight light{.name = node.name};
  read_fields(value, light);
  if (light.inner_angle > light.outer_angle) value.fail("inner_angle must not exceed outer_angle");
  return reading.scene.lights.push_back(std::move(light));
}

/// Only imported nodes have animations of their own.
void read_node_animation(const JsonView& reference, Node& node, Reading& reading) {
  const Link holder = find_link(reading.node_keys, reference, reading);
  node.animation = nullptr;
  if (holder == kNone) return;
  if (holder && *holder < reading.unedited_nodes.size())
    node.animation = reading.unedited_nodes[*holder].animation;
  if (node.animation) return;
  if (holder)
    reading.warnings.push_back(
        reference.warning("the node " + excerpt(reference.text()) + " has no animation"));
  reading.unmatched.nodes[node.id].add("animation", reference.json());
}

StatedPlacement placement_of(const Node& node, const Reading& reading) {
  if (const auto found = reading.placements.find(node.id); found != reading.placements.end())
    return found->second;
  return {widen(node.transform),
          node.end_transform ? std::optional(widen(*node.end_transform)) : std::nullopt};
}

void read_placement(FieldReader& fields, const Node& node, Reading& reading) {
  const std::optional<JsonView> start = fields.take("transform");
  const std::optional<JsonView> end = fields.take("end_transform");
  if (!start && !end) return;
  StatedPlacement placement = placement_of(node, reading);
  if (start) {
    const PreciseTransform before = std::exchange(placement.transform, read_transform(*start));
    if (auto& last = placement.end_transform)
      last = widen(carried_along(narrow(*last), narrow(before), narrow(placement.transform)));
  }
  if (end) placement.end_transform = end->is_null() ? std::nullopt : std::optional(read_transform(*end));
  reading.placements[node.id] = placement;
}

struct LinkField {
  std::string_view name;
  uint32_t Node::* member;
  Link (*read)(const JsonView&, Node&, Reading&);
};

constexpr auto kLinkFields = std::to_array<LinkField>({
    {"parent", &Node::parent, read_parent},
    {"shape", &Node::geometry, read_node_shape},
    {"material", &Node::material, read_node_material},
    {"light", &Node::light, read_node_light},
});

}  // namespace

void read_node(const JsonView& entry, uint32_t index, Reading& reading) {
  Node node = reading.scene.nodes[index];
  FieldReader fields(entry);
  fields.text("name", node.name);
  read_placement(fields, node, reading);
  if (const auto reference = fields.take("animation")) read_node_animation(*reference, node, reading);
  for (const LinkField& field : kLinkFields) {
    const std::optional<JsonView> value = fields.take(field.name);
    if (!value) continue;
    if (const Link link = field.read(*value, node, reading)) {
      node.*field.member = *link;
    } else {
      reading.unmatched.nodes[node.id].add(field.name, value->json());
    }
  }
  fields.flag("hidden", node.hidden);
  visit_fields(fields, node.visibility);
  bool deleted = false;
  fields.flag("deleted", deleted);
  fields.finish();
  if (deleted) reading.deleted_nodes.push_back(index);
  reading.scene.nodes.edit(index) = std::move(node);
}

void read_own_nodes(const JsonView& section, const Description& description, Reading& reading) {
  const std::vector<JsonView> entries = section.members();
  uint32_t next = reading.scene.nodes.size();
  for (const JsonView& entry : entries) reading.node_keys.define(entry, next++);
  for (const JsonView& entry : entries) {
    const auto known = description.ids.find(entry.key());
    const NodeId id = known == description.ids.end() ? scoped_id(0, entry.key()) : known->second;
    const uint32_t index = reading.scene.nodes.push_back({.name = entry.key(), .id = id});
    reading.unmatched.node_keys.emplace(id, entry.key());
    read_node(entry, index, reading);
    reading.unedited_nodes.push_back(reading.scene.nodes[index]);
  }
}

void read_variant(const JsonView& entry, Reading& reading) {
  MaterialVariant variant;
  FieldReader fields(entry);
  variant.name = fields.require("name").text();
  const JsonView materials = fields.require("materials");
  fields.finish();
  for (const JsonView& assignment : materials.members()) {
    const uint32_t node = reading.find(reading.node_keys, assignment.key(), assignment);
    const uint32_t material = reading.find(reading.material_keys, assignment);
    if (node != kNone && material != kNone) {
      variant.assignments.push_back({node, material});
    } else {
      reading.unmatched.variants[variant.name].add(assignment.key(), assignment.json());
    }
  }
  reading.scene.variants.push_back(std::move(variant));
}

void finish_nodes(const JsonView& root, Reading& reading) {
  Scene& scene = reading.scene;
  try {
    rearrange_nodes(scene, reading.deleted_nodes);
  } catch (const std::invalid_argument& error) {
    root.fail(error.what());
  }
  std::vector<StatedPlacement> placements;
  placements.reserve(scene.nodes.size());
  for (const Node& node : scene.nodes) placements.push_back(placement_of(node, reading));
  choose_origins(scene, placements);
  uint32_t fallback = kNone;
  for (uint32_t index = 0; index < scene.nodes.size(); ++index) {
    if (scene.nodes[index].geometry == kNone || scene.nodes[index].material != kNone) continue;
    if (scene.geometries[scene.nodes[index].geometry]->grid()) {
      scene.nodes.edit(index).material = scene.materials.push_back(default_medium());
      continue;
    }
    if (fallback == kNone) fallback = scene.materials.push_back(default_material());
    scene.nodes.edit(index).material = fallback;
  }
}

}  // namespace glimmer::native
