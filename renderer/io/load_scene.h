#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "glimmer/scene/scene.h"

namespace glimmer {

enum class UpAxis : uint8_t {
  Y,
  Z,
  X,
  NegativeY,  ///< As most splats have it, from the cameras that they were trained with.
  Usual,      ///< The one that the file declares, or else its format's.
};

/// Maps each path that a model gives, made valid UTF-8, to the file that it refers to.
using FileReferences = std::map<std::string, std::filesystem::path>;

/// The choices that a file does not make for itself.
struct LoadOptions {
  UpAxis up = UpAxis::Usual;
  std::optional<float> scale;  ///< Metres in one of the file's units. Without it, the file says, or it is 1.
  std::string scene;  ///< Of a file that has several: a name, or a number from 0. Empty for the default.
  /// The name of a material variant or, for USD, choices such as "size=large,wheels=red". Empty for none.
  std::string variant;
  FileReferences redirects;  ///< The files to read in place of some that a model names.
  float fineness = 1.0f;     ///< Twice as much gives the curved surfaces of CAD and USD twice the segments.

  bool operator==(const LoadOptions&) const = default;
};

/// One of the choices that a USD file offers.
struct VariantSet {
  std::string name;
  std::vector<std::string> choices;
  std::string chosen;  ///< It is empty if the prims that have the set differ.

  bool operator==(const VariantSet&) const = default;
};

/// How a file was read, once all that its options left open had been decided.
struct Interpretation {
  UpAxis up = UpAxis::Y;
  float scale = 1.0f;
  std::optional<float> fineness;  ///< Only a format with curved surfaces has one.
  std::vector<VariantSet> variant_sets;

  bool operator==(const Interpretation&) const = default;
};

struct LoadedScene {
  Scene scene;
  std::vector<std::string> warnings;  ///< What was missing, skipped or approximated: one line each.
  bool has_camera = false;            ///< If the file has none, the scene's camera frames its bounds.
  Interpretation read_as;
};

/// Those of all the formats that can be read, with their dots.
std::vector<std::string> scene_extensions();

/// Reads a scene or a model in the format that its extension names. Throws FileError, also if a scene's
/// import is missing.
LoadedScene load_scene(const std::filesystem::path& path, const LoadOptions& options = {});

/// The same, and for a model it also gives the files that it names, whether or not they were read.
LoadedScene load_scene(const std::filesystem::path& path, const LoadOptions& options,
                       FileReferences& references);

}  // namespace glimmer
