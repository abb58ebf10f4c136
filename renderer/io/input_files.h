// Keeps an output from replacing a file that its scene or its command was read from.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <set>
#include <vector>

namespace glimmer {

using FileSet = std::set<std::filesystem::path>;

/// Runs `work`, and returns the files that it read or looked for. A ReadObserver that is already listening is
/// still told of them.
FileSet record_reads(const std::function<void()>& work);

/// How a command used a file. It only decides the wording of an error.
enum class InputRole : uint8_t {
  Import,     ///< A model, or a scene that another one imports.
  SceneData,  ///< The scene's own file, a material library, a buffer, an image or an include.
  JobData,    ///< Rays, views, scores or the parts of a render.
};

class InputFiles {
 public:
  void add(const std::filesystem::path& file, InputRole role) { roles_.emplace(file, role); }
  void add(const FileSet& files, InputRole role);
  void add(const InputFiles& others) { roles_.insert(others.roles_.begin(), others.roles_.end()); }

  bool contains(const std::filesystem::path& file) const { return roles_.contains(file); }

  /// Throws FileError if an output is one of these files or another output, under any name or link. An input
  /// that is missing counts too, since the next run would read the output in its place. Empty paths, pipes
  /// and devices are passed over.
  void check_outputs(const std::vector<std::filesystem::path>& outputs) const;

 private:
  std::map<std::filesystem::path, InputRole> roles_;
};

}  // namespace glimmer
