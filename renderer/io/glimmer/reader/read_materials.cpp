// Images, materials and the environment.
#include "glimmer/io/file_error.h"
#include "glimmer/io/glimmer/reader/reader.h"

namespace glimmer::native {
namespace {

/// The one of the fields that is given, if any.
std::optional<JsonView> take_one_of(FieldReader& fields, std::initializer_list<std::string_view> names) {
  std::optional<JsonView> given;
  for (const std::string_view name : names) {
    const std::optional<JsonView> field = fields.take(name);
    if (field && given) field->fail("it cannot be given together with '" + given->key() + "'");
    if (field) given = field;
  }
  return given;
}

/// Without an image, and with a warning, if that is missing.
Texture find_image(const JsonView& reference, ImageContent content, Reading& reading) {
  if (reference.key() == "image") {
    const uint32_t index = reading.find(reading.image_keys, reference);
    return index == kNone ? Texture{} : reading.images[index];
  }
  const std::filesystem::path path = reference.text();
  const auto [file, is_new] = reading.image_files.try_emplace({path, content});
  try {
    if (is_new) file->second = read_image_file(path, content);
  } catch (const FileError& error) {
    reading.warnings.push_back(reference.warning(std::string("the texture is left out: ") + error.what()));
  }
  return {path.filename(), file->second};
}

uint32_t add_texture(const Texture& texture, Reading& reading) {
  SharedVector<Texture>& textures = reading.scene.textures;
  for (uint32_t& next = reading.indexed_textures; next < textures.size(); ++next)
    reading.textures_by_image.emplace(textures[next].image.get(), next);
  for (auto [entry, end] = reading.textures_by_image.equal_range(texture.image.get()); entry != end;
       ++entry) {
    if (textures[entry->second] == texture) return entry->second;
  }
  return textures.push_back(texture);
}

/// Nothing if its image is missing.
std::optional<TextureBinding> read_texture(const JsonView& entry, bool is_color, Reading& reading) {
  if (entry.is_null()) return TextureBinding{};
  FieldReader fields(entry);
  const std::optional<JsonView> reference = take_one_of(fields, {"file", "image"});
  const std::optional<JsonView> srgb = fields.take("srgb");
  const Texture image = find_image(reference ? *reference : fields.require("file"),
                                   content_of(srgb ? srgb->boolean() : is_color), reading);
  TextureUse use{.name = image.name, .sampling = {.srgb = is_color}};
  visit_fields(fields, use);
  fields.finish();
  if (!image.image) return std::nullopt;
  use.binding.texture = add_texture({use.name, image.image, use.sampling}, reading);
  return use.binding;
}

void borrow_environment_image(const JsonView& reference, Environment& environment, Reading& reading) {
  for (const auto& source : reading.sources) {
    if (source->name != reference.text()) continue;
    environment.image = source->original.environment.image;
    environment.image_name = source->original.environment.image_name;
    environment.image_path = source->original.environment.image_path;
  }
  if (environment.image || reading.missing_keys.contains(reference.text())) return;
  reading.warnings.push_back(reference.warning("no import of that name has an environment map"));
}

void read_environment_image(const JsonView& reference, Environment& environment, Reading& reading) {
  if (reference.key() == "import") return borrow_environment_image(reference, environment, reading);
  if (reference.key() == "file") {
    const std::string& path = reference.text();
    try {
      return load_environment_image(environment, path);
    } catch (const FileError& error) {
      return reading.warnings.push_back(
          reference.warning(std::string("the map is left out: ") + error.what()));
    }
  }
  const Texture texture = find_image(reference, ImageContent::Color, reading);
  if (!texture.image) return;
  const auto* pixels = std::get_if<FloatImage>(texture.image.get());
  if (!pixels) reference.fail("an environment needs a gradient, or HDR or EXR data");
  environment.image = {texture.image, pixels};
  environment.image_name = texture.name;
}

}  // namespace

void read_images(const JsonView& section, Reading& reading) {
  for (const JsonView& entry : section.members()) {
    reading.image_keys.define(entry, reading.images.size());
    reading.images.push_back({entry.key(), read_held_image(entry, reading.loader.allowance())});
  }
}

Json read_material(const JsonView& entry, Material& material, Reading& reading) {
  FieldReader fields(entry);
  visit_fields(fields, material);
  if (const auto ramp = fields.take("medium_ramp"); ramp && ramp->items().size() > ColorRamp::kMostStops)
    ramp->fail("a ramp has at most " + std::to_string(ColorRamp::kMostStops) + " stops");
  Json missing;
  for (const TextureField& field : texture_fields()) {
    const std::optional<JsonView> texture = fields.take(field.name);
    if (!texture) continue;
    if (const auto binding = read_texture(*texture, field.is_color, reading)) {
      material.parameters.texture(field.slot) = *binding;
    } else {
      missing.add(field.name, texture->json());
    }
  }
  fields.finish();
  return missing;
}

uint32_t add_material(const JsonView& entry, const std::string& name, Reading& reading) {
  Material material{.name = name};
  Json missing = read_material(entry, material, reading);
  const uint32_t index = reading.scene.materials.push_back(std::move(material));
  if (!missing.empty()) reading.unmatched.materials[index] = std::move(missing);
  return index;
}

void read_environment(const JsonView& entry, Reading& reading) {
  Environment& environment = reading.scene.environment;
  FieldReader fields(entry);
  const std::optional<JsonView> image = take_one_of(fields, {"file", "image", "import"});
  if (image) {
    read_environment_image(*image, environment, reading);
    environment.kind = EnvironmentKind::Image;
  }
  visit_fields(fields, environment);
  fields.finish();
  if (environment.image) return;

  if (image) reading.unmatched.environment.add(image->key(), image->json());
  if (environment.kind != EnvironmentKind::Image) return;
  if (!image) fields.require("file");
  reading.unmatched.environment.add("kind", "image");
  environment.kind = EnvironmentKind::None;
}

}  // namespace glimmer::native
