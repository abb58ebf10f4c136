#include "glimmer/io/converters/cache.h"

#include <fmt/format.h>

#include "glimmer/io/file_error.h"
#include "glimmer/io/files.h"
#include "glimmer/io/import/byte_reader.h"
#include "glimmer/platform/files.h"
#include "glimmer/platform/process.h"
#include "glimmer/platform/system.h"

namespace glimmer {
namespace {

namespace fs = std::filesystem;

uint64_t cache_limit() {
  constexpr uint32_t kUsualMegabytes = 2000;
  return uint64_t{1'000'000} *
         parse_number<uint32_t>(environment_variable("GLIMMER_CACHE_MEGABYTES")).value_or(kUsualMegabytes);
}

std::string stamps_of(const FileSet& files) {
  std::string stamps;
  for (const fs::path& file : files) stamps += file_stamp(file) + '\n';
  return stamps;
}

void append_string(std::string_view text, std::string& bytes) {
  const auto length = std::bit_cast<std::array<char, 4>>(static_cast<uint32_t>(text.size()));
  bytes.append(length.begin(), length.end()).append(text);
}

void trim_folder(const fs::path& folder, uint64_t limit) {
  std::multimap<fs::file_time_type, fs::directory_entry, std::greater<>> newest_first;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder))
    newest_first.emplace(entry.last_write_time(), entry);
  uint64_t total = 0;
  for (const auto& [time, entry] : newest_first) {
    if (!entry.is_regular_file()) continue;
    total += entry.file_size();
    if (total > limit) fs::remove(entry);
  }
}

}  // namespace

ConversionCache::ConversionCache(std::string key)
    : key_(std::move(key)), made_(fs::file_time_type::clock::now()) {
  if (!cache_folder().empty() && cache_limit() > 0)
    entry_ = cache_folder() / "converted" / fmt::format("{:016x}", std::hash<std::string>()(key_));
}

std::optional<Conversion> ConversionCache::find() const {
  try {
    // The entry is no part of the scene, so nothing is to watch it or collect it.
    const ReadObserver unobserved(nullptr);
    std::string bytes = read_file(entry_);
    ByteReader reader(bytes, entry_);
    if (reader.read_string() != key_) return std::nullopt;
    Conversion conversion;
    conversion.report.read(reader.read_string());
    if (reader.read_string() != stamps_of(conversion.report.files)) return std::nullopt;
    const size_t size = reader.read_string().size();
    conversion.glb = std::move(bytes.erase(0, bytes.size() - size));
    std::error_code ignored;
    fs::last_write_time(entry_, made_, ignored);
    return conversion;
  } catch (const FileError&) {
    return std::nullopt;
  }
}

void ConversionCache::keep(const Conversion& conversion) const {
  const auto is_newer = [&](const fs::path& file) {
    std::error_code missing;
    const fs::file_time_type time = fs::last_write_time(file, missing);
    return !missing && time >= made_ && time <= fs::file_time_type::clock::now();
  };
  if (entry_.empty() || std::ranges::any_of(conversion.report.files, is_newer)) return;
  std::string bytes;
  append_string(key_, bytes);
  append_string(conversion.report.lasting_lines, bytes);
  append_string(stamps_of(conversion.report.files), bytes);
  append_string(conversion.glb, bytes);
  if (bytes.size() > cache_limit()) return;
  try {
    const fs::path folder = entry_.parent_path();
    fs::create_directories(folder);
    fs::permissions(folder, fs::perms::owner_all);  // The models may be private.
    trim_folder(folder, cache_limit() - bytes.size());
    replace_file(entry_, std::as_bytes(std::span(bytes)));
  } catch (const std::system_error&) {
    return;
  }
}

}  // namespace glimmer
