// Shapes: their kinds, the fields of recipes and meshes, and the limit on what they may cost.
#include "glimmer/io/glimmer/schema/embedded.h"
#include "glimmer/io/glimmer/schema/schema.h"
#include "glimmer/io/text.h"

namespace glimmer::native {
namespace {

// In Recipe's order, then those that list their primitives, and then in GridKind's order.
constexpr std::string_view kKinds =
    "sphere|box|plane|lathe|extrusion|torus|label|section|mesh|spheres|voxels|grid|cloud|cells";
constexpr size_t kMesh = std::variant_size_v<Recipe>;
constexpr size_t kSpheres = kMesh + 1;
constexpr size_t kVoxels = kSpheres + 1;
constexpr size_t kFirstGrid = kVoxels + 1;

constexpr NumberRange kSteps{3.0, 4096.0};
constexpr NumberRange kTurns{0.0, 1024.0};

void visit_recipe(Fields& fields, SphereRecipe& sphere) { fields.number("radius", sphere.radius); }

void visit_recipe(Fields& fields, BoxRecipe& box) {
  fields.number("size", box.size, {.lowest = 0.0, .uniform = true});
}

void visit_recipe(Fields& fields, PlaneRecipe& plane) {
  fields.number("center", plane.center);
  fields.number("across", plane.across);
  fields.number("up", plane.up);
}

void visit_recipe(Fields& fields, LatheRecipe& lathe) {
  fields.list("profile", lathe.profile);
  fields.number("steps", lathe.steps, kSteps);
  fields.number("flutes", lathe.flutes, kTurns);
  fields.number("flute_twist", lathe.flute_twist, {-kTurns.highest, kTurns.highest});
  fields.list("flute_depths", lathe.flute_depths, {-1.0, 1.0});
}

void visit_recipe(Fields& fields, ExtrusionRecipe& extrusion) {
  fields.list("profile", extrusion.profile);
  fields.number("width", extrusion.width, {.lowest = 0.0});
}

void visit_recipe(Fields& fields, TorusRecipe& torus) {
  fields.number("radius", torus.radius, {.lowest = 0.0});
  fields.number("tube_radius", torus.tube_radius, {.lowest = 0.0});
  fields.number("steps", torus.steps, kSteps);
  fields.number("turns", torus.turns, kTurns);
  fields.number("weave", torus.weave);
}

void visit_recipe(Fields& fields, LabelRecipe& label) {
  fields.number("size", label.size, {.lowest = 1e-9f, .highest = 1e9, .uniform = true});
  fields.number("depth", label.depth, {1e-9f, 1e9});
}

void visit_recipe(Fields& fields, SectionRecipe& section) {
  fields.flag("wedge", section.wedge);
  fields.choice("caps", section.caps, "own|material|none");
  fields.flag("crop", section.crop);
}

template <size_t Kind = 0>
Recipe default_recipe(size_t kind) {
  if constexpr (Kind + 1 < std::variant_size_v<Recipe>) {
    if (kind != Kind) return default_recipe<Kind + 1>(kind);
  }
  return Recipe(std::in_place_index<Kind>);
}

template <class T>
T read_rest(FieldReader& fields, T value) {
  visit_fields(fields, value);
  fields.finish();
  return value;
}

Geometry to_geometry(SphereList list, DVec3& origin) {
  const RelativePoints centers = make_relative(std::vector<DVec3>(list.spheres.begin(), list.spheres.end()));
  origin = centers.origin;
  ShapeSet shapes;
  for (const Vec3 center : centers.points)
    shapes.push_back(make_shape(Sphere{center, static_cast<float>(list.spheres[shapes.size()].w)}));
  return Geometry(std::move(shapes), std::move(list.colors));
}

SphereList to_list(const ShapeSet& shapes, const std::vector<Vec4>& colors, DVec3 origin) {
  SphereList list{.colors = colors};
  for (const Shape& shape : shapes) {
    visit_shape(shape, [&](const Sphere& sphere) {
      list.spheres.emplace_back(stated_point(sphere.center, origin), as_decimal(sphere.radius));
    });
  }
  return list;
}

/// A scan is nearly always an import's, and is then saved by that name.
SphereList to_list(const Scan& scan, DVec3 origin) {
  if (scan.has_splats()) throw std::invalid_argument("splats can be saved only as an import of their file");
  SphereList list;
  for (uint32_t index = 0; index < scan.size(); ++index) {
    if (scan.view().bounds(index).empty()) continue;
    const Sphere sphere = scan.view().sphere(index);
    list.spheres.emplace_back(stated_point(sphere.center, origin), as_decimal(sphere.radius));
    list.colors.push_back(scan.colors().of_point(index, sphere.center, {0, 1, 0}));
  }
  return list;
}

Json of_kind(size_t kind, Json fields) {
  const std::span<JsonMember> members = fields.add("kind", split_choices(kKinds)[kind]).members();
  std::rotate(members.begin(), members.end() - 1, members.end());
  return fields;
}

}  // namespace

void visit_fields(Fields& fields, Recipe& recipe) {
  std::visit([&](auto& kind) { visit_recipe(fields, kind); }, recipe);
}

void visit_fields(Fields& fields, RelativeMesh& relative) {
  auto& [mesh, origin] = relative;
  std::vector<DVec3> stated;
  stated.reserve(mesh.positions.size());
  for (const Vec3 position : mesh.positions) stated.push_back(stated_point(position, origin));
  fields.list("positions", stated);
  RelativePoints points = make_relative(stated);
  mesh.positions = std::move(points.points);
  origin = points.origin;
  fields.list("triangles", mesh.triangles, {0.0, UINT32_MAX});
  fields.list("normals", mesh.normals);
  fields.list("tangents", mesh.tangents);
  fields.list("colors", mesh.colors, {.lowest = 0.0});
  fields.list("uvs", mesh.uvs[0]);
  fields.list("second_uvs", mesh.uvs[1]);
}

void visit_fields(Fields& fields, SphereList& list) {
  fields.list("spheres", list.spheres);
  fields.list("colors", list.colors, {.lowest = 0.0});
}

void SizeBudget::spend(uint64_t vertices_or_pixels, const JsonView& place) {
  constexpr uint64_t kMax = 1u << 23;
  spent_ += vertices_or_pixels;
  if (spent_ <= kMax) return;
  place.fail("shapes and patterns come to over " + std::to_string(kMax) + " vertices and pixels");
}

std::shared_ptr<const Geometry> read_shape(const JsonView& object, SizeBudget& budget, DVec3& origin) try {
  origin = DVec3(0.0);
  FieldReader fields(object);
  const size_t kind = fields.require("kind").choice(kKinds);
  if (kind == kMesh) {
    RelativeMesh read = read_rest(fields, RelativeMesh{});
    origin = read.origin;
    return std::make_shared<const Geometry>(std::move(read.mesh));
  }
  if (kind == kSpheres)
    return std::make_shared<const Geometry>(to_geometry(read_rest(fields, SphereList{}), origin));
  if (kind == kVoxels) return std::make_shared<const Geometry>(read_voxel_blocks(fields, object, budget));
  if (kind >= kFirstGrid) {
    return std::make_shared<const Geometry>(std::make_shared<const Grid>(
        read_grid(static_cast<GridKind>(kind - kFirstGrid), object, fields, budget)));
  }
  const Recipe recipe = read_rest(fields, default_recipe(kind));
  budget.spend(vertex_count(recipe), object);
  return make_geometry(recipe);
} catch (const std::invalid_argument& error) {
  object.fail(error.what());
}

Json shape_json(const std::shared_ptr<const Geometry>& geometry, DVec3 origin) {
  if (const Recipe* recipe = recipe_of(geometry)) {
    return of_kind(recipe->index(), changed_fields(*recipe, default_recipe(recipe->index())));
  }
  return geometry->visit(
      [&](const Mesh& mesh) { return of_kind(kMesh, changed_fields(RelativeMesh{mesh, origin})); },
      [&](const ShapeSet& shapes) {
        return of_kind(kSpheres, changed_fields(to_list(shapes, geometry->shape_colors(), origin)));
      },
      [&](const Scan& scan) { return of_kind(kSpheres, changed_fields(to_list(scan, origin))); },
      [](const VoxelTree& tree) { return of_kind(kVoxels, voxel_blocks_json(tree)); },
      [](const Grid& grid) {
        return of_kind(kFirstGrid + static_cast<size_t>(kind_of(grid)), grid_json(grid));
      });
}

}  // namespace glimmer::native
