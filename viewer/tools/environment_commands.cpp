#include "viewer/tools/environment_commands.h"

namespace glimmer::viewer {

FileRequest environment_map_request() { return {"Choose an environment map", {".hdr", ".exr", ".pfm"}}; }

void load_environment_map(Editor& editor, const std::string& path) {
  editor.background.run_job("Loading " + path + "…", [&editor, path] {
    Environment loaded;
    load_environment_image(loaded, path);
    return [&editor, loaded] {
      Environment& environment = editor.scene().environment;
      environment.kind = loaded.kind;
      environment.image = loaded.image;
      environment.image_name = loaded.image_name;
      environment.image_path = loaded.image_path;
    };
  });
}

}  // namespace glimmer::viewer
