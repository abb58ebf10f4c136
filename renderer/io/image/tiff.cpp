#include <array>
#include <cstring>
#include <memory>
#include <stdexcept>

#include <glm/gtc/packing.hpp>
#include <tiffio.h>

#include "glimmer/io/image/codecs.h"

namespace glimmer {
namespace {

/// A TIFF file in memory. By default, libtiff opens files by name and prints its errors.
class TiffFile {
 public:
  explicit TiffFile(std::string_view bytes) : bytes_(bytes) {
    const std::unique_ptr<TIFFOpenOptions, void (*)(TIFFOpenOptions*)> options(TIFFOpenOptionsAlloc(),
                                                                               TIFFOpenOptionsFree);
    TIFFOpenOptionsSetErrorHandlerExtR(options.get(), note_error, this);
    TIFFOpenOptionsSetWarningHandlerExtR(
        options.get(), [](TIFF*, void*, const char*, const char*, va_list) { return 1; }, nullptr);
    tiff_.reset(TIFFClientOpenExt(
        "", "rm", this, read, [](thandle_t, void*, tmsize_t) { return tmsize_t{0}; }, seek,
        [](thandle_t) { return 0; }, [](thandle_t file) { return toff_t{of(file).bytes_.size()}; }, nullptr,
        nullptr, options.get()));
    if (!tiff_) fail();
  }

  TIFF* get() const { return tiff_.get(); }

  template <class Value>
  Value field(uint32_t tag) const {
    Value value{};
    TIFFGetFieldDefaulted(get(), tag, &value);
    return value;
  }

  [[noreturn]] void fail() const {
    throw std::runtime_error(std::string("the image is damaged, truncated or of a rare kind: ") +
                             error_.data());
  }

 private:
  static TiffFile& of(void* handle) { return *static_cast<TiffFile*>(handle); }

  static int note_error(TIFF* /*tiff*/, void* file, const char* /*module*/, const char* format,
                        va_list arguments) {
    std::vsnprintf(of(file).error_.data(), of(file).error_.size(), format, arguments);
    return 1;
  }

  static tmsize_t read(thandle_t handle, void* target, tmsize_t count) {
    TiffFile& file = of(handle);
    if (file.position_ > file.bytes_.size()) return 0;
    const size_t copied = file.bytes_.copy(static_cast<char*>(target), count, file.position_);
    file.position_ += copied;
    return static_cast<tmsize_t>(copied);
  }

  static toff_t seek(thandle_t handle, toff_t offset, int whence) {
    TiffFile& file = of(handle);
    const size_t start = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? file.position_ : file.bytes_.size();
    return file.position_ = start + offset;
  }

  std::string_view bytes_;
  size_t position_ = 0;
  std::array<char, 200> error_{};
  std::unique_ptr<TIFF, void (*)(TIFF*)> tiff_{nullptr, TIFFClose};
};

/// The samples of a grey or RGB image, as they are stored.
template <class Sample>
class TiffSamples {
 public:
  using Pixel = glm::vec<4, Sample>;

  TiffSamples(const TiffFile& file, ImageSize size, Sample opaque)
      : file_(file),
        image_(size, Pixel(0, 0, 0, opaque)),
        is_tiled_(TIFFIsTiled(file.get()) != 0),
        is_grey_(file.field<uint16_t>(TIFFTAG_PHOTOMETRIC) == PHOTOMETRIC_MINISBLACK),
        has_planes_(file.field<uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE),
        samples_(file.field<uint16_t>(TIFFTAG_SAMPLESPERPIXEL)),
        chunk_(is_tiled_ ? checked_image_size(file.field<uint32_t>(TIFFTAG_TILEWIDTH),
                                              file.field<uint32_t>(TIFFTAG_TILELENGTH))
                         : ImageSize{size.width, std::clamp(file.field<uint32_t>(TIFFTAG_ROWSPERSTRIP), 1u,
                                                            size.height)}) {}

  Image<Pixel> read() && {
    constexpr size_t kLargestTile = size_t{2048} * 2048;
    if (chunk_.pixel_count() > std::max(kLargestTile, 4 * image_.pixels.size()))
      throw std::runtime_error("the image's tiles are far larger than it is");
    buffer_.resize(chunk_.pixel_count() * (has_planes_ ? 1 : samples_));
    for (uint32_t plane = 0; plane < (has_planes_ ? used_samples() : 1); ++plane) {
      for (uint32_t top = 0; top < image_.size.height; top += chunk_.height) {
        for (uint32_t left = 0; left < image_.size.width; left += chunk_.width) read_chunk(left, top, plane);
      }
    }
    if (is_grey_) {
      for (Pixel& pixel : image_.pixels) pixel = {pixel.r, pixel.r, pixel.r, pixel.a};
    }
    return std::move(image_);
  }

 private:
  uint32_t used_samples() const { return std::min(samples_, is_grey_ ? 2u : 4u); }

