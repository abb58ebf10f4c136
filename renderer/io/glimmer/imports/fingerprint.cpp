#include "glimmer/io/glimmer/imports/fingerprint.h"

#include "glimmer/io/glimmer/imports/source.h"
#include "glimmer/io/glimmer/schema/schema.h"

namespace glimmer::native {
namespace {

/// Digests look at this many triangles or pixels at most, so a large model costs no more than a small one.
constexpr size_t kDigestSamples = 32;

/// The values must have no padding.
template <class... Values>
uint64_t digest_values(uint64_t digest, const Values&... values) {
  ((digest = scoped_id(digest, {reinterpret_cast<const char*>(&values), sizeof(values)})), ...);
  return digest;
}

uint64_t digest_name(std::string_view name) { return scoped_id(0, name); }

/// The step is odd, so that the samples do not all fall in one column of an image.
size_t sample_step(size_t count) { return (count / kDigestSamples) | 1; }

uint64_t digest_geometry(const Geometry& geometry) {
  uint64_t digest = digest_values(0, geometry.primitive_count(), geometry.bounds());
  const Mesh* mesh = geometry.as<Mesh>();
  if (!mesh) return digest;
  for (size_t index = 0; index < mesh->triangles.size(); index += sample_step(mesh->triangles.size())) {
    const uint32_t corner = mesh->triangles[index].x;
    digest = digest_values(digest, mesh->triangle(index));
    if (!mesh->colors.empty()) digest = digest_values(digest, mesh->colors[corner]);
    if (!mesh->uvs[0].empty()) digest = digest_values(digest, mesh->uvs[0][corner]);
  }
  return digest;
}

uint64_t digest_texture(const Texture& texture) {
  const auto digest_pixels = [&](const auto& image) {
    uint64_t digest = digest_values(0, image.size, texture.sampling.srgb);
    for (size_t index = 0; index < image.pixels.size(); index += sample_step(image.pixels.size()))
      digest = digest_values(digest, image.pixels[index]);
    return digest;
  };
  return std::visit(digest_pixels, *texture.image);
}

/// Fields that have their defaults are left out, so that adding a field changes no digest.
uint64_t digest_material(const Material& material, const Scene& scene) {
  static const MaterialParameters defaults;
  const MaterialParameters& parameters = material.parameters;
  uint64_t digest = 0;
  for (const MaterialField& field : material_fields()) {
    const auto add_value = [&](auto member) {
      if (parameters.*member != defaults.*member)
        digest += digest_values(digest_name(field.name), parameters.*member);
    };
    std::visit(add_value, field.member);
    const uint32_t texture = field.slot ? parameters.texture(*field.slot).texture : kNone;
    if (texture != kNone) digest += scoped_id(digest_texture(scene.textures[texture]), field.name);
  }
  return digest;
}

uint64_t digest_light(const PunctualLight& light) { return digest_name(print_json(changed_fields(light))); }

/// What a fingerprint is computed from. Digests are summed, so the order of children and users does not
/// matter.
struct FingerprintSums {
  Bounds box;
  uint64_t content = 0;
  uint64_t context = 0;
  uint64_t details = 0;

