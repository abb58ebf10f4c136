#include "glimmer/io/model_folder.h"

#include <algorithm>

#include "glimmer/io/paths.h"
#include "glimmer/io/text.h"

namespace glimmer {
namespace {

namespace fs = std::filesystem;

bool stays_within(const fs::path& relative) { return !relative.empty() && *relative.begin() != ".."; }

}  // namespace

bool stays_near(const fs::path& relative) {
  const std::string path = ascii_lowercase(relative);
  const auto leads_into = [&](std::string_view folder) {
    return path.starts_with("../" + std::string(folder) + '/');
  };
  return stays_within(relative) || std::ranges::any_of(kTextureFolders, leads_into);
}

ModelFolder::ModelFolder(const fs::path& model)
    : named_(real_path(fs::absolute(model).parent_path())), linked_(real_path(model).parent_path()) {}

bool ModelFolder::holds(const fs::path& file) const {
  const fs::path real = real_path(file);
  return stays_within(real.lexically_relative(named_)) || stays_within(real.lexically_relative(linked_));
}

bool ModelFolder::is_near(const fs::path& file) const {
  const fs::path real = real_path(file);
  return stays_near(real.lexically_relative(named_)) || stays_near(real.lexically_relative(linked_));
}

fs::path real_path(const fs::path& path) {
  std::error_code error;
  const fs::path real = fs::weakly_canonical(fs::absolute(path), error);
  return error ? fs::absolute(path) : real;
}

}  // namespace glimmer
