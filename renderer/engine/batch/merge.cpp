#include "glimmer/engine/batch/merge.h"

#include <algorithm>

#include <fmt/format.h>

#include "glimmer/io/file_error.h"

namespace glimmer {
namespace {

struct PartFile {
  std::filesystem::path path;
  PartLabel label;
};

void check_belongs(const PartFile& file, const PartFile& other) {
  if (file.label.digest != other.label.digest) {
    throw FileError(
        file.path,
        fmt::format("it is not of the same render as {}: the scene, the frame or a setting differs",
                    other.path.string()));
  }
  if (file.label.has_layers != other.label.has_layers) {
    throw FileError(file.path,
                    fmt::format("only one of it and {} was rendered with --layers", other.path.string()));
  }
}

/// Throws if two files share a sample.
Ranges samples_of(const std::vector<PartFile>& files) {
  std::vector<std::pair<Range, const PartFile*>> claims;
  for (const PartFile& file : files) {
    for (const Range range : file.label.samples) claims.emplace_back(range, &file);
  }
  std::ranges::stable_sort(claims, {}, [](const auto& claim) { return claim.first.first; });
  Ranges samples;
  for (const auto& [range, file] : claims) {
    if (!samples.empty() && range.first < samples.back().end) {
      throw FileError(file->path, fmt::format("it overlaps {}: both hold the samples {}:{}",
                                              claims[samples.size() - 1].second->path.string(), range.first,
                                              min(range.end, samples.back().end)));
    }
    samples.push_back(range);
  }
  return tidy_ranges(samples);
}

}  // namespace

Part merge_parts(std::span<const std::filesystem::path> paths) {
  std::vector<PartFile> files;
  for (const std::filesystem::path& path : paths) {
    files.push_back({path, read_part_label(path)});
    check_belongs(files.back(), files.front());
  }
  Ranges samples = samples_of(files);

  // A fixed order rounds alike however the files were listed.
  std::ranges::sort(files, std::greater(),
                    [](const PartFile& file) { return file.label.samples.back().end; });
  Part whole = read_part(files.front().path, files.front().label);
  for (const PartFile& file : std::span(files).subspan(1)) {
    try {
      whole.film.merge(read_part(file.path, file.label).film);
    } catch (const std::invalid_argument& error) {
      throw FileError(file.path, error.what());
    }
  }
  whole.label.samples = std::move(samples);
  return whole;
}

}  // namespace glimmer
