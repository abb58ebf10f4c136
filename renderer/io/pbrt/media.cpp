#include "glimmer/io/pbrt/media.h"

#include "glimmer/io/text.h"
#include "glimmer/scene/mesh_shapes.h"

namespace glimmer::pbrt {
namespace {

/// A mesh's area and volume, and whether it is closed, by the divergence theorem.
struct Enclosure {
  glm::dvec3 opening{0.0};  ///< The sum of its areas as vectors, which is zero if it is closed.
  double area = 0.0;
  double volume = 0.0;  ///< Negative if it faces inward.

  explicit Enclosure(const Mesh& mesh) {
    for (size_t index = 0; index < mesh.triangles.size(); ++index) {
      const Triangle triangle = mesh.triangle(index);
      const glm::dvec3 face(0.5f * triangle.scaled_normal());
      opening += face;
      area += length(face);
      volume += dot(face, glm::dvec3(triangle.a - mesh.positions[0])) / 3.0;
    }
  }

  bool is_closed() const { return length(opening) < 0.01 * area; }
};

void append_walls(const Mesh& mesh, const Transform& to_world, bool flips, Mesh& walls) {
  const auto first = static_cast<uint32_t>(walls.positions.size());
  for (const Vec3 position : mesh.positions) walls.positions.push_back(transform_point(to_world, position));
  for (const UVec3 corners : mesh.triangles)
    walls.triangles.push_back(first + (flips ? UVec3(corners.x, corners.z, corners.y) : corners));
}

std::shared_ptr<const Geometry> with_reversed_faces(const Piece& piece) {
  if (const Mesh* mesh = piece.geometry->as<Mesh>()) {
    Mesh turned;
    append_walls(*mesh, {}, true, turned);
    return std::make_shared<const Geometry>(std::move(turned));
  }
  const float radius = std::abs(piece.shapes[0].statement.real("radius", 1.0f));
  return std::make_shared<const Geometry>(ShapeSet{make_shape(Sphere{.radius = radius})});
}

bool lets_light_through(const MaterialParameters& surface) {
  return surface.transmission > 0.0f || surface.diffuse_transmission > 0.0f || surface.opacity < 1.0f;
}

/// The part of `room` that is behind the walls, along the axis that they face most.
Bounds behind_walls(Bounds room, const Mesh& walls, glm::dvec3 opening) {
  int axis = 0;
  for (const int other : {1, 2}) axis = std::abs(opening[other]) > std::abs(opening[axis]) ? other : axis;
  Bounds extent;
  for (const Vec3 position : walls.positions) extent = merge(extent, position);
  if (opening[axis] > 0.0) room.upper[axis] = extent.upper[axis];
  if (opening[axis] < 0.0) room.lower[axis] = extent.lower[axis];
  return room;
}

}  // namespace

uint32_t medium_slot(const std::string& name, const Statement& statement, Description& description) {
  if (name.empty()) return kNone;
  const auto [slot, is_new] = description.named_media.emplace(name, description.media.size());
  if (is_new)
    description.media.push_back(
        {{.keyword = statement.keyword, .file = statement.file, .line = statement.line}});
  return slot->second;
}

Media::Media(const Description& description, Import& import) : description_(description), import_(import) {
  for (const auto& [name, slot] : description.named_media) {
    const Statement& statement = description.media[slot].statement;
    if (statement.keyword == "MediumInterface") statement.fail(excerpt(name) + " is never defined");
  }
  const auto use = [&](uint32_t medium) {
    if (medium != kNone && !used_.contains(medium))
      used_[medium].medium = to_medium(description.media[medium].statement, import);
  };
  if (const auto camera = description.options.find("Camera"); camera != description.options.end())
    around_camera_ = camera->second.attributes.outside;
  use(around_camera_);
  for (const auto& [shape, attributes] : description.shapes) {
    use(attributes.inside);
    use(attributes.outside);
    if (attributes.inside == attributes.outside) continue;
    for (const uint32_t medium : {attributes.inside, attributes.outside}) {
      if (medium != kNone) used_[medium].boundary_materials.insert(attributes.material);
    }
  }
}

uint32_t Media::material_of(uint32_t medium) {
  UsedMedium& used = used_.at(medium);
  if (used.material == kNone)
    used.material = import_.builder().add_material(name_of(medium), used.medium.parameters);
  return used.material;
}

void Media::fill_solid(const Attributes& attributes, MaterialParameters& surface) const {
  if (!surface.is_solid() || attributes.inside == attributes.outside || !is_homogeneous(attributes.inside))
    return;
  const UsedMedium& used = used_.at(attributes.inside);
  const MaterialParameters& medium = used.medium.parameters;
  surface.medium_density = medium.medium_density;
  surface.medium_extinction = medium.medium_extinction;
  surface.medium_albedo = medium.medium_albedo;
  surface.medium_anisotropy = medium.medium_anisotropy;
  surface.medium_emission_color = medium.medium_emission_color;
  surface.medium_emission_strength = medium.medium_emission_strength;
  // A path then remembers that it is inside, which is safe only if it must leave by the same material.
  surface.nests = used.boundary_materials.size() == 1;
}

std::optional<Node> Media::enclose(const Piece& piece, Node surface) {
  const Attributes& attributes = piece.shapes[0].attributes;
  if (attributes.inside == attributes.outside) return std::nullopt;
  if (surface.material != kNone) {
    const MaterialParameters& parameters = import_.scene().materials[surface.material].parameters;
    if (parameters.is_solid() || !lets_light_through(parameters)) return std::nullopt;
  }
  bool faces_inward = attributes.reversed;
  if (const Mesh* mesh = piece.geometry->as<Mesh>()) {
    const Enclosure enclosure(*mesh);
    faces_inward = enclosure.volume < 0.0;
    if (!enclosure.is_closed()) {
      add_walls(*mesh, surface.transform, attributes);
      return std::nullopt;
    }
  }
  const uint32_t within = faces_inward ? attributes.outside : attributes.inside;
  const uint32_t around = faces_inward ? attributes.inside : attributes.outside;
  if (is_homogeneous(around))
    import_.warn("the medium " + excerpt(name_of(around)) + " also fills the shapes within it");
  if (!is_homogeneous(within)) return std::nullopt;
  used_.at(within).is_enclosed = true;
  surface.name = name_of(within);
  surface.material = material_of(within);
  surface.geometry =
      import_.scene().geometries.push_back(faces_inward ? with_reversed_faces(piece) : piece.geometry);
  return surface;
}

void Media::add_walls(const Mesh& mesh, const Transform& to_world, const Attributes& attributes) {
  const bool mirrors = determinant(to_world.linear) < 0.0f;
  for (const uint32_t medium : {attributes.inside, attributes.outside}) {
    if (!is_homogeneous(medium)) continue;
    if (attributes.object == kNone) {
      append_walls(mesh, to_world, mirrors != (medium == attributes.outside), used_.at(medium).open_walls);
    } else {
      import_.warn("a medium behind an open shape of an object is left out");
    }
  }
}

void Media::add_grids() {
  for (const auto& [index, used] : used_) {
    if (!used.medium.grid) continue;
    const auto& [statement, attributes] = description_.media[index];
    if (!is_finite(precise_inverse(used.medium.grid->placement.linear))) statement.fail("its box is flat");
    import_.add_node(
        {.name = name_of(index),
         .transform = attributes.transform,
         .geometry = import_.scene().geometries.push_back(std::make_shared<const Geometry>(used.medium.grid)),
         .material = material_of(index)});
  }
}

void Media::add_open_fog() {
  if (used_.empty()) return;
  const Bounds scene = summarize(import_.scene()).bounds;
  for (auto& [index, used] : used_) {
    const Enclosure walls(used.open_walls);
    const bool is_open = walls.area > 0.0 && !walls.is_closed();
    const bool has_camera = index == around_camera_;
    if (walls.is_closed() && walls.volume > 0.0) {
      import_.builder().add_mesh(name_of(index), std::move(used.open_walls), material_of(index));
    } else if (is_open || (has_camera && is_homogeneous(index) && !used.is_enclosed)) {
      Bounds room = has_camera ? merge(scene, import_.scene().camera.eye) : scene;
      for (const Vec3 position : used.open_walls.positions) room = merge(room, position);
      room = padded(room, Vec3((has_camera ? 1.0f : 0.01f) * length(room.size())));
      if (is_open) room = behind_walls(room, used.open_walls, walls.opening);
      import_.builder().add_mesh(name_of(index), make_box(room.size()), material_of(index),
                                 translation(room.center()));
      import_.warn("no shape encloses the medium " + excerpt(name_of(index)) +
                   ", so it fills a box around the scene" + (is_open ? ", up to its boundary" : ""));
    }
  }
}

}  // namespace glimmer::pbrt
