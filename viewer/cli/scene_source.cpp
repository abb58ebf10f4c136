#include "viewer/cli/scene_source.h"

#include <filesystem>

#include "glimmer/engine/stopwatch.h"
#include "glimmer/io/load_scene.h"
#include "glimmer/scene/samples/samples.h"
#include "glimmer/scene/subject.h"

namespace glimmer::viewer {
namespace {

namespace fs = std::filesystem;

std::string sample_names() {
  std::string names;
  for (const SampleScene& sample : sample_scenes()) {
    if (!names.empty()) names += ", ";
    names += sample.name;
  }
  return names;
}

}  // namespace

SceneSource::SceneSource(std::string argument) : argument_(std::move(argument)) {
  std::error_code ignored;
  const fs::file_status status = fs::status(argument_, ignored);
  if (!fs::is_regular_file(status)) sample_ = find_sample_scene(argument_);
  if (sample_ || status.type() != fs::file_type::not_found) return;

  if (fs::path(argument_).has_extension()) throw std::runtime_error(argument_ + ": no such file");
  throw std::runtime_error(argument_ + ": no such file or built-in scene (" + sample_names() + ")");
}

std::string SceneSource::name() const { return fs::path(argument_).filename(); }

Document SceneSource::load(const Overrides& overrides) const {
  const Stopwatch stopwatch;
  LoadedScene loaded =
      sample_ ? LoadedScene{.scene = sample_->make(), .has_camera = true} : load_scene(argument_);
  apply_overrides(overrides, loaded.has_camera, loaded.scene);
  const SceneSummary summary = summarize(loaded.scene);
  const Bounds subject = subject_bounds(loaded.scene);
  return {std::move(loaded.scene), summary, subject, std::move(loaded.warnings), stopwatch.milliseconds()};
}

}  // namespace glimmer::viewer
