#include "glimmer/io/pbrt/include_stack.h"

#include <fmt/format.h>

#include "glimmer/io/file_error.h"
#include "glimmer/io/import/decompress.h"
#include "glimmer/io/text.h"

namespace glimmer::pbrt {
namespace {

namespace fs = std::filesystem;

constexpr size_t kMaxIncludeDepth = 32;
constexpr size_t kMaxIncludes = 100'000;  ///< A few files that each include the next twice never finish.
constexpr size_t kMaxRepeatedBytes = size_t{32} << 20;  ///< Such files would fill the memory even sooner.

std::string read_included(const Statement& include, const fs::path& path) {
  try {
    return read_decompressed(path);
  } catch (const FileError& error) {
    include.fail(error.what());
  }
}

}  // namespace

IncludeStack::IncludeStack(const fs::path& main_file) : chain_{fs::weakly_canonical(main_file)} {}

std::string IncludeStack::enter(const Statement& include, const fs::path& path) {
  std::string text = read_included(include, path);
  const fs::path file = fs::weakly_canonical(path);
  if (std::ranges::count(chain_, file) > 0) include.fail(excerpt(include.subject()) + " includes itself");
  if (chain_.size() > kMaxIncludeDepth || ++include_count_ > kMaxIncludes) {
    include.fail(fmt::format("the limits are {} files, nested {} deep", kMaxIncludes, kMaxIncludeDepth));
  }
  if (!included_.insert(file).second) repeated_bytes_ += text.size();
  if (repeated_bytes_ > kMaxRepeatedBytes) {
    include.fail(fmt::format("files that are included again add over {} MiB; use ObjectInstance instead",
                             kMaxRepeatedBytes >> 20));
  }
  chain_.push_back(file);
  return text;
}

}  // namespace glimmer::pbrt
