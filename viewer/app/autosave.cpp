#include "viewer/app/autosave.h"

#include "glimmer/io/file_error.h"
#include "glimmer/io/files.h"

namespace glimmer::viewer {

namespace fs = std::filesystem;

std::shared_ptr<Autosave> Autosave::create(const fs::path& root) {
  if (root.empty()) throw std::runtime_error("there is no home folder");
  std::error_code ignored;
  fs::create_directories(root, ignored);
  try {
    return std::make_shared<Autosave>(create_unique_folder(root / "autosave-"));
  } catch (const std::system_error& error) {
    throw FileError(root, error.code().message());
  }
}

std::shared_ptr<Autosave> Autosave::find_abandoned(const fs::path& root) {
  std::shared_ptr<Autosave> latest;
  fs::file_time_type latest_time = fs::file_time_type::min();
  std::error_code error;
  for (fs::directory_iterator entry(root, error), end; !error && entry != end; entry.increment(error)) {
    if (!entry->path().filename().string().starts_with("autosave-")) continue;
    std::error_code missing;
    const fs::file_time_type time = fs::last_write_time(entry->path() / "scene.glimmer", missing);
    if (missing || time < latest_time) continue;
    auto found = std::make_shared<Autosave>(entry->path());
    if (!found->lock_.is_held()) continue;
    latest = std::move(found);
    latest_time = time;
  }
  return latest;
}

Autosave::Autosave(fs::path folder) : folder_(std::move(folder)), lock_(folder_) {}

Autosave::~Autosave() {
  std::error_code ignored;
  if (discarded_) fs::remove_all(folder_, ignored);
}

void Autosave::write(const Document& document, const std::string& origin) const {
  write_file_atomically(folder_ / "origin", origin);
  save_scene(scene_file(), document.scene, document.provenance);
}

std::string Autosave::origin() const {
  try {
    return read_file(folder_ / "origin");
  } catch (const FileError&) {
    return "untitled";
  }
}

std::string rescue_work(const Document& document, const std::string& origin) {
  constexpr std::string_view kExtension = ".glimmer";
  std::error_code ignored;
  std::string failure;
  for (const fs::path& folder :
       {fs::path(origin).parent_path(), fs::current_path(ignored), fs::temp_directory_path(ignored)}) {
    if (folder.empty()) continue;
    fs::path path;
    try {
      path = create_unique_file(folder / (shortened_stem(origin) + "-unsaved-"), kExtension);
      save_scene(path, document.scene, document.provenance);
      return path;
    } catch (const std::system_error& error) {
      failure = FileError(folder, error.code().message()).what();
    } catch (const FileError& error) {
      failure = error.what();
    }
    fs::remove(path, ignored);
  }
  throw std::runtime_error("unsaved work could not be kept anywhere: " + failure);
}

}  // namespace glimmer::viewer
