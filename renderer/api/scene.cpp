// A scene as a whole: loading, copying and saving it.
#include "bridge.h"
#include "glimmer/io/file_error.h"
#include "glimmer/io/glimmer/export.h"
#include "glimmer/io/paths.h"
#include "glimmer/io/samples.h"
#include "glimmer/scene/subject.h"

namespace glimmer::api {

Scene::Scene() : state_(std::make_unique<State>()) {}

Scene::Scene(const Scene& other) : state_(std::make_unique<State>(*other.state_)) {}

Scene& Scene::operator=(const Scene& other) {
  if (this != &other) state_ = std::make_unique<State>(*other.state_);
  return *this;
}

Scene::~Scene() = default;

Scene Scene::load(const std::filesystem::path& file) {
  return guarded([&] {
    OpenedScene opened = open_scene(file);
    Scene result;
    State& state = *result.state_;
    state = {std::move(opened.scene), std::move(opened.warnings), std::move(opened.provenance)};
    if (!opened.has_camera) state.framed = subject_bounds(state.scene);
    state.frame();
    return result;
  });
}

Scene Scene::sample(std::string_view name) {
  const SampleScene& sample = sample_scenes()[index_named(sample_scenes(), name, "built-in scene")];
  Scene result;
  result.state_->scene = guarded(sample.make);
  return result;
}

std::vector<std::string> Scene::sample_names() { return names_of(sample_scenes()); }

std::vector<std::string> Scene::warnings() const { return state_->warnings; }

std::vector<std::filesystem::path> Scene::missing_imports() const {
  std::vector<std::filesystem::path> paths;
  for (const MissingFile& file : state_->provenance.missing_imports) paths.push_back(file.path);
  return paths;
}

std::vector<std::string> Scene::save(const std::filesystem::path& file) const {
  return save(file, OutsideFiles::LeaveOut);
}

std::vector<std::string> Scene::save(const std::filesystem::path& file, OutsideFiles outside) const {
  return guarded([&] {
    const std::string extension = lowercase_extension(file);
    if (extension != ".glimmer" && extension != ".glb")
      throw FileError(file, "expected a name that ends in .glimmer or .glb");
    const Provenance& provenance = state_->provenance;
    if (extension == ".glb") {
      require_imports(provenance);
      const auto choice =
          outside == OutsideFiles::Include ? glimmer::OutsideFiles::Include : glimmer::OutsideFiles::LeaveOut;
      return export_glb(file, state_->moment(), provenance, choice).warnings;
    }
    save_scene(file, state_->scene, provenance);
    std::vector<std::string> lines;
    for (const MissingFile& missing : find_missing_files(state_->scene, provenance))
      lines.push_back(describe(missing));
    return lines;
  });
}

std::optional<Bounds> Scene::bounds() const {
  const glimmer::Bounds bounds = guarded([&] { return summarize(state_->scene).bounds; });
  if (bounds.empty()) return std::nullopt;
  return Bounds{to_public(bounds.lower, state_->scene.origin), to_public(bounds.upper, state_->scene.origin)};
}

}  // namespace glimmer::api
