#include "glimmer/io/glimmer/scene_file.h"

#include "glimmer/io/atomic_write.h"
#include "glimmer/io/file_error.h"
#include "glimmer/io/glimmer/file_paths.h"
#include "glimmer/io/glimmer/loader.h"
#include "glimmer/io/glimmer/writer.h"
#include "glimmer/io/image/read_image.h"

namespace glimmer {

namespace fs = std::filesystem;

OpenedScene open_scene(const fs::path& path, const LoadOptions& options) {
  return native::Loader().open(path, options);
}

void save_scene(const fs::path& path, const Scene& scene, const Provenance& provenance) {
  check_not_imported(path, provenance);
  std::string text;
  try {
    native::Json root = native::describe_scene(scene, provenance).root;
    native::make_paths_relative(root, path);
    text = native::print_json(root);
  } catch (const std::exception& error) {
    throw FileError(path, std::string("cannot be written: ") + error.what());
  }
  write_file_atomically(path, text);
}

OpenedScene reload_scene(const Scene& scene, const Provenance& provenance) {
  native::Loader loader;
  return native::read_scene(native::describe_scene(scene, provenance), "the scene", loader);
}

AddedFile add_file(Scene& scene, Provenance& provenance, const fs::path& path, const LoadOptions& options) {
  native::KeyMaker names;
  for (const auto& source : provenance.sources) names.take(source->name);
  AddedFile added{.node = scene.nodes.size()};
  const std::string name = names.take_own(path.stem());
  const auto source = native::Loader().import(
      {.name = name, .path = path, .options = options, .grouped = true}, scene, added.warnings);
  for (const NamedCamera& camera : source->original.cameras) scene.cameras.push_back(camera);
  for (const CameraPath& flight : source->original.camera_paths) scene.camera_paths.push_back(flight);
  native::append_variants(*source, added.node, scene);
  provenance.sources.push_back(source);
  return added;
}

Texture load_texture(const fs::path& path, const Sampling& sampling) {
  return {path.filename(), native::read_image_file(native::absolute_path(path)), sampling};
}

void load_environment_image(Environment& environment, const fs::path& path) {
  environment.image = std::make_shared<const FloatImage>(read_environment_map(path));
  environment.image_name = path.filename();
  environment.image_path = native::absolute_path(path);
  environment.kind = EnvironmentKind::Image;
}

std::optional<Material> original_material(const Scene& scene, const Provenance& provenance,
                                          uint32_t material) {
  for (size_t index = provenance.sources.size(); index > 0; --index) {
    const native::Source& source = *provenance.sources[index - 1];
    const uint32_t local = material - source.first_material;
    if (local >= source.original.materials.size()) continue;
    // If adding the file was undone, its indices now belong to others.
    const auto& geometries = source.original.geometries;
    if (!geometries.empty() && std::ranges::find(scene.geometries, geometries[0]) == scene.geometries.end()) {
      continue;
    }
    return native::placed_material(source, local);
  }
  if (material < provenance.opened_materials.size()) return provenance.opened_materials[material];
  return std::nullopt;
}

std::vector<fs::path> imported_files(const Provenance& provenance) {
  std::vector<fs::path> files;
  for (const auto& source : provenance.sources) {
    files.push_back(source->path);
    files.insert(files.end(), source->nested_files.begin(), source->nested_files.end());
  }
  std::ranges::sort(files);
  files.erase(std::ranges::unique(files).begin(), files.end());
  return files;
}

void check_not_imported(const fs::path& path, const Provenance& provenance) {
  for (const fs::path& file : imported_files(provenance)) {
    if (native::is_same_file(path, file)) {
      throw FileError(path, "the scene imports this file, and writing would replace it; choose another name");
    }
  }
}

}  // namespace glimmer
