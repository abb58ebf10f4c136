#pragma once

#include "viewer/editor/tool.h"
#include "viewer/tools/camera_tools.h"
#include "viewer/tools/compare_tool.h"
#include "viewer/tools/heat_map_tool.h"
#include "viewer/tools/material_tools.h"
#include "viewer/tools/object_tools.h"
#include "viewer/tools/timeline_tool.h"

namespace glimmer::viewer {

/// In the order in which they are offered input.
inline Tools make_tools(Editor& editor) {
  Tools tools;
  tools.push_back(make_compare_tool(editor));
  tools.push_back(make_object_tools(editor));
  tools.push_back(make_camera_tools(editor));
  tools.push_back(make_material_tools(editor));
  tools.push_back(make_heat_map_tool(editor));
  tools.push_back(make_timeline_tool(editor));
  return tools;
}

}  // namespace glimmer::viewer
