#include "glimmer/io/glimmer/assignments.h"

#include <unordered_set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "glimmer/io/file_error.h"
#include "glimmer/io/glimmer/imports/file_paths.h"
#include "glimmer/io/glimmer/reader/loader.h"
#include "glimmer/io/glimmer/writer/writer.h"
#include "glimmer/io/text.h"
#include "glimmer/scene/poses.h"

namespace glimmer {
namespace native {
namespace {

using JsonPath = std::vector<std::string>;

/// Giving the field on the left removes those on the right, which would contradict it.
constexpr auto kDisplacedFields = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"focal_length", "fov"},
    {"f_stop", "aperture"},
    {"end", "motion"},
    {"temperature", "color"},
    {"lumens", "intensity"},
    {"lux", "intensity"},
    {"file", "image|import|procedure|kind|background|name"},
    {"image", "file|import|procedure|kind"},
    {"procedure", "file|image"},
    {"sun_at", "kind|sun_elevation|sun_azimuth"},
});

/// A material, node or light, and where a file says what it is or how it has been edited.
struct NamedPart {
  std::string key;
  std::string key_in_import;
  std::string name;
  JsonPath place;
  uint32_t node = kNone;
};

Json parse_assigned_value(const std::string& text) {
  for (const std::string& spelling : {text, '[' + text + ']'}) {
    try {
      if (!trim(text).empty()) return parse_json(spelling, {});
    } catch (const FileError&) {
      continue;
    }
  }
  return text;
}

/// The copy has no line numbers, which would mean nothing in a message.
Json without_lines(const Json& value) {
  Json copy = value.is_object() ? Json::object() : value.is_array() ? Json::array() : value;
  copy.set_line(0);
  for (const Json& item : value.items()) copy.push(without_lines(item));
  for (const auto& [key, member] : value.members()) copy.add(key, without_lines(member));
  return copy;
}

/// Removes the first name from a path.
std::string take_name(std::string_view& path) {
  const size_t quote = path.starts_with('"') ? path.find('"', 1) : std::string_view::npos;
  const bool is_quoted = quote != std::string_view::npos;
  const size_t end = is_quoted ? quote + 1 : std::min(path.find('.'), path.size());
  std::string name(is_quoted ? path.substr(1, quote - 1) : path.substr(0, end));
  path.remove_prefix(std::min(end + 1, path.size()));
  return name;
}

/// The same for a name that may have dots, if it is one of those that are known.
std::string take_longest_name(std::string_view& path, std::span<const std::string_view> known) {
  std::string_view longest;
  for (const std::string_view name : known) {
    const bool fits = path.starts_with(name) && (path.size() == name.size() || path[name.size()] == '.');
    if (fits && name.size() > longest.size()) longest = name;
  }
  if (longest.empty()) return take_name(path);
  path.remove_prefix(std::min(longest.size() + 1, path.size()));
  return std::string(longest);
}

std::vector<std::string_view> spellings_of(const std::vector<NamedPart>& parts) {
  std::vector<std::string_view> names;
  for (const NamedPart& part : parts) names.insert(names.end(), {part.key_in_import, part.name, part.key});
  std::erase(names, "");
  return names;
}

/// Null if there is none.
const NamedPart* find_part(const std::vector<NamedPart>& parts, const std::string& wanted) {
  for (const auto spelling : {&NamedPart::key, &NamedPart::key_in_import, &NamedPart::name}) {
    std::vector<std::string> keys;
    for (const NamedPart& part : parts) {
      if (part.*spelling == wanted && !wanted.empty() && keys.size() < 8)
        keys.push_back('\'' + part.key + '\'');
    }
    if (keys.size() == 1) return &*std::ranges::find(parts, wanted, spelling);
    if (!keys.empty())
      throw std::invalid_argument(fmt::format("several have the name {}; say which, such as {}",
                                              excerpt(wanted), fmt::join(keys, " or ")));
  }
  return nullptr;
}

/// Writes assignments into a scene's JSON.
class Assigner {
 public:
  Assigner(const OpenedScene& opened, Json& root) : scene_(opened.scene), root_(root) {
    const SceneKeys keys(scene_, opened.provenance);
    for (const UsedSource& used : keys.sources) list_imported_parts(used);
    for (const uint32_t index : keys.own_materials)
      add_own_part("materials", keys.materials[index], scene_.materials[index].name);
    for (const uint32_t index : keys.own_nodes) {
      add_own_part("nodes", keys.nodes[index], scene_.nodes[index].name).node = index;
      if (const Json* light = root.find("nodes")->find(keys.nodes[index])->find("light");
          light && light->is_object())
        parts_["lights"].push_back({keys.nodes[index],
                                    {},
                                    scene_.lights[scene_.nodes[index].light].name,
                                    {"nodes", keys.nodes[index], "light"}});
    }
  }

