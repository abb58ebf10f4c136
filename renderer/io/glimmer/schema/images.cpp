#include "glimmer/io/encodings.h"
#include "glimmer/io/file_error.h"
#include "glimmer/io/glimmer/schema/embedded.h"
#include "glimmer/io/glimmer/schema/fields.h"
#include "glimmer/io/glimmer/schema/patterns.h"
#include "glimmer/io/image/codecs.h"
#include "glimmer/io/image/read_image.h"
#include "glimmer/scene/noted.h"

namespace glimmer::native {
namespace {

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

AnyImage read_pixels(const JsonView& object, SizeBudget& budget) {
  FieldReader fields(object);
  if (const auto data = fields.take("data")) {
    AnyImage image = decode(*data);
    if (const auto alpha = fields.take("alpha")) add_alpha(image, *alpha);
    fields.finish();
    return image;
  }
  return read_pattern(object, fields, budget);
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
