#include "glimmer/io/gltf/primitive.h"

#include <numeric>
#include <set>

#include "glimmer/io/import/triangulate.h"

namespace glimmer::gltf {
namespace {

std::vector<uint32_t> in_order(size_t count) {
  std::vector<uint32_t> indices(count);
  std::iota(indices.begin(), indices.end(), 0u);
  return indices;
}

void add_tangent_uv_sets(const JsonView& material, std::set<size_t>& sets) {
  const auto set_of = [](const JsonView& info) {
    return extension_of(info, "KHR_texture_transform")["texCoord"].whole(info["texCoord"].whole(0));
  };
  const JsonView normals = material["normalTexture"];
  const JsonView coat_normals = extension_of(material, "KHR_materials_clearcoat")["clearcoatNormalTexture"];
  const JsonView anisotropy = extension_of(material, "KHR_materials_anisotropy");
  if (coat_normals) sets.insert(set_of(coat_normals));
  if (normals || anisotropy) sets.insert(set_of(normals ? normals : anisotropy["anisotropyTexture"]));
}

}  // namespace

PrimitiveMode mode_of(const JsonView& primitive) {
  const size_t mode = primitive["mode"].whole(static_cast<size_t>(PrimitiveMode::Triangles));
  if (mode > static_cast<size_t>(PrimitiveMode::Fan)) primitive["mode"].fail("it is unknown");
  return static_cast<PrimitiveMode>(mode);
}

bool has_triangles(const JsonView& primitive) { return mode_of(primitive) >= PrimitiveMode::Triangles; }

std::optional<uint32_t> tangent_uv_set(const Document& document, const JsonView& primitive) {
  std::vector<JsonView> users = extension_of(primitive, "KHR_materials_variants")["mappings"].items();
  users.push_back(primitive);
  std::set<size_t> sets;
  for (const JsonView& user : users) {
    if (optional_index(user, "material"))
      add_tangent_uv_sets(document.at("materials", user["material"]), sets);
  }
  if (sets.size() != 1 || *sets.begin() >= kUvSetCount) return std::nullopt;
  return *sets.begin();
}

Primitive::Primitive(const Document& document, const JsonView& json) : document_(document), json_(json) {
  if (const JsonView compression = extension_of(json, "KHR_draco_mesh_compression"))
    draco_.emplace(document, compression);
  stored_count_ = accessor_of("POSITION", 3, 3).value().size();
  corners_ = read_corners();
  choose_vertices();
}

std::vector<uint32_t> Primitive::read_corners() const {
  if (draco_ && !draco_->corners().empty()) {
    if (!draco_->attribute("POSITION")) json_.fail("its triangles are compressed, but its positions are not");
    return draco_->corners();
  }
  if (!optional_index(json_, "indices")) {
    document_.claim_memory(stored_count_, sizeof(uint32_t));
    return in_order(stored_count_);
  }
  const Accessor indices(document_, json_["indices"], 1, 1);
  document_.claim_memory(indices.size(), sizeof(uint32_t));
  return indices.indices(stored_count_);
}

/// Keeps only the vertices that are used, since many primitives may each use a small part of one long list.
void Primitive::choose_vertices() {
  if (corners_.size() >= stored_count_) {
    vertices_ = in_order(stored_count_);
    return;
  }
  vertices_ = corners_;
  std::ranges::sort(vertices_);
  vertices_.erase(std::unique(vertices_.begin(), vertices_.end()), vertices_.end());
  for (uint32_t& corner : corners_) corner = std::ranges::lower_bound(vertices_, corner) - vertices_.begin();
}

Mesh Primitive::to_mesh() const {
  Mesh mesh{.positions = attribute<Vec3>("POSITION"),
            .normals = attribute<Vec3>("NORMAL"),
            .colors = attribute<Vec4>("COLOR_0", 3),
            .uvs = {attribute<Vec2>("TEXCOORD_0"), attribute<Vec2>("TEXCOORD_1")}};
  if (!mesh.normals.empty()) mesh.tangents = attribute<Vec4>("TANGENT");

  const PrimitiveMode mode = mode_of(json_);
  if (!has_triangles(json_)) return mesh;
  if (mode == PrimitiveMode::Triangles || draco_) {  // Draco gives a list, whatever it was given.
    if (corners_.size() % 3 != 0)
      json_.fail(std::to_string(corners_.size()) + " corners are not whole triangles");
    mesh.triangles.reserve(corners_.size() / 3);
    for (size_t first = 0; first < corners_.size(); first += 3)
      mesh.triangles.emplace_back(corners_[first], corners_[first + 1], corners_[first + 2]);
  } else {
    (mode == PrimitiveMode::Strip ? append_strip : append_fan)(corners_, mesh.triangles);
  }
  return mesh;
}

std::vector<Segment> Primitive::segments() const {
  const PrimitiveMode mode = mode_of(json_);
  std::vector<Segment> segments;
  if (mode == PrimitiveMode::Points || has_triangles(json_)) return segments;
  for (size_t first = 0; first + 1 < corners_.size(); first += mode == PrimitiveMode::Lines ? 2 : 1)
    segments.emplace_back(corners_[first], corners_[first + 1]);
  if (mode == PrimitiveMode::LineLoop && corners_.size() > 2)
    segments.emplace_back(corners_.back(), corners_.front());
  return segments;
}

std::vector<float> Primitive::radii() const {
  std::vector<float> radii;
  if (!is_from_glimmer(document_)) return radii;
  for (const Vec4 value : gather(accessor_of("_RADIUS", 1, 1))) radii.push_back(std::abs(value.x));
  return radii;
}

std::vector<Vec4> Primitive::displacements(size_t target, std::string_view name) const {
  if (target >= json_["targets"].size()) return {};
  const JsonView index = json_["targets"].item(target)[name];
  return index ? gather(Accessor(document_, index, 3, 4)) : std::vector<Vec4>();
}

std::optional<Accessor> Primitive::accessor_of(std::string_view name, size_t fewest, size_t most) const {
  const JsonView index = json_["attributes"][name];
  if (!index) return std::nullopt;
  const std::optional<Layout> decompressed = draco_ ? draco_->attribute(name) : std::nullopt;
  return Accessor(document_, index, fewest, most, decompressed ? &*decompressed : nullptr);
}

std::vector<Vec4> Primitive::gather(const std::optional<Accessor>& accessor) const {
  if (!accessor) return {};
  accessor->require_size(stored_count_, "vertices");
  document_.claim_memory(vertices_.size(), sizeof(Vec4));
  std::vector<Vec4> values;
  values.reserve(vertices_.size());
  for (const uint32_t vertex : vertices_) values.push_back(accessor->vector(vertex));
  return values;
}

}  // namespace glimmer::gltf