  void assign(const Assignment& assignment) {
    std::string_view path = assignment.path;
    Json value = without_lines(parse_assigned_value(assignment.value));
    JsonPath place{take_name(path)};
    if (const auto parts = parts_.find(place[0]); parts != parts_.end() && !path.empty())
      place = locate_part(parts->first, path);
    const bool is_own_node = place[0] == "nodes" && place.size() <= 2;
    if (is_own_node && (path.empty() || path.starts_with("shape") || path.starts_with('"')))
      may_reshape_ = true;
    Json* target = &root_;
    for (const std::string& name : place) target = &child_of(*target, name);
    std::string field = place.back();
    while (!path.empty()) {
      std::vector<std::string_view> known;
      for (const JsonMember& member : target->members()) known.emplace_back(member.key);
      field = take_longest_name(path, known);
      if (target->is_null() && parse_number<size_t>(field))
        throw std::invalid_argument(
            "the scene leaves this list as it is imported or by default, so give all of it");
      make_way_for(field, *target);
      target = &child_of(*target, field);
    }
    *target = with_full_references(field, std::move(value));
  }

  /// Whether any of the scene's own shapes may have changed.
  bool may_reshape() const { return may_reshape_; }

 private:
  NamedPart& add_own_part(const std::string& section, const std::string& key, const std::string& name) {
    return parts_[section].emplace_back(NamedPart{key, {}, name, {section, key}});
  }

  void list_imported_parts(const UsedSource& used) {
    const Source& source = used.source;
    for (const auto& [kind, section] : {std::pair(PartKind::Material, "materials"),
                                        {PartKind::Light, "lights"},
                                        {PartKind::Node, "nodes"}}) {
      const std::vector<SourcePart> parts = parts_of(source, kind);
      for (size_t index = 0; index < parts.size(); ++index) {
        const std::string& key = used.keys[kind][index];
        parts_[section].push_back({source.name + '/' + key,
                                   key,
                                   std::string(parts[index].name),
                                   {"imports", source.name, section, key},
                                   kind == PartKind::Node ? used.nodes[index] : kNone});
      }
    }
  }

  /// Takes the part's name from the path. A new one has to be given whole, so that a misspelt name is
  /// noticed.
  JsonPath locate_part(const std::string& section, std::string_view& path) {
    const std::vector<std::string_view> names = spellings_of(parts_[section]);
    const std::string name = take_longest_name(path, names);
    const NamedPart* part = find_part(parts_[section], name);
    if (!part && path.empty() && section != "lights") return add_own_part(section, name, name).place;
    if (!part)
      throw std::invalid_argument(fmt::format("there is no {} {}{}", section.substr(0, section.size() - 1),
                                              excerpt(name), nearest_spelling(name, names)));
    // An edit's transform replaces the whole, so it starts as the one that the node has.
    if (part->node != kNone && path.starts_with("transform.")) {
      Json* entry = &root_;
      for (const std::string& step : part->place) entry = &child_of(*entry, step);
      if (!entry->find("transform"))
        entry->add("transform", transform_json(stated_placement(scene_, scene_.nodes[part->node]).transform));
    }
    return part->place;
  }

  static Json& child_of(Json& parent, const std::string& name) {
    if (parent.is_array()) {
      const size_t index = parse_number<size_t>(name).value_or(SIZE_MAX);
      if (index == parent.size()) parent.push({});
      if (index < parent.size()) return parent.items()[index];
      throw std::invalid_argument(
          fmt::format("{} is not a place in a list of {}", excerpt(name), parent.size()));
    }
    if (!parent.is_null() && !parent.is_object())
      throw std::invalid_argument(fmt::format("{} has no field {}", excerpt(parent.text()), excerpt(name)));
    if (!parent.find(name)) parent.add(name, {});
    return *parent.find(name);
  }

  static void make_way_for(std::string_view field, Json& object) {
    for (const auto& [given, displaced] : kDisplacedFields) {
      if (given != field || !object.is_object()) continue;
      for (const std::string_view other : split_choices(displaced)) object.remove(other);
    }
  }

