#include "arrays.h"
#include "bridge.h"
#include "glimmer/device/cpu/parallel_for.h"
#include "glimmer/engine/gpu_poses.h"
#include "glimmer/scene/animation.h"
#include "glimmer/scene/subtrees.h"

namespace glimmer::api {
namespace {

std::optional<size_t> unless_none(uint32_t index) {
  return index == kNone ? std::nullopt : std::optional<size_t>(index);
}

PreciseTransform stated_pose(const glimmer::Scene& scene, uint32_t node) {
  // Poses may have to be fetched from a GPU, which can fail.
  return guarded([&] { return stated_transform(scene, scene.nodes[node], posed_transform(scene, node)); });
}

/// Without its last row, a matrix has that of the identity.
Matrix read_matrix(const ArrayView& matrices, size_t index) {
  const size_t count = 4 * matrices.shape[1];
  Matrix matrix = kIdentity;
  if (matrices.element == Element::Float32) {
    std::copy_n(static_cast<const float*>(matrices.data) + index * count, count, matrix.begin());
  } else {
    std::copy_n(static_cast<const double*>(matrices.data) + index * count, count, matrix.begin());
  }
  return matrix;
}

void check_matrices(const ArrayView& matrices, size_t count) {
  const std::vector<size_t>& shape = matrices.shape;
  if (shape.size() != 3 || (shape[1] != 3 && shape[1] != 4) || shape[2] != 4)
    throw ArgumentError("poses must have the shape (N, 4, 4) or (N, 3, 4), not " + describe_shape(shape));
  if (count != shape[0])
    throw ArgumentError(fmt::format("there are {} nodes, but {} matrices", count, shape[0]));
  require(matrices.element == Element::Float32 || matrices.element == Element::Float64,
          "poses must be float32 or float64");
}

std::vector<uint32_t> checked_nodes(std::span<const size_t> nodes, size_t count) {
  std::vector<uint32_t> indices(nodes.size());
  std::ranges::transform(nodes, indices.begin(),
                         [count](size_t node) { return checked_index(node, count, "node"); });
  return indices;
}

}  // namespace

size_t Scene::node_count() const { return state_->scene.nodes.size(); }

size_t Scene::find_node(std::string_view name) const {
  return index_named(state_->scene.nodes, name, "node");
}

Node Scene::node(size_t node) const {
  const uint32_t index = checked_index(node, node_count(), "node");
  const glimmer::Node& found = state_->scene.nodes[index];
  const auto& [linear, translation] = narrow(stated_pose(state_->scene, index));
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
  glimmer::Scene& scene = state_->settled();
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
  return to_public(stated_pose(state_->scene, checked_index(node, node_count(), "node")));
}

Matrix Scene::world_matrix(size_t node) const {
  const glimmer::Scene& scene = state_->scene;
  const uint32_t index = checked_index(node, node_count(), "node");
  return to_public(precise_translation(scene.origin) *
                   widen(guarded([&] { return node_to_world(scene, index); })) *
                   precise_translation(-scene.nodes[index].origin));
}

void Scene::set_matrices(std::span<const size_t> nodes, const ArrayView& matrices) {
  check_matrices(matrices, nodes.size());
  require(matrices.gpu < 0, "poses on a GPU need their device");
  require(matrices.data || nodes.empty(), "poses must not be null");
  glimmer::Scene& scene = state_->scene;
  const std::vector<uint32_t> indices = checked_nodes(nodes, node_count());
  std::vector<glimmer::Transform> transforms(nodes.size());
  parallel_for(static_cast<uint32_t>(nodes.size()), [&](uint32_t begin, uint32_t end) {
    for (uint32_t slot = begin; slot < end; ++slot)
      transforms[slot] =
          relative_transform(scene, scene.nodes[indices[slot]], to_inner(read_matrix(matrices, slot)));
  });
  if (auto posed = guarded([&] { return prepare_to_pose(scene, indices); })) {
    scene.poses = std::make_shared<const Poses>(std::move(posed), std::move(transforms));
    return;
  }
  for (size_t slot = 0; slot < nodes.size(); ++slot)
    move_node(scene.nodes.edit(indices[slot]), transforms[slot]);
}

void Scene::set_matrices(std::span<const size_t> nodes, const ArrayView& matrices, const Device& device) {
  if (matrices.gpu < 0) return set_matrices(nodes, matrices);
  check_matrices(matrices, nodes.size());
  const std::shared_ptr<const Poses> poses = guarded([&]() -> std::shared_ptr<const Poses> {
    const auto posed = prepare_to_pose(state_->scene, checked_nodes(nodes, node_count()));
    if (!posed || posed->has_origins || matrices.element != Element::Float32) return nullptr;
    const glimmer::Device queue = device.state_->new_queue();
    const InputArray input(queue, matrices, Element::Float32, "poses");
    return read_poses(queue, posed, input.data<float>(), static_cast<uint32_t>(matrices.shape[1]));
  });
  // The host takes all other cases, and says what is wrong with a bad matrix.
  if (!poses) return set_matrices(nodes, Array::host_copy(matrices, device).view());
  state_->scene.poses = poses;
}

void Scene::set_visible(size_t node, bool visible) {
  state_->scene.nodes.edit(checked_index(node, node_count(), "node")).hidden = !visible;
}

}  // namespace glimmer::api
