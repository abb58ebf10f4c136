#include "viewer/panels/outliner.h"

#include <utility>

#include "glimmer/io/text.h"
#include "viewer/gui/widgets.h"
#include "viewer/objects/arranging.h"
#include "viewer/objects/object_edits.h"
#include "viewer/system/console.h"

namespace glimmer::viewer {
namespace {

constexpr uint32_t kMaxIndent = 12;
constexpr ImU32 kLightColor = IM_COL32(240, 214, 140, 255);

float row_height() { return em(1.375f); }
ImVec2 at(Vec2 center, float x_ems, float y_ems) {
  return {center.x + x_ems * ImGui::GetFontSize(), center.y + y_ems * ImGui::GetFontSize()};
}

void draw_arrow(ImDrawList& canvas, Vec2 c, bool is_open) {
  if (is_open) {
    canvas.AddTriangleFilled(at(c, -0.27f, -0.15f), at(c, 0.27f, -0.15f), at(c, 0.0f, 0.22f), kMutedColor);
  } else {
    canvas.AddTriangleFilled(at(c, -0.15f, -0.27f), at(c, 0.22f, 0.0f), at(c, -0.15f, 0.27f), kMutedColor);
  }
}

void draw_eye(ImDrawList& canvas, Vec2 c, bool is_open, ImU32 color) {
  const float thickness = ImGui::GetFontSize() / 14.0f;
  const auto lid = [&](float bulge) {
    canvas.AddBezierQuadratic(at(c, -0.42f, 0.0f), at(c, 0.0f, bulge), at(c, 0.42f, 0.0f), color, thickness,
                              8);
  };
  lid(0.5f);
  if (!is_open) return;
  lid(-0.5f);
  canvas.AddCircleFilled(at(c, 0.0f, 0.0f), 0.13f * ImGui::GetFontSize(), color);
}

}  // namespace

std::string display_name(const Scene& scene, uint32_t node) {
  constexpr size_t kMaxNameLength = 200;
  const Node& named = scene.nodes[node];
  if (!named.name.empty()) return one_line(std::string_view(named.name).substr(0, kMaxNameLength));
  if (named.light != kNone) return "Light " + std::to_string(node);
  return (named.geometry == kNone ? "Group " : "Object ") + std::to_string(node);
}

void Outliner::draw(Editor& editor, float height) {
  ImGui::SetNextItemWidth(-FLT_MIN);
  ImGui::InputTextWithHint("##search", "Search the objects", search_.data(), search_.size());
  report_item("Search");
  rows_.update(editor.scene(), search_.data());
  const uint32_t selected = editor.selected_node();
  const bool is_new = std::exchange(revision_, editor.selection.revision()) != editor.selection.revision();
  if (is_new && selected != kNone) {
    rows_.reveal(selected);
    rows_.update(editor.scene(), search_.data());
  }

  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0.0f, 0.0f});
  if (ImGui::BeginListBox("##objects", {-FLT_MIN, height})) {
    report_section("List");
    if (is_new) scroll_to(selected);
    if (rows_.rows().empty())
      text(search_[0] == '\0' ? "The scene is empty." : "No name matches.", kMutedColor);
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(rows_.rows().size()), row_height());
    while (clipper.Step()) {
      for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row)
        draw_row(editor, rows_.rows()[row]);
    }
    ImGui::EndListBox();
  }
  ImGui::PopStyleVar();
  // This renumbers the nodes, so it waits until the rows have been drawn.
  if (const uint32_t parent = std::exchange(new_parent_, kNone); parent != kNone)
    editor.notifications.catch_errors(
        [&] { reparent_nodes(editor.scene(), editor.selected_nodes(), parent); });
}

void Outliner::scroll_to(uint32_t node) const {
  const auto row = std::ranges::find(rows_.rows(), node, &OutlinerRows::Row::node);
  if (row == rows_.rows().end()) return;
  const float top = static_cast<float>(row - rows_.rows().begin()) * row_height();
  const float space = ImGui::GetWindowHeight() - row_height();
  if (top + row_height() <= ImGui::GetScrollY() || top > ImGui::GetScrollY() + space)
    ImGui::SetScrollY(max(top - 0.5f * space, 0.0f));
}

