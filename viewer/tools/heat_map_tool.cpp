#include <fmt/format.h>

#include "glimmer/engine/score_projector.h"
#include "glimmer/io/glimmer/scene_file.h"
#include "glimmer/io/scores/score_images.h"
#include "glimmer/io/scores/score_tables.h"
#include "glimmer/io/scores/view_files.h"
#include "glimmer/math/rainbow.h"
#include "viewer/editor/viewport.h"
#include "viewer/gui/fields.h"
#include "viewer/materials/heat_map.h"
#include "viewer/tools/tools.h"

namespace glimmer::viewer {
namespace {

constexpr float kHeatPanelEms = 17.0f;

void draw_legend(const HeatMap& heat) {
  constexpr int kBands = 4;  // There is one band between each two of the rainbow's stops.
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 size(ImGui::GetContentRegionAvail().x, em(0.875f));
  const auto color_at = [](int edge) {
    const Vec3 color = rainbow(static_cast<float>(edge) / kBands);
    return ImGui::ColorConvertFloat4ToU32({color.x, color.y, color.z, 1.0f});
  };
  for (int band = 0; band < kBands; ++band) {
    ImGui::GetWindowDrawList()->AddRectFilledMultiColor(
        {corner.x + size.x * band / kBands, corner.y},
        {corner.x + size.x * (band + 1) / kBands, corner.y + size.y}, color_at(band), color_at(band + 1),
        color_at(band + 1), color_at(band));
  }
  ImGui::Dummy(size);
  const float left = ImGui::GetCursorPosX();
  for (const float share : {0.0f, 0.5f, 1.0f}) {
    const std::string label = fmt::format("{:.4g}", heat.value_at(share));
    if (share > 0.0f) ImGui::SameLine(left + share * (size.x - ImGui::CalcTextSize(label.c_str()).x));
    text(label);
  }
  text(fmt::format("{} in {} voxels", heat.measure() == HeatMeasure::Mean ? "Mean score" : "Rays",
                   heat.cell_count()),
       kMutedColor);
}

class HeatMapTool final : public Tool {
 public:
  explicit HeatMapTool(Editor& editor) : editor_(editor) {}

  Actions actions() override {
    return {{.menu = Menu::View,
             .name = "Heat map",
             .shortcut = {GLFW_KEY_N},
             .run = [this] { shown_ = !shown_; },
             .enabled = [this] { return shown_ || map_node() != kNone; },
             .checked = [this] { return shown_; },
             .starts_group = true}};
  }

  void reset() override {
    clear();
    shown_ = false;
  }

  void adjust(Scene& shown) const override {
    if (shown_) heat_->show_in(shown);
  }

  void draw_overlay() override {
    if (!shown_) return;
    ImGui::SetNextWindowSizeConstraints({em(kHeatPanelEms), 0.0f}, {em(kHeatPanelEms), FLT_MAX});
    begin_floating_window("Heat map", Vec2(em(0.5f), editor_.layout.top + em(0.5f)), Vec2(0.0f));
    draw_sources();
    if (heat_->cell_count() > 0) draw_result();
    ImGui::End();
  }

 private:
  /// Both run on a task's thread, and return warnings.
  using AddViews = std::function<std::vector<std::string>(ScoreProjector&)>;
  using Edit = std::function<std::vector<std::string>(HeatMap&)>;

  void draw_sources() {
    const bool is_ready = !is_running(task_) && map_node() != kNone;
    text("Project onto the voxels");
    if (row_button("Views…", 0, 3, "The images of a transforms.json, in the map's own coordinates.",
                   is_ready))
      editor_.dialogs.ask_for_file({"Choose views", {".json"}},
                                   [this](const std::string& path) { project_views(path); });
    if (row_button("Image…", 1, 3, "An image of scores, from the current camera.", is_ready)) {
      editor_.dialogs.ask_for_file(
          {"Choose an image of scores", {".png", ".exr", ".jpg", ".jpeg", ".pfm", ".npy"}},
          [this](const std::string& path) {
            project_from_camera([path] { return read_score_image(path).scores; });
          });
    }
    if (row_button("This view", 2, 3, "A score of 1 for each pixel of the picture.", is_ready)) {
      if (heat_->cell_count() == 0) measure_ = HeatMeasure::Coverage;
      project_from_camera([size = editor_.layout.picture] { return Image<float>(size, 1.0f); });
    }
  }

