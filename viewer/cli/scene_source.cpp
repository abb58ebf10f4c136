#include "viewer/cli/scene_source.h"

#include <filesystem>

#include "glimmer/engine/stopwatch.h"
#include "glimmer/io/file_error.h"
#include "glimmer/io/import/load_options.h"
#include "glimmer/io/text.h"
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

Camera find_camera(const Scene& scene, const std::string& wanted) {
  std::string known;
  for (const auto& [name, camera] : scene.cameras) {
    if (name == wanted) return camera;
    known += (known.empty() ? "" : ", ") + excerpt(name);
  }
  const uint32_t number = glimmer::parse_number<uint32_t>(wanted).value_or(kNone);
  if (number < scene.cameras.size()) return scene.cameras[number].camera;
  throw std::invalid_argument("there is no camera " + excerpt(wanted) + "; it has " +
                              (known.empty() ? "none" : known));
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

OpenedScene SceneSource::open() const {
  try {
    OpenedScene opened = sample_ ? OpenedScene{.scene = sample_->make(), .has_camera = true}
                                 : open_scene(argument_, choices_.options);
    if (sample_) apply_load_options(opened.scene, choices_.options);
    if (!choices_.camera.empty()) opened.scene.camera = find_camera(opened.scene, choices_.camera);
    return opened;
  } catch (const std::invalid_argument& error) {
    throw FileError(argument_, error.what());
  }
}

Document SceneSource::load(const Overrides& overrides) const {
  const Stopwatch stopwatch;
  auto [scene, warnings, has_camera, provenance] = open();
  apply_overrides(overrides, has_camera, scene);
  const SceneSummary summary = summarize(scene);
  const Bounds subject = subject_bounds(scene);
  return {std::move(scene),     summary, subject, std::move(warnings), stopwatch.milliseconds(),
          std::move(provenance)};
}

}  // namespace glimmer::viewer
