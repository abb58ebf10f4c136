#include "bridge.h"
#include "glimmer/scene/animation.h"
#include "glimmer/scene/subtrees.h"

namespace glimmer::api {
namespace {

std::optional<size_t> unless_none(uint32_t index) {
  return index == kNone ? std::nullopt : std::optional<size_t>(index);
}

}  // namespace

size_t Scene::node_count() const { return state_->scene.nodes.size(); }

size_t Scene::find_node(std::string_view name) const {
  return index_named(state_->scene.nodes, name, "node");
}

Node Scene::node(size_t node) const {
  const glimmer::Node& found = state_->scene.nodes[checked_index(node, node_count(), "node")];
  const auto& [linear, translation] = narrow(stated_transform(state_->scene, found, found.transform));
  return {
      .name = found.name,
      .parent = unless_none(found.parent),
      .material = unless_none(found.geometry == kNone ? kNone : found.material),
      .transform = {to_public(linear[0]), to_public(linear[1]), to_public(linear[2]), to_public(translation)},
      .visible = !found.hidden};
}

void Scene::set_transform(size_t node, const Transform& transform) {
  const glimmer::Transform inner{Mat3(to_inner(transform.x), to_inner(transform.y), to_inner(transform.z)),
                                 to_inner(transform.translation)};
  require(is_finite(inner.linear) && is_finite(inner.translation), "a transform must be finite");
  glimmer::Scene& scene = state_->scene;
  glimmer::Node& moved = scene.nodes.edit(checked_index(node, node_count(), "node"));
  move_node(moved, relative_transform(scene, moved, widen(inner)));
}

uint64_t Scene::node_id(size_t node) const {
  return state_->scene.nodes[checked_index(node, node_count(), "node")].id;
}

std::optional<size_t> Scene::node_with_id(uint64_t id) const {
  const std::vector<uint32_t> found = find_nodes(state_->scene, {&id, 1});
  return found.empty() ? std::nullopt : std::optional<size_t>(found[0]);
}

std::vector<std::string> Scene::node_names() const { return names_of(state_->scene.nodes); }

Matrix Scene::matrix(size_t node) const {
  const glimmer::Node& found = state_->scene.nodes[checked_index(node, node_count(), "node")];
  return to_public(stated_transform(state_->scene, found, found.transform));
}

Matrix Scene::world_matrix(size_t node) const {
  const glimmer::Scene& scene = state_->scene;
  const uint32_t index = checked_index(node, node_count(), "node");
  return to_public(precise_translation(scene.origin) * widen(node_to_world(scene, index)) *
                   precise_translation(-scene.nodes[index].origin));
}

void Scene::set_matrices(std::span<const size_t> nodes, std::span<const Matrix> matrices) {
  if (nodes.size() != matrices.size())
    throw ArgumentError(fmt::format("there are {} nodes, but {} matrices", nodes.size(), matrices.size()));
  glimmer::Scene& scene = state_->scene;
  std::vector<glimmer::Transform> transforms(nodes.size());
  for (size_t index = 0; index < nodes.size(); ++index) {
    const glimmer::Node& node = scene.nodes[checked_index(nodes[index], node_count(), "node")];
    transforms[index] = relative_transform(scene, node, to_inner(matrices[index]));
  }
  for (size_t index = 0; index < nodes.size(); ++index)
    move_node(scene.nodes.edit(nodes[index]), transforms[index]);
}

void Scene::set_visible(size_t node, bool visible) {
  state_->scene.nodes.edit(checked_index(node, node_count(), "node")).hidden = !visible;
}

}  // namespace glimmer::api
