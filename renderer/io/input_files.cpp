#include "glimmer/io/input_files.h"

#include <mutex>
#include <optional>
#include <string>

#include "glimmer/io/file_error.h"
#include "glimmer/io/observers.h"
#include "glimmer/platform/files.h"

namespace glimmer {
namespace {

namespace fs = std::filesystem;

/// It is equal for all the names of one file. A file that does not exist yet has no id, so it is known by the
/// place where writing would create it.
struct FileIdentity {
  FileId id;
  std::string future_path;

  auto operator<=>(const FileIdentity&) const = default;
};

/// Unlike weakly_canonical alone, this follows a link whose target does not exist, as writing does.
fs::path future_path_of(fs::path path) {
  constexpr int kMaxLinks = 40;  // The kernel's own limit.
  std::error_code ignored;
  for (int links = 0; links < kMaxLinks && fs::is_symlink(path, ignored); ++links)
    path = path.parent_path() / fs::read_symlink(path, ignored);
  const fs::path real = fs::weakly_canonical(fs::absolute(path, ignored), ignored);
  return real.empty() ? path : real;
}

/// Returns nothing for a pipe or a device, since writing does not replace those.
std::optional<FileIdentity> identity_of(const fs::path& path) {
  if (path.empty()) return std::nullopt;
  const std::optional<FileId> id = file_id(path);
  if (!id) return FileIdentity{.future_path = future_path_of(path)};
  if (std::error_code ignored; !fs::is_regular_file(path, ignored)) return std::nullopt;
  return FileIdentity{*id};
}

std::string reason_to_keep(InputRole role, bool exists) {
  if (!exists) return "an input of this name is missing, and the output would be read in its place";
  const std::string reason = role == InputRole::Import      ? "the scene imports this file"
                             : role == InputRole::SceneData ? "the scene is read from this file"
                                                            : "this file is one of the inputs";
  return reason + ", and writing would replace it";
}

/// The start of a message, which names the other path if a link is what makes the two the same file.
std::string alias_note(const fs::path& output, const fs::path& other) {
  return output.filename() == other.filename() ? "" : "it is the same file as " + other.string() + ": ";
}

}  // namespace

FileSet record_reads(const std::function<void()>& work) {
  FileSet files;
  std::mutex mutex;
  const ReadObserver::Listener* outer = ReadObserver::current();
  const ReadObserver::Listener listener = [&](const fs::path& file) {
    if (outer) (*outer)(file);
    const std::lock_guard lock(mutex);
    files.insert(file);
  };
  const ReadObserver observer(&listener);
  work();
  return files;
}

void InputFiles::add(const FileSet& files, InputRole role) {
  for (const fs::path& file : files) add(file, role);
}

void InputFiles::check_outputs(const std::vector<fs::path>& outputs) const {
  std::map<FileIdentity, const fs::path*> written;
  for (const fs::path& output : outputs) {
    const std::optional<FileIdentity> identity = identity_of(output);
    if (!identity) continue;
    const auto [first, is_new] = written.emplace(*identity, &output);
    if (is_new) continue;
    throw FileError(output, alias_note(output, *first->second) +
                                "two outputs would be written to this file; choose another name");
  }
  for (const auto& [input, role] : roles_) {
    const std::optional<FileIdentity> identity = identity_of(input);
    const auto clash = identity ? written.find(*identity) : written.end();
    if (clash == written.end()) continue;
    const fs::path& output = *clash->second;
    throw FileError(output, alias_note(output, input) + reason_to_keep(role, identity->future_path.empty()) +
                                "; choose another name");
  }
}

}  // namespace glimmer
