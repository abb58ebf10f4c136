// A scene as a whole: loading, copying and saving it.
#include "bridge.h"
#include "glimmer/io/glimmer/assignments.h"
#include "glimmer/io/glimmer/export.h"
#include "glimmer/io/import/load_options.h"
#include "glimmer/io/paths.h"
#include "glimmer/io/samples.h"

namespace glimmer::api {

namespace {

glimmer::LoadOptions checked_options(const LoadOptions& options) {
  const std::vector<std::string_view> axes = split_choices(kUpAxisNames);
  const auto axis = std::ranges::find(axes, options.up);
  require(axis != axes.end() || options.up.empty(), "up must be x, y, z or -y");
  if (options.units) require_within("units", *options.units, kLeastScale, kGreatestScale);
  require_within("fineness", options.fineness, kLeastFineness, kGreatestFineness);
  return {.up = options.up.empty() ? UpAxis::Usual : static_cast<UpAxis>(axis - axes.begin()),
          .scale = options.units,
          .scene = options.scene,
          .variant = options.variant,
          .fineness = options.fineness};
}

}  // namespace

Scene::Scene() : state_(std::make_unique<State>()) {}

Scene::Scene(const Scene& other) : state_(std::make_unique<State>(*other.state_)) {}

Scene& Scene::operator=(const Scene& other) {
  if (this != &other) state_ = std::make_unique<State>(*other.state_);
  return *this;
}

Scene::~Scene() = default;

Scene Scene::load(const std::filesystem::path& file) { return load(file, {}); }

Scene Scene::load(const std::filesystem::path& file, const LoadOptions& options) {
  return guarded([&] {
    OpenedScene opened = open_scene(file, checked_options(options));
    Scene result;
    State& state = *result.state_;
    state = {std::move(opened.scene), std::move(opened.warnings), std::move(opened.provenance)};
    if (!opened.has_camera) state.framed = subject_bounds(state.scene);
    state.frame();
    return result;
  });
}

Scene Scene::empty() {
  Scene result;
  result.state_->scene.environment.kind = EnvironmentKind::Sky;
  result.state_->frames_content = true;
  return result;
}

size_t Scene::add_file(const std::filesystem::path& file, const LoadOptions& options) {
  return guarded([&] {
    const AddedFile added =
        glimmer::add_file(state_->settled(), state_->provenance, file, checked_options(options));
    state_->warnings.insert(state_->warnings.end(), added.warnings.begin(), added.warnings.end());
    if (state_->framed) state_->framed = subject_bounds(state_->scene);  // The scene's origin may have moved.
    state_->frame();
    return added.node;
  });
}

void Scene::set(std::span<const Change> changes) {
  std::vector<Assignment> assignments;
  for (const auto& [path, value] : changes) assignments.push_back({path, value});
  State& state = *state_;
  OpenedScene opened = guarded([&] {
    try {
      return apply_assignments({state.seen(), state.warnings, state.has_camera(), state.provenance},
                               assignments, "set");
    } catch (const glimmer::FileError& error) {
      throw ArgumentError(error.what());
    }
  });
  std::optional<glimmer::Bounds> framed = opened.has_camera ? std::nullopt : state.framed;
  const bool is_another_model = opened.scene.origin != state.scene.origin ||
                                std::ranges::count(assignments, "imports", &Assignment::section) > 0;
  if (framed && is_another_model) framed = subject_bounds(opened.scene);
  state = {std::move(opened.scene), std::move(opened.warnings), std::move(opened.provenance), framed,
           state.frames_content && !opened.has_camera};
  state.frame();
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
      throw glimmer::FileError(file, "expected a name that ends in .glimmer or .glb");
    State saved = *state_;
    saved.settled();
    const Provenance& provenance = state_->provenance;
    if (extension == ".glb") {
      require_imports(provenance);
      const auto choice =
          outside == OutsideFiles::Include ? glimmer::OutsideFiles::Include : glimmer::OutsideFiles::LeaveOut;
      return export_glb(file, saved.moment(), provenance, choice).warnings;
    }
    save_scene(file, saved.seen(), provenance);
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
