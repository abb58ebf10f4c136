// Decides which files belong with a model. A model may come from anyone and may name any file on the disk, so
// an export includes files from elsewhere only if the user agrees. A link is judged by where it leads.
#pragma once

#include <filesystem>

namespace glimmer {

/// Whether a relative path stays within its folder, or leads into a texture folder beside it.
bool stays_near(const std::filesystem::path& relative);

/// The folder of a model or a scene. If its file is a link, the folder of the link's target counts too.
class ModelFolder {
 public:
  explicit ModelFolder(const std::filesystem::path& model);

  /// Whether the file is in the folder or below it.
  bool holds(const std::filesystem::path& file) const;
  /// Whether the file is in the folder, below it, or in a neighbouring texture folder.
  bool is_near(const std::filesystem::path& file) const;

 private:
  std::filesystem::path named_;
  std::filesystem::path linked_;
};

/// The absolute path with every link followed, as far as it exists.
std::filesystem::path real_path(const std::filesystem::path& path);

}  // namespace glimmer
