// The tools of the viewer. Each is defined in a file of its own.
#pragma once

#include "viewer/editor/tool.h"

namespace glimmer::viewer {

/// Shows a snapshot beside the live picture.
std::unique_ptr<Tool> make_compare_tool(Editor& editor);
/// Lets the user drag out the part of the picture that is rendered to a file.
std::unique_ptr<Tool> make_region_tool(Editor& editor);
/// The Object menu, the gizmo and the light markers.
std::unique_ptr<Tool> make_object_tools(Editor& editor);
/// The Add menu, and placing labels and highlights.
std::unique_ptr<Tool> make_adding_tools(Editor& editor);
/// Selecting several nodes, and the right click.
std::unique_ptr<Tool> make_selection_tool(Editor& editor);
/// Shows the distance between two clicked points.
std::unique_ptr<Tool> make_measure_tool(Editor& editor);
/// The Camera menu, navigation, and clicks on the picture.
std::unique_ptr<Tool> make_camera_tools(Editor& editor);
/// The Material menu.
std::unique_ptr<Tool> make_material_tools(Editor& editor);
/// A panel over the picture that projects scores onto voxels, and shows them without editing the scene.
std::unique_ptr<Tool> make_heat_map_tool(Editor& editor);
/// The Timeline menu, and the chosen camera path as a line in the picture.
std::unique_ptr<Tool> make_timeline_tool(Editor& editor);

/// Makes all the tools, in the order in which they are offered input.
inline Tools make_tools(Editor& editor) {
  Tools tools;
  tools.push_back(make_compare_tool(editor));
  tools.push_back(make_region_tool(editor));
  tools.push_back(make_object_tools(editor));
  tools.push_back(make_adding_tools(editor));
  tools.push_back(make_selection_tool(editor));
  tools.push_back(make_measure_tool(editor));
  tools.push_back(make_camera_tools(editor));
  tools.push_back(make_material_tools(editor));
  tools.push_back(make_heat_map_tool(editor));
  tools.push_back(make_timeline_tool(editor));
  return tools;
}

}  // namespace glimmer::viewer
