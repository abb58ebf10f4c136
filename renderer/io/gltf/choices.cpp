// What LoadOptions picks from a file: one of its scenes, and one of its material variants.
#include "glimmer/io/file_error.h"
#include "glimmer/io/gltf/convert.h"
#include "glimmer/io/gltf/gltf.h"
#include "glimmer/io/text.h"

namespace glimmer::gltf {
namespace {

std::string list_of(std::span<const std::string> names) {
  constexpr size_t kMaxListed = 40;
  std::string list;
  for (size_t index = 0; index < std::min(names.size(), kMaxListed); ++index) {
    list.append(index == 0 ? "" : ", ").append(std::to_string(index));
    if (!names[index].empty()) list.append(" ").append(excerpt(names[index]));
  }
  if (names.size() > kMaxListed) list += " and " + std::to_string(names.size() - kMaxListed) + " more";
  return names.empty() ? "none" : list;
}

/// `wanted` is a name, or else a number from 0.
template <class Error>
uint32_t choose(const std::string& kind, const std::string& wanted, std::span<const std::string> names,
                const Import& import) {
  const auto named = std::ranges::find(names, wanted);
  if (named != names.end()) return named - names.begin();
  const std::optional<uint32_t> number = parse_number<uint32_t>(wanted);
  if (number && *number < names.size()) return *number;
  throw Error(import.path(),
              "there is no " + kind + " " + excerpt(wanted) + "; the file has " + list_of(names));
}

}  // namespace

std::vector<uint32_t> choose_scene(const Document& document, const NodeTree& tree, Import& import) {
  const JsonView scenes = document.root()["scenes"];
  std::vector<std::string> names;
  for (const JsonView& scene : scenes.items()) names.emplace_back(scene["name"].text(""));

  uint32_t chosen = 0;
  if (!import.options().scene.empty()) {
    chosen = choose<MissingScene>("scene", import.options().scene, names, import);
  } else if (names.empty()) {
    return tree.roots;  // The file is only a library of nodes. Showing them all beats showing nothing.
  } else {
    if (const JsonView preferred = optional_index(document.root(), "scene"))
      chosen = preferred.index_in(scenes);
    if (names.size() > 1)
      import.warn("only the default scene, " + std::to_string(chosen) + ", is shown; the file has scenes " +
                  list_of(names));
  }
  std::vector<uint32_t> tops;
  for (const JsonView& node : scenes.item(chosen)["nodes"].items())
    tops.push_back(node.index_in(document.root()["nodes"]));
  return tops;
}

void add_variants(const Document& document, Import& import) {
  SharedVector<MaterialVariant>& variants = import.scene().variants;
  for (const JsonView& variant : extension_of(document.root(), "KHR_materials_variants")["variants"].items())
    variants.push_back({name_or_place(variant, "variants", variants.size())});
}

void choose_variant(Import& import) {
  if (import.options().variant.empty()) return;
  std::vector<std::string> names;
  for (const MaterialVariant& variant : import.scene().variants) names.push_back(variant.name);
  apply_variant(import.scene(), choose<FileError>("variant", import.options().variant, names, import));
}

}  // namespace glimmer::gltf
