#include "glimmer/io/converters/converter.h"
#include "glimmer/io/file_error.h"
#include "glimmer/io/files.h"
#include "glimmer/io/glimmer/export.h"
#include "glimmer/io/glimmer/relink.h"
#include "glimmer/io/glimmer/writer/writer.h"
#include "glimmer/io/model_folder.h"
#include "glimmer/io/paths.h"
#include "glimmer/io/text.h"

namespace glimmer {
namespace native {
namespace {

namespace fs = std::filesystem;

using ImportsByKey = std::map<std::string, std::shared_ptr<const Dependencies>>;

/// One file of a collection.
struct Copy {
  fs::path original;
  std::optional<Json> scene;  ///< An imported scene's JSON, whose paths lead to the other copies.
};

/// Decides where each copy goes. All the places are relative to the folder of the copies.
///
/// A model is copied byte for byte, and its files keep their places relative to it. Where that would not
/// lead the model to a copy, as with an absolute path, its import gets a redirect.
class CollectionPlan {
 public:
  /// Changes the paths in a scene's tree to the places of their copies.
  void add_scene(Json& root, const ImportsByKey& imports) {
    for (JsonMember& section : root.members()) {
      if (section.key != "imports") {
        add_resources(section.value);
        continue;
      }
      for (auto& [key, entry] : section.value.members()) add_import(key, entry, imports);
    }
  }

  const std::map<fs::path, Copy>& copies() const { return copies_; }

 private:
  struct PlacedImport {
    fs::path place;
    Json redirects;
  };

  void add_resources(Json& json) {
    for_each_path(json, [&](std::string& path) { path = add_by_folder({}, path); });
  }

  void add_import(const std::string& key, Json& entry, const ImportsByKey& imports) {
    const auto import = imports.find(key);
    if (import == imports.end()) throw std::runtime_error("an imported scene has changed since it was read");
    const Dependencies& dependencies = *import->second;
    if (!placed_.contains(&dependencies)) {
      const bool is_scene = lowercase_extension(dependencies.file) == ".glimmer";
      placed_.emplace(&dependencies, is_scene ? add_imported_scene(dependencies) : add_model(dependencies));
    }
    const PlacedImport& placed = placed_.at(&dependencies);
    entry.remove("redirects");
    for (JsonMember& field : entry.members()) {
      if (field.key != "file") add_resources(field.value);
    }
    entry.set("file", placed.place.string());
    entry.add_unless_empty("redirects", placed.redirects);
  }

  /// The scene's copy goes at the top of the collection, so that all its files are within its own folder.
  PlacedImport add_imported_scene(const Dependencies& scene) {
    Json root = parse_json(read_file(scene.file), scene.file);
    make_paths_absolute(root, scene.file);
    root.remove(kSavedIn);
    add_scene(root, scene.imports);
    const fs::path place = unused_name({}, scene.file.stem(), ".glimmer");
    copies_.emplace(place, Copy{scene.file, std::move(root)});
    return {place};
  }

  PlacedImport add_model(const Dependencies& model) {
    const fs::path original_folder = model.file.parent_path();
    FileSet redirectable;
    for (const auto& [reference, file] : model.references) redirectable.insert(file);
    std::map<fs::path, fs::path> relatives;
    std::ptrdiff_t levels_above = 0;
    for (const FileSet* files : {&model.found, &model.missing}) {
      for (const fs::path& file : *files) {
        // A converter finds its files by itself, so those must keep their places however far away they are.
        const bool is_fixed = converter_for(model.file) && !redirectable.contains(file);
        const fs::path& relative = relatives[file] =
            is_fixed ? file.lexically_relative(original_folder) : near_path(file, original_folder);
        levels_above = std::max(levels_above, std::count(relative.begin(), relative.end(), ".."));
      }
    }
    const fs::path folder = folder_with_parents(original_folder, levels_above);
    std::map<fs::path, fs::path> places;
    for (const auto& [file, relative] : relatives) {
      if (!relative.empty()) places[file] = add_file((folder / relative).lexically_normal(), file);
    }
    for (const auto& [file, relative] : relatives) {
      if (relative.empty()) places[file] = add_by_folder(folder / "from-elsewhere", file);
    }

    PlacedImport placed{add_file(folder / model.file.filename(), model.file)};
    for (const auto& [reference, file] : model.references) {
      const auto place = places.find(file);
      if (place == places.end() || (folder / reference).lexically_normal() == place->second) continue;
      // A missing file needs no redirect, unless its path would lead out of the collection.
      if (model.missing.contains(file) && !relatives.at(file).empty()) continue;
      placed.redirects.add(reference, Json().add("file", place->second.string()));
    }
    return placed;
  }

