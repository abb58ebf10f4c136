#include "glimmer/io/gltf/write/bake.h"

#include <map>

#include "glimmer/io/gltf/write/texel_sites.h"
#include "glimmer/io/image/texels.h"
#include "glimmer/io/import/parallel.h"
#include "glimmer/scene/derived/derivation.h"
#include "glimmer/scene/mesh_edits.h"

namespace glimmer::gltf {
namespace {

/// One material's textures, as one mesh wears them.
class MaterialBaker {
 public:
  MaterialBaker(const Scene& scene, const MaterialParameters& material, const TexelSites& sites,
                ImageSize size)
      : scene_(scene), material_(prepare_for_lookups(material)), sites_(sites), size_(size) {}

  ByteImage bake(TextureSlot slot, bool is_color) const {
    const TextureBinding& binding = material_.texture(slot);
    const bool is_normal = slot == TextureSlot::Normal || slot == TextureSlot::ClearcoatNormal;
    const Vec3 mean = mix(binding.settings.low, binding.settings.high, binding.settings.mean);
    ByteImage image(size_, encode_texel({is_normal ? Vec3(0.5f, 0.5f, 1.0f) : mean, 1.0f}, is_color));
    run_jobs(size_.height, [&](size_t y) {
      for (uint32_t x = 0; x < size_.width; ++x) {
        const std::optional<TexelSite> site = sites_.at(x, y, binding.uv_set);
        if (!site) continue;
        const Vec4 texel =
            is_normal ? Vec4(0.5f + 0.5f * normal_at(slot, *site, x, y), 1.0f) : value_at(slot, *site);
        image.at(x, y) = encode_texel(texel, is_color);
      }
    });
    return image;
  }

 private:
  TextureValue read(const TextureBinding& binding, const TextureContext& context) const {
    return look_up_any(binding, context, [&](Vec2 uv, float /*footprint*/) {
      const Texture& texture = scene_.textures[binding.texture];
      return image_value(*texture.image, texture.sampling, uv);
    });
  }

  static Vec2 flat_direction(const TextureBinding& binding, Vec3 direction, const TexelSite& site) {
    return binding.reads_uvs() ? Vec2(direction) : Vec2(dot(direction, site.right), dot(direction, site.up));
  }

  Vec4 value_at(TextureSlot slot, const TexelSite& site) const {
    const TextureBinding& binding = material_.texture(slot);
    const TextureValue value = read(binding, site.context);
    if (slot != TextureSlot::Anisotropy) return value.color;
    const Vec3 direction = normalize_or({flat_direction(binding, value.direction, site), 0.0f}, Vec3(0.0f));
    return {0.5f + 0.5f * Vec2(direction), length(direction) * value.color.z, 1.0f};
  }

  /// It includes the map's strength, and for the base the bump too.
  Vec3 normal_at(TextureSlot slot, const TexelSite& site, uint32_t x, uint32_t y) const {
    const TextureBinding& binding = material_.texture(slot);
    Vec3 normal(0.0f, 0.0f, 1.0f);
    if (!binding.empty()) {
      const TextureValue value = read(binding, site.context);
      const float strength =
          slot == TextureSlot::Normal ? material_.normal_strength : material_.clearcoat_normal_strength;
      const float rise = binding.procedure == Procedure::None ? max(2.0f * value.color.z - 1.0f, 0.0f) : 1.0f;
      normal = normalize_or({strength * flat_direction(binding, value.direction, site), rise}, normal);
    }
    if (slot != TextureSlot::Normal || !material_.has_texture(TextureSlot::Bump)) return normal;
    const TexelSite here = sites_.at(x, y, material_.texture(TextureSlot::Bump).uv_set).value_or(site);
    const Vec2 slope(slope_along(here, here.right, here.uv_to_right),
                     slope_along(here, here.up, here.uv_to_up));
    return normalize_or(normal - Vec3(slope, 0.0f), normal);
  }

  float slope_along(const TexelSite& site, Vec3 direction, Vec2 uv_direction) const {
    const TextureBinding& binding = material_.texture(TextureSlot::Bump);
    const auto height = [&](float step) {
      TextureContext context = site.context;
      context.position += step * direction;
      context.uv += step * uv_direction;
      return channel_of(read(binding, context).color, binding.channel);
    };
    const float width = site.context.width;
    return material_.bump_height * (height(0.5f * width) - height(-0.5f * width)) / width;
  }

  const Scene& scene_;
  MaterialParameters material_;
  const TexelSites& sites_;
  ImageSize size_;
};

/// What is left of a material on a surface that has no UVs.
MaterialParameters with_mean_textures(const MaterialParameters& original) {
  MaterialParameters material = prepare_for_lookups(original);
  material.needs_placing = false;
  material.texture(TextureSlot::Bump) = {};
  for (const MaterialField& field : material_fields()) {
    if (!field.slot || !material.is_placed(*field.slot)) continue;
    const TextureBinding binding = std::exchange(material.texture(*field.slot), {});
    if (binding.procedure == Procedure::None) continue;
    const Vec3 mean = mix(binding.settings.low, binding.settings.high, binding.settings.mean);
    if (const auto* color = std::get_if<Vec3 MaterialParameters::*>(&field.member)) {
      material.*(*color) *= mean;
    } else if (field.lowest == 0.0f) {
      material.*std::get<float MaterialParameters::*>(field.member) *=
          channel_of({mean, 1.0f}, binding.channel);
    }
  }
  return material;
}

/// A mesh or a sphere, at a scale, in a material.
struct Wearer {
  uint32_t material;
  uint32_t geometry;
  std::array<float, 3> scale;