/// Ctrl adds or removes one, and Shift adds the rows from the last one selected.
void Outliner::select_row(Editor& editor, uint32_t node) {
  const Scene& scene = editor.scene();
  if (ImGui::GetIO().KeyCtrl) return editor.selection.toggle_node(scene, node);
  const std::span<const OutlinerRows::Row> rows = rows_.rows();
  auto from = std::ranges::find(rows, editor.selected_node(), &OutlinerRows::Row::node);
  if (!ImGui::GetIO().KeyShift || from == rows.end()) return editor.selection.select_node(scene, node);
  const auto to = std::ranges::find(rows, node, &OutlinerRows::Row::node);
  std::vector<uint32_t> nodes = editor.selected_nodes();
  const std::set<uint32_t> earlier(nodes.begin(), nodes.end());
  while (from != to) {
    from += to > from ? 1 : -1;
    if (!earlier.contains(from->node)) nodes.push_back(from->node);
  }
  editor.selection.select_nodes(scene, nodes);
}

/// A row that is dragged or clicked with the right button stands for the whole selection, if it is part of
/// it.
void Outliner::drag_row(Editor& editor, uint32_t node) {
  const auto take_along = [&] {
    if (!editor.selection.contains(editor.scene(), node)) editor.selection.select_node(editor.scene(), node);
  };
  if (ImGui::IsItemHovered() && ImGui::IsMouseReleased(ImGuiMouseButton_Right)) {
    take_along();
    editor.wants_context_menu = true;
  }
  if (ImGui::BeginDragDropSource()) {
    take_along();
    ImGui::SetDragDropPayload("nodes", nullptr, 0);
    label_text("Drop it on its new parent");
    ImGui::EndDragDropSource();
  }
  if (!ImGui::BeginDragDropTarget()) return;
  if (ImGui::AcceptDragDropPayload("nodes")) new_parent_ = node;
  ImGui::EndDragDropTarget();
}

/// The row is one item. A click on its eye hides the node, one on its arrow folds it, and any other selects
/// it.
void Outliner::draw_row(Editor& editor, const OutlinerRows::Row& row) {
  Scene& scene = editor.scene();
  const float height = row_height();
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const Vec2 arrow(corner.x + em(0.75f) * min(row.depth, kMaxIndent) + 0.4f * height,
                   corner.y + 0.5f * height);
  const Vec2 eye(corner.x + ImGui::GetContentRegionAvail().x - 0.5f * height, arrow.y);

  ImGui::PushID(static_cast<int>(row.node));
  const bool clicked =
      ImGui::Selectable("##row", editor.selection.contains(scene, row.node), 0, {0.0f, height});
  ImGui::PopID();
  const std::string name = display_name(scene, row.node);
  const float eye_start = (eye.x - 0.5f * height - corner.x) / ImGui::GetItemRectSize().x;
  report_item(name);
  report_part(name, "Eye", eye_start, 1.0f);
  const auto points_at = [&](Vec2 icon) {
    return ImGui::IsItemHovered() && std::abs(ImGui::GetMousePos().x - icon.x) < 0.5f * height;
  };
  if (clicked && points_at(eye)) {
    scene.nodes.edit(row.node).hidden = !scene.nodes[row.node].hidden;
  } else if (clicked && row.has_children && points_at(arrow)) {
    rows_.toggle(row.node);
  } else if (clicked) {
    select_row(editor, row.node);
  }
  drag_row(editor, row.node);

  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  if (row.has_children) draw_arrow(canvas, arrow, row.is_open);
  draw_eye(canvas, eye, !scene.nodes[row.node].hidden, points_at(eye) ? kTextColor : kMutedColor);
  const ImU32 color = gives_light(scene, row.node) ? kLightColor : kTextColor;
  const ImVec4 space(corner.x, corner.y, eye.x - 0.5f * height, corner.y + height);
  canvas.AddText(nullptr, 0.0f, {arrow.x + 0.5f * height, arrow.y - em(0.5f)},
                 row.is_shown ? color : kMutedColor, as_utf8(name).c_str(), nullptr, 0.0f, &space);
}

}  // namespace glimmer::viewer
