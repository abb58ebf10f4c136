#include "viewer/tools/object_tools.h"

namespace glimmer::viewer {

std::unique_ptr<Tool> make_object_tools(Editor& /*editor*/) { return std::make_unique<Tool>(); }

}  // namespace glimmer::viewer
