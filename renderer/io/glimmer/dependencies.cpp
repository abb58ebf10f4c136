#include "glimmer/io/glimmer/dependencies.h"

#include <unordered_set>

#include "glimmer/io/file_error.h"
#include "glimmer/io/glimmer/writer/writer.h"
#include "glimmer/io/model_folder.h"
#include "glimmer/io/paths.h"
#include "glimmer/io/text.h"
#include "glimmer/scene/noted.h"

namespace glimmer {

namespace fs = std::filesystem;

namespace native {
namespace {

/// A scene may be imported by many paths, so each is visited only once.
void visit_import_tree(const Dependencies& root, std::unordered_set<const Dependencies*>& visited,
                       const std::function<void(const Dependencies&)>& visit) {
  if (!visited.insert(&root).second) return;
  visit(root);
  for (const auto& [key, import] : root.imports) visit_import_tree(*import, visited, visit);
}

void add_named_files(const Dependencies& dependencies, InputFiles& inputs) {
  inputs.add(dependencies.found, InputRole::SceneData);
  inputs.add(dependencies.missing, InputRole::SceneData);
  for (const auto& [reference, file] : dependencies.references) {
    if (!is_missing(file)) inputs.add(file, InputRole::SceneData);
  }
}

/// Adds the files that `import` names directly and that no longer exist.
void find_missing_within(const Dependencies& import, std::vector<MissingFile>& missing) {
  if (is_missing(import.file)) return;  // Its files have probably gone with it.
  for (const auto& [key, inner] : import.imports) {
    if (is_missing(inner->file)) missing.push_back({inner->file, import.file, true});
  }
  for (const fs::path& file : import.found) {
    if (is_missing(file)) missing.push_back({file, import.file});
  }
}

}  // namespace

Dependencies classify_files(const fs::path& file, const FileSet& named) {
  Dependencies dependencies{absolute_path(file)};
  if (named.empty()) return dependencies;
  const ModelFolder folder(file);
  for (const fs::path& name : named) {
    const fs::path path = absolute_path(name);
    if (path == dependencies.file) continue;
    std::error_code ignored;
    (fs::is_regular_file(path, ignored) ? dependencies.found : dependencies.missing).insert(path);
    // Models often share a material library from another folder. It can only hold materials, so exporting it
    // discloses no other data.
    const bool is_library = lowercase_extension(real_path(path)) == ".mtl";
    if (!is_library && !folder.is_near(path)) dependencies.outside.insert(path);
  }
  return dependencies;
}

void for_each_import(const Provenance& provenance, const std::function<void(const Dependencies&)>& visit) {
  std::unordered_set<const Dependencies*> visited;
  for (const auto& source : provenance.sources) visit_import_tree(*source->dependencies, visited, visit);
}

FileSet outside_files(const Provenance& provenance) {
  FileSet outside;
  FileSet near;
  const auto sort_files = [&](const Dependencies& dependencies) {
    for (const fs::path& file : dependencies.found)
      (dependencies.outside.contains(file) ? outside : near).insert(file);
  };
  if (provenance.own) sort_files(*provenance.own);
  for_each_import(provenance, sort_files);
  std::erase_if(outside, [&](const fs::path& file) { return near.contains(file); });
  return outside;
}

ExportReport report_outside_files(const Provenance& provenance, FileSet left_out) {
  constexpr size_t kModelsListed = 20;
  ExportReport report{.left_out = std::move(left_out)};
  for (const fs::path& file : report.left_out) {
    const fs::path target = real_path(file);
    const std::string link = target == file ? "" : ", which leads to " + target.string() + ",";
    report.warnings.push_back(single_line(
        file.string() + link + " is left out, since it is outside the folder of the file that names it"));
  }
  FileSet models = provenance.own ? provenance.own->outside_imports : FileSet();
  for_each_import(provenance, [&](const Dependencies& import) {
    models.insert(import.outside_imports.begin(), import.outside_imports.end());
  });
  if (!models.empty()) {
    report.warnings.push_back("the export holds models from outside the scene's folder: " +
                              list_paths(models, kModelsListed));
  }
  return report;
}

}  // namespace native

InputFiles referenced_files(const Scene& scene, const Provenance& provenance) {
  InputFiles inputs;
  native::for_each_import(provenance, [&](const native::Dependencies& import) {
    inputs.add(import.file, InputRole::Import);
    native::add_named_files(import, inputs);
  });
  if (provenance.own) native::add_named_files(*provenance.own, inputs);
  // These may have been chosen since the scene was opened.
  for (const Texture& texture : scene.textures) {
    if (texture.image.on_gpu()) continue;  // It came from no file, and looking would download it.
    if (const auto* note = note_of<Json>(texture.image.on_host()))
      inputs.add(native::paths_in(*note), InputRole::SceneData);
  }
  inputs.add(scene.environment.image_path, InputRole::SceneData);
  inputs.add(scene.backdrop.image_path, InputRole::SceneData);
  for (const PunctualLight& light : scene.lights) inputs.add(light.profile_path, InputRole::SceneData);
  return inputs;
}

InputFiles input_files(const Scene& scene, const Provenance& provenance) {
  InputFiles inputs = referenced_files(scene, provenance);
  if (provenance.own) inputs.add(provenance.own->file, InputRole::SceneData);
  return inputs;
}

void require_imports(const Provenance& provenance) {
  constexpr size_t kListed = 5;
  FileSet files;
  for (const MissingFile& file : provenance.missing_imports) files.insert(file.path);
  if (files.empty()) return;
  const bool has_file = provenance.own && !provenance.own->file.empty();
  throw FileError(has_file ? provenance.own->file : "the scene",
                  (files.size() == 1 ? "an import is missing: " : "imports are missing: ") +
                      list_paths(files, kListed) +
                      "; put the file beside the scene, or open the scene in the window to locate it");
}

std::vector<MissingFile> find_missing_files(const Scene& scene, const Provenance& provenance) {
  const Json root = native::to_scene_json(scene, provenance).root;
  const FileSet named = native::paths_in(root);
  const FileSet resources = native::resource_paths_in(root);
  std::vector<MissingFile> missing;
  for (const fs::path& file : named) {
    if (native::is_missing(file)) missing.push_back({.path = file, .is_import = !resources.contains(file)});
  }
  // Locating a model often finds its images too, so the models come first.
  std::ranges::stable_partition(missing, &MissingFile::is_import);

  std::unordered_set<const native::Dependencies*> visited;
  for (const auto& source : provenance.sources) {
    if (!named.contains(source->path) || native::is_missing(source->path)) continue;
    native::visit_import_tree(*source->dependencies, visited, [&](const native::Dependencies& import) {
      native::find_missing_within(import, missing);
    });
  }
  return missing;
}

std::string describe(const MissingFile& file) {
  const std::string user = file.named_in.empty() ? "" : ", which " + file.named_in.string() + " needs,";
  return single_line(file.path.string() + user + " is missing");
}

std::string list_paths(const FileSet& files, size_t most) {
  std::string text;
  size_t count = 0;
  for (const fs::path& file : files) {
    if (count == most) return text + " and " + std::to_string(files.size() - most) + " more";
    text += (count++ == 0 ? "" : ", ") + single_line(file.native());
  }
  return text;
}

}  // namespace glimmer
