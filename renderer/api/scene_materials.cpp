#include <algorithm>

#include <fmt/format.h>

#include "bridge.h"
#include "glimmer/scene/subtrees.h"

namespace glimmer::api {
namespace {

constexpr std::array<std::string_view, 3> kAlphaModes = {"opaque", "mask", "blend"};  // In AlphaMode's order.

const MaterialField& field_named(std::string_view name) {
  return material_fields()[index_named(material_fields(), name, "material field")];
}

Value value_of(bool flag) { return flag; }
Value value_of(float number) { return number; }
Value value_of(glimmer::Vec3 color) { return to_public(color); }
Value value_of(AlphaMode mode) { return std::string(kAlphaModes[static_cast<size_t>(mode)]); }

template <class Type>
const Type& expect(const MaterialField& field, const Value& value, std::string_view type) {
  if (const Type* held = std::get_if<Type>(&value)) return *held;
  throw ArgumentError(fmt::format("{} must be a {}", field.name, type));
}

void assign(const MaterialField& field, const Value& value, bool& flag) {
  flag = expect<bool>(field, value, "bool");
}

void assign(const MaterialField& field, const Value& value, float& number) {
  number = expect<float>(field, value, "float");
  require_within(field.name, number, field.lowest, field.highest);
}

void assign(const MaterialField& field, const Value& value, glimmer::Vec3& color) {
  color = to_inner(expect<Vec3>(field, value, "Vec3"));
  for (const float channel : {color.x, color.y, color.z})
    require_within(field.name, channel, field.lowest, field.highest);
}

void assign(const MaterialField& field, const Value& value, AlphaMode& mode) {
  const std::string_view word = expect<std::string>(field, value, "string");
  const auto* found = std::ranges::find(kAlphaModes, word);
  if (found == kAlphaModes.end())
    throw ArgumentError(fmt::format("{} must be opaque, mask or blend, not '{}'", field.name, word));
  mode = static_cast<AlphaMode>(found - kAlphaModes.begin());
}

}  // namespace

std::vector<std::string> Scene::material_names() const { return names_of(state_->scene.materials); }

size_t Scene::find_material(std::string_view name) const {
  return index_named(state_->scene.materials, name, "material");
}

std::vector<std::string> Scene::material_fields() { return names_of(glimmer::material_fields()); }

Value Scene::material(size_t material, std::string_view field) const {
  const SharedVector<Material>& materials = state_->scene.materials;
  const Material& found = materials[checked_index(material, materials.size(), "material")];
  return std::visit([&](auto member) { return value_of(found.parameters.*member); },
                    field_named(field).member);
}

size_t Scene::add_material(std::string_view name) {
  return state_->scene.materials.push_back({std::string(name)});
}

void Scene::assign_material(size_t node, size_t material) {
  glimmer::Scene& scene = state_->scene;
  const uint32_t index = checked_index(material, scene.materials.size(), "material");
  const std::vector<bool> is_under = nodes_under(scene, checked_index(node, node_count(), "node"));
  for (uint32_t each = 0; each < is_under.size(); ++each) {
    if (is_under[each] && scene.nodes[each].geometry != kNone) scene.nodes.edit(each).material = index;
  }
}

std::vector<std::string> Scene::variant_names() const { return names_of(state_->scene.variants); }

void Scene::apply_variant(std::string_view name) {
  glimmer::apply_variant(state_->scene, index_named(state_->scene.variants, name, "variant"));
}

void Scene::set_material(size_t material, std::string_view field, const Value& value) {
  SharedVector<Material>& materials = state_->scene.materials;
  const uint32_t index = checked_index(material, materials.size(), "material");
  const MaterialField& row = field_named(field);
  MaterialParameters edited = materials[index].parameters;
  std::visit([&](auto member) { assign(row, value, edited.*member); }, row.member);
  materials.edit(index).parameters = edited;
}

}  // namespace glimmer::api
