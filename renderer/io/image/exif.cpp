
#include <array>
#include <climits>
#include <cstdlib>
#include <memory>

#include <libexif/exif-data.h>

#include "glimmer/io/image/codecs.h"

namespace glimmer {
namespace {

using Exif = std::unique_ptr<ExifData, decltype([](ExifData* data) { exif_data_unref(data); })>;

}  // namespace

Orientation exif_orientation(std::string_view file) {
  // By the tag's value, from 1.
  constexpr std::array<Orientation, 8> kOrientations{{{false, false, false},
                                                      {false, true, false},
                                                      {false, true, true},
                                                      {false, false, true},
                                                      {true, false, false},
                                                      {true, true, false},
                                                      {true, true, true},
                                                      {true, false, true}}};
  if (!is_jpeg(file)) return {};
  const Exif exif(exif_data_new_from_data(reinterpret_cast<const unsigned char*>(file.data()),
                                          std::min<size_t>(file.size(), UINT_MAX)));
  const ExifEntry* entry =
      exif ? exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : nullptr;
  if (!entry || entry->format != EXIF_FORMAT_SHORT || entry->size < sizeof(ExifShort)) return {};
  const size_t value = exif_get_short(entry->data, exif_data_get_byte_order(exif.get()));
  return value >= 1 && value <= kOrientations.size() ? kOrientations[value - 1] : Orientation{};
}

std::string make_srgb_exif(ImageSize size) {
  constexpr ExifShort kSrgb = 1;
  const Exif exif(exif_data_new());
  if (!exif) throw std::bad_alloc();
  exif_data_set_data_type(exif.get(), EXIF_DATA_TYPE_COMPRESSED);
  exif_data_fix(exif.get());  // Adds the tags that every file must have, which include these three.
  for (const auto& [tag, value] : {std::pair<ExifTag, uint32_t>{EXIF_TAG_COLOR_SPACE, kSrgb},
                                   {EXIF_TAG_PIXEL_X_DIMENSION, size.width},
                                   {EXIF_TAG_PIXEL_Y_DIMENSION, size.height}}) {
    const ExifEntry* entry = exif_content_get_entry(exif->ifd[EXIF_IFD_EXIF], tag);
    if (!entry || !entry->data) throw std::bad_alloc();
    const ExifByteOrder order = exif_data_get_byte_order(exif.get());
    if (entry->format == EXIF_FORMAT_SHORT) {
      exif_set_short(entry->data, order, value);
    } else {
      exif_set_long(entry->data, order, value);
    }
  }
  unsigned char* bytes = nullptr;
  unsigned int count = 0;
  exif_data_save_data(exif.get(), &bytes, &count);
  const std::unique_ptr<void, void (*)(void*)> owner(bytes, std::free);
  if (!bytes) throw std::bad_alloc();
  return {reinterpret_cast<const char*>(bytes), count};
}

}  // namespace glimmer