  /// A chunk is a strip or a tile.
  void read_chunk(uint32_t left, uint32_t top, uint32_t plane) {
    TIFF* const tiff = file_.get();
    const auto room = static_cast<tmsize_t>(buffer_.size() * sizeof(Sample));
    const tmsize_t count =
        is_tiled_
            ? TIFFReadEncodedTile(tiff, TIFFComputeTile(tiff, left, top, 0, plane), buffer_.data(), room)
            : TIFFReadEncodedStrip(tiff, TIFFComputeStrip(tiff, top, plane), buffer_.data(), room);
    if (count < 0) file_.fail();
    for (uint32_t y = 0; y < std::min(chunk_.height, image_.size.height - top); ++y) {
      for (uint32_t x = 0; x < std::min(chunk_.width, image_.size.width - left); ++x)
        take(size_t{y} * chunk_.width + x, plane, image_.at(left + x, top + y));
    }
  }

  void take(size_t index, uint32_t plane, Pixel& pixel) const {
    for (uint32_t sample = plane; sample < (has_planes_ ? plane + 1 : used_samples()); ++sample)
      pixel[is_grey_ ? 3 * sample : sample] = buffer_[has_planes_ ? index : index * samples_ + sample];
  }

  const TiffFile& file_;
  Image<Pixel> image_;
  bool is_tiled_;
  bool is_grey_;
  bool has_planes_;
  uint32_t samples_;
  ImageSize chunk_;
  std::vector<Sample> buffer_;
};

template <class Sample>
auto read_tiff_samples(const TiffFile& file, ImageSize size, Sample opaque) {
  auto image = TiffSamples(file, size, opaque).read();
  uint16_t count = 0;
  const uint16_t* kinds = nullptr;
  TIFFGetFieldDefaulted(file.get(), TIFFTAG_EXTRASAMPLES, &count, &kinds);
  if (count == 0 || kinds[0] != EXTRASAMPLE_ASSOCALPHA) return image;
  for (auto& pixel : image.pixels) {
    if (!(pixel.a > 0)) continue;
    const Vec3 straight = Vec3(pixel) * (static_cast<float>(opaque) / static_cast<float>(pixel.a));
    pixel = {std::is_integral_v<Sample> ? min(straight + 0.5f, Vec3(opaque)) : straight, pixel.a};
  }
  return image;
}

/// Palettes, inks, YCbCr and samples of under 8 bits, all of which libtiff can convert.
ByteImage read_converted_tiff(const TiffFile& file, ImageSize size) {
  std::vector<uint32_t> words(size.pixel_count());
  if (TIFFReadRGBAImageOriented(file.get(), size.width, size.height, words.data(), ORIENTATION_TOPLEFT, 1) ==
      0)
    file.fail();
  ByteImage image(size);
  std::memcpy(static_cast<void*>(image.pixels.data()), words.data(), words.size() * sizeof(uint32_t));
  return image;
}

}  // namespace

bool is_tiff(std::string_view bytes) {
  using namespace std::string_view_literals;
  const std::string_view mark = bytes.substr(0, 4);
  return mark == "II*\0"sv || mark == "MM\0*"sv || mark == "II+\0"sv || mark == "MM\0+"sv;
}

StoredImage decode_tiff(std::string_view bytes) {
  constexpr uint16_t kMostSamples = 16;
  const TiffFile file(bytes);
  const ImageSize size = checked_image_size(file.field<uint32_t>(TIFFTAG_IMAGEWIDTH),
                                            file.field<uint32_t>(TIFFTAG_IMAGELENGTH), bytes.size());
  const auto colors = file.field<uint16_t>(TIFFTAG_PHOTOMETRIC);
  const auto bits = file.field<uint16_t>(TIFFTAG_BITSPERSAMPLE);
  const bool is_plain = (colors == PHOTOMETRIC_RGB || colors == PHOTOMETRIC_MINISBLACK) &&
                        file.field<uint16_t>(TIFFTAG_SAMPLESPERPIXEL) <= kMostSamples;
  const bool has_floats = file.field<uint16_t>(TIFFTAG_SAMPLEFORMAT) == SAMPLEFORMAT_IEEEFP;
  if (is_plain && has_floats && bits == 32) return read_tiff_samples(file, size, 1.0f);
  if (is_plain && has_floats && bits == 16) {
    return convert_pixels(TiffSamples(file, size, glm::packHalf1x16(1.0f)).read(),
                          [](glm::u16vec4 pixel) { return glm::unpackHalf(pixel); });
  }
  if (is_plain && bits == 16) return read_tiff_samples<uint16_t>(file, size, UINT16_MAX);
  if (!is_plain || bits != 8) return read_converted_tiff(file, size);
  return convert_pixels(read_tiff_samples<uint8_t>(file, size, UINT8_MAX),
                        [](glm::vec<4, uint8_t> pixel) { return Rgba8{pixel.r, pixel.g, pixel.b, pixel.a}; });
}

}  // namespace glimmer
