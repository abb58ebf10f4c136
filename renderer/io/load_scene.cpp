#include "glimmer/io/load_scene.h"

#include "glimmer/io/file_error.h"
#include "glimmer/io/gltf/gltf.h"
#include "glimmer/io/import/gzip.h"
#include "glimmer/io/import/import.h"
#include "glimmer/io/obj/obj.h"
#include "glimmer/io/paths.h"
#include "glimmer/io/pbrt/pbrt.h"
#include "glimmer/io/ply/ply.h"
#include "glimmer/io/stl/stl.h"
#include "glimmer/scene/metering.h"

namespace glimmer {
namespace {

namespace fs = std::filesystem;

struct Format {
  std::string_view extension;
  void (*read)(std::string_view bytes, Import& import);
  bool is_model;  ///< A model is an object without surroundings, so it needs to be given light.
};

constexpr auto kFormats = std::to_array<Format>({
    {".glb", read_gltf, true},
    {".gltf", read_gltf, true},
    {".obj", read_obj, true},
    {".pbrt", read_pbrt, false},
    {".ply", read_ply, true},
    {".stl", read_stl, true},
});

const Format& format_of(const fs::path& path) {
  const std::string extension = lowercase_extension(without_gzip_extension(path));
  std::string known;
  for (const Format& format : kFormats) {
    if (format.extension == extension) return format;
    known.append(" ").append(format.extension);
  }
  throw FileError(path, "unknown type of scene; these can be read:" + known);
}

LoadedScene import_file(const fs::path& path, const LoadOptions& options) {
  const std::string bytes = read_unpacked(path);
  const Format& format = format_of(path);
  if (bytes.empty()) throw FileError(path, "the file is empty");

  Import import(path, options);
  format.read(bytes, import);
  LoadedScene loaded = std::move(import).finish();
  if (format.is_model) light_model(loaded.scene);
  return loaded;
}

}  // namespace

LoadedScene load_scene(const fs::path& path, const LoadOptions& options) {
  try {
    return import_file(path, options);
  } catch (const FileError&) {
    throw;
  } catch (const std::bad_alloc&) {
    throw FileError(path, "there is not enough memory to load it");
  } catch (const std::exception& error) {  // The scene's own checks do not know the file.
    throw FileError(path, error.what());
  }
}

}  // namespace glimmer
