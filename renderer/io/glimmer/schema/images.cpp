#include "glimmer/io/encodings.h"
#include "glimmer/io/file_error.h"
#include "glimmer/io/glimmer/schema/embedded.h"
#include "glimmer/io/glimmer/schema/fields.h"
#include "glimmer/io/image/codecs.h"
#include "glimmer/io/image/read_image.h"
#include "glimmer/math/hash.h"
#include "glimmer/scene/noted.h"

namespace glimmer::native {
namespace {

constexpr ImageSize kMarbleSize{512, 256};

AnyImage with_valid_radiance(AnyImage image) {
  if (auto* linear = std::get_if<FloatImage>(&image)) clamp_to_radiance(*linear);
  return image;
}

AnyImage decode(const JsonView& data) {
  const std::optional<std::string> bytes = decode_base64(data.text());
  if (!bytes) data.fail("this is not base64");
  try {
    return with_valid_radiance(decode_image(*bytes, "the image"));
  } catch (const FileError& error) {
    data.fail(error.what());
  }
}

void add_alpha(AnyImage& image, const JsonView& data) {
  const AnyImage alpha = decode(data);
  auto* color = std::get_if<FloatImage>(&image);
  const auto* grey = std::get_if<FloatImage>(&alpha);
  if (!color || !grey || color->size != grey->size) data.fail("both images must be EXR, and of one size");
  for (size_t index = 0; index < grey->pixels.size(); ++index) color->pixels[index].a = grey->pixels[index].r;
}

float value_noise(Vec3 point) {
  const Vec3 cell = floor(point);
  const Vec3 weight = smoothstep(0.0f, 1.0f, point - cell);
  float total = 0.0f;
  for (int corner = 0; corner < 8; ++corner) {
    const Vec3 side(corner & 1, (corner >> 1) & 1, corner >> 2);
    const Vec3 share = mix(1.0f - weight, weight, side);
    total += share.x * share.y * share.z * to_unit_float(hash(7u, cell + side));
  }
  return total;
}

/// Veined stone, without a seam on a sphere.
ByteImage make_marble(Vec3 stone, Vec3 veins) {
  ByteImage image(kMarbleSize);
  for (uint32_t y = 0; y < image.size.height; ++y) {
    const Vec2 meridian = unit_circle(0.5f * (y + 0.5f) / image.size.height);
    for (uint32_t x = 0; x < image.size.width; ++x) {
      const Vec2 around = meridian.y * unit_circle((x + 0.5f) / image.size.width);
      const Vec3 point(around.y, meridian.x, around.x);
      float swirl = 0.0f;
      for (const float octave : {1.5f, 3.0f, 7.0f, 16.0f})
        swirl += value_noise(point * octave + 20.0f) / octave;
      const float vein = std::pow(1.0f - std::abs(std::sin(2.5f * (point.x + point.y) + 9.0f * swirl)), 4.0f);
      const Vec3 color = mix(stone, veins, vein);
      image.at(x, y) = {to_byte(color.x), to_byte(color.y), to_byte(color.z)};
    }
  }
  return image;
}

/// An environment map whose colour is linear in the height of a direction.
FloatImage make_gradient(Vec3 bottom, Vec3 top) {
  FloatImage image({1, 64});
  for (uint32_t y = 0; y < image.size.height; ++y) {
    const float height = 0.5f + 0.5f * std::cos(kPi * (y + 0.5f) / image.size.height);
    image.at(0, y) = {mix(bottom, top, height), 1.0f};
  }
  return image;
}

AnyImage read_pixels(const JsonView& object, SizeBudget& budget) {
  FieldReader fields(object);
  if (const auto data = fields.take("data")) {
    AnyImage image = decode(*data);
    if (const auto alpha = fields.take("alpha")) add_alpha(image, *alpha);
    fields.finish();
    return image;
  }
  const bool is_marble = fields.require("pattern").choice("gradient|marble") == 1;
  const NumberRange range{.lowest = 0.0, .highest = is_marble ? 1.0 : 1e9, .uniform = true};
  Vec3 first(1.0f);
  Vec3 second(0.0f);
  fields.number(is_marble ? "stone" : "bottom", first, range);
  fields.number(is_marble ? "veins" : "top", second, range);
  fields.finish();
  if (!is_marble) return make_gradient(first, second);
  budget.spend(kMarbleSize.pixel_count(), object);
  return make_marble(first, second);
}

}  // namespace

std::shared_ptr<const AnyImage> read_embedded_image(const JsonView& object, SizeBudget& budget) {
  return share_with_note(read_pixels(object, budget), object.json());
}

std::shared_ptr<const AnyImage> read_image_file(const std::filesystem::path& absolute_path,
                                                ImageContent content) {
  Json note;
  note.add("file", absolute_path.string());
  return share_with_note(with_valid_radiance(read_image(absolute_path, content)), std::move(note));
}

Json image_json(const AnyImage& image) {
  Json json;
  if (const auto* bytes = std::get_if<ByteImage>(&image)) {
    json.add("data", encode_base64(encode_png(*bytes)));
    return json;
  }
  FloatImage floats = std::get<FloatImage>(image);
  const std::array<ImageLayer, 1> layers{{{floats, {"R", "G", "B"}}}};
  json.add("data", encode_base64(encode_exr(layers)));
  if (std::ranges::all_of(floats.pixels, [](Vec4 pixel) { return pixel.a == 1.0f; })) return json;
  for (Vec4& pixel : floats.pixels) pixel = {Vec3(pixel.a), 1.0f};
  json.add("alpha", encode_base64(encode_exr(layers)));
  return json;
}

}  // namespace glimmer::native