  /// Files count from the working folder, and parts may go by their short names.
  Json with_full_references(const std::string& field, Json value) {
    for (auto& [key, member] : value.members()) member = with_full_references(key, std::move(member));
    if (!value.is_string()) return value;
    if (field == "file") return absolute_path(value.string()).string();
    if (field != "material" && field != "parent" && field != "shape") return value;
    const NamedPart* part = find_part(parts_[field == "material" ? "materials" : "nodes"], value.string());
    return part ? Json(part->key) : value;
  }

  const Scene& scene_;
  Json& root_;
  bool may_reshape_ = false;
  std::map<std::string, std::vector<NamedPart>> parts_{{"materials", {}}, {"nodes", {}}, {"lights", {}}};
};

/// A scene that is read again gives its warnings again, though about other places.
bool repeats_warning(std::string_view warning, std::span<const std::string> earlier) {
  const size_t colon = warning.rfind(": ");
  const std::string_view cause = colon == std::string_view::npos ? warning : warning.substr(colon);
  return std::ranges::any_of(earlier, [&](std::string_view other) { return other.ends_with(cause); });
}

/// Puts the very same objects in place of the shapes that have been read again, so that a renderer keeps
/// their trees.
void keep_own_shapes(const SceneJson& json, const Scene& before, Scene& after) {
  std::unordered_map<NodeId, uint32_t> geometries;
  for (const Node& node : before.nodes) geometries.emplace(node.id, node.geometry);
  std::unordered_set<NodeId> own;
  for (const auto& [key, id] : json.ids) own.insert(id);
  for (const Node& node : after.nodes) {
    if (node.geometry == kNone || !own.contains(node.id) || geometries.at(node.id) == kNone) continue;
    after.geometries.edit(node.geometry) = before.geometries[geometries.at(node.id)];
  }
}

OpenedScene assign_through_json(const OpenedScene& opened, std::span<const Assignment> assignments,
                                const std::string& label) {
  SceneJson json = to_scene_json(opened.scene, opened.provenance);
  Assigner assigner(opened, json.root);
  for (const Assignment& assignment : assignments) {
    try {
      assigner.assign(assignment);
    } catch (const std::invalid_argument& error) {
      throw FileError(label, assignment.path, error.what());
    }
  }
  OpenedScene result = reread_scene(json, opened.provenance, {}, {label, true});
  // An own node may share an import's shape, and a surveyed mesh may have been given another origin.
  const bool has_same_shapes = !assigner.may_reshape() && !has_origins(opened.scene) &&
                               !has_origins(result.scene) &&
                               std::ranges::count(assignments, "imports", &Assignment::section) == 0;
  if (has_same_shapes) keep_own_shapes(json, opened.scene, result.scene);
  const std::vector<std::string> fresh = std::exchange(result.warnings, opened.warnings);
  for (const std::string& warning : fresh) {
    if (repeats_warning(warning, opened.warnings)) continue;
    if (warning.starts_with(label + ": ")) throw FileError(label, warning.substr(label.size() + 2));
    result.warnings.push_back(warning);  // It is about a model that has just been imported.
  }
  return result;
}

}  // namespace
}  // namespace native

std::optional<Assignment> parse_assignment(std::string_view text) {
  bool is_quoted = false;
  for (size_t index = 0; index < text.size(); ++index) {
    is_quoted ^= text[index] == '"';
    if (text[index] != '=' || is_quoted) continue;
    if (index == 0) break;
    return Assignment{std::string(text.substr(0, index)), std::string(text.substr(index + 1))};
  }
  return std::nullopt;
}

OpenedScene apply_assignments(const OpenedScene& opened, std::span<const Assignment> assignments,
                              const std::string& label) {
  const auto is_plain_setting = [](const Assignment& each) {
    return each.section() == "paths" || each.section() == "display" || each.section() == "output";
  };
  if (!std::ranges::all_of(assignments, is_plain_setting)) {
    OpenedScene settled = opened;
    settle_poses(settled.scene);
    OpenedScene result = native::assign_through_json(settled, assignments, label);
    result.has_camera =
        opened.has_camera || std::ranges::count(assignments, "camera", &Assignment::section) > 0;
    return result;
  }
  // The rest of the scene stays the very same, so that a renderer keeps its trees.
  const Scene& before = opened.scene;
  const Scene settings =
      native::assign_through_json(
          {{.paths = before.paths, .display = before.display, .output = before.output}}, assignments, label)
          .scene;
  OpenedScene result = opened;
  result.scene.paths = settings.paths;
  result.scene.display = settings.display;
  result.scene.output = settings.output;
  return result;
}

}  // namespace glimmer
