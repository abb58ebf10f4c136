#include "viewer/cli/scene_source.h"

#include <filesystem>

#include "glimmer/engine/stopwatch.h"
#include "glimmer/io/file_error.h"
#include "glimmer/io/glimmer/dependencies.h"
#include "glimmer/io/glimmer/scene_file.h"
#include "glimmer/io/import/load_options.h"
#include "glimmer/io/samples.h"
#include "glimmer/scene/subject.h"
#include "viewer/cli/values.h"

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

SceneSource::SceneSource(std::string argument, LoadChoices choices)
    : argument_(std::move(argument)), choices_(std::move(choices)) {
  std::error_code ignored;
  const fs::file_status status = fs::status(argument_, ignored);
  if (!fs::is_regular_file(status)) sample_ = find_sample_scene(argument_);
  if (sample_ || status.type() != fs::file_type::not_found) return;

  if (fs::path(argument_).has_extension()) throw std::runtime_error(argument_ + ": no such file");
  throw std::runtime_error(argument_ + ": no such file or built-in scene (" + sample_names() + ")");
}

std::string SceneSource::name() const { return fs::path(argument_).filename(); }

std::string SceneSource::location() const { return sample_ ? argument_ : fs::absolute(argument_).string(); }

OpenedScene SceneSource::open(Overrides overrides) const {
  OpenedScene opened;
  try {
    opened = sample_
                 ? OpenedScene{.scene = sample_->make(), .has_camera = true}
                 : open_scene(argument_, choices_.options, overrides.stages ? Roots::One : Roots::AsInFile);
    if (sample_) apply_load_options(opened.scene, choices_.options);
    Scene& scene = opened.scene;
    overrides.camera_is_chosen = !choices_.camera.empty();
    if (overrides.camera_is_chosen) {
      scene.camera = scene.cameras[find_named(scene.cameras, choices_.camera, "camera")].camera;
    }
    const bool is_model =
        !sample_ && !opened.provenance.own && scene.environment.kind == EnvironmentKind::Sky;
    apply_overrides(overrides, opened.has_camera, scene);
    if (is_model && overrides.stages) stage_unless_overridden(overrides, scene);
    if (choices_.assignments.empty()) return opened;
    opened = apply_assignments(opened, choices_.assignments, "--set");
    if (!opened.has_camera && !overrides.camera_is_chosen) reframe(overrides, scene);
    return opened;
  } catch (const std::invalid_argument& error) {
    require_imports(
        opened.provenance);  // A missing import would explain why a camera or a clip is not there.
    throw FileError(argument_, error.what());
  }
}

Document SceneSource::load(const Overrides& overrides) const {
  const Stopwatch stopwatch;
  auto [scene, warnings, has_camera, provenance] = open(overrides);
  const SceneSummary summary = summarize(scene);
  if (summary.lights > 0) std::erase(warnings, kNoLightWarning);  // --env has added a light.
  const Bounds subject = subject_bounds(scene);
  return {std::move(scene),     summary, subject, std::move(warnings), stopwatch.milliseconds(),
          std::move(provenance)};
}

Document SceneSource::load_whole(const Overrides& overrides) const {
  Document document = load(overrides);
  require_imports(document.provenance);
  return document;
}

Document SceneSource::load_shapes(const Overrides& overrides) const {
  Document document = load_whole(overrides);
  std::erase(document.warnings, kNoLightWarning);
  return document;
}

}  // namespace glimmer::viewer
