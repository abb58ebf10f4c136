#include "glimmer/io/gltf/write/texture_writer.h"

#include "glimmer/io/gltf/codes.h"
#include "glimmer/io/image/codecs.h"
#include "glimmer/io/image/texels.h"
#include "glimmer/io/import/parallel.h"

namespace glimmer::gltf {
namespace {

constexpr uint8_t kAlpha = 3;

/// Wide enough and high enough to lose nothing of either.
ImageSize covering(ImageSize a, ImageSize b) { return {max(a.width, b.width), max(a.height, b.height)}; }

bool are_aligned(const TextureBinding& a, const TextureBinding& b) {
  return a.uv_set == b.uv_set && a.uv_transform == b.uv_transform;
}

/// Maps a point of `primary`'s image to the point of `other`'s that covers the same part of a surface.
glm::mat3x2 relative_uv_transform(const TextureBinding& primary, const TextureBinding& other) {
  const Mat3 to_surface = precise_inverse(Mat3(primary.uv_transform));
  if (primary.uv_transform == other.uv_transform || !is_finite(to_surface)) return glm::mat3x2(1.0f);
  return other.uv_transform * to_surface;
}

bool exceeds_white(const FloatImage& image, uint8_t channel) {
  return std::ranges::any_of(image.pixels, [&](Vec4 pixel) { return pixel[channel] > 1.0f; });
}

void store_texel(Vec4 linear, bool srgb, Rgba8& texel) { texel = encode_texel(linear, srgb); }

/// Only data is stored with 16 bits, so there is no curve to apply.
void store_texel(Vec4 linear, bool /*srgb*/, glm::u16vec4& texel) {
  for (int channel = 0; channel < 4; ++channel)
    texel[channel] = static_cast<uint16_t>(std::rint(saturate(linear[channel]) * UINT16_MAX));
}

Json to_sampler(const Sampling& sampling) {
  return Json::object()
      .add("magFilter", sampling.bilinear ? kLinearFilter : kNearestFilter)
      .add("minFilter", sampling.bilinear ? kTrilinearFilter : kNearestFilter)
      .add("wrapS", kWrapCodes[static_cast<size_t>(sampling.wrap_u)])
      .add("wrapT", kWrapCodes[static_cast<size_t>(sampling.wrap_v)]);
}

uint32_t add_once(Output& output, const std::string& array, const Json& item,
                  std::map<std::string, uint32_t>& added) {
  const auto [entry, is_new] = added.try_emplace(print_json(item, JsonStyle::Compact));
  if (is_new) entry->second = output.add(array, item);
  return entry->second;
}

}  // namespace

bool TextureWriter::ImagePlan::gives_same_image_as(const ImagePlan& other) const {
  return primary.image == other.primary.image && channels == other.channels && srgb == other.srgb &&
         peak == other.peak;
}

std::optional<Json> TextureWriter::add(std::span<const PackedChannel> channels, bool srgb, float peak) {
  const auto first = std::ranges::find_if(
      channels, [](const PackedChannel& packed) { return packed.source.texture != kNone; });
  if (first == channels.end()) return std::nullopt;
  const TextureBinding& primary = first->source;
  ImagePlan plan{scene_.textures[primary.texture]};
  if (!std::ranges::all_of(
          channels, [&](const PackedChannel& packed) { return is_usable_as_it_is(packed, primary, srgb); })) {
    plan = {plan.primary, {channels.begin(), channels.end()}, srgb, peak};
  }
  for (PackedChannel& packed : plan.channels) {
    if (packed.source.texture == kNone) continue;
    const Texture& texture = scene_.textures[packed.source.texture];
    if (const auto* floats = std::get_if<FloatImage>(texture.image.get())) {
      if (srgb) {
        output_.warn("texture " + texture.name + " is reduced to 8 bits a channel");
      } else if (exceeds_white(*floats, packed.source.channel)) {
        output_.warn("texture " + texture.name + " loses its values above 1");
      }
      plan.has_16_bits = !srgb;
    }
    if (!are_aligned(packed.source, primary))
      output_.warn("texture " + texture.name + " must share the coordinates of " + plan.primary.name);
    packed.source.uv_transform = relative_uv_transform(primary, packed.source);
  }

  Json info = Json::object();
  info.add("index", add_texture(plan));
  if (primary.uv_set != 0) info.add("texCoord", uint32_t{primary.uv_set});
  if (primary.uv_transform != glm::mat3x2(1.0f))
    info.add("extensions", Json::object().add(output_.use("KHR_texture_transform"), uv_transform(primary)));
  return info;
}

Json TextureWriter::add_flat_normals(uint32_t uv_set) {
  static const auto flat = std::make_shared<const AnyImage>(ByteImage({1, 1}, {128, 128, 255}));
  return Json::object()
      .add("index", add_texture({{"Flat normals", flat}}))
      .add("texCoord", uv_set)
      .add("scale", 0u);
}

bool TextureWriter::is_usable_as_it_is(const PackedChannel& packed, const TextureBinding& primary,
                                       bool srgb) const {
  if (packed.source.texture == kNone) return false;
  const Texture& texture = scene_.textures[packed.source.texture];
  return texture.image == scene_.textures[primary.texture].image && are_aligned(packed.source, primary) &&
         std::holds_alternative<ByteImage>(*texture.image) && packed.source.channel == packed.channel &&
         (packed.channel == kAlpha || texture.sampling.srgb == srgb);
}

uint32_t TextureWriter::add_texture(const ImagePlan& plan) {
  const auto [first, last] = images_by_primary_.equal_range(plan.primary.image.get());
  auto image = std::find_if(
      first, last, [&](const auto& entry) { return images_[entry.second].gives_same_image_as(plan); });
  if (image == last) {
    image = images_by_primary_.emplace(plan.primary.image.get(), images_.size());
    images_.push_back(plan);
  }
  const uint32_t sampler = add_once(output_, "samplers", to_sampler(plan.primary.sampling), samplers_);
  return add_once(output_, "textures", Json::object().add("source", image->second).add("sampler", sampler),
                  textures_);
}

Json TextureWriter::uv_transform(const TextureBinding& binding) {
  constexpr float kNoShear = 1e-4f;
  const glm::mat3x2& matrix = binding.uv_transform;
  const float angle = matrix[0].y == 0.0f ? 0.0f : std::atan2(-matrix[0].y, matrix[0].x);
  const Vec2 along_u(std::cos(angle), -std::sin(angle));
  const Vec2 along_v(-along_u.y, along_u.x);
  if (std::abs(dot(matrix[1], along_u)) > kNoShear * length(matrix[1]))
    output_.warn("texture " + scene_.textures[binding.texture].name + " loses its shear");
  return Json::object()
      .add("offset", matrix[2])
      .add("rotation", angle)
      .add("scale", Vec2(dot(matrix[0], along_u), dot(matrix[1], along_v)));
}

template <class Pixel>
Image<Pixel> TextureWriter::repack(const ImagePlan& plan) const {
  std::vector<PackedChannel> channels = plan.channels;
  std::erase_if(channels, [](const PackedChannel& packed) { return packed.source.texture == kNone; });
  ImageSize size;
  for (const PackedChannel& packed : channels)
    size = covering(size, scene_.textures[packed.source.texture].image.size());

  Image<Pixel> image(size);
  run_jobs(size.height, [&](size_t y) {
    for (uint32_t x = 0; x < size.width; ++x) {
      const Vec3 center(texel_center(x, y, size), 1.0f);
      Vec4 texel(1.0f);
      for (const auto& [channel, source] : channels) {
        const Texture& texture = scene_.textures[source.texture];
        const Vec4 value = image_value(*texture.image, texture.sampling, source.uv_transform * center);
        texel[channel] = value[source.channel] / plan.peak;
      }
      store_texel(texel, plan.srgb, image.at(x, y));
    }
  });
  return image;
}

std::string TextureWriter::encode(const ImagePlan& plan) const {
  if (plan.channels.empty()) return encode_png(std::get<ByteImage>(*plan.primary.image));
  return plan.has_16_bits ? encode_png(repack<glm::u16vec4>(plan)) : encode_png(repack<Rgba8>(plan));
}

void TextureWriter::write_images() {
  std::vector<std::string> files(images_.size());
  run_jobs(files.size(), [&](size_t index) { files[index] = encode(images_[index]); });
  for (size_t index = 0; index < files.size(); ++index) {
    output_.add("images",
                Json::object()
                    .add("name", images_[index].primary.name)
                    .add("mimeType", "image/png")
                    .add("bufferView", output_.add_buffer_view(std::as_bytes(std::span(files[index])), 0)));
  }
}

}  // namespace glimmer::gltf
