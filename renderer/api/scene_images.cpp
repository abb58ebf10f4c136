// A scene's textures, and an environment map from memory.
#include "arrays.h"
#include "glimmer/engine/gpu_image.h"
#include "glimmer/io/glimmer/schema/schema.h"

namespace glimmer::api {
namespace {

const native::TextureField& texture_field(std::string_view name) {
  std::vector<std::string_view> names;
  for (const native::TextureField& field : native::texture_fields()) {
    names.push_back(std::string_view(field.name).substr(0, field.name.rfind('_')));
    if (names.back() == name) return field;
  }
  throw ArgumentError(fmt::format("no texture is named '{}'{}", name, nearest_spelling(name, names)));
}

template <class Number>
SharedImage image_from(const glimmer::Device& queue, const ArrayView& view, Element element) {
  const std::vector<size_t>& shape = view.shape;
  const size_t channels = shape.size() == 3 ? shape[2] : 1;
  if (shape.size() < 2 || shape.size() > 3 || channels < 1 || channels > 4)
    throw ArgumentError("pixels must have the shape (height, width, 1 to 4), not " + describe_shape(shape));
  for (const size_t side : {shape[0], shape[1]})
    require_within<size_t>("an image's side", side, 1, kMaxImageSide);
  const InputArray input(queue, view, element, "pixels");
  const ImageSize size{static_cast<uint32_t>(shape[1]), static_cast<uint32_t>(shape[0])};
  return read_pixels<Number>(queue, {size, input.data<Number>(), static_cast<uint32_t>(channels)});
}

/// A texture that nothing else uses is replaced, so that a script which sets one again and again does not
/// pile them up.
void bind_texture(glimmer::Scene& scene, uint32_t material, TextureSlot slot, Texture texture) {
  TextureBinding binding = scene.materials[material].parameters.texture(slot);
  if (binding.texture == kNone) binding = {};
  std::vector<uint32_t> other_users(scene.textures.size());
  for (const Material& any : scene.materials) {
    for (const TextureBinding& used : any.parameters.textures) {
      if (used.texture != kNone) ++other_users[used.texture];
    }
  }
  if (binding.texture == kNone || --other_users[binding.texture] > 0)
    binding.texture = static_cast<uint32_t>(std::ranges::find(other_users, 0u) - other_users.begin());
  if (binding.texture == scene.textures.size()) scene.textures.push_back({});
  scene.textures.edit(binding.texture) = std::move(texture);
  binding.channel = 0;
  scene.materials.edit(material).parameters.texture(slot) = binding;
}

}  // namespace

void Scene::set_texture(size_t material, std::string_view field, const std::filesystem::path& image) {
  const uint32_t index = checked_index(material, state_->scene.materials.size(), "material");
  const native::TextureField& row = texture_field(field);
  guarded([&] { bind_texture(state_->scene, index, row.slot, load_texture(image, {.srgb = row.is_color})); });
}

void Scene::set_texture_pixels(size_t material, std::string_view field, const ArrayView& pixels) {
  set_texture_pixels(material, field, pixels, Device("cpu"));
}

void Scene::set_texture_pixels(size_t material, std::string_view field, const ArrayView& pixels,
                               const Device& device) {
  const uint32_t index = checked_index(material, state_->scene.materials.size(), "material");
  const native::TextureField& row = texture_field(field);
  guarded([&] {
    const glimmer::Device queue = device.state_->new_queue();
    const SharedImage image = pixels.element == Element::UInt8
                                  ? image_from<uint8_t>(queue, pixels, Element::UInt8)
                                  : image_from<float>(queue, pixels, Element::Float32);
    bind_texture(state_->scene, index, row.slot, {std::string(field), image, {.srgb = row.is_color}});
  });
}

void Scene::remove_texture(size_t material, std::string_view field) {
  const TextureSlot slot = texture_field(field).slot;
  SharedVector<Material>& materials = state_->scene.materials;
  materials.edit(checked_index(material, materials.size(), "material")).parameters.texture(slot) = {};
}

void Scene::set_environment_pixels(const ArrayView& pixels) {
  glimmer::Environment& environment = state_->scene.environment;
  const SharedImage image =
      guarded([&] { return image_from<float>(glimmer::Device::cpu(), pixels, Element::Float32); });
  environment.image = {image.on_host(), &std::get<FloatImage>(*image)};
  environment.kind = EnvironmentKind::Image;
  environment.image_name = "Map";
  environment.image_path.clear();
}

}  // namespace glimmer::api