  void add_user(const Bounds& user_box, uint64_t user_name) {
    if (!user_box.empty() && is_finite(user_box.size())) box = merge(box, user_box);
    context += user_name;
  }
};

/// Rounds to four digits of the size, which is finer than any comparison and keeps the file easy to read.
Vec3 rounded_for_size(Vec3 value, Vec3 size) {
  if (max_component(size) <= 0.0f) return value;
  const double step = std::pow(10.0, std::floor(std::log10(double{max_component(size)})) - 3.0);
  return {glm::round(glm::dvec3(value) / step) * step + 0.0};  // Adding zero turns -0 into 0.
}

Fingerprint to_fingerprint(const FingerprintSums& sums) {
  const auto shorten = [](uint64_t digest) { return static_cast<uint32_t>(digest_values(0, digest) >> 32); };
  const bool has_box = !sums.box.empty() && is_finite(sums.box.size());
  const Vec3 center = has_box ? rounded_for_size(sums.box.center(), sums.box.size()) : Vec3(0.0f);
  const Vec3 size = has_box ? rounded_for_size(sums.box.size(), sums.box.size()) : Vec3(0.0f);
  return {center, size, shorten(sums.content), shorten(sums.context),
          shorten(digest_values(sums.details, center, size, sums.content, sums.context))};
}

Bounds placed_box(const Transform& transform, const Bounds& box) {
  return box.empty() ? merge(box, transform.translation) : transform_bounds(transform, box);
}

Bounds own_box(const Node& node, const Scene& scene) {
  return node.geometry == kNone ? Bounds() : scene.geometries[node.geometry]->bounds();
}

std::vector<FingerprintSums> node_sums(const Scene& scene) {
  std::vector<uint64_t> geometries;
  for (const auto& geometry : scene.geometries) geometries.push_back(digest_geometry(*geometry));
  std::vector<uint64_t> materials;
  for (const Material& material : scene.materials) materials.push_back(digest_material(material, scene));

  std::vector<FingerprintSums> all(scene.nodes.size());
  for (uint32_t index = scene.nodes.size(); index-- > 0;) {  // Children come after their parents.
    const Node& node = scene.nodes[index];
    FingerprintSums& sums = all[index];
    if (node.geometry != kNone) {
      sums.add_user(own_box(node, scene), digest_name(scene.materials[node.material].name));
      sums.content += scene.geometries[node.geometry]->primitive_count();
      sums.details += digest_values(geometries[node.geometry], materials[node.material]);
    }
    if (node.light != kNone) {
      sums.content += digest_light(scene.lights[node.light]);
      sums.context += digest_name(scene.lights[node.light].name);
    }
    sums.box = placed_box(node.transform, sums.box);
    sums.details = digest_values(sums.details, node.transform.linear, node.transform.translation);
    if (node.parent == kNone) continue;
    FingerprintSums& parent = all[node.parent];
    parent.add_user(sums.box, scoped_id(sums.context, node.name));
    parent.content += sums.content;
    parent.details += sums.details;
  }
  return all;
}

/// For the materials or the lights, which nodes refer to by `link`.
std::vector<FingerprintSums> sums_from_users(const Scene& scene, uint32_t count, uint32_t Node::* link) {
  const std::vector<Transform> transforms = world_transforms(scene);
  std::vector<FingerprintSums> all(count);
  for (uint32_t index = 0; index < scene.nodes.size(); ++index) {
    const Node& node = scene.nodes[index];
    if (node.*link >= count) continue;
    all[node.*link].add_user(placed_box(transforms[index], own_box(node, scene)), digest_name(node.name));
  }
  return all;
}

std::vector<FingerprintSums> material_sums(const Scene& scene) {
  std::vector<FingerprintSums> all = sums_from_users(scene, scene.materials.size(), &Node::material);
  for (uint32_t index = 0; index < all.size(); ++index)
    all[index].content = digest_material(scene.materials[index], scene);
  return all;
}

std::vector<FingerprintSums> light_sums(const Scene& scene) {
  std::vector<FingerprintSums> all = sums_from_users(scene, scene.lights.size(), &Node::light);
  for (uint32_t index = 0; index < all.size(); ++index)
    all[index].content = digest_light(scene.lights[index]);
  return all;
}

std::vector<FingerprintSums> image_sums(const Scene& scene) {
  const std::vector<FingerprintSums> materials =
      sums_from_users(scene, scene.materials.size(), &Node::material);
  std::vector<FingerprintSums> all(scene.textures.size());
  for (uint32_t index = 0; index < all.size(); ++index)
    all[index].content = digest_texture(scene.textures[index]);
  for (uint32_t index = 0; index < materials.size(); ++index) {
    const Material& material = scene.materials[index];
    for (const TextureField& field : texture_fields()) {
      const uint32_t texture = material.parameters.texture(field.slot).texture;
      if (texture == kNone) continue;
      all[texture].add_user(materials[index].box, scoped_id(digest_name(material.name), field.name));
    }
  }
  return all;
}

}  // namespace

std::vector<Fingerprint> fingerprints_of(const Scene& scene, PartKind kind) {
  constexpr PerPartKind<std::vector<FingerprintSums> (*)(const Scene&)> kSumsOf{
      {node_sums, material_sums, light_sums, image_sums}};
  std::vector<Fingerprint> fingerprints;
  for (const FingerprintSums& sums : kSumsOf[kind](scene)) fingerprints.push_back(to_fingerprint(sums));
  return fingerprints;
}

}  // namespace glimmer::native
