#include "viewer/tools/compare_tool.h"

namespace glimmer::viewer {

std::unique_ptr<Tool> make_compare_tool(Editor& /*editor*/) { return std::make_unique<Tool>(); }

}  // namespace glimmer::viewer
