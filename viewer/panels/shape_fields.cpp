#include "viewer/panels/shape_fields.h"

#include <fmt/format.h>

#include "glimmer/io/import/load_options.h"
#include "glimmer/scene/grid.h"
#include "glimmer/scene/recipes.h"
#include "glimmer/scene/voxel_tree.h"
#include "viewer/gui/fields.h"
#include "viewer/system/console.h"

namespace glimmer::viewer {
namespace {

/// A geometry that this node alone has is replaced in place, so that a drag does not fill the list.
void replace_recipe(Scene& scene, uint32_t node, const Recipe& recipe) {
  const uint32_t geometry = scene.nodes[node].geometry;
  if (std::ranges::count(scene.nodes, geometry, &Node::geometry) == 1) {
    scene.geometries.edit(geometry) = make_geometry(recipe);
  } else {
    scene.nodes.edit(node).geometry = scene.geometries.push_back(make_geometry(recipe));
  }
}

void edit_label(Scene& scene, uint32_t node, const LabelRecipe& before) {
  LabelRecipe label = before;
  length_field({"Width", "Its height follows."}, label.size.x, 1e-6f, 1e6f);
  label.size.y *= label.size.x / before.size.x;
  length_field(
      {"Depth", "How far it reaches, in front of its middle and behind. A curved surface needs more."},
      label.depth, 1e-6f, 1e6f);
  if (label != before) replace_recipe(scene, node, label);
}

void edit_section(Scene& scene, uint32_t node, const SectionRecipe& before) {
  if (before.crop)
    return text("Move, turn and scale the box. It keeps the points and splats that are in it.", kMutedColor);
  SectionRecipe section = before;
  checkbox_field({"Wedge", "Takes away a quarter, and not a half."}, section.wedge);
  choice_field({"Caps", "What closes the cut. Glass keeps its own material."}, section.caps,
               {"Each part's material", "The section's material", "None"});
  if (section != before) replace_recipe(scene, node, section);
}

void edit_points(Scene& scene, uint32_t node) {
  PointStyle style = scene.nodes[node].points;
  log_field({"Point size", "At 1, the points of a surface just close up."}, style.size, 0.1f, 10.0f, 0.1f);
  choice_field({"Colour by", "If the cloud lacks that, it shows what it has."}, style.colors,
               {"Automatic", "RGB", "Intensity", "Height", "Class", "Material"});
  if (style != scene.nodes[node].points) scene.nodes.edit(node).points = style;
}

void count_primitives(const Geometry& geometry) {
  const auto show = [](const char* label, const std::string& count) {
    const Row row({label, ""});
    text(count, kMutedColor);
  };
  geometry.visit(
      [&](const Mesh& mesh) { show("Triangles", std::to_string(mesh.triangles.size())); },
      [&](const ShapeSet& shapes) { show("Shapes", std::to_string(shapes.size())); },
      [&](const VoxelTree& tree) { show("Voxels", std::to_string(tree.voxels().size())); },
      [&](const Grid& grid) {
        show("Cells", fmt::format("{} × {} × {}", grid.size().x, grid.size().y, grid.size().z));
      },
      [&](const Scan& scan) { show(scan.has_splats() ? "Splats" : "Points", std::to_string(scan.size())); });
}

}  // namespace

void shape_fields(Editor& editor, uint32_t node) {
  Scene& scene = editor.scene();
  if (scene.nodes[node].geometry == kNone) return;
  const std::shared_ptr<const Geometry> geometry = scene.geometries[scene.nodes[node].geometry];
  if (const auto* label = recipe_of<LabelRecipe>(scene, node)) {
    edit_label(scene, node, *label);
  } else if (const auto* section = recipe_of<SectionRecipe>(scene, node)) {
    edit_section(scene, node, *section);
  } else {
    count_primitives(*geometry);
    if (const Scan* scan = geometry->as<Scan>(); scan && !scan->has_splats()) edit_points(scene, node);
  }
  const Row row({"Material", ""});
  if (button("Edit")) {
    editor.selection.select_material(scene.nodes[node].material);
    editor.tab = Tab::Materials;
  }
  ImGui::SameLine();
  text(one_line(scene.materials[scene.nodes[node].material].name), kMutedColor);
}

namespace {

void fineness_field(float& fineness) {
  constexpr std::array kSteps{0.25f, 0.5f, 1.0f, 2.0f, 4.0f};
  const Row row({"Fineness", "How closely triangles follow curved surfaces."});
  const uint32_t step = combo_box("Fineness", {"Very coarse", "Coarse", "Normal", "Fine", "Very fine"},
                                  std::ranges::find(kSteps, fineness) - kSteps.begin(), {}, "Other");
  if (step != kNone) fineness = kSteps.at(step);
}

void variant_set_field(VariantSet& set) {
  const std::string label = one_line(set.name);
  const Row row({label, "One of the file's variant sets."});
  const uint32_t choice =
      combo_box(label, set.choices, std::ranges::find(set.choices, set.chosen) - set.choices.begin(), {},
                "As in the file");
  if (choice != kNone) set.chosen = set.choices[choice];
}

}  // namespace

void import_fields(Editor& editor, uint32_t node) {
  const std::optional<ImportOfNode> before = import_of(editor.scene(), editor.document.provenance, node);
  if (!before) return;
  heading("File");
  Interpretation import = before->read_as;
  {
    const Row row(
        {"Units", "What a length of 1 in the file is. Patterns, lights and lenses have real sizes."});
    const uint32_t unit =
        combo_box("Units", {"Millimetres", "Centimetres", "Metres", "Inches", "Feet"},
                  std::ranges::find(kMetresInUnits, import.scale) - kMetresInUnits.begin(), {}, "Other");
    if (unit != kNone) import.scale = kMetresInUnits.at(unit);
  }
  choice_field({"Up axis", "The file's axis that points up."}, import.up, {"Y", "Z", "X", "-Y"});
  if (import.fineness) fineness_field(*import.fineness);
  for (VariantSet& set : import.variant_sets) variant_set_field(set);
  if (import != before->read_as) editor.reinterpret({before->name, std::move(import)});
}

}  // namespace glimmer::viewer
