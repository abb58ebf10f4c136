#pragma once

#include <optional>

#include "glimmer/io/input_files.h"
#include "glimmer/io/load_scene.h"
#include "glimmer/io/observers.h"

namespace glimmer {

/// All that a converter has said about a file. It prints each message as a line of JSON.
struct ConversionReport {
  LoadStep step;
  std::vector<std::string> warnings;
  FileSet files;  ///< Those that the result depends on, besides the input and the images that it names.
  UpAxis up = UpAxis::Y;
  float metres = 1.0f;
  std::vector<VariantSet> variant_sets;
  std::string error;
  bool is_about_variant = false;  ///< The error is that the file lacks a variant that was chosen.
  std::string lasting_lines;      ///< The messages that would give the same report again.

  /// Passes over the lines that are not messages, since libraries print what they like.
  void read(std::string_view lines);
};

}  // namespace glimmer
