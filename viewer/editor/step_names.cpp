#include "viewer/editor/step_names.h"

#include <algorithm>

#include "glimmer/io/text.h"

namespace glimmer::viewer {
namespace {

ptrdiff_t count_things(const Scene& scene) {
  return std::ranges::count_if(
      scene.nodes, [](const Node& node) { return node.geometry != kNone || node.light != kNone; });
}

const char* name_transform_step(const Transform& before, const Transform& after) {
  if (before.linear == after.linear) return "the move";
  for (int axis = 0; axis < 3; ++axis) {
    if (std::abs(length(after.linear[axis]) / length(before.linear[axis]) - 1.0f) > 1e-4f)
      return "the scaling";
  }
  return "the rotation";
}

const char* name_node_step(const Node& before, const Node& after) {
  if (before.id != after.id || before.parent != after.parent) return "the change of parent";
  if (before.material != after.material) return "the choice of material";
  if (before.geometry != after.geometry) return "the change of shape";
  if (before.hidden != after.hidden) return after.hidden ? "the hiding" : "the showing";
  if (before.name != after.name) return "the renaming";
  if (before.visibility != after.visibility) return "the change of visibility";
  return before.transform == after.transform ? "the change of motion"
                                             : name_transform_step(before.transform, after.transform);
}

std::string name_material_step(const Material& before, const Material& after) {
  if (before.parameters == after.parameters) return "the renaming";
  std::vector<std::string> changed;
  for (const MaterialField& field : material_fields()) {
    const bool is_retextured =
        field.slot && before.parameters.texture(*field.slot) != after.parameters.texture(*field.slot);
    const auto differs = [&](auto member) { return before.parameters.*member != after.parameters.*member; };
    if (!is_retextured && !std::visit(differs, field.member)) continue;
    const std::string group = field.group == "Surface" ? "" : std::string(field.group) + ' ';
    changed.push_back(ascii_lowercase(group + std::string(field.label)) + (is_retextured ? " texture" : ""));
  }
  return "the change of " + (changed.size() == 1 ? changed.front() : "material");
}

const char* name_settings_step(const Scene& before, const Scene& after) {
  if (before.lights != after.lights) return "the change of light";
  if (before.environment != after.environment) return "the change of environment";
  if (before.backdrop != after.backdrop) return "the change of backdrop";
  if (before.cameras != after.cameras || before.camera_paths != after.camera_paths)
    return "the change of cameras";
  if (before.display != after.display) return "the change of display";
  if (before.paths != after.paths) return "the change of sampling";
  if (before.output != after.output) return "the change of output";
  Playback playback = before.playback;
  playback.time = after.playback.time;
  return playback != after.playback ? "the change of timeline" : "the change of camera";
}

}  // namespace

std::string name_step(const Scene& before, const Scene& after) {
  if (before.nodes.size() != after.nodes.size()) {
    const bool grew = after.nodes.size() > before.nodes.size();
    if (count_things(before) == count_things(after)) return grew ? "the grouping" : "the ungrouping";
    return grew ? "the addition" : "the deletion";
  }
  if (before.variants.size() != after.variants.size()) return "the change of variants";
  if (const auto nodes = after.nodes.differences(before.nodes); !nodes.empty())
    return name_node_step(before.nodes[nodes.front()], after.nodes[nodes.front()]);
  if (const auto materials = after.materials.differences(before.materials); !materials.empty())
    return name_material_step(before.materials[materials.front()], after.materials[materials.front()]);
  if (before.geometries != after.geometries) return "the change of shape";
  return before.variants != after.variants ? "the change of variants" : name_settings_step(before, after);
}

}  // namespace glimmer::viewer
