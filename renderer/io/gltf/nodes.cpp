#include "glimmer/io/gltf/accessor.h"
#include "glimmer/io/gltf/animations.h"
#include "glimmer/io/gltf/convert.h"

namespace glimmer::gltf {
namespace {

/// The transforms of EXT_mesh_gpu_instancing, to the space of the node that has it.
std::vector<Transform> instance_transforms(const Document& document, const JsonView& attributes) {
  std::optional<size_t> count;
  const auto open = [&](std::string_view name, size_t width) -> std::optional<Accessor> {
    if (!attributes[name]) return std::nullopt;
    Accessor accessor(document, attributes[name], width, width);
    if (!count) count = accessor.size();
    accessor.require_size(*count, "instances");
    return accessor;
  };
  const std::optional<Accessor> translations = open("TRANSLATION", 3);
  const std::optional<Accessor> rotations = open("ROTATION", 4);
  const std::optional<Accessor> scales = open("SCALE", 3);
  // Glimmer's converters need it, for instances that are sheared.
  const std::optional<Accessor> matrices = is_from_glimmer(document) ? open("_MATRIX", 16) : std::nullopt;

  document.claim_memory(count.value_or(1), sizeof(Transform));
  std::vector<Transform> transforms(count.value_or(1));
  for (size_t index = 0; index < transforms.size(); ++index) {
    transforms[index] = compose(translations ? translations->vector(index) : Vec4(0.0f),
                                rotations ? unit_rotation(rotations->vector(index)) : Vec4(0, 0, 0, 1),
                                scales ? scales->vector(index) : Vec4(1.0f));
    if (matrices) transforms[index] = matrices->transform(index);
    if (!is_finite(transforms[index].linear) || !is_finite(transforms[index].translation))
      attributes.fail("the transform of instance " + std::to_string(index) + " is not finite");
  }
  return transforms;
}

/// Leaves out what KHR_node_visibility hides, unless a clip can show it.
std::vector<uint32_t> visible_among(const NodeTree& tree, std::span<const uint32_t> nodes) {
  std::vector<bool> is_hidden(tree.nodes.size());
  std::vector<uint32_t> visible;
  for (const uint32_t index : nodes) {
    const NodeTree::Entry& node = tree.nodes[index];
    is_hidden[index] = (node.parent != kNone && is_hidden[node.parent]) ||
                       (!is_visible(node.json) && !blinks(node.animation));
    if (!is_hidden[index]) visible.push_back(index);
  }
  return visible;
}

Visibility visibility_of(const JsonView& node) {
  Visibility visibility;
  for (const auto [name, member] : kVisibilityFields) visibility.*member = node["extras"][name].boolean(true);
  return visibility;
}

class NodeAdder {
 public:
  NodeAdder(const Document& document, const NodeTree& tree, Import& import)
      : document_(document), import_(import), materials_(add_materials(document, tree, import)) {}

  uint32_t add(const JsonView& source, Node node, std::span<const Surface> surfaces) {
    const JsonView instancing = extension_of(source, "EXT_mesh_gpu_instancing");
    if (!instancing || surfaces.empty()) {
      claim_nodes(1, surfaces);
      return add_with_surfaces(std::move(node), surfaces);
    }
    const std::vector<Transform> transforms = instance_transforms(document_, instancing["attributes"]);
    claim_nodes(transforms.size(), surfaces);
    const uint32_t group = import_.add_node(std::move(node));
    for (size_t index = 0; index < transforms.size(); ++index)
      add_with_surfaces({.name = std::to_string(index), .parent = group, .transform = transforms[index]},
                        surfaces);
    return group;
  }

 private:
  void claim_nodes(size_t count, std::span<const Surface> surfaces) const {
    const size_t node_size =
        sizeof(Node) + import_.scene().variants.size() * sizeof(MaterialVariant::Assignment);
    document_.claim_memory(count, surfaces.size() * node_size);
  }

  /// A node has one material, so several surfaces become its children.
  uint32_t add_with_surfaces(Node node, std::span<const Surface> surfaces) {
    if (surfaces.size() == 1) return add_surface(std::move(node), surfaces[0]);
    const uint32_t group = import_.add_node(std::move(node));
    for (const Surface& surface : surfaces) {
      const uint32_t material = material_of(surface.primitive);
      add_surface({.name = import_.scene().materials[material].name, .parent = group}, surface);
    }
    return group;
  }

  uint32_t add_surface(Node node, const Surface& surface) {
    node.geometry = surface.geometry;
    node.material = material_of(surface.primitive);
    const uint32_t index = import_.add_node(std::move(node));
    if (const JsonView mappings = extension_of(surface.primitive, "KHR_materials_variants")["mappings"])
      assign_variants(index, mappings);
    return index;
  }

  void assign_variants(uint32_t node, const JsonView& mappings) {
    Scene& scene = import_.scene();
    const JsonView variants = extension_of(document_.root(), "KHR_materials_variants")["variants"];
    std::vector<uint32_t> materials(variants.size(), scene.nodes[node].material);
    for (const JsonView& mapping : mappings.items()) {
      for (const JsonView& variant : mapping["variants"].items())
        materials[variant.index_in(variants)] = material_of(mapping);
    }
    for (uint32_t variant = 0; variant < materials.size(); ++variant)
      scene.variants.edit(variant).assignments.push_back({node, materials[variant]});
  }

  uint32_t material_of(const JsonView& user) {
    if (optional_index(user, "material"))
      return materials_[user["material"].index_in(document_.root()["materials"])];
    // The specification's default is a white, fully rough metal.
    if (default_material_ == kNone)
      default_material_ = import_.builder().add_material("Default", metal(Vec3(1.0f), 1.0f));
    return default_material_;
  }

  const Document& document_;
  Import& import_;
  std::vector<uint32_t> materials_;
  uint32_t default_material_ = kNone;
};

}  // namespace

void add_nodes(const Document& document, const NodeTree& tree, std::span<const uint32_t> nodes,
               Import& import) {
  NodeAdder adder(document, tree, import);
  const std::vector<uint32_t> lights = add_lights(document, tree, import);
  const std::vector<uint32_t> visible = visible_among(tree, nodes);
  const std::vector<std::vector<Surface>> surfaces = add_meshes(document, tree, visible, import);
  const bool is_own = is_from_glimmer(document);
  std::vector<uint32_t> added(tree.nodes.size(), kNone);
  for (const uint32_t index : visible) {
    const NodeTree::Entry& source = tree.nodes[index];
    const uint32_t parent = source.parent == kNone ? kNone : added[source.parent];
    added[index] = adder.add(
        source.json,
        {.name = std::string(source.json["name"].text("")),
         .parent = parent,
         .transform = narrow(parent == kNone ? source.to_world : source.to_parent),
         .light = light_of(document, source.json, lights),
         .hidden = !is_visible(source.json),
         .animation = moves(source.animation) || blinks(source.animation) ? source.animation : nullptr,
         .visibility = is_own ? visibility_of(source.json) : Visibility{}},
        surfaces[index]);
  }
  std::vector<StatedPlacement> placements = stated_placements(import.scene());
  for (const uint32_t index : visible) {
    const bool is_top = import.scene().nodes[added[index]].parent == kNone;
    placements[added[index]].transform = is_top ? tree.nodes[index].to_world : tree.nodes[index].to_parent;
  }
  import.place_nodes(placements);
}

}  // namespace glimmer::gltf
