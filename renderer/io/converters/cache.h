#pragma once

#include <optional>

#include "glimmer/io/converters/report.h"

namespace glimmer {

struct Conversion {
  std::string glb;
  ConversionReport report;
};

/// The results of earlier conversions, in the user's cache folder. Those that were used longest ago are
/// dropped to keep it within its size. Processes may share it, and a failure to use it is never an error.
class ConversionCache {
 public:
  /// `key` must hold all that the result depends on, but the files that the converter reports.
  explicit ConversionCache(std::string key);

  /// Returns nothing if there is no result, or if one of those files has changed since.
  std::optional<Conversion> find() const;

  /// It is not kept if one of those files has changed since this cache was made, as the converter may then
  /// have read the old one.
  void keep(const Conversion& conversion) const;

 private:
  std::string key_;
  std::filesystem::path entry_;  ///< It is empty if there is no cache.
  std::filesystem::file_time_type made_;
};

}  // namespace glimmer
