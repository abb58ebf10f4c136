#include "viewer/tools/material_tools.h"

#include "viewer/materials/variants.h"
#include "viewer/objects/arranging.h"
#include "viewer/tools/tools.h"

namespace glimmer::viewer {
namespace {

bool always(const Editor&, uint32_t) { return true; }
bool has_node(const Editor& editor, uint32_t) { return editor.selected_node() != kNone; }
bool has_copied(const Editor& editor, uint32_t) { return editor.copied_material.has_value(); }

bool can_assign(const Editor& editor, uint32_t material) {
  return std::ranges::any_of(editor.selection.nodes(editor.scene()),
                             [&](uint32_t node) { return editor.scene().nodes[node].material != material; });
}

bool can_reset(const Editor& editor, uint32_t material) {
  const auto original = original_material(editor.scene(), editor.document.provenance, material);
  return original && original->parameters != editor.scene().materials[material].parameters;
}

void assign(Editor& editor, uint32_t material) {
  assign_material(editor.scene(), editor.selected_nodes(), material);
}

void assign_a_copy(Editor& editor, uint32_t material) {
  const uint32_t added = duplicate_material(editor.scene(), material);
  assign(editor, added);
  editor.selection.select_material(added);
}

void copy(Editor& editor, uint32_t material) {
  editor.copied_material = copy_material(editor.scene(), material);
}

void paste(Editor& editor, uint32_t material) {
  if (editor.copied_material) paste_material(editor.scene(), material, *editor.copied_material);
}

void reset(Editor& editor, uint32_t material) {
  const auto original = original_material(editor.scene(), editor.document.provenance, material);
  if (original) editor.scene().materials.edit(material).parameters = original->parameters;
}

constexpr auto kCommands = std::to_array<MaterialCommand>({
    {"Assign to the selection",
     "Assign",
     "Click an object, choose a material in the list, and this gives it to the object.",
     {},
     can_assign,
     assign},
    {"Make a copy for the selection",
     "Own copy",
     "Gives the selected object a copy of this material, which can be edited apart from the others.",
     {},
     has_node,
     assign_a_copy},
    {"Copy the material", "Copy", "Copies every value and texture.", {GLFW_KEY_C, true}, always, copy},
    {"Paste the material",
     "Paste",
     "Replaces every value and texture with those that were copied.",
     {GLFW_KEY_V, true},
     has_copied,
     paste},
    {"Reset to the file's values",
     "Reset",
     "Returns to the file's values. For one field alone, click it with the right button.",
     {},
     can_reset,
     reset},
});

class MaterialTools final : public Tool {
 public:
  explicit MaterialTools(Editor& editor) : editor_(editor) {}

  Actions actions() override {
    Actions list;
    for (const MaterialCommand& command : kCommands) {
      list.push_back(
          {Menu::Material, command.name, command.shortcut,
           [this, &command] { command.run(editor_, material()); },
           [this, &command] { return material() != kNone && command.enabled(editor_, material()); }});
    }
    list.push_back({.menu = Menu::Material,
                    .name = "Choose from the library",
                    .run = [this] { editor_.tab = Tab::Library; },
                    .starts_group = true});
    return list;
  }

 private:
  uint32_t material() const { return editor_.selected_material(); }

  Editor& editor_;
};

}  // namespace

std::span<const MaterialCommand> material_commands() { return kCommands; }

void use_preset(Editor& editor, const Preset& preset) {
  const uint32_t material = editor.selected_material();
  std::vector<uint32_t> nodes = editor.selected_nodes();
  if (nodes.empty()) nodes = nodes_wearing(editor.scene(), {&material, 1});
  const uint32_t worn = dress_in_preset(editor.scene(), nodes, preset);
  if (worn == kNone) return editor.notifications.info("Drag it onto a surface, or select an object first");
  editor.selection.select_material(worn);
}

std::unique_ptr<Tool> make_material_tools(Editor& editor) { return std::make_unique<MaterialTools>(editor); }

}  // namespace glimmer::viewer
