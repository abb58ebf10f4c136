#include "glimmer/io/gltf/pointers.h"

#include "glimmer/io/gltf/material_extensions.h"
#include "glimmer/io/text.h"
#include "glimmer/scene/curves.h"

namespace glimmer::gltf {
namespace {

constexpr float kDegreesInRadian = 180.0f / kPi;

/// Says that some of the numbers at a pointer are a member's, once they are multiplied by `factor`.
template <class Owner>
struct PointedMember {
  std::string pointer;
  PropertyTrack<Owner>::Member member;
  float factor = 1.0f;
  size_t first = 0;
};

std::vector<PointedMember<MaterialParameters>> pointed_material_members() {
  using Parameters = MaterialParameters;
  std::vector<PointedMember<Parameters>> members{
      {"pbrMetallicRoughness/baseColorFactor", &Parameters::base_color},
      {"pbrMetallicRoughness/baseColorFactor", &Parameters::opacity, 1.0f, 3},
      {"pbrMetallicRoughness/metallicFactor", &Parameters::metallic},
      {"pbrMetallicRoughness/roughnessFactor", &Parameters::roughness},
      {"alphaCutoff", &Parameters::alpha_cutoff},
      {"emissiveFactor", &Parameters::emission_color},
      {"normalTexture/scale", &Parameters::normal_strength},
      {"extensions/KHR_materials_emissive_strength/emissiveStrength", &Parameters::emission_strength},
      {"extensions/KHR_materials_anisotropy/anisotropyRotation", &Parameters::anisotropy_rotation,
       kDegreesInRadian},
      {"extensions/KHR_materials_clearcoat/clearcoatNormalTexture/scale",
       &Parameters::clearcoat_normal_strength}};
  for (const ExtensionFactor& row : kExtensionFactors)
    members.push_back({std::string("extensions/") + row.extension + '/' + row.key, row.member});
  return members;
}

/// The slots that read each textureInfo, by its pointer.
std::multimap<std::string, TextureSlot> pointed_slots() {
  std::multimap<std::string, TextureSlot> slots{
      {"pbrMetallicRoughness/baseColorTexture", TextureSlot::BaseColor},
      {"pbrMetallicRoughness/baseColorTexture", TextureSlot::Opacity},
      {"pbrMetallicRoughness/metallicRoughnessTexture", TextureSlot::Metallic},
      {"pbrMetallicRoughness/metallicRoughnessTexture", TextureSlot::Roughness},
      {"emissiveTexture", TextureSlot::Emission},
      {"normalTexture", TextureSlot::Normal}};
  for (const ExtensionTexture& row : kExtensionTextures)
    slots.emplace(std::string("extensions/") + row.extension + '/' + row.key, row.slot);
  return slots;
}

/// Returns whether any member is at the pointer. A curve that is too narrow for one is passed over.
template <class Owner>
bool add_tracks(const std::vector<PointedMember<Owner>>& members, std::string_view pointer,
                const PointerTrack& track, std::vector<PropertyTrack<Owner>>& tracks) {
  const size_t stride = curve_width(track.curve);
  bool is_known = false;
  for (const auto& [known, member, factor, first] : members) {
    const size_t width = member.index() == 0 ? 1 : 3;
    if (known != pointer || first + width > stride) continue;
    is_known = true;
    Curve curve{track.curve.interpolation, track.curve.times};
    for (size_t start = first; start < track.curve.values.size(); start += stride) {
      for (const float value : std::span(track.curve.values).subspan(start, width))
        curve.values.push_back(factor * value);
    }
    tracks.push_back({track.clip, member, std::move(curve)});
  }
  return is_known;
}

JsonView follow_pointer(JsonView object, std::string_view pointer) {
  for (size_t slash = 0; slash != std::string_view::npos; pointer.remove_prefix(slash + 1)) {
    slash = pointer.find('/');
    object = object[pointer.substr(0, slash)];
  }
  return object;
}

bool add_uv_tracks(const JsonView& source, std::string_view pointer, const PointerTrack& track,
                   MaterialAnimation& animation) {
  static const auto slots = pointed_slots();
  constexpr std::string_view kTransform = "/extensions/KHR_texture_transform/";
  const size_t place = pointer.find(kTransform);
  if (place == std::string_view::npos) return false;
  const std::string_view key = pointer.substr(place + kTransform.size());
  if ((key != "offset" && key != "scale" && key != "rotation") ||
      curve_width(track.curve) != (key == "rotation" ? 1 : 2))
    return false;
  const auto [first, last] = slots.equal_range(std::string(pointer.substr(0, place)));
  for (auto entry = first; entry != last; ++entry) {
    const auto [moving, is_new] = animation.placements.try_emplace(entry->second);
    if (is_new)
      moving->second.rest =
          read_uv_placement(extension_of(follow_pointer(source, entry->first), "KHR_texture_transform"));
    UvTrack& added = moving->second.tracks.emplace_back(UvTrack{track.clip});
    (key == "offset" ? added.offset : key == "scale" ? added.scale : added.rotation) = track.curve;
  }
  return first != last;
}

/// The reader's shortcuts for a material that stands still do not hold once its factors change.
void prepare_for_tracks(const JsonView& source, MaterialAnimation& animation, MaterialParameters& material) {
  using Member = PropertyTrack<MaterialParameters>::Member;
  const auto changes = [&](Member member) {
    return std::ranges::count(animation.tracks, member, &PropertyTrack<MaterialParameters>::member) > 0;
  };
  if (changes(&MaterialParameters::emission_color) || changes(&MaterialParameters::emission_strength)) {
    material.emission_color = source["emissiveFactor"].vector(Vec3(0.0f));
    material.emission_strength =
        extension_of(source, "KHR_materials_emissive_strength")["emissiveStrength"].number(1.0f);
  }
  const JsonView volume = extension_of(source, "KHR_materials_volume");
  if (changes(&MaterialParameters::transmission) || changes(&MaterialParameters::diffuse_transmission))
    material.thin_walled = volume["thicknessFactor"].number(0.0f) <= 0.0f;
  if (!volume["attenuationDistance"] && !changes(&MaterialParameters::attenuation_distance)) {
    std::erase_if(animation.tracks, [](const auto& track) {
      return track.member == Member(&MaterialParameters::attenuation_color);
    });
  }
  material = clamp_to_ranges(material);
}

}  // namespace

std::vector<std::pair<std::string_view, const PointerTrack*>> tracks_of(const PointerTracks& tracks,
                                                                        std::string_view array,
                                                                        size_t index) {
  const std::string start = std::string(array) + '/' + std::to_string(index) + '/';
  std::vector<std::pair<std::string_view, const PointerTrack*>> found;
  for (auto entry = tracks.lower_bound(start); entry != tracks.end() && entry->first.starts_with(start);
       ++entry)
    found.emplace_back(std::string_view(entry->first).substr(start.size()), &entry->second);
  return found;
}

void animate_material(const PointerTracks& tracks, const JsonView& source, size_t index, Material& material,
                      Import& import) {
  static const auto members = pointed_material_members();
  MaterialAnimation animation;
  for (const auto& [pointer, track] : tracks_of(tracks, "/materials", index)) {
    // The path tracer finds the real occlusion and the real thickness.
    const bool is_idle =
        pointer.starts_with("occlusionTexture") || pointer.find("/thickness") != std::string_view::npos;
    if (!is_idle && !add_tracks(members, pointer, *track, animation.tracks) &&
        !add_uv_tracks(source, pointer, *track, animation))
      import.warn("animations of a material's " + excerpt(pointer) + " are ignored");
  }
  if (animation.tracks.empty() && animation.placements.empty()) return;
  prepare_for_tracks(source, animation, material.parameters);
  material.animation = std::make_shared<const MaterialAnimation>(std::move(animation));
}

void animate_light(const PointerTracks& tracks, size_t index, float lumens, PunctualLight& light,
                   Import& import) {
  const std::vector<PointedMember<PunctualLight>> members{
      {"color", &PunctualLight::color},
      {"intensity", &PunctualLight::intensity, 1.0f / lumens},
      {"range", &PunctualLight::range},
      {"spot/innerConeAngle", &PunctualLight::inner_angle, kDegreesInRadian},
      {"spot/outerConeAngle", &PunctualLight::outer_angle, kDegreesInRadian}};
  LightAnimation animation;
  for (const auto& [pointer, track] : tracks_of(tracks, "/extensions/KHR_lights_punctual/lights", index)) {
    if (!add_tracks(members, pointer, *track, animation.tracks))
      import.warn("animations of a light's " + excerpt(pointer) + " are ignored");
  }
  if (!animation.tracks.empty())
    light.animation = std::make_shared<const LightAnimation>(std::move(animation));
}

}  // namespace glimmer::gltf
