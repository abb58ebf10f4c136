// Reads nodes, with their shapes and lights, and material variants.
#include <utility>

#include "glimmer/io/glimmer/reader/reader.h"
#include "glimmer/io/text.h"
#include "glimmer/scene/animation.h"
#include "glimmer/scene/hierarchy.h"

namespace glimmer::native {
namespace {

/// An index, or kNone for null. It is empty if the reference is to something that is missing.
using Link = std::optional<uint32_t>;

Link find_link(KeyTable& table, const JsonView& reference, ReadContext& context) {
  if (reference.is_null()) return kNone;
  const uint32_t index = context.find(table, reference);
  return index == kNone ? Link() : index;
}

/// The shape or light of the node that `reference` names.
Link share(uint32_t Node::* part, const JsonView& reference, ReadContext& context) {
  const Link node = find_link(context.node_keys, reference, context);
  if (!node || *node == kNone) return node;
  if (*node >= context.unedited_nodes.size()) reference.fail("that node must come before this one");
  const uint32_t index = context.unedited_nodes[*node].*part;
  if (index != kNone) return index;
  const std::string cause = "the node " + excerpt(reference.text()) + " has no " + reference.key();
  context.warnings.push_back(reference.warning(cause));
  return reference.text().find('/') == std::string::npos ? Link(kNone) : Link();
}

bool is_reference(const JsonView& value) { return value.is_null() || value.is_text(); }

Link read_parent(const JsonView& value, Node& /*node*/, ReadContext& context) {
  return find_link(context.node_keys, value, context);
}

Link read_node_shape(const JsonView& value, Node& node, ReadContext& context) {
  if (!is_reference(value))
    return context.scene.geometries.push_back(read_shape(value, context.loader.budget(), node.origin));
  const Link geometry = share(&Node::geometry, value, context);
  if (geometry && *geometry != kNone)
    node.origin = context.unedited_nodes[context.find(context.node_keys, value)].origin;
  return geometry;
}

Link read_node_material(const JsonView& value, Node& node, ReadContext& context) {
  if (is_reference(value)) return find_link(context.material_keys, value, context);
  return add_material(value, node.name, context);
}

Link read_node_light(const JsonView& value, Node& node, ReadContext& context) {
  if (is_reference(value)) return share(&Node::light, value, context);
  PunctualLight light{.name = node.name};
  read_light(value, light, context);
  if (light.inner_angle > light.outer_angle) value.fail("inner_angle must not exceed outer_angle");
  return context.scene.lights.push_back(std::move(light));
}

/// Only imported nodes have animations of their own.
void read_node_animation(const JsonView& reference, Node& node, ReadContext& context) {
  const Link owner = find_link(context.node_keys, reference, context);
  node.animation = nullptr;
  if (owner == kNone) return;
  if (owner && *owner < context.unedited_nodes.size())
    node.animation = context.unedited_nodes[*owner].animation;
  if (node.animation) return;
  if (owner)
    context.warnings.push_back(
        reference.warning("the node " + excerpt(reference.text()) + " has no animation"));
  context.unmatched.nodes[node.id].add("animation", reference.json());
}

StatedPlacement placement_of(const Node& node, const ReadContext& context) {
  if (const auto found = context.placements.find(node.id); found != context.placements.end())
    return found->second;
  return {widen(node.transform),
          node.end_transform ? std::optional(widen(*node.end_transform)) : std::nullopt};
}

void read_placement(FieldReader& fields, const Node& node, ReadContext& context) {
  const std::optional<JsonView> start = fields.take("transform");
  const std::optional<JsonView> end = fields.take("end_transform");
  if (!start && !end) return;
  StatedPlacement placement = placement_of(node, context);
  if (start) {
    const PreciseTransform before = std::exchange(placement.transform, read_transform(*start));
    if (auto& last = placement.end_transform)
      last = widen(carried_along(narrow(*last), narrow(before), narrow(placement.transform)));
  }
  if (end) placement.end_transform = end->is_null() ? std::nullopt : std::optional(read_transform(*end));
  context.placements[node.id] = placement;
}

struct LinkField {
  std::string_view name;
  uint32_t Node::* member;
  Link (*read)(const JsonView&, Node&, ReadContext&);
};

constexpr auto kLinkFields = std::to_array<LinkField>({
    {"parent", &Node::parent, read_parent},
    {"shape", &Node::geometry, read_node_shape},
    {"material", &Node::material, read_node_material},
    {"light", &Node::light, read_node_light},
});

}  // namespace

void read_node(const JsonView& entry, uint32_t index, ReadContext& context) {
  Node node = context.scene.nodes[index];
  FieldReader fields(entry);
  fields.text("name", node.name);
  read_placement(fields, node, context);
  if (const auto reference = fields.take("animation")) read_node_animation(*reference, node, context);
  for (const LinkField& field : kLinkFields) {
    const std::optional<JsonView> value = fields.take(field.name);
    if (!value) continue;
    if (const Link link = field.read(*value, node, context)) {
      node.*field.member = *link;
    } else {
      context.unmatched.nodes[node.id].add(field.name, value->json());
    }
  }
  fields.flag("hidden", node.hidden);
  visit_fields(fields, node.visibility);
  visit_fields(fields, node.points);
  bool deleted = false;
  fields.flag("deleted", deleted);
  fields.finish();
  if (deleted) context.deleted_nodes.push_back(index);
  context.scene.nodes.edit(index) = std::move(node);
}

void read_own_nodes(const JsonView& section, const SceneJson& scene_json, ReadContext& context) {
  const std::vector<JsonView> entries = section.members();
  uint32_t next = context.scene.nodes.size();
  for (const JsonView& entry : entries) context.node_keys.define(entry, next++);
  for (const JsonView& entry : entries) {
    const auto known = scene_json.ids.find(entry.key());
    const NodeId id = known == scene_json.ids.end() ? scoped_id(0, entry.key()) : known->second;
    const uint32_t index = context.scene.nodes.push_back({.name = entry.key(), .id = id});
    context.unmatched.node_keys.emplace(id, entry.key());
    read_node(entry, index, context);
    context.unedited_nodes.push_back(context.scene.nodes[index]);
  }
}

void read_variant(const JsonView& entry, ReadContext& context) {
  MaterialVariant variant;
  FieldReader fields(entry);
  variant.name = fields.require("name").text();
  const JsonView materials = fields.require("materials");
  fields.finish();
  for (const JsonView& assignment : materials.members()) {
    const uint32_t node = context.find(context.node_keys, assignment.key(), assignment);
    const uint32_t material = context.find(context.material_keys, assignment);
    if (node != kNone && material != kNone) {
      variant.assignments.push_back({node, material});
    } else {
      context.unmatched.variants[variant.name].add(assignment.key(), assignment.json());
    }
  }
  context.scene.variants.push_back(std::move(variant));
}

void finish_nodes(const JsonView& root, ReadContext& context) {
  Scene& scene = context.scene;
  try {
    rearrange_nodes(scene, context.deleted_nodes);
  } catch (const std::invalid_argument& error) {
    root.fail(error.what());
  }
  std::vector<StatedPlacement> placements;
  placements.reserve(scene.nodes.size());
  for (const Node& node : scene.nodes) placements.push_back(placement_of(node, context));
  choose_origins(scene, placements);
  uint32_t fallback = kNone;
  for (uint32_t index = 0; index < scene.nodes.size(); ++index) {
    if (scene.nodes[index].geometry == kNone || scene.nodes[index].material != kNone) continue;
    if (scene.geometries[scene.nodes[index].geometry]->as<Grid>()) {
      scene.nodes.edit(index).material = scene.materials.push_back(default_medium());
      continue;
    }
    if (fallback == kNone) fallback = scene.materials.push_back(default_material());
    scene.nodes.edit(index).material = fallback;
  }
}

}  // namespace glimmer::native
