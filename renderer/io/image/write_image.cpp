#include "glimmer/io/image/write_image.h"

#include "glimmer/io/file_error.h"
#include "glimmer/io/files.h"
#include "glimmer/io/image/codecs.h"
#include "glimmer/io/paths.h"

namespace glimmer {
namespace {

namespace fs = std::filesystem;

template <class Encode>
void write_encoded(const fs::path& path, ImageSize size, Encode encode) {
  check_image_fits(path, size);
  std::string bytes;
  try {
    bytes = encode();
  } catch (const std::exception& error) {
    throw FileError(path, error.what());
  }
  write_file_atomically(path, bytes);
}

}  // namespace

std::optional<ImageFormat> image_format_of(const fs::path& path) {
  const std::string extension = lowercase_extension(path);
  if (extension == ".png") return ImageFormat::Png;
  if (extension == ".jpg" || extension == ".jpeg") return ImageFormat::Jpeg;
  if (extension == ".exr") return ImageFormat::Exr;
  return std::nullopt;
}

void check_image_fits(const fs::path& path, ImageSize size) {
  try {
    checked_image_size(size.width, size.height);
  } catch (const std::exception& error) {
    throw FileError(path, error.what());
  }
}

void write_image(const fs::path& path, const ByteImage& image, const ImageNotes& notes) {
  const std::optional<ImageFormat> format = image_format_of(path);
  if (format != ImageFormat::Png && format != ImageFormat::Jpeg) {
    throw FileError(path, "an 8-bit image can be saved only as .png or .jpg");
  }
  write_encoded(path, image.size, [&] {
    return format == ImageFormat::Png ? encode_png(image, {.srgb = true, .notes = notes})
                                      : encode_jpeg(image, notes);
  });
}

void write_image(const fs::path& path, const FloatImage& image) {
  write_layers(path, std::array{ImageLayer{image, {"R", "G", "B"}}});
}

void write_layers(const fs::path& path, std::span<const ImageLayer> layers, const ImageNotes& notes,
                  const ExrMatrices& matrices) {
  if (image_format_of(path) != ImageFormat::Exr) throw FileError(path, "radiance can be saved only as .exr");
  write_encoded(path, layers.empty() ? ImageSize{} : layers.front().image.size,
                [&] { return encode_exr(layers, notes, matrices); });
}

}  // namespace glimmer
