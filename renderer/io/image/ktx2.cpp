#include <utility>

#include <zlib.h>
#include <zstd.h>

#include "glimmer/io/image/blocks/etc1s.h"
#include "glimmer/io/image/blocks/gpu_format.h"
#include "glimmer/io/image/codecs.h"

namespace glimmer {
namespace {

enum class Supercompression : uint32_t { None, BasisLz, Zstandard, Zlib };

struct KtxHeader {
  std::array<char, 12> magic;
  uint32_t vulkan_format, type_size, width, height, depth, layers, faces, levels;
  Supercompression supercompression;
  uint32_t descriptor_offset, descriptor_length, values_offset, values_length;
  uint64_t global_offset, global_length;
  uint64_t offset, length, unpacked_length;  ///< Of the largest level.
};

struct BasisHeader {
  uint16_t endpoint_count, selector_count;
  uint32_t endpoints_length, selectors_length, tables_length, extended_length;
};

struct BasisImage {
  uint32_t flags, color_offset, color_length, alpha_offset, alpha_length;
};

constexpr auto kVulkanFormats = std::to_array<GpuFormatCodes>({{9, 9, kGrey8},
                                                               {15, 15, kGrey8},
                                                               {23, 23, kRgb8},
                                                               {29, 29, kRgb8},
                                                               {37, 37, kRgba8},
                                                               {43, 43, kRgba8},
                                                               {44, 44, kBgra8},
                                                               {50, 50, kBgra8},
                                                               {97, 97, kRgbaHalf},
                                                               {109, 109, kRgbaFloat},
                                                               {131, 134, kBc1},
                                                               {135, 136, kBc2},
                                                               {137, 138, kBc3},
                                                               {139, 139, kBc4},
                                                               {141, 141, kBc5},
                                                               {145, 146, kBc7}});

class KtxFile {
 public:
  explicit KtxFile(std::string_view bytes)
      : bytes_(bytes),
        header_(record_at<KtxHeader>(bytes, 0)),
        size_(checked_image_size(header_.width, std::max(header_.height, 1u))),
        descriptor_(checked_range(bytes, header_.descriptor_offset, header_.descriptor_length)),
        level_(checked_range(bytes, header_.offset, header_.length)) {}

  AnyImage decode() const {
    constexpr uint8_t kEtc1sModel = 163;
    constexpr uint8_t kUastcModel = 166;
    constexpr uint8_t kUastcRrrg = 5;
    const auto model = record_at<uint8_t>(descriptor_, 12);
    if (model == kEtc1sModel && header_.supercompression == Supercompression::BasisLz) return decode_etc1s();
    if (model != kUastcModel) return decode_as(find_gpu_format(kVulkanFormats, header_.vulkan_format));
    auto image = std::get<ByteImage>(decode_as(kUastc));
    if (channel_of_sample(0) == kUastcRrrg) move_alpha_to_green(image);
    return image;
  }

 private:
  uint8_t channel_of_sample(size_t sample) const {
    return record_at<uint8_t>(descriptor_, 31 + 16 * sample) & 15;
  }

  /// Two channels compress best if they are kept apart, as the colour and the alpha.
  static void move_alpha_to_green(ByteImage& image) {
    for (Rgba8& texel : image.pixels) texel = {texel.r, texel.a, 0};
  }

  AnyImage decode_as(const GpuFormat& format) const {
    if (header_.supercompression == Supercompression::None) return decode_gpu_format(level_, size_, format);
    constexpr uint64_t kBestRatio = 1 << 15;  // Zstandard takes four bytes for 128 KiB of one value.
    constexpr uint64_t kMostImages = 64;
    size_t length = header_.unpacked_length;
    if (length / kBestRatio > level_.size() || length / kMostImages > stored_size(size_, format))
      throw std::runtime_error("the image is damaged");
    // The memory is left untouched, so a false length costs nothing.
    const auto unpacked = std::make_unique_for_overwrite<char[]>(length);
    if (header_.supercompression == Supercompression::Zstandard) {
      length = ZSTD_decompress(unpacked.get(), length, level_.data(), level_.size());
      if (ZSTD_isError(length) != 0) throw std::runtime_error("the image is damaged");
    } else if (header_.supercompression != Supercompression::Zlib ||
               uncompress(reinterpret_cast<Bytef*>(unpacked.get()), &length,
                          reinterpret_cast<const Bytef*>(level_.data()), level_.size()) != Z_OK) {
      throw std::runtime_error("the image is damaged, or compressed in a way that cannot be read");
    }
    return decode_gpu_format({unpacked.get(), length}, size_, format);
  }

  ByteImage decode_etc1s() const {
    constexpr uint8_t kEtc1sGgg = 4;
    if (header_.depth > 1) throw std::runtime_error("the image has three dimensions");
    const std::string_view global = checked_range(bytes_, header_.global_offset, header_.global_length);
    const auto basis = record_at<BasisHeader>(global, 0);
    const uint64_t images =
        uint64_t{std::max(header_.levels, 1u)} * std::max(header_.layers, 1u) * header_.faces;
    uint64_t offset = sizeof(BasisHeader) + images * sizeof(BasisImage);
    const auto next = [&](uint32_t length) {
      return checked_range(global, std::exchange(offset, offset + length), length);
    };
    const Etc1sDecoder decoder({basis.endpoint_count, basis.selector_count, next(basis.endpoints_length),
                                next(basis.selectors_length), next(basis.tables_length)});

    const auto first = record_at<BasisImage>(global, sizeof(BasisHeader));
    ByteImage image =
        decoder.decode_slice(checked_range(level_, first.color_offset, first.color_length), size_);
    if (first.alpha_length == 0) return image;
    const ByteImage alpha =
        decoder.decode_slice(checked_range(level_, first.alpha_offset, first.alpha_length), size_);
    for (size_t index = 0; index < image.pixels.size(); ++index)
      image.pixels[index].a = alpha.pixels[index].g;
    if (channel_of_sample(1) == kEtc1sGgg) move_alpha_to_green(image);
    return image;
  }

  std::string_view bytes_;
  KtxHeader header_;
  ImageSize size_;
  std::string_view descriptor_;
  std::string_view level_;
};

}  // namespace

bool is_ktx2(std::string_view bytes) { return bytes.starts_with("\xABKTX 20"); }

AnyImage decode_ktx2(std::string_view bytes) { return KtxFile(bytes).decode(); }

}  // namespace glimmer
