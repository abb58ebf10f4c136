#include "glimmer/io/obj/library.h"

#include <set>

#include "glimmer/io/file_error.h"
#include "glimmer/io/files.h"
#include "glimmer/io/import/decompress.h"
#include "glimmer/io/paths.h"
#include "glimmer/io/text.h"

namespace glimmer::obj {
namespace {

namespace fs = std::filesystem;

bool is_file(const fs::path& path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored);
}

/// An mtllib line may list several files, and their names may have spaces, with or without quotes.
std::string take_library_name(std::string_view& line) {
  line = trim(line);
  if (const size_t end = line.find('"', 1); line.starts_with('"') && end != std::string_view::npos) {
    const std::string_view name = line.substr(1, end - 1);
    line.remove_prefix(end + 1);
    return std::string(name);
  }
  const std::string_view whole = line;
  while (!line.empty() && lowercase_extension(take_word(line)) != ".mtl") continue;
  return std::string(whole.substr(0, whole.size() - line.size()));
}

std::vector<std::string> library_names(const Model& model) {
  std::vector<std::string> names;
  for (std::string_view line : model.libraries) {
    while (!trim(line).empty()) {
      names.push_back(take_library_name(line));
      if (trim(line).starts_with('#')) break;
    }
  }
  return names;
}

/// The first of these names that is a file beside the model.
std::optional<fs::path> find_beside_model(std::initializer_list<std::string> names, const Import& import) {
  for (const std::string& name : names) {
    if (is_file(resolve_in_place(import.path().parent_path(), name))) return import.resolve(name);
  }
  return std::nullopt;
}

/// People rename a model and its library together, which leaves the old name in the model.
std::optional<fs::path> library_named_as_model(const Import& import) {
  const fs::path model = without_gzip_extension(import.path()).filename();
  return find_beside_model({model.stem().string() + ".mtl", model.string() + ".mtl"}, import);
}

fs::path find_library(const std::string& name, Import& import) {
  fs::path path = import.resolve(name);
  if (is_file(path)) return path;
  std::optional<fs::path> other = find_beside_model({path.filename()}, import);
  if (!other) other = library_named_as_model(import);
  if (!other) return path;
  import.warn("there is no material file " + excerpt(name) + ", so " + other->filename().string() +
              " is used");
  return *other;
}

/// An image's path starts from the folder of the material file, which need not be the model's. If it is not
/// found from there, it is left to be looked for around the model.
void rebase_images(Mtl& mtl, const fs::path& library_folder, const Import& import) {
  const fs::path model_folder = import.path().parent_path();
  if (library_folder == model_folder) return;
  for (const auto map : kMaps) {
    std::string& file = (mtl.*map).file;
    if (file.empty()) continue;
    // This form stays the same when the model is moved, so a collected scene can redirect it.
    const std::string from_model = library_folder.lexically_proximate(model_folder) / file;
    if (import.options().redirects.contains(as_utf8(from_model)) || is_file(model_folder / from_model)) {
      file = from_model;
      continue;
    }
    const fs::path path = resolve_reference(library_folder, file);
    if (!is_file(path)) continue;
    const bool is_below = path.string().starts_with((model_folder / "").string());
    file = is_below ? path.lexically_proximate(model_folder) : path;
  }
}

}  // namespace

Library::Library(const Model& model, Import& import) {
  const bool uses_names =
      std::ranges::any_of(model.parts, [](const Part& part) { return !part.material.empty(); });
  std::set<std::string> names;
  std::set<fs::path> paths;
  for (const std::string& name : library_names(model)) {
    if (!names.insert(name).second) continue;
    const auto [path, is_new] = paths.insert(find_library(name, import));
    if (is_new) add_file(*path, import);
  }
  if (names.empty() && uses_names) {
    if (const std::optional<fs::path> path = library_named_as_model(import)) add_file(*path, import);
  }

  for (size_t index = 0; index < materials_.size(); ++index) indices_.emplace(materials_[index].name, index);
  for (size_t index = 0; index < materials_.size(); ++index)
    indices_.emplace(without_comment(materials_[index].name), index);
  // Some scanners name a library of one material, and never say to use it.
  if (!uses_names && materials_.size() == 1) indices_.emplace("", 0);
}

void Library::add_file(const fs::path& path, Import& import) {
  try {
    for (Mtl& mtl : parse_mtl(read_file(path), path, import)) {
      rebase_images(mtl, path.parent_path(), import);
      materials_.push_back(std::move(mtl));
    }
  } catch (const FileError& error) {
    import.warn(std::string("a material file is left out: ") + error.what());
    is_complete_ = false;
  }
}

const Mtl* Library::find(std::string_view name) const {
  auto found = indices_.find(name);
  if (found == indices_.end()) found = indices_.find(without_comment(name));
  return found == indices_.end() ? nullptr : &materials_[found->second];
}

}  // namespace glimmer::obj
