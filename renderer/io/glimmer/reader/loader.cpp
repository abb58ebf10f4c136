#include "glimmer/io/glimmer/reader/loader.h"

#include <utility>

#include "glimmer/io/converters/converter.h"
#include "glimmer/io/file_error.h"
#include "glimmer/io/files.h"
#include "glimmer/io/glimmer/dependencies.h"
#include "glimmer/io/glimmer/scene_file.h"
#include "glimmer/io/import/load_options.h"
#include "glimmer/io/model_folder.h"
#include "glimmer/io/paths.h"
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

OpenedScene open_other_format(const fs::path& path, const LoadOptions& options, Roots roots) {
  LoadedScene loaded;
  FileReferences references;
  Dependencies dependencies =
      classify_files(path, record_reads([&] { loaded = load_scene(path, options, references); }));
  for (const auto& [reference, file] : references)
    dependencies.references.emplace(reference, absolute_path(file));
  Source source{.name = KeyMaker().take_own(path.stem()), .path = absolute_path(path), .options = options};
  source.dependencies = std::make_shared<const Dependencies>(std::move(dependencies));
  source.grouped = roots == Roots::One && std::ranges::count(loaded.scene.nodes, kNone, &Node::parent) > 1;
  source.read_as = std::move(loaded.read_as);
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
  } catch (const MissingVariant&) {
    const std::string wanted = std::exchange(options.variant, {});
    OpenedScene opened = loader.open(path, options);
    opened.warnings.push_back("there is no variant " + excerpt(wanted) + ", so the default ones are shown");
    return opened;
  }
}

/// `wanted` is a name, or else a number from 0.
void select_variant(const std::string& wanted, OpenedScene& opened) {
  const SharedVector<MaterialVariant>& variants = opened.scene.variants;
  std::vector<std::string_view> names;
  for (const MaterialVariant& variant : variants) names.emplace_back(variant.name);
  uint32_t index = std::ranges::find(names, wanted) - names.begin();
  if (index == names.size()) index = parse_number<uint32_t>(wanted).value_or(kNone);
  if (index < names.size()) return apply_variant(opened.scene, index);
  opened.warnings.push_back("there is no variant " + excerpt(wanted) +
                            ", so the default materials are shown" + nearest_spelling(wanted, names));
}

/// The file may have changed since its scene and variant were chosen, so it is only a warning if either has
/// gone.
OpenedScene open_import(Loader& loader, const fs::path& path, LoadOptions options) {
  const Converter* converter = converter_for(path);
  const std::string variant =
      converter && converter->has_variant_sets() ? "" : std::exchange(options.variant, {});
  OpenedScene opened = open_chosen_scene(loader, path, options);
  if (!variant.empty()) select_variant(variant, opened);
  return opened;
}

/// All that a file which is imported depends on.
std::shared_ptr<const Dependencies> dependencies_of(const Provenance& provenance) {
  if (!provenance.own) return provenance.sources.front()->dependencies;
  Dependencies dependencies = *provenance.own;
  for (const auto& source : provenance.sources)
    dependencies.imports.emplace(source->name, source->dependencies);
  return std::make_shared<const Dependencies>(std::move(dependencies));
}

FileSet find_outside_imports(const fs::path& scene_file, const Provenance& provenance) {
  FileSet imports;
  for (const auto& source : provenance.sources) imports.insert(source->path);
  const ModelFolder folder(scene_file);
  std::erase_if(imports, [&](const fs::path& import) { return folder.holds(import); });
  return imports;
}

}  // namespace

