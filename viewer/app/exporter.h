#pragma once

#include "viewer/app/viewer_services.h"
#include "viewer/editor/document.h"

namespace glimmer::viewer {

// Each of these asks for a name, and before it takes in a file from outside a model's folder.

void ask_to_export_glb(ViewerServices& services, const std::function<Document()>& document,
                       const std::string& suggested_name);
void ask_to_collect(ViewerServices& services, const std::function<Document()>& document,
                    const std::string& suggested_name);

}  // namespace glimmer::viewer
