#include <memory>
#include <stdexcept>

#include <avif/avif.h>

#include "glimmer/io/image/codecs.h"

namespace glimmer {
namespace {

const uint8_t* unsigned_bytes(std::string_view bytes) {
  return reinterpret_cast<const uint8_t*>(bytes.data());
}

void check_avif(avifResult result) {
  if (result != AVIF_RESULT_OK)
    throw std::runtime_error(std::string("the image is damaged or truncated: ") + avifResultToString(result));
}

}  // namespace

bool is_avif(std::string_view bytes) {
  const avifROData data{unsigned_bytes(bytes), bytes.size()};
  return avifPeekCompatibleFileType(&data) != 0;
}

ByteImage decode_avif(std::string_view bytes) {
  const std::unique_ptr<avifDecoder, void (*)(avifDecoder*)> decoder(avifDecoderCreate(), avifDecoderDestroy);
  decoder->strictFlags = AVIF_STRICT_DISABLED;  // Older encoders leave out boxes that do not affect pixels.
  check_avif(avifDecoderSetIOMemory(decoder.get(), unsigned_bytes(bytes), bytes.size()));
  check_avif(avifDecoderParse(decoder.get()));
  check_avif(avifDecoderNextImage(decoder.get()));
  ByteImage image(checked_image_size(decoder->image->width, decoder->image->height));
  avifRGBImage target;
  avifRGBImageSetDefaults(&target, decoder->image);
  target.depth = 8;
  target.pixels = reinterpret_cast<uint8_t*>(image.pixels.data());
  target.rowBytes = image.size.width * sizeof(Rgba8);
  check_avif(avifImageYUVToRGB(decoder->image, &target));
  return image;
}

}  // namespace glimmer