OpenedScene Loader::open(const fs::path& path, const LoadOptions& options, Roots roots) {
  if (!is_glimmer(path)) return open_other_format(path, options, roots);
  try {
    OpenedScene opened = open_glimmer(path);
    apply_load_options(opened.scene, options);
    if (importers_.empty() && opened.provenance.missing_imports.empty() &&
        summarize(opened.scene).lights == 0)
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
  SceneJson scene_json{parse_json(read_file(path), path)};
  PathReport paths = make_paths_absolute(scene_json.root, path);
  importers_.push_back(path);
  OpenedScene opened = read_scene(scene_json, path, *this);
  importers_.pop_back();

  Dependencies own = classify_files(path, resource_paths_in(scene_json.root));
  own.former_paths = std::move(paths.former_paths);
  own.outside_imports = find_outside_imports(path, opened.provenance);
  opened.provenance.own = std::make_shared<const Dependencies>(std::move(own));
  opened.warnings.insert(opened.warnings.begin(), paths.warnings.begin(), paths.warnings.end());
  return opened;
}

const Loader::File& Loader::load_once(const Source& source, std::vector<std::string>& warnings,
                                      SharedVector<MissingFile>& missing) {
  const auto& [up, scale, scene, variant, redirects, fineness] = source.options;
  FileKey key{source.path, up, scale, scene, variant, redirects, fineness};
  if (const auto entry = files_.find(key); entry != files_.end()) {
    // Files that each import the next one twice would double the scene at every step.
    const bool is_nested = importers_.size() > 1 && is_glimmer(source.path);
    repeated_parts_ += count_parts(entry->second.scene) * (is_nested ? kNestedCost : 1);
    if (repeated_parts_ <= kMaxRepeatedParts) return entry->second;
    throw FileError(source.path, "repeated imports add too many nodes and materials");
  }
  OpenedScene opened = open_import(*this, source.path, source.options);
  for (const std::string& warning : opened.warnings) warnings.push_back(source.name + ": " + warning);
  for (MissingFile file : opened.provenance.missing_imports) {
    if (file.named_in.empty()) file.named_in = source.path;
    missing.push_back(std::move(file));
  }
  File file{std::move(opened.scene), opened.has_camera, dependencies_of(opened.provenance),
            opened.provenance.own ? Interpretation{up == UpAxis::Usual ? UpAxis::Y : up, scale.value_or(1.0f)}
                                  : opened.provenance.sources.front()->read_as};
  return files_.emplace(std::move(key), std::move(file)).first->second;
}

void Loader::load(Source& source, std::vector<std::string>& warnings, SharedVector<MissingFile>& missing) {
  source.path = absolute_path(source.path);
  for (const auto& known : reused_.sources) {
    const bool is_same = known->name == source.name && known->path == source.path &&
                         known->options == source.options && known->grouped == source.grouped;
    if (!is_same || known->is_missing || !importers_.empty() || !reused_.missing_imports.empty()) continue;
    source.original = known->original;
    source.has_camera = known->has_camera;
    source.dependencies = known->dependencies;
    source.read_as = known->read_as;
    return;
  }
  const File& file = load_once(source, warnings, missing);
  fill_source(source, file.scene);
  source.has_camera = file.has_camera;
  source.dependencies = file.dependencies;
  source.read_as = file.read_as;
}

OpenedScene reread_scene(const SceneJson& scene_json, const Provenance& before, FileSet outside,
                         const Rereading& how) {
  Loader loader;
  if (how.reuses_imports) loader.reuse(before);
  OpenedScene opened = read_scene(scene_json, how.label, loader);
  Dependencies own;
  if (before.own) {
    own = {.file = before.own->file, .former_paths = before.own->former_paths};
    outside.insert(before.own->outside.begin(), before.own->outside.end());
    for (const auto& source : opened.provenance.sources) {
      if (before.own->outside_imports.contains(source->path)) own.outside_imports.insert(source->path);
    }
  }
  outside.merge(outside_files(before));
  for (const fs::path& file : resource_paths_in(scene_json.root)) {
    std::error_code ignored;
    (fs::is_regular_file(file, ignored) ? own.found : own.missing).insert(file);
    if (outside.contains(file)) own.outside.insert(file);
  }
  opened.provenance.own = std::make_shared<const Dependencies>(std::move(own));
  return opened;
}

}  // namespace glimmer::native
