// Reads images, materials and the environment.
#include "glimmer/io/file_error.h"
#include "glimmer/io/glimmer/reader/reader.h"

namespace glimmer::native {
namespace {

/// Returns whichever of the fields is given. It is an error to give more than one.
std::optional<JsonView> take_one_of(FieldReader& fields, std::initializer_list<std::string_view> names) {
  std::optional<JsonView> given;
  for (const std::string_view name : names) {
    const std::optional<JsonView> field = fields.take(name);
    if (field && given) field->fail("it cannot be given together with '" + given->key() + "'");
    if (field) given = field;
  }
  return given;
}

/// If the image is missing, it warns and returns a texture without one.
Texture find_image(const JsonView& reference, ImageContent content, ReadContext& context) {
  if (reference.key() == "image") {
    const uint32_t index = context.find(context.image_keys, reference);
    return index == kNone ? Texture{} : context.images[index];
  }
  const std::filesystem::path path = reference.text();
  const auto [file, is_new] = context.image_files.try_emplace({path, content});
  try {
    if (is_new) file->second = read_image_file(path, content);
  } catch (const FileError& error) {
    context.warnings.push_back(reference.warning(std::string("the texture is left out: ") + error.what()));
  }
  return {path.filename(), file->second};
}

uint32_t add_texture(const Texture& texture, ReadContext& context) {
  SharedVector<Texture>& textures = context.scene.textures;
  for (uint32_t& next = context.indexed_textures; next < textures.size(); ++next)
    context.textures_by_image.emplace(textures[next].image.get(), next);
  for (auto [entry, end] = context.textures_by_image.equal_range(texture.image.get()); entry != end;
       ++entry) {
    if (textures[entry->second] == texture) return entry->second;
  }
  return textures.push_back(texture);
}

/// Returns nothing if the texture's image is missing.
std::optional<TextureBinding> read_texture(const JsonView& entry, bool is_color, ReadContext& context) {
  if (entry.is_null()) return TextureBinding{};
  FieldReader fields(entry);
  const std::optional<JsonView> reference = take_one_of(fields, {"file", "image", "procedure"});
  if (reference && reference->key() == "procedure") {
    TextureUse use = default_use(static_cast<Procedure>(reference->choice(kProcedureNames)));
    visit_fields(fields, use);
    fields.finish();
    return use.binding;
  }
  const std::optional<JsonView> srgb = fields.take("srgb");
  const Texture image = find_image(reference ? *reference : fields.require("file"),
                                   content_of(srgb ? srgb->boolean() : is_color), context);
  TextureUse use{.name = image.name, .sampling = {.srgb = is_color}};
  visit_fields(fields, use);
  fields.finish();
  if (!image.image) return std::nullopt;
  use.binding.texture = add_texture({use.name, image.image, use.sampling}, context);
  return use.binding;
}

void use_imported_environment(const JsonView& reference, Environment& environment, ReadContext& context) {
  for (const auto& source : context.sources) {
    if (source->name != reference.text()) continue;
    environment.image = source->original.environment.image;
    environment.image_name = source->original.environment.image_name;
    environment.image_path = source->original.environment.image_path;
  }
  if (environment.image || context.missing_keys.contains(reference.text())) return;
  context.warnings.push_back(reference.warning("no import of that name has an environment map"));
}

void read_environment_image(const JsonView& reference, Environment& environment, ReadContext& context) {
  if (reference.key() == "import") return use_imported_environment(reference, environment, context);
  if (reference.key() == "file") {
    const std::string& path = reference.text();
    try {
      return load_environment_image(environment, path);
    } catch (const FileError& error) {
      return context.warnings.push_back(
          reference.warning(std::string("the map is left out: ") + error.what()));
    }
  }
  const Texture texture = find_image(reference, ImageContent::Color, context);
  if (!texture.image) return;
  const auto* pixels = std::get_if<FloatImage>(texture.image.get());
  if (!pixels) reference.fail("an environment needs a gradient, or HDR or EXR data");
  environment.image = {texture.image.on_host(), pixels};
  environment.image_name = texture.name;
}

}  // namespace

void read_images(const JsonView& section, ReadContext& context) {
  for (const JsonView& entry : section.members()) {
    context.image_keys.define(entry, context.images.size());
    context.images.push_back({entry.key(), read_embedded_image(entry, context.loader.budget())});
  }
}

Json read_material(const JsonView& entry, Material& material, ReadContext& context) {
  FieldReader fields(entry);
  visit_fields(fields, material);
  if (const auto ramp = fields.take("medium_ramp"); ramp && ramp->items().size() > ColorRamp::kMostStops)
    ramp->fail("a ramp has at most " + std::to_string(ColorRamp::kMostStops) + " stops");
  Json missing;
  for (const TextureField& field : texture_fields()) {
    const std::optional<JsonView> texture = fields.take(field.name);
    if (!texture) continue;
    if (const auto binding = read_texture(*texture, field.is_color, context)) {
      material.parameters.texture(field.slot) = *binding;
    } else {
      missing.add(field.name, texture->json());
    }
  }
  fields.finish();
  return missing;
}

uint32_t add_material(const JsonView& entry, const std::string& name, ReadContext& context) {
  Material material{.name = name};
  Json missing = read_material(entry, material, context);
  const uint32_t index = context.scene.materials.push_back(std::move(material));
  if (!missing.empty()) context.unmatched.materials[index] = std::move(missing);
  return index;
}

void read_environment(const JsonView& entry, ReadContext& context) {
  Environment& environment = context.scene.environment;
  FieldReader fields(entry);
  const std::optional<JsonView> image = take_one_of(fields, {"file", "image", "import"});
  if (image) {
    read_environment_image(*image, environment, context);
    environment.kind = EnvironmentKind::Image;
  }
  if (const auto clock = fields.take("sun_at")) {
    read_sun_clock(*clock, environment);
    if (!image) environment.kind = EnvironmentKind::Daylight;
  }
  visit_fields(fields, environment);
  fields.finish();
  if (environment.image) return;

  if (image) context.unmatched.environment.add(image->key(), image->json());
  if (environment.kind != EnvironmentKind::Image) return;
  if (!image) fields.require("file");
  context.unmatched.environment.add("kind", "image");
  environment.kind = EnvironmentKind::None;
}

}  // namespace glimmer::native
