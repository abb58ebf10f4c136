#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "glimmer/scene/scene.h"

namespace glimmer {

enum class UpAxis : uint8_t {
  Y,
  Z,
  X,
  Usual,  ///< For the format: z for STL, and y for the others.
};

/// Maps each path that a model gives, made valid UTF-8, to the file that it refers to.
using FileReferences = std::map<std::string, std::filesystem::path>;

/// The choices that a file does not make for itself.
struct LoadOptions {
  UpAxis up = UpAxis::Usual;
  float scale = 1.0f;   ///< Metres in one of the file's units.
  std::string scene;    ///< Of a file that has several: a name, or a number from 0. Empty for the default.
  std::string variant;  ///< The name of a material variant; empty for none.
  FileReferences redirects;  ///< The files to read in place of some that a model names.

  bool operator==(const LoadOptions&) const = default;
};

struct LoadedScene {
  Scene scene;
  std::vector<std::string> warnings;  ///< What was missing, skipped or approximated: one line each.
  bool has_camera = false;            ///< If the file has none, the scene's camera frames its bounds.
};

/// The axis that is taken to be up in a file of this name, unless the options say.
UpAxis usual_up_axis(const std::filesystem::path& path);

/// Reads a scene or a model in the format that its extension names. Throws FileError, also if a scene's
/// import is missing.
LoadedScene load_scene(const std::filesystem::path& path, const LoadOptions& options = {});

/// The same, and for a model it also gives the files that it names, whether or not they were read.
LoadedScene load_scene(const std::filesystem::path& path, const LoadOptions& options,
                       FileReferences& references);

}  // namespace glimmer