  void draw_result() {
    const bool is_idle = !is_running(task_);
    ImGui::BeginDisabled(!is_idle);
    HeatMeasure chosen = heat_->measure();
    choice_field({"Show", "The mean score of the rays that hit each voxel, or their number."}, chosen,
                 {"Mean", "Coverage"});
    ImGui::EndDisabled();
    if (chosen != heat_->measure()) {
      measure_ = chosen;
      edit_in_background({});
    }
    draw_legend(*heat_);
    if (row_button("Export…", 0, 2, "Each voxel's centre, sum, count and mean, as CSV or PLY.", is_idle)) {
      editor_.dialogs.ask_for_file({"Export the scores", {".csv", ".ply"}, "scores.csv"},
                                   [this](const std::string& path) { export_to(path); });
    }
    if (row_button("Clear", 1, 2, "Forgets all that has been projected.")) clear();
  }

  /// Returns the node in whose coordinates views are given. That is the selected node if it has voxels, or
  /// else the first that has.
  uint32_t map_node() const {
    const Scene& scene = editor_.scene();
    const auto has_voxels = [&](uint32_t node) {
      return node != kNone && scene.nodes[node].geometry != kNone &&
             scene.geometries[scene.nodes[node].geometry]->as<VoxelTree>();
    };
    if (has_voxels(editor_.selected_node())) return editor_.selected_node();
    for (uint32_t node = 0; node < scene.nodes.size(); ++node) {
      if (has_voxels(node)) return node;
    }
    return kNone;
  }

  Transform map_placement() const {
    return map_node() == kNone ? Transform{}
                               : map_to_world(editor_.scene(), editor_.document.provenance, map_node());
  }

  void project_views(const std::string& path) {
    project([path, placement = map_placement()](ScoreProjector& projector) {
      std::vector<std::string> warnings;
      for (const ViewEntry& entry : read_view_list(path)) {
        ScoreView view = load_view(entry, warnings);
        view.camera.to_world = placement * view.camera.to_world;
        projector.add(view);
      }
      return warnings;
    });
  }

  void project_from_camera(const std::function<Image<float>()>& make_scores) {
    const Camera camera = editor_.viewport.projection().camera;
    project([camera, make_scores](ScoreProjector& projector) {
      ScoreView view{.scores = make_scores()};
      view.camera = to_posed_camera(camera, view.scores.size);
      projector.add(view);
      return std::vector<std::string>();
    });
  }

  void project(const AddViews& add_views) {
    const Device queue = editor_.viewport.new_queue();
    edit_in_background([queue, add_views, scene = editor_.scene()](HeatMap& heat) {
      ScoreProjector projector(queue, scene);
      std::vector<std::string> warnings = add_views(projector);
      const std::vector<CellScore> cells = projector.cells();
      if (cells.empty()) warnings.emplace_back("No ray hit a voxel");
      heat.add(scene, cells);
      return warnings;
    });
  }

  /// Changes and paints a copy, which replaces the heat map unless it has been cancelled.
  void edit_in_background(const Edit& change) {
    task_ = editor_.background.run_scene_task(
        change ? "Projecting" : "Colouring the heat map", [this, change, before = heat_, measure = measure_] {
          const auto after = std::make_shared<HeatMap>(*before);
          const std::vector<std::string> warnings = change ? change(*after) : std::vector<std::string>();
          after->paint(measure);
          return [this, after, warnings] {
            heat_ = after;
            for (const std::string& warning : warnings) editor_.notifications.warning(warning);
          };
        });
  }

  void export_to(const std::string& path) {
    editor_.background.run_job(
        "Exporting…", [this, path, heat = heat_, scene = editor_.scene(), to_map = inverse(map_placement())] {
          std::vector<Transform> placements = world_transforms(scene);
          for (Transform& placement : placements) placement = to_map * placement;
          write_score_table(path, heat->cells(scene), placements);
          return [this, path] { editor_.notifications.info("Exported " + path); };
        });
  }

  void clear() {
    cancel(task_);
    heat_ = std::make_shared<const HeatMap>();
    measure_ = HeatMeasure::Mean;
  }

  Editor& editor_;
  bool shown_ = false;
  std::shared_ptr<const HeatMap> heat_ = std::make_shared<const HeatMap>();
  HeatMeasure measure_ = HeatMeasure::Mean;  ///< The measure that the next task will paint.
  std::weak_ptr<Task> task_;
};

}  // namespace

std::unique_ptr<Tool> make_heat_map_tool(Editor& editor) { return std::make_unique<HeatMapTool>(editor); }

}  // namespace glimmer::viewer