  auto operator<=>(const Wearer&) const = default;
};

/// Returns the new material.
uint32_t bake_material(Scene& scene, const Wearer& wearer, const Mesh& mesh, ImageSize size, Output& output) {
  const Material original = scene.materials[wearer.material];
  const TexelSites sites(mesh, {wearer.scale[0], wearer.scale[1], wearer.scale[2]}, size);
  if (sites.overlaps())
    output.warn("material " + original.name +
                " is baked onto UVs that overlap, so its pattern repeats there");
  const MaterialBaker baker(scene, original.parameters, sites, size);
  Material baked = original;
  MaterialParameters& parameters = baked.parameters;
  for (const MaterialField& field : material_fields()) {
    if (!field.slot || field.slot == TextureSlot::Bump) continue;
    const bool takes_bump = field.slot == TextureSlot::Normal && parameters.has_texture(TextureSlot::Bump);
    if (!takes_bump && !parameters.is_placed(*field.slot)) continue;
    const bool is_color = std::holds_alternative<Vec3 MaterialParameters::*>(field.member);
    const uint32_t texture =
        scene.textures.push_back({original.name + " " + std::string(field.name),
                                  std::make_shared<const AnyImage>(baker.bake(*field.slot, is_color)),
                                  {.srgb = is_color, .wrap_u = Wrap::Clamp, .wrap_v = Wrap::Clamp}});
    TextureBinding& binding = parameters.texture(*field.slot);
    binding = {.texture = texture, .channel = binding.channel, .uv_transform = sites.uv_transform()};
    if (field.slot == TextureSlot::Normal) parameters.normal_strength = 1.0f;
    if (field.slot == TextureSlot::ClearcoatNormal) parameters.clearcoat_normal_strength = 1.0f;
  }
  parameters.texture(TextureSlot::Bump) = {};
  return scene.materials.push_back(std::move(baked));
}

/// The images of many wearers are smaller, so that the file stays within reason.
ImageSize baked_size(size_t wearers) {
  uint32_t side = 2048;
  while (side > 64 && wearers * side * side > size_t{1} << 24) side /= 2;
  return {side, side};
}

/// Calls visit(node, material) for each material that a node has, or that a variant gives it.
void for_each_assignment(Scene& scene, const std::function<void(uint32_t, uint32_t&)>& visit) {
  for (uint32_t node = 0; node < scene.nodes.size(); ++node) {
    if (scene.nodes[node].geometry != kNone) visit(node, scene.nodes.edit(node).material);
  }
  for (uint32_t variant = 0; variant < scene.variants.size(); ++variant) {
    auto& assignments = scene.variants.edit(variant).assignments;
    for (uint32_t index = 0; index < assignments.size(); ++index) {
      const uint32_t node = assignments[index].node;
      if (scene.nodes[node].geometry != kNone) visit(node, assignments.edit(index).material);
    }
  }
}

}  // namespace

void bake_textures(Scene& scene, Output& output) {
  if (std::ranges::none_of(scene.materials, &MaterialParameters::has_placed_textures, &Material::parameters))
    return;
  const std::vector<Transform> transforms = world_transforms(scene);
  const auto wearer_of = [&](uint32_t node, uint32_t material) {
    const auto scale = [&](int axis) { return max(length(transforms[node].linear[axis]), 1e-20f); };
    return Wearer{material, scene.nodes[node].geometry, {scale(0), scale(1), scale(2)}};
  };
  std::map<Wearer, uint32_t> baked;
  for_each_assignment(scene, [&](uint32_t node, uint32_t material) {
    if (scene.materials[material].parameters.has_placed_textures())
      baked.emplace(wearer_of(node, material), material);
  });

  const uint32_t originals = scene.materials.size();
  for (auto& [wearer, material] : baked) {
    const SharedGeometry geometry = scene.geometries[wearer.geometry];
    const std::shared_ptr<const Mesh> mesh =
        geometry->as<Mesh>() || geometry->primitive_count() == 1 ? surface_of(geometry, {}) : nullptr;
    if (!mesh || mesh->uvs[0].empty()) {
      output.warn("material " + scene.materials[material].name +
                  " loses its procedures, projections and bump where there are no UVs to bake them onto");
      continue;
    }
    // A sphere must be written with the very UVs that it was baked for.
    if (!geometry->as<Mesh>())
      scene.geometries.edit(wearer.geometry) = std::make_shared<const Geometry>(*mesh);
    material = bake_material(scene, wearer, *mesh, baked_size(baked.size()), output);
  }
  for_each_assignment(scene, [&](uint32_t node, uint32_t& material) {
    if (const auto found = baked.find(wearer_of(node, material)); found != baked.end())
      material = found->second;
  });
  for (uint32_t index = 0; index < originals; ++index) {
    if (scene.materials[index].parameters.has_placed_textures())
      scene.materials.edit(index).parameters = with_mean_textures(scene.materials[index].parameters);
  }
}

}  // namespace glimmer::gltf
