#include "viewer/materials/presets.h"

#include <set>

#include "glimmer/io/file_error.h"
#include "glimmer/io/glimmer/scene_file.h"
#include "glimmer/io/paths.h"
#include "glimmer/io/samples.h"
#include "viewer/materials/texture_edits.h"
#include "viewer/materials/variants.h"
#include "viewer/objects/arranging.h"
#include "viewer/objects/names.h"

namespace glimmer::viewer {
namespace {

namespace fs = std::filesystem;

std::vector<Preset> list_presets() {
  std::vector<Preset> presets;
  for (const Material& material : make_material_library().materials) {
    const std::string& name = material.name;
    const size_t colon = name.find(": ");
    presets.push_back({name.substr(0, colon), name.substr(colon + 2), material.parameters});
  }
  return presets;
}

/// Stands the preset's textures upright on the object, about its middle.
void center_textures(MaterialParameters& parameters, const TexturePlacement& object) {
  for (TextureBinding& binding : parameters.textures) {
    if (!binding.is_placed() || binding.reads_uvs()) continue;
    binding.placement.offset = object.offset;
    if (binding.placement.rotation == Vec3(0.0f)) binding.placement.rotation = object.rotation;
  }
}

fs::path unused_preset_file(const fs::path& folder, std::string name) {
  constexpr size_t kLongestName = 80;
  std::ranges::replace(name, '/', '-');
  const auto file_of = [&](const std::string& stem) { return folder / (stem + ".glimmer"); };
  const bool is_usable = !name.empty() && name.size() <= kLongestName && name.find('\0') == std::string::npos;
  return file_of(first_free_name(is_usable ? name : "Material",
                                 [&](const std::string& stem) { return exists(file_of(stem)); }));
}

}  // namespace

std::span<const Preset> material_presets() {
  static const std::vector<Preset> presets = list_presets();
  return presets;
}

OwnPresets read_own_presets(const fs::path& folder) {
  std::set<fs::path> files;
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
    if (lowercase_extension(entry.path()) == ".glimmer") files.insert(entry.path());
  }
  OwnPresets own;
  for (const fs::path& file : files) {
    try {
      const Scene scene = open_scene(file).scene;
      for (uint32_t index = 0; index < scene.materials.size(); ++index) {
        const CopiedMaterial copied = copy_material(scene, index);
        own.presets.push_back(
            {kOwnPresetGroup, scene.materials[index].name, copied.parameters, copied.textures});
      }
    } catch (const FileError& error) {
      own.warnings.emplace_back(error.what());
    }
  }
  return own;
}

fs::path save_own_preset(const fs::path& folder, const Scene& scene, uint32_t material) {
  CopiedMaterial copied = copy_material(scene, material);
  const MaterialUsers users = material_users(scene, material);
  if (users.size > 0.0f) copied.parameters.medium_density *= users.size;
  if (users.highest_value > 0.0f) copied.parameters.medium_density *= users.highest_value;
  const Vec3 upright = placement_around(scene, users.largest).rotation;
  for (TextureBinding& binding : copied.parameters.textures) {
    if (binding.placement.rotation == upright) binding.placement.rotation = Vec3(0.0f);
  }
  Scene alone;
  // A copy of an image has no file, so the library keeps it even if the project goes.
  for (Texture texture : copied.textures) {
    texture.image = std::make_shared<const AnyImage>(*texture.image);
    alone.textures.push_back(std::move(texture));
  }
  alone.materials.push_back({scene.materials[material].name, copied.parameters});
  fs::create_directories(folder);
  const fs::path file = unused_preset_file(folder, scene.materials[material].name);
  save_scene(file, alone);
  return file;
}

MaterialParameters apply_preset(const MaterialParameters& material, const Preset& preset,
                                const MaterialUsers& users) {
  MaterialParameters result = preset.parameters;
  if (users.size > 0.0f) result.medium_density /= users.size;
  if (users.highest_value > 0.0f) result.medium_density /= users.highest_value;
  if (result.edge_radius == 0.0f) result.edge_radius = material.edge_radius;
  if (material.texture(TextureSlot::Normal).texture != kNone && !result.has_texture(TextureSlot::Normal)) {
    result.normal_strength = material.normal_strength;
    result.texture(TextureSlot::Normal) = material.texture(TextureSlot::Normal);
  }
  // Plain blending is dropped, because files mostly use it to imitate glass and it would leave a new metal
  // see-through.
  if (material.alpha_mode == AlphaMode::Mask || material.has_texture(TextureSlot::Opacity)) {
    result.alpha_mode = material.alpha_mode;
    result.opacity = material.opacity;
    result.alpha_cutoff = material.alpha_cutoff;
    result.texture(TextureSlot::Opacity) = material.texture(TextureSlot::Opacity);
  }
  return clamp_to_ranges(result);
}

uint32_t dress_in_preset(Scene& scene, std::span<const uint32_t> nodes, const Preset& preset) {
  const std::vector<uint32_t> surfaces = surfaces_under(scene, nodes);
  if (surfaces.empty()) return kNone;
  const MaterialUsers users = users_among(scene, surfaces);
  Preset placed = preset;
  center_textures(placed.parameters, placement_around(scene, users.largest));
  for (TextureBinding& binding : placed.parameters.textures) {
    if (binding.texture != kNone)
      binding.texture = find_or_add_texture(scene, preset.textures[binding.texture]);
  }

  // One part's normal map and cut-out would not fit the UVs of parts that wore something else.
  const uint32_t worn = scene.nodes[surfaces.front()].material;
  const bool wear_one =
      std::ranges::all_of(surfaces, [&](uint32_t node) { return scene.nodes[node].material == worn; });
  const MaterialParameters parameters =
      apply_preset(wear_one ? scene.materials[worn].parameters : MaterialParameters{}, placed, users);
  if (nodes_wearing(scene, {&worn, 1}) == surfaces && !is_in_other_variant(scene, worn)) {
    scene.materials.edit(worn) = {"", parameters};
    scene.materials.edit(worn).name = unused_material_name(scene, preset.name);
    return worn;
  }
  const uint32_t added = scene.materials.push_back({unused_material_name(scene, preset.name), parameters});
  assign_material(scene, nodes, added);
  return added;
}

}  // namespace glimmer::viewer
