#pragma once

#include "viewer/cli/overrides.h"
#include "viewer/editor/document.h"

namespace glimmer {
struct SampleScene;
}

namespace glimmer::viewer {

/// What a SCENE argument names: a file if there is one, or else a built-in scene.
class SceneSource {
 public:
  /// Quick, so that a mistyped name fails before anything else starts. Throws if it names neither.
  explicit SceneSource(std::string argument, LoadChoices choices = {});

  /// The file's name without its folder, or the built-in scene's.
  std::string name() const;

  /// The file's absolute path, or the built-in scene's name.
  std::string location() const;

  Document load(const Overrides& overrides = {}) const;
  /// For a command whose result would be wrong without a part of the scene. Throws if an import is missing.
  Document load_whole(const Overrides& overrides = {}) const;
  /// The same for a command that makes no picture, and so has no use for a warning about light.
  Document load_shapes(const Overrides& overrides = {}) const;

 private:
  OpenedScene open(Overrides overrides) const;

  std::string argument_;
  LoadChoices choices_;
  const SampleScene* sample_ = nullptr;
};

}  // namespace glimmer::viewer
