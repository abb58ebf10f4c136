// Images, materials and the environment.
#include <utility>

#include "glimmer/io/glimmer/schema/embedded.h"
#include "glimmer/io/glimmer/writer/writer.h"
#include "glimmer/scene/noted.h"

namespace glimmer::native {
namespace {

size_t hash_of_image(const Json& image) {
  size_t hash = std::hash<std::string_view>()(image.text());
  for (const Json& item : image.items()) hash = 31 * hash + hash_of_image(item);
  for (const JsonMember& member : image.members()) hash = 31 * hash + hash_of_image(member.value);
  return hash;
}

/// Equal images share one entry.
std::string hold_image(const Json& image, const std::string& name, Writing& writing) {
  const std::span<const JsonMember> held = writing.images.members();
  for (size_t place = writing.images_by_hash.size(); place < held.size(); ++place)
    writing.images_by_hash.emplace(hash_of_image(held[place].value), place);
  for (auto [entry, end] = writing.images_by_hash.equal_range(hash_of_image(image)); entry != end; ++entry) {
    if (held[entry->second].value == image) return held[entry->second].key;
  }
  std::string key = writing.image_keys.take_own(name);
  writing.images.add(key, image);
  return key;
}

/// Adds the field that gives the image. Returns the name that it then has by default.
template <class Pixels>
std::string refer_to_image(const std::shared_ptr<const Pixels>& image, const std::string& name, Json& entry,
                           Writing& writing) {
  const Json* note = note_of<Json>(image);
  const auto [known, is_new] = writing.keys.images.try_emplace(image.get());
  if (is_new && note && note->find("file")) {
    writing.keys.images.erase(known);
    entry.add_missing(*note);
    return std::filesystem::path(note->find("file")->text()).filename();
  }
  if (is_new) {
    const std::string key = hold_image(note ? *note : image_json(*image), name, writing);
    known->second = {key, key};
  }
  entry.add("image", known->second.key);
  return known->second.name;
}

struct BoundTexture {
  Texture texture;
  TextureBinding binding;  ///< Less its index, so that those of two scenes can be compared.

  bool operator==(const BoundTexture&) const = default;
};

BoundTexture bound_texture(const Material& material, TextureSlot slot, const Scene& scene) {
  TextureBinding binding = material.parameters.texture(slot);
  const uint32_t index = std::exchange(binding.texture, kNone);
  return index == kNone ? BoundTexture{} : BoundTexture{scene.textures[index], binding};
}

Json texture_json(const BoundTexture& bound, bool is_color, Writing& writing) {
  const Texture& texture = bound.texture;
  Json entry;
  if (!texture.image) return entry;
  const std::string name = refer_to_image(texture.image, texture.name, entry, writing);
  entry.add_missing(changed_fields(TextureUse{texture.name, texture.sampling, bound.binding},
                                   {.name = name, .sampling = {.srgb = is_color}}));
  return entry;
}

/// As refer_to_image.
std::string refer_to_map(const Environment& environment, Json& entry, Writing& writing) {
  if (!environment.image_path.empty()) {
    entry.add("file", environment.image_path);
    return std::filesystem::path(environment.image_path).filename();
  }
  for (const UsedSource& used : writing.keys.sources) {
    if (used.source.original.environment.image != environment.image) continue;
    entry.add("import", used.source.name);
    return used.source.original.environment.image_name;
  }
  return refer_to_image(environment.image, environment.image_name, entry, writing);
}

}  // namespace

Json material_json(uint32_t index, const Material& base, const Scene& base_scene, Writing& writing) {
  const Material& material = writing.scene.materials[index];
  Json entry = material == base ? Json::object() : changed_fields(material, base);
  for (const TextureField& field : texture_fields()) {
    const BoundTexture texture = bound_texture(material, field.slot, writing.scene);
    if (texture == bound_texture(base, field.slot, base_scene)) continue;
    entry.add(field.name, texture_json(texture, field.is_color, writing));
  }
  restore_unmatched(entry, writing.unmatched.materials, index);
  return entry;
}

Json environment_json(Writing& writing) {
  Environment environment = writing.scene.environment;
  const Json& missing = writing.unmatched.environment;
  Environment base;
  Json entry;
  if (environment.image) {
    base = {.kind = EnvironmentKind::Image, .image_name = refer_to_map(environment, entry, writing)};
  } else {
    if (environment.kind == EnvironmentKind::Image) environment.kind = EnvironmentKind::None;
    // Naming a map makes it the default kind, which is only right if it was in use when it went missing.
    if (!missing.empty() && !missing.find("kind")) base.kind = EnvironmentKind::Image;
  }
  entry.add_missing(changed_fields(environment, base));
  if (!environment.image) entry.add_missing(missing);
  return entry;
}

}  // namespace glimmer::native
