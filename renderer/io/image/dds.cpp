#include "glimmer/io/image/blocks/gpu_format.h"
#include "glimmer/io/image/codecs.h"

namespace glimmer {
namespace {

struct DdsHeader {
  uint32_t magic, size, flags, height, width, pitch, depth, levels;
  std::array<uint32_t, 12> unused;
  uint32_t format_flags, code, bits;
  std::array<uint32_t, 4> masks;
  std::array<uint32_t, 5> capabilities;
};

constexpr uint32_t four_letters(std::string_view text) {
  return text[0] | text[1] << 8 | text[2] << 16 | text[3] << 24;
}

constexpr GpuFormatCodes named_format(std::string_view name, GpuFormat format) {
  return {four_letters(name), four_letters(name), format};
}

constexpr auto kDirect3d9Formats = std::to_array<GpuFormatCodes>({named_format("DXT1", kBc1),
                                                                  named_format("DXT3", kBc2),
                                                                  named_format("DXT5", kBc3),
                                                                  named_format("ATI1", kBc4),
                                                                  named_format("BC4U", kBc4),
                                                                  named_format("ATI2", kBc5),
                                                                  named_format("BC5U", kBc5),
                                                                  {113, 113, kRgbaHalf},
                                                                  {116, 116, kRgbaFloat}});

constexpr auto kDxgiFormats = std::to_array<GpuFormatCodes>({{2, 2, kRgbaFloat},
                                                             {10, 10, kRgbaHalf},
                                                             {27, 29, kRgba8},
                                                             {60, 61, kGrey8},
                                                             {70, 72, kBc1},
                                                             {73, 75, kBc2},
                                                             {76, 78, kBc3},
                                                             {79, 80, kBc4},
                                                             {82, 83, kBc5},
                                                             {87, 87, kBgra8},
                                                             {88, 88, kBgrx8},
                                                             {90, 91, kBgra8},
                                                             {92, 93, kBgrx8},
                                                             {97, 99, kBc7}});

PackedFormat masked_format(const DdsHeader& header) {
  constexpr uint32_t kHasAlpha = 0x3;
  constexpr uint32_t kIsGrey = 0x20000;
  if (header.bits == 0 || header.bits > 32 || header.bits % 8 != 0)
    throw std::runtime_error("the image is damaged or of a rare kind");
  PackedFormat format{header.bits / 8, header.masks};
  if ((header.format_flags & kIsGrey) != 0) format.masks[1] = format.masks[2] = format.masks[0];
  if ((header.format_flags & kHasAlpha) == 0) format.masks[3] = 0;
  return format;
}

}  // namespace

bool is_dds(std::string_view bytes) { return bytes.starts_with("DDS "); }

AnyImage decode_dds(std::string_view bytes) {
  constexpr uint32_t kHasCode = 0x4;
  const auto header = record_at<DdsHeader>(bytes, 0);
  const ImageSize size = checked_image_size(header.width, header.height);
  bytes.remove_prefix(sizeof(header));
  if ((header.format_flags & kHasCode) == 0) return decode_texels(bytes, size, masked_format(header));
  if (header.code != four_letters("DX10"))
    return decode_gpu_format(bytes, size, find_gpu_format(kDirect3d9Formats, header.code));
  const auto extension = record_at<std::array<uint32_t, 5>>(bytes, 0);
  return decode_gpu_format(bytes.substr(sizeof(extension)), size,
                           find_gpu_format(kDxgiFormats, extension[0]));
}

}  // namespace glimmer
