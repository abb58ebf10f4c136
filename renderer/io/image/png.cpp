#include <bit>
#include <stdexcept>

#include <png.h>

#include "glimmer/io/image/codecs.h"

namespace glimmer {
namespace {

/// libpng's error handler must not return. Throwing is safe, because the destructors below free its state.
[[noreturn]] void throw_png_error(png_structp /*png*/, const char* message) {
  throw std::runtime_error(std::string("the image is damaged: ") + message);
}

void ignore_png_warning(png_structp /*png*/, const char* /*message*/) {}

class PngReader {
 public:
  explicit PngReader(std::string_view bytes)
      : file_size_(bytes.size()),
        rest_(bytes),
        png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, nullptr, throw_png_error, ignore_png_warning)),
        info_(png_create_info_struct(png_)) {}
  ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }
  PngReader(const PngReader&) = delete;
  PngReader& operator=(const PngReader&) = delete;

  template <class Pixel>
  Image<Pixel> read() {
    if (!info_) throw std::bad_alloc();
    png_set_read_fn(png_, &rest_, take_bytes);
    png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);  // Skips all but the pixels.
    png_read_info(png_, info_);
    Image<Pixel> image(
        checked_image_size(png_get_image_width(png_, info_), png_get_image_height(png_, info_), file_size_));
    ask_for_rgba(sizeof(Pixel) == sizeof(Rgba8) ? 8 : 16);
    const int passes = png_set_interlace_handling(png_);
    png_read_update_info(png_, info_);
    for (int pass = 0; pass < passes; ++pass) {
      for (uint32_t y = 0; y < image.size.height; ++y)
        png_read_row(png_, reinterpret_cast<png_bytep>(&image.at(0, y)), nullptr);
    }
    png_read_end(png_, nullptr);
    return image;
  }

 private:
  static void take_bytes(png_structp png, png_bytep buffer, size_t count) {
    std::string_view& rest = *static_cast<std::string_view*>(png_get_io_ptr(png));
    if (count > rest.size()) throw std::runtime_error("the image is truncated");
    rest.remove_prefix(rest.copy(reinterpret_cast<char*>(buffer), count));
  }

  void ask_for_rgba(int bits) {
    png_set_expand(png_);
    png_set_gray_to_rgb(png_);
    png_set_add_alpha(png_, UINT16_MAX, PNG_FILLER_AFTER);
    if (bits == 8) return png_set_scale_16(png_);
    png_set_expand_16(png_);
    if (std::endian::native == std::endian::little) png_set_swap(png_);
  }

  size_t file_size_;
  std::string_view rest_;
  png_structp png_;
  png_infop info_;
};

class PngWriter {
 public:
  PngWriter()
      : png_(png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, throw_png_error, ignore_png_warning)),
        info_(png_create_info_struct(png_)) {}
  ~PngWriter() { png_destroy_write_struct(&png_, &info_); }
  PngWriter(const PngWriter&) = delete;
  PngWriter& operator=(const PngWriter&) = delete;

  template <class Pixel>
  std::string write(const Image<Pixel>& image, PngHeader header) {
    constexpr int kQuickCompression = 3;  // Higher levels take several times as long to save a tenth.
    if (!info_) throw std::bad_alloc();
    std::string bytes;
    png_set_write_fn(png_, &bytes, append_bytes, [](png_structp) {});
    png_set_compression_level(png_, kQuickCompression);
    png_set_IHDR(png_, info_, image.size.width, image.size.height, sizeof(Pixel) == sizeof(Rgba8) ? 8 : 16,
                 PNG_COLOR_TYPE_RGBA, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
                 PNG_FILTER_TYPE_DEFAULT);
    if (header.srgb) png_set_sRGB_gAMA_and_cHRM(png_, info_, PNG_sRGB_INTENT_PERCEPTUAL);
    for (auto& [key, text] : header.notes) {
      const png_text note{PNG_TEXT_COMPRESSION_NONE, const_cast<char*>(key.c_str()), text.data()};
      png_set_text(png_, info_, &note, 1);
    }
    png_write_info(png_, info_);
    if (std::endian::native == std::endian::little) png_set_swap(png_);
    for (uint32_t y = 0; y < image.size.height; ++y)
      png_write_row(png_, reinterpret_cast<png_const_bytep>(&image.at(0, y)));
    png_write_end(png_, nullptr);
    return bytes;
  }

 private:
  static void append_bytes(png_structp png, png_bytep bytes, size_t count) {
    static_cast<std::string*>(png_get_io_ptr(png))->append(reinterpret_cast<const char*>(bytes), count);
  }

  png_structp png_;
  png_infop info_;
};

}  // namespace

bool is_png(std::string_view bytes) { return bytes.starts_with("\x89PNG\r\n\x1A\n"); }

bool is_16_bit_png(std::string_view bytes) {
  constexpr size_t kDepthOffset = 24;  // In the IHDR chunk, which always comes first.
  return is_png(bytes) && bytes.size() > kDepthOffset && bytes[kDepthOffset] == 16;
}

ByteImage decode_png(std::string_view bytes) { return PngReader(bytes).read<Rgba8>(); }
WordImage decode_16_bit_png(std::string_view bytes) { return PngReader(bytes).read<glm::u16vec4>(); }

std::string encode_png(const ByteImage& image, const PngHeader& header) {
  return PngWriter().write(image, header);
}

std::string encode_png(const WordImage& image, const PngHeader& header) {
  return PngWriter().write(image, header);
}

}  // namespace glimmer
