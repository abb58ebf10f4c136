// Writes images, materials and the environment.
#include <utility>

#include "glimmer/io/glimmer/schema/embedded.h"
#include "glimmer/io/glimmer/writer/writer.h"
#include "glimmer/io/text.h"
#include "glimmer/scene/noted.h"
#include "glimmer/scene/sun_position.h"

namespace glimmer::native {
namespace {

size_t hash_of_image(const Json& image) {
  size_t hash = std::hash<std::string_view>()(image.text());
  for (const Json& item : image.items()) hash = 31 * hash + hash_of_image(item);
  for (const JsonMember& member : image.members()) hash = 31 * hash + hash_of_image(member.value);
  return hash;
}

/// Adds an image to the file's `images` section, and returns its key. Equal images share one entry.
std::string embed_image(const Json& image, const std::string& name, WriteContext& context) {
  const std::span<const JsonMember> embedded = context.images.members();
  for (size_t place = context.images_by_hash.size(); place < embedded.size(); ++place)
    context.images_by_hash.emplace(hash_of_image(embedded[place].value), place);
  for (auto [entry, end] = context.images_by_hash.equal_range(hash_of_image(image)); entry != end; ++entry) {
    if (embedded[entry->second].value == image) return embedded[entry->second].key;
  }
  std::string key = context.image_keys.take_own(name);
  context.images.add(key, image);
  return key;
}

/// Adds the field that gives the image. Returns the name that it then has by default.
template <class Pixels>
std::string refer_to_image(const std::shared_ptr<const Pixels>& image, const std::string& name, Json& entry,
                           WriteContext& context) {
  const Json* note = note_of<Json>(image);
  const auto [known, is_new] = context.keys.images.try_emplace(image.get());
  if (is_new && note && note->find("file")) {
    context.keys.images.erase(known);
    entry.add_missing(*note);
    return std::filesystem::path(note->find("file")->text()).filename();
  }
  if (is_new) {
    const std::string key = embed_image(note ? *note : image_json(*image), name, context);
    known->second = {key, key};
  }
  entry.add("image", known->second.key);
  return known->second.name;
}

struct BoundTexture {
  Texture texture;
  TextureBinding binding;  ///< Its index is cleared, so that bindings of two scenes can be compared.

  bool operator==(const BoundTexture&) const = default;
};

BoundTexture bound_texture(const Material& material, TextureSlot slot, const Scene& scene) {
  TextureBinding binding = material.parameters.texture(slot);
  const uint32_t index = std::exchange(binding.texture, kNone);
  if (binding.procedure != Procedure::None) return {{}, binding};
  return index == kNone ? BoundTexture{} : BoundTexture{scene.textures[index], binding};
}

Json texture_json(const BoundTexture& bound, bool is_color, WriteContext& context) {
  const Texture& texture = bound.texture;
  Json entry;
  if (const Procedure procedure = bound.binding.procedure; procedure != Procedure::None) {
    entry.add("procedure", split_choices(kProcedureNames)[static_cast<size_t>(procedure)]);
    entry.add_missing(changed_fields(TextureUse{.binding = bound.binding}, default_use(procedure)));
  }
  if (!texture.image) return entry;
  const std::string name = refer_to_image(texture.image.on_host(), texture.name, entry, context);
  entry.add_missing(changed_fields(TextureUse{texture.name, texture.sampling, bound.binding},
                                   {.name = name, .sampling = {.srgb = is_color}}));
  return entry;
}

/// Does for the environment's map what refer_to_image does for a texture.
std::string refer_to_map(const Environment& environment, Json& entry, WriteContext& context) {
  if (!environment.image_path.empty()) {
    entry.add("file", environment.image_path);
    return std::filesystem::path(environment.image_path).filename();
  }
  for (const UsedSource& used : context.keys.sources) {
    if (used.source.original.environment.image != environment.image) continue;
    entry.add("import", used.source.name);
    return used.source.original.environment.image_name;
  }
  return refer_to_image(environment.image, environment.image_name, entry, context);
}

}  // namespace

Json material_json(uint32_t index, const Material& base, const Scene& base_scene, WriteContext& context) {
  const Material& material = context.scene.materials[index];
  Json entry = material == base ? Json::object() : changed_fields(material, base);
  for (const TextureField& field : texture_fields()) {
    const BoundTexture texture = bound_texture(material, field.slot, context.scene);
    if (texture == bound_texture(base, field.slot, base_scene)) continue;
    entry.add(field.name, texture_json(texture, field.is_color, context));
  }
  restore_unmatched(entry, context.unmatched.materials, index);
  return entry;
}

Json environment_json(WriteContext& context) {
  Environment environment = context.scene.environment;
  const Json& missing = context.unmatched.environment;
  Environment base;
  Json entry;
  if (environment.image) {
    base = {.kind = EnvironmentKind::Image, .image_name = refer_to_map(environment, entry, context)};
  } else {
    if (environment.kind == EnvironmentKind::Image) environment.kind = EnvironmentKind::None;
    // Naming a map makes it the default kind, which is only right if it was in use when it went missing.
    if (!missing.empty() && !missing.find("kind")) base.kind = EnvironmentKind::Image;
  }
  if (environment.clock) {
    entry.add("sun_at", changed_fields(*environment.clock));
    base.daylight = with_sun_at(base.daylight, *environment.clock);
    if (base.kind == EnvironmentKind::None) base.kind = EnvironmentKind::Daylight;
  }
  entry.add_missing(changed_fields(environment, base));
  if (!environment.image) entry.add_missing(missing);
  return entry;
}

}  // namespace glimmer::native