  /// If a model uses folders beside its own, such as ../textures, its copy needs parent folders of its own.
  fs::path folder_with_parents(const fs::path& original, std::ptrdiff_t levels) {
    if (levels == 0) return folder_for({}, original);
    fs::path tail = folder_name(original);
    for (fs::path above = original.parent_path(); --levels > 0; above = above.parent_path())
      tail = folder_name(above) / tail;
    return folder_for({}, original / "") / tail;
  }

  /// The path to the file from the folder, or an empty one if the file is not near it.
  static fs::path near_path(const fs::path& file, const fs::path& folder) {
    if (const fs::path as_named = file.lexically_relative(folder); stays_near(as_named)) return as_named;
    const fs::path as_real = real_path(file).lexically_relative(real_path(folder));
    return stays_near(as_real) ? as_real : fs::path();
  }

  /// Scenes refer to images by name, so files are not renamed. Each original folder gets a folder of its own
  /// instead.
  fs::path add_by_folder(const fs::path& parent, const fs::path& file) {
    return add_file(folder_for(parent, file.parent_path()) / file.filename(), file);
  }

  fs::path add_file(fs::path place, const fs::path& file) {
    while (true) {
      const fs::path& taken_by = copies_.try_emplace(place, Copy{file}).first->second.original;
      if (taken_by == file || is_same_file(taken_by, file)) return place;
      place = unused_name(place.parent_path(), "other", "") / place.filename();
    }
  }

  fs::path folder_for(const fs::path& parent, const fs::path& original) {
    const auto [entry, is_new] = folders_.try_emplace({parent, original});
    if (is_new) entry->second = unused_name(parent, folder_name(original), "");
    return entry->second;
  }

  /// A name that leaves room for a number, and that does not make the folder hidden.
  static std::string folder_name(const fs::path& original) {
    constexpr size_t kLongest = 200;
    const std::string name = (original.has_filename() ? original : original.parent_path()).filename();
    return name.empty() || name.size() > kLongest || name.starts_with('.') ? "files" : name;
  }

  /// Names differ by more than their case, since the collection may be taken to any file system.
  fs::path unused_name(const fs::path& parent, const std::string& stem, const std::string& extension) {
    uint32_t& count = name_counts_[ascii_lowercase(parent / (stem + extension))];
    if (++count == 1) return parent / (stem + extension);
    return unused_name(parent, stem + "-" + std::to_string(count), extension);
  }

  std::map<fs::path, Copy> copies_;
  std::map<const Dependencies*, PlacedImport> placed_;
  std::map<std::pair<fs::path, fs::path>, fs::path> folders_;
  std::map<std::string, uint32_t> name_counts_;
};

/// A scene whose paths lead to the places of the copies, and those copies.
class Collection {
 public:
  Collection(const Scene& scene, const Provenance& provenance)
      : root_(to_scene_json(scene, provenance).root) {
    ImportsByKey imports;
    for (const auto& source : provenance.sources) imports.emplace(source->name, source->dependencies);
    plan_.add_scene(root_, imports);
    FileSet needed;
    for_each_import(provenance, [&](const Dependencies& import) {
      needed.insert(import.file);
      needed.insert(import.found.begin(), import.found.end());
      absent_.insert(import.missing.begin(), import.missing.end());
    });
    if (provenance.own) absent_.insert(provenance.own->missing.begin(), provenance.own->missing.end());
    std::erase_if(absent_, [&](const fs::path& file) { return needed.contains(file); });
  }

  /// Those of `files` that are to be copied.
  FileSet select(const FileSet& files) const {
    FileSet selected;
    for (const auto& [place, copy] : plan_.copies()) {
      if (files.contains(copy.original)) selected.insert(copy.original);
    }
    return selected;
  }

