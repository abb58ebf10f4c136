// Converts FBX, COLLADA, 3DS and Assimp's other formats. It also holds the reader of 3MF.
#include <assimp/version.h>
#include <fmt/format.h>

#include "3mf/3mf.h"
#include "assimp/parts.h"
#include "common/protocol.h"
#include "glimmer/io/paths.h"

namespace glimmer::converters {
namespace {

void convert(const Request& request, GlbWriter& glb) {
  if (lowercase_extension(request.input) == ".3mf") return convert_3mf(request.input, glb);
  const ImportedFile file(request.input);
  declare_axes(file.up(), file.metres());
  const Hierarchy hierarchy(file, glb);
  add_meshes(file, hierarchy, add_materials(file, glb), glb);
  add_cameras(file, hierarchy, glb);
  add_lights(file, hierarchy, glb);
  add_animations(file, hierarchy, glb);
}

}  // namespace
}  // namespace glimmer::converters

int main(int argc, char** argv) {
  return glimmer::converters::run_converter(
      argc, argv, fmt::format("Assimp {}.{}", aiGetVersionMajor(), aiGetVersionMinor()),
      glimmer::converters::convert);
}
