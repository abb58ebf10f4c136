#include "3mf/3mf.h"

#include "3mf/resources.h"
#include "common/protocol.h"
#include "glimmer/io/text.h"

namespace glimmer::converters {
namespace {

std::string find_model_part(Package& package) {
  for (const pugi::xml_node relation : package.xml("/_rels/.rels").children()) {
    if (std::string_view(relation.attribute("Type").value()).ends_with("/3dmodel"))
      return relation.attribute("Target").value();
  }
  throw std::runtime_error("the package holds no model");
}

double metres_in(std::string_view unit) {
  constexpr auto kUnits = std::to_array<std::pair<std::string_view, double>>({{"micron", 1e-6},
                                                                              {"millimeter", 1e-3},
                                                                              {"centimeter", 1e-2},
                                                                              {"inch", 0.0254},
                                                                              {"foot", 0.3048},
                                                                              {"meter", 1.0}});
  for (const auto& [name, metres] : kUnits) {
    if (name == unit) return metres;
  }
  throw std::runtime_error("its unit, " + excerpt(unit) + ", is unknown");
}

glm::dmat4 read_placement(pugi::xml_node element) {
  glm::dmat4x3 matrix(1.0);
  if (!element.attribute("transform").empty()) read_numbers(element, "transform", {&matrix[0][0], 12});
  return glm::dmat4(matrix);
}

std::vector<Vec3> read_vertices(pugi::xml_node mesh) {
  std::vector<Vec3> points;
  for (const pugi::xml_node vertex : mesh.child("vertices").children("vertex")) {
    DVec3 point;
    for (int axis = 0; axis < 3; ++axis)
      read_numbers(vertex, std::array{"x", "y", "z"}[axis], {&point[axis], 1});
    points.emplace_back(point);
  }
  return points;
}

class PackageConverter {
 public:
  PackageConverter(const std::filesystem::path& path, GlbWriter& glb) : package_(path), glb_(glb) {}

  void convert() {
    const std::string part = find_model_part(package_);
    const pugi::xml_node model = package_.xml(part);
    declare_axes(UpAxis::Z, metres_in(model.attribute("unit").as_string("millimeter")));
    for (const pugi::xml_node item : model.child("build").children("item")) place(item, part, kNone, 0);
  }

 private:
  /// A group, and which of its values all the corners have. That is kNone if they differ.
  using Look = std::pair<const PropertyGroup*, uint32_t>;

  /// `reference` is an item of the build, or a component of an object.
  void place(pugi::xml_node reference, const std::string& own_part, uint32_t parent, uint32_t depth) {
    constexpr uint32_t kMostDepth = 64;
    if (depth == kMostDepth) throw std::runtime_error("the file is damaged: an object contains itself");
    const std::string part = reference.attribute("path").as_string(own_part.c_str());
    const Resources& resources = resources_.try_emplace(part, package_, part).first->second;
    const pugi::xml_node object = resources.object(read_index(reference, "objectid", kNone));
    const uint32_t node = glb_.add_node(object.attribute("name").value(), parent, read_placement(reference));
    for (const pugi::xml_node component : object.child("components").children("component"))
      place(component, part, node, depth + 1);
    if (!object.child("mesh").child("beamlattice").empty()) warn("beam lattices are left out");
    if (object.child("mesh").child("triangles").child("triangle").empty()) return;
    if (!meshes_.contains(object)) meshes_.emplace(object, write_mesh(object, resources));
    glb_.node(node).add("mesh", meshes_.at(object));
  }

  uint32_t write_mesh(pugi::xml_node object, const Resources& resources) {
    report_progress("converting meshes");
    const std::vector<Vec3> points = read_vertices(object.child("mesh"));
    std::map<uint32_t, Mesh> by_material;
    for (const pugi::xml_node triangle : object.child("mesh").child("triangles").children("triangle")) {
      const bool has_own = !triangle.attribute("p1").empty();
      const PropertyGroup* group = resources.group(
          (has_own && !triangle.attribute("pid").empty() ? triangle : object).attribute("pid").as_uint());
      const UVec3 values = group ? read_values(has_own ? triangle : object, *group) : UVec3(0);
      const Look look = look_of(group, values);
      Mesh& mesh = by_material[material_for(look)];
      const auto first = static_cast<uint32_t>(mesh.positions.size());
      mesh.triangles.emplace_back(first, first + 1, first + 2);
      for (int corner = 0; corner < 3; ++corner) {
        mesh.positions.push_back(
            points[read_index(triangle, std::array{"v1", "v2", "v3"}[corner], points.size())]);
        if (!group || look.second != kNone) continue;
        const Vec4 value = group->values[values[corner]];
        if (group->kind == PropertyGroup::Kind::Texture) mesh.uvs[0].emplace_back(value);
        if (group->kind == PropertyGroup::Kind::Colors) mesh.colors.push_back(value);
      }
    }
    Json primitives;
    for (auto& [material, mesh] : by_material)
      primitives.push(glb_.write_primitive({std::move(mesh), material}));
    return glb_.add_mesh(std::move(primitives));
  }

  static UVec3 read_values(pugi::xml_node element, const PropertyGroup& group) {
    const size_t count = group.values.size();
    const uint32_t first = read_index(element, "p1", count, element.attribute("pindex").as_uint());
    return {first, read_index(element, "p2", count, first), read_index(element, "p3", count, first)};
  }

  /// The colours of a short list become materials, which are easier to change than those of vertices.
  static Look look_of(const PropertyGroup* group, UVec3 values) {
    constexpr size_t kShortList = 32;
    if (!group || group->kind == PropertyGroup::Kind::Materials) return {group, values.x};
    const bool is_plain = group->kind == PropertyGroup::Kind::Colors && group->values.size() <= kShortList &&
                          values == UVec3(values.x);
    return {group, is_plain ? values.x : kNone};
  }

  uint32_t material_for(const Look& look) {
    const auto [entry, is_new] = materials_.try_emplace(look);
    if (!is_new) return entry->second;
    const auto [group, value] = look;
    const Vec4 color = !group ? Vec4(Vec3(0.7f), 1.0f) : value == kNone ? Vec4(1.0f) : group->values[value];
    MaterialDescription material{.name = !group           ? "Default"
                                         : value == kNone ? ""
                                                          : group->names[value],
                                 .is_see_through = color.a < 1.0f};
    material.fields.add("base_color", Vec3(color)).add("opacity", color.a);
    if (group && group->kind == PropertyGroup::Kind::Texture)
      material.maps.add("base_color", glb_.use_image(group->image));
    return entry->second = glb_.add_material(material);
  }

  Package package_;
  GlbWriter& glb_;
  std::map<std::string, Resources> resources_;
  std::map<pugi::xml_node, uint32_t> meshes_;
  std::map<Look, uint32_t> materials_;
};

}  // namespace

void convert_3mf(const std::filesystem::path& path, GlbWriter& glb) { PackageConverter(path, glb).convert(); }

}  // namespace glimmer::converters
