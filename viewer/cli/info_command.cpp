#include <fmt/format.h>

#include "glimmer/scene/animation.h"
#include "glimmer/scene/grid.h"
#include "glimmer/scene/origin.h"
#include "viewer/cli/options.h"
#include "viewer/cli/report.h"
#include "viewer/cli/scene_source.h"
#include "viewer/system/console.h"

namespace glimmer::viewer {
namespace {

template <class Named>
std::vector<std::string> names_of(const SharedVector<Named>& things) {
  std::vector<std::string> names;
  for (const Named& thing : things) names.push_back(thing.name);
  return names;
}

std::vector<TimedItem> describe_paths(const Scene& scene) {
  std::vector<TimedItem> items;
  for (const CameraPath& path : scene.camera_paths)
    items.push_back(
        {path.name, path.keys.empty() ? 0.0f : path.keys.back().time, items.size() == scene.playback.path});
  return items;
}

std::vector<TimedItem> describe_clips(const Scene& scene) {
  std::vector<TimedItem> items;
  for (const Clip& clip : clips_of(scene))
    items.push_back({clip.name, clip.duration, is_chosen(clip, scene.playback)});
  return items;
}

std::vector<std::string> describe_grids(const Scene& scene) {
  std::vector<std::string> lines;
  for (const Node& node : scene.nodes) {
    const Grid* grid = node.geometry == kNone ? nullptr : scene.geometries[node.geometry]->as<Grid>();
    if (!grid) continue;
    const UVec3 size = grid->size();
    lines.push_back(fmt::format("{} ({}x{}x{} cells, values to {:g})", node.name, size.x, size.y, size.z,
                                grid->highest()));
  }
  return lines;
}

std::vector<std::string> list_missing_imports(const Provenance& provenance) {
  std::vector<std::string> paths;
  for (const MissingFile& file : provenance.missing_imports) paths.push_back(file.path);
  return paths;
}

Report describe_scene(const std::string& name, const Document& document) {
  const SceneSummary& summary = document.summary;
  return {{"scene", name},
          {"triangles", summary.triangles},
          {"shapes", summary.shapes},
          {"splats", summary.splats},
          {"voxels", summary.voxels},
          {"instances", summary.instances},
          {"materials", document.scene.materials.size()},
          {"textures", document.scene.textures.size()},
          {"lights", summary.lights},
          {"bounds", StatedBounds{summary.bounds, document.scene.origin}},
          {"grids", describe_grids(document.scene)},
          {"cameras", names_of(document.scene.cameras)},
          {"camera_paths", describe_paths(document.scene)},
          {"clips", describe_clips(document.scene)},
          {"variants", names_of(document.scene.variants)},
          {"missing_imports", list_missing_imports(document.provenance)},
          {"warnings", document.warnings}};
}

template <class Value>
std::string text_of(const Value& value) {
  return one_line(fmt::format("{}", value));
}

std::string text_of(const StatedBounds& stated) {
  const Bounds& bounds = stated.relative;
  const int digits = stated.origin == DVec3(0.0) ? 6 : 11;
  const auto corner = [&](Vec3 relative) {
    const DVec3 point = stated_point(relative, stated.origin);
    return fmt::format("{0:.{3}g},{1:.{3}g},{2:.{3}g}", point.x, point.y, point.z, digits);
  };
  return bounds.empty() ? "none" : corner(bounds.lower) + " to " + corner(bounds.upper);
}

std::string text_of(const std::vector<std::string>& items) {
  std::string text = std::to_string(items.size());
  for (const std::string& item : items) text += "\n  " + one_line(item);
  return text;
}

std::string text_of(const std::vector<TimedItem>& items) {
  std::vector<std::string> lines;
  lines.reserve(items.size());
  for (const auto& [name, seconds, plays] : items)
    lines.push_back(fmt::format("{} ({:.4g} s{})", name, seconds, plays ? ", plays" : ""));
  return text_of(lines);
}

std::string to_table(const Report& report) {
  std::string table;
  for (const ReportField& field : report) {
    const std::string text = std::visit([](const auto& value) { return text_of(value); }, field.value);
    table += fmt::format("{:<10} {}\n", field.name, text);
  }
  return table;
}

class InfoCommand final : public Command {
 public:
  CommandHelp help() const override {
    return {"info",
            "Count what a scene holds, and list its cameras, clips, variants and warnings",
            {"glimmer info chair.glb", "glimmer info spheres --json"}};
  }

  std::vector<OptionGroup> options() override {
    const Option json{"--json", "", "Print JSON", [this](Text) { json_ = true; }};
    return {{"Options", {scene_argument(scene_, true), json}}, load_options(loading_)};
  }

  void run() override {
    const Document document = SceneSource(scene_, loading_).load();
    Report report = describe_scene(scene_, document);
    if (json_) {  // In the table, thousands of names would bury the rest.
      report.push_back({"material_names", names_of(document.scene.materials)});
      report.push_back({"node_names", names_of(document.scene.nodes)});
      report.push_back({"light_names", names_of(document.scene.lights)});
    }
    print_result(json_ ? to_json(report) : to_table(report));
    if (loading_.is_strict) loading_.warn(document.warnings);
  }

 private:
  std::string scene_;
  LoadChoices loading_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> make_info_command() { return std::make_unique<InfoCommand>(); }

}  // namespace glimmer::viewer
