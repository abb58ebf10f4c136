#include "glimmer/io/glimmer/loader.h"

#include <utility>

#include "glimmer/io/file_error.h"
#include "glimmer/io/glimmer/file_paths.h"
#include "glimmer/io/glimmer/warnings.h"
#include "glimmer/io/gltf/gltf.h"
#include "glimmer/io/import/load_options.h"
#include "glimmer/io/paths.h"
#include "glimmer/io/read_file.h"
#include "glimmer/io/text.h"

namespace glimmer::native {
namespace {

namespace fs = std::filesystem;

constexpr size_t kMaxImportDepth = 32;
constexpr uint64_t kMaxRepeatedParts = 1u << 22;
constexpr uint64_t kNestedCost = 32;

bool is_glimmer(const fs::path& path) { return lowercase_extension(path) == ".glimmer"; }

uint64_t count_parts(const Scene& scene) {
  uint64_t parts = uint64_t{scene.nodes.size()} + scene.materials.size() + scene.textures.size() +
                   scene.lights.size() + scene.cameras.size();
  for (const MaterialVariant& variant : scene.variants) parts += 1 + variant.assignments.size();
  for (const CameraPath& path : scene.camera_paths) parts += 1 + path.keys.size();
  return parts;
}

OpenedScene open_foreign(const fs::path& path, const LoadOptions& options) {
  LoadedScene loaded = load_scene(path, options);
  Source source{.name = KeyMaker().take_own(path.stem()), .path = absolute_path(path), .options = options};
  fill_source(source, loaded.scene);
  OpenedScene opened{source.original, std::move(loaded.warnings), loaded.has_camera};
  opened.provenance.sources.push_back(std::make_shared<const Source>(std::move(source)));
  return opened;
}

OpenedScene open_chosen_scene(Loader& loader, const fs::path& path, LoadOptions options) {
  try {
    return loader.open(path, options);
  } catch (const MissingScene&) {
    const std::string wanted = std::exchange(options.scene, {});
    OpenedScene opened = loader.open(path, options);
    opened.warnings.push_back("there is no scene " + excerpt(wanted) + ", so the default one is shown");
    return opened;
  }
}

/// `wanted` is a name, or else a number from 0.
void wear_variant(const std::string& wanted, OpenedScene& opened) {
  const SharedVector<MaterialVariant>& variants = opened.scene.variants;
  std::vector<std::string_view> names;
  for (const MaterialVariant& variant : variants) names.emplace_back(variant.name);
  uint32_t index = std::ranges::find(names, wanted) - names.begin();
  if (index == names.size()) index = parse_number<uint32_t>(wanted).value_or(kNone);
  if (index < names.size()) return apply_variant(opened.scene, index);
  opened.warnings.push_back("there is no variant " + excerpt(wanted) +
                            ", so the default materials are shown" + nearest_spelling(wanted, names));
}

/// The file may have changed since its scene and variant were chosen, so the lack of one is only a warning.
OpenedScene open_import(Loader& loader, const fs::path& path, LoadOptions options) {
  const std::string variant = std::exchange(options.variant, {});
  OpenedScene opened = open_chosen_scene(loader, path, options);
  if (!variant.empty()) wear_variant(variant, opened);
  return opened;
}

}  // namespace

OpenedScene Loader::open(const fs::path& path, const LoadOptions& options) {
  if (!is_glimmer(path)) return open_foreign(path, options);
  try {
    OpenedScene opened = open_glimmer(path);
    apply_load_options(opened.scene, options);
    if (importers_.empty() && summarize(opened.scene).lights == 0)
      opened.warnings.emplace_back(kNoLightWarning);
    return opened;
  } catch (const std::invalid_argument& error) {
    throw FileError(path, error.what());
  } catch (const std::bad_alloc&) {
    throw FileError(path, "there is not enough memory to load it");
  }
}

OpenedScene Loader::open_glimmer(const fs::path& path) {
  for (const fs::path& importer : importers_) {
    if (is_same_file(importer, path)) throw FileError(path, "it imports itself");
  }
  if (importers_.size() == kMaxImportDepth) {
    throw FileError(path, "imports are nested over " + std::to_string(kMaxImportDepth) + " deep");
  }
  Description description{parse_json(read_file(path), path)};
  make_paths_absolute(description.root, path);
  importers_.push_back(path);
  OpenedScene opened = read_scene(description, path, *this);
  importers_.pop_back();
  return opened;
}

const Loader::File& Loader::load_once(const Source& source, std::vector<std::string>& warnings) {
  for (auto [entry, end] = files_.equal_range(source.path); entry != end; ++entry) {
    if (entry->second.options != source.options) continue;
    // Files that each import the next one twice would double the scene at every step.
    const bool is_nested = importers_.size() > 1 && is_glimmer(source.path);
    repeated_parts_ += count_parts(entry->second.loaded.scene) * (is_nested ? kNestedCost : 1);
    if (repeated_parts_ <= kMaxRepeatedParts) return entry->second;
    throw FileError(source.path, "repeated imports add too many nodes and materials");
  }
  OpenedScene opened = open_import(*this, source.path, source.options);
  for (const std::string& warning : opened.warnings) warnings.push_back(source.name + ": " + warning);
  File file{source.options,
            {.scene = std::move(opened.scene), .has_camera = opened.has_camera},
            imported_files(opened.provenance)};
  return files_.emplace(source.path, std::move(file))->second;
}

std::shared_ptr<Source> Loader::import(Source source, Scene& scene, std::vector<std::string>& warnings) {
  source.path = absolute_path(source.path);
  const File& file = load_once(source, warnings);
  fill_source(source, file.loaded.scene);
  source.has_camera = file.loaded.has_camera;
  source.nested_files = file.nested_files;
  append_source(source, scene);
  return std::make_shared<Source>(std::move(source));
}

}  // namespace glimmer::native
