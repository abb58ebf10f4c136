#include "bridge.h"
#include "glimmer/scene/animation.h"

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

void Scene::set_visible(size_t node, bool visible) {
  state_->scene.nodes.edit(checked_index(node, node_count(), "node")).hidden = !visible;
}

}  // namespace glimmer::api
