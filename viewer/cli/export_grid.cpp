#include "viewer/cli/export_grid.h"

#include "glimmer/engine/grid_cells.h"
#include "glimmer/io/text.h"
#include "glimmer/io/volumes/write_nrrd.h"
#include "glimmer/scene/subtrees.h"
#include "viewer/system/console.h"

namespace glimmer::viewer {
namespace {

std::vector<uint32_t> nodes_with_grids(const Scene& scene) {
  const std::vector<bool> hidden = hidden_nodes(scene);
  std::vector<uint32_t> nodes;
  for (uint32_t index = 0; index < scene.nodes.size(); ++index) {
    const uint32_t geometry = scene.nodes[index].geometry;
    if (!hidden[index] && geometry != kNone && scene.geometries[geometry]->grid()) nodes.push_back(index);
  }
  return nodes;
}

uint32_t choose_grid_node(const Scene& scene, const std::string& choice) {
  const std::vector<uint32_t> nodes = nodes_with_grids(scene);
  if (nodes.empty()) throw std::runtime_error("the scene shows no grid to write as NRRD");
  if (choice.empty() && nodes.size() == 1) return nodes[0];

  const auto name_of = [&](uint32_t node) { return scene.nodes[node].name; };
  const auto namesakes = std::ranges::count(nodes, choice, name_of);
  if (namesakes == 1) return *std::ranges::find(nodes, choice, name_of);
  const size_t number = glimmer::parse_number<size_t>(choice).value_or(nodes.size());
  if (number < nodes.size()) return nodes[number];

  std::string message =
      choice.empty() || namesakes > 1 ? "there are several grids" : "there is no grid " + excerpt(choice);
  for (size_t index = 0; index < nodes.size(); ++index) {
    message += index == 0 ? "; give --grid a name or a number: " : ", ";
    message += std::to_string(index) + " " + excerpt(name_of(nodes[index]));
  }
  throw std::runtime_error(message);
}

}  // namespace

void export_grid(const std::filesystem::path& path, const Scene& scene, const std::string& choice,
                 const DeviceChoice& device) {
  const uint32_t node = choose_grid_node(scene, choice);
  const Grid& grid = *scene.geometries[scene.nodes[node].geometry]->grid();
  const Transform placement = node_to_world(scene, node) * grid.placement;
  if (grid.albedo || grid.emission)
    say("warning: only the grid's density is written, and not its colours or its glow");
  if (!grid.declared()) return write_nrrd(path, std::get<Cells>(grid.density), placement);

  const auto [opened, fallback_reason] = open_device(device);
  if (!fallback_reason.empty()) say("using the CPU: " + fallback_reason);
  write_nrrd(path, density_cells(opened, grid), placement);
}

}  // namespace glimmer::viewer
