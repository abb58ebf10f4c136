#include "support/files.h"

#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <sstream>

namespace glimmer::test {

namespace fs = std::filesystem;

fs::path data_path(const fs::path& relative) {
  const char* chosen = std::getenv("GLIMMER_DATA");
  return fs::path(chosen ? chosen : GLIMMER_DATA_DIR) / relative;
}

std::string read_whole_file(const fs::path& path) {
  std::ostringstream bytes;
  bytes << std::ifstream(path, std::ios::binary).rdbuf();
  return bytes.str();
}

ScratchFolder::ScratchFolder() {
  std::string name = fs::temp_directory_path() / "glimmer-test-XXXXXX";
  if (!mkdtemp(name.data())) throw std::system_error(errno, std::generic_category(), name);
  path_ = name;
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

fs::path ScratchFolder::write(const fs::path& relative, std::string_view bytes) const {
  fs::path file = path_ / relative;
  fs::create_directories(file.parent_path());
  std::ofstream(file, std::ios::binary) << bytes;
  return file;
}

}  // namespace glimmer::test