  /// The files that were missing when the scene was read, and those that are left out.
  FileSet absent_files() const { return select(absent_); }
  void leave_out(const FileSet& files) { absent_.insert(files.begin(), files.end()); }

  /// Throws if a file has gone since the scene was read.
  void check_originals() const {
    for (const auto& [place, copy] : plan_.copies()) {
      if (is_copied(copy) && is_missing(copy.original))
        throw FileError(copy.original, "it is missing, so the scene cannot be collected");
    }
  }

  /// The scene is written last, so that an interrupted collection leaves no scene that lacks files.
  void write(const fs::path& path) const {
    const fs::path folder = choose_folder(path);
    make_folder(path.parent_path());
    check_writable(path);
    for (const auto& [place, copy] : plan_.copies()) {
      if (!is_copied(copy) || !is_missing(folder / place)) continue;
      make_folder((folder / place).parent_path());
      write_file_atomically(folder / place, bytes_of(copy, folder, folder / place));
    }
    write_file_atomically(path, scene_text(root_, folder, path));
  }

 private:
  bool is_copied(const Copy& copy) const { return !absent_.contains(copy.original); }

  static void make_folder(const fs::path& folder) {
    std::error_code error;
    fs::create_directories(folder, error);
    if (error) throw FileError(folder, "cannot be made: " + error.message());
  }

  static std::string scene_text(Json root, const fs::path& folder, const fs::path& scene_file) {
    for_each_path(root, [&](std::string& place) { place = folder / place; });
    make_paths_relative(root, scene_file);
    return print_json(root);
  }

  static std::string bytes_of(const Copy& copy, const fs::path& folder, const fs::path& target) {
    return copy.scene ? scene_text(*copy.scene, folder, target) : read_file(copy.original);
  }

  /// Whether each copy's place in `folder` is free, or already holds the same bytes.
  bool fits_in(const fs::path& folder) const {
    std::error_code ignored;
    if (!fs::exists(fs::symlink_status(folder, ignored))) return true;
    if (!fs::is_directory(fs::symlink_status(folder, ignored))) return false;
    return std::ranges::all_of(plan_.copies(), [&](const auto& entry) {
      const auto& [place, copy] = entry;
      const fs::file_status status = fs::symlink_status(folder / place, ignored);
      if (!fs::exists(status)) return true;
      return is_copied(copy) && fs::is_regular_file(status) &&
             read_file(folder / place) == bytes_of(copy, folder, folder / place);
    });
  }

  fs::path choose_folder(const fs::path& scene_file) const {
    const fs::path real = real_path(scene_file);
    const std::string first = real.parent_path() / (shortened_stem(real) + "_files");
    fs::path folder = first;
    for (int number = 2; !fits_in(folder); ++number) folder = first + "-" + std::to_string(number);
    return folder;
  }

  Json root_;
  CollectionPlan plan_;
  FileSet absent_;
};

}  // namespace
}  // namespace native

FileSet outside_files_to_collect(const Scene& scene, const Provenance& provenance) {
  require_imports(provenance);
  const FileSet outside = native::outside_files(provenance);
  return outside.empty() ? outside : native::Collection(scene, provenance).select(outside);
}

ExportReport collect_scene(const std::filesystem::path& path, const Scene& scene,
                           const Provenance& provenance, OutsideFiles outside) {
  require_imports(provenance);
  native::Collection collection(scene, provenance);
  const FileSet missing = collection.absent_files();
  ExportReport report = native::report_outside_files(
      provenance,
      outside == OutsideFiles::Include ? FileSet() : collection.select(native::outside_files(provenance)));
  collection.leave_out(report.left_out);
  for (const std::filesystem::path& file : missing)
    report.warnings.push_back(describe(MissingFile{file}) + ", so it is not collected");

  // The output may be the scene's own file, unless that would lose the paths of files that are not copied.
  const bool is_whole = collection.absent_files().empty();
  (is_whole ? referenced_files(scene, provenance) : input_files(scene, provenance)).check_outputs({path});
  collection.check_originals();
  // This throws if a model cannot be read without the files that are left out.
  if (!report.left_out.empty()) native::reread_without(report.left_out, scene, provenance);
  collection.write(native::absolute_path(path));
  return report;
}

}  // namespace glimmer
