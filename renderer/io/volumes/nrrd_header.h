#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "glimmer/io/import/import.h"

namespace glimmer::nrrd {

/// The fields of a NRRD file. A field's name may be given with or without its spaces. Faults throw FileError.
class Header {
 public:
  /// Both must outlive it.
  Header(std::string_view bytes, const std::filesystem::path& path);

  bool has(std::string_view name) const { return !text(name).empty(); }

  /// Empty if it is absent.
  std::string_view text(std::string_view name) const;

  /// In lower case. Fails if it is absent.
  std::string required(std::string_view name) const;

  /// Its words, among which a vector in brackets counts as one. There are `count`, or none if it is absent.
  std::vector<std::string_view> items(std::string_view name, size_t count) const;

  /// The items as numbers; all NaN if it is absent.
  std::vector<double> numbers(std::string_view name, size_t count) const;

  /// The lines after "data file: LIST".
  const std::vector<std::string_view>& listed_files() const { return listed_files_; }

  /// Where the data starts, if this file has it.
  size_t size() const { return size_; }

  [[noreturn]] void fail(std::string_view name, std::string_view cause) const;

 private:
  void add_line(std::string_view line);

  std::string_view bytes_;
  const std::filesystem::path& path_;
  std::map<std::string, std::string_view> fields_;
  std::vector<std::string_view> listed_files_;
  size_t size_ = 0;
};

/// The `count` values that follow the header, or that are in the files which it names.
std::vector<float> read_values(const Header& header, std::string_view bytes, uint64_t count, Import& import);

}  // namespace glimmer::nrrd
