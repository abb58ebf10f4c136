#include "viewer/app/autosave.h"

#include <cerrno>

#include <fcntl.h>
#include <sys/file.h>

#include "glimmer/io/atomic_write.h"
#include "glimmer/io/file_error.h"
#include "glimmer/io/read_file.h"

namespace glimmer::viewer {

namespace fs = std::filesystem;

std::shared_ptr<Autosave> Autosave::create(const fs::path& root) {
  if (root.empty()) throw std::runtime_error("there is no home folder");
  std::error_code ignored;
  fs::create_directories(root, ignored);
  std::string folder = root / "autosave-XXXXXX";
  if (!mkdtemp(folder.data())) throw FileError(root, std::generic_category().message(errno));
  return std::make_shared<Autosave>(folder);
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
    if (!found->locked_) continue;
    latest = std::move(found);
    latest_time = time;
  }
  return latest;
}

Autosave::Autosave(fs::path folder)
    : folder_(std::move(folder)),
      lock_(open(folder_.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)),
      locked_(flock(lock_.number(), LOCK_EX | LOCK_NB) == 0) {}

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
    std::string path =
        (folder / shortened_stem(origin)).string().append("-unsaved-XXXXXX").append(kExtension);
    try {
      const Descriptor claim(mkostemps(path.data(), kExtension.size(), O_CLOEXEC));
      if (claim.number() < 0) throw FileError(folder, std::generic_category().message(errno));
      save_scene(path, document.scene, document.provenance);
      return path;
    } catch (const FileError& error) {
      failure = error.what();
      fs::remove(path, ignored);
    }
  }
  throw std::runtime_error("unsaved work could not be kept anywhere: " + failure);
}

}  // namespace glimmer::viewer
