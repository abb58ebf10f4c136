#include <array>
#include <cstdio>  // jpeglib.h uses FILE without including it.
#include <memory>
#include <stdexcept>

#include <jpeglib.h>
// jerror.h must come after jpeglib.h.
#include <jerror.h>

#include "glimmer/io/image/codecs.h"

namespace glimmer {
namespace {

/// By default, libjpeg prints its errors and exits, and fills in a truncated image with grey.
struct JpegErrors : jpeg_error_mgr {
  JpegErrors() {
    jpeg_std_error(this);
    error_exit = [](j_common_ptr codec) {
      std::array<char, JMSG_LENGTH_MAX> message{};
      codec->err->format_message(codec, message.data());
      throw std::runtime_error(std::string("the image is damaged or of a rare kind: ") + message.data());
    };
    emit_message = [](j_common_ptr codec, int /*level*/) {
      if (codec->err->msg_code == JWRN_JPEG_EOF) throw std::runtime_error("the image is truncated");
      if (codec->err->msg_code == JWRN_HUFF_BAD_CODE) throw std::runtime_error("the image is damaged");
    };
  }
};

/// Appends what libjpeg writes to a string.
struct JpegOutput : jpeg_destination_mgr {
  std::string bytes;

  JpegOutput() : jpeg_destination_mgr{} {
    init_destination = [](j_compress_ptr encoder) { of(encoder).grow(); };
    empty_output_buffer = [](j_compress_ptr encoder) -> boolean {
      of(encoder).grow();
      return TRUE;
    };
    term_destination = [](j_compress_ptr encoder) {
      of(encoder).bytes.resize(of(encoder).bytes.size() - encoder->dest->free_in_buffer);
    };
  }

  static JpegOutput& of(j_compress_ptr encoder) { return *static_cast<JpegOutput*>(encoder->dest); }

  void grow() {
    free_in_buffer = 1 << 16;
    bytes.resize(bytes.size() + free_in_buffer);
    next_output_byte = reinterpret_cast<JOCTET*>(&bytes[bytes.size() - free_in_buffer]);
  }
};

/// Photoshop, which is where such files come from, stores each ink inverted.
void convert_cmyk(ByteImage& image) {
  for (Rgba8& pixel : image.pixels) {
    const auto with_black = [&](uint8_t ink) { return static_cast<uint8_t>((ink * pixel.a + 127) / 255); };
    pixel = {with_black(pixel.r), with_black(pixel.g), with_black(pixel.b)};
  }
}

void write_jpeg_segment(jpeg_compress_struct& encoder, int marker, std::string_view content) {
  jpeg_write_marker(&encoder, marker, reinterpret_cast<const JOCTET*>(content.data()), content.size());
}

}  // namespace

bool is_jpeg(std::string_view bytes) { return bytes.starts_with("\xFF\xD8\xFF"); }

ByteImage decode_jpeg(std::string_view bytes) {
  JpegErrors errors;
  jpeg_decompress_struct decoder{.err = &errors};
  const std::unique_ptr<jpeg_decompress_struct, void (*)(j_decompress_ptr)> owner(&decoder,
                                                                                  jpeg_destroy_decompress);
  jpeg_create_decompress(&decoder);
  jpeg_mem_src(&decoder, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
  jpeg_read_header(&decoder, TRUE);
  ByteImage image(checked_image_size(decoder.image_width, decoder.image_height, bytes.size()));
  const bool is_cmyk = decoder.out_color_space == JCS_CMYK;
  if (!is_cmyk) decoder.out_color_space = JCS_EXT_RGBA;
  jpeg_start_decompress(&decoder);
  for (uint32_t y = 0; y < image.size.height; ++y) {
    auto* row = reinterpret_cast<JSAMPROW>(&image.at(0, y));
    jpeg_read_scanlines(&decoder, &row, 1);
  }
  jpeg_finish_decompress(&decoder);
  if (is_cmyk) convert_cmyk(image);
  return image;
}

std::string encode_jpeg(const ByteImage& image, const ImageNotes& notes) {
  constexpr int kQuality = 95;
  JpegErrors errors;
  JpegOutput output;
  jpeg_compress_struct encoder{.err = &errors};
  const std::unique_ptr<jpeg_compress_struct, void (*)(j_compress_ptr)> owner(&encoder,
                                                                              jpeg_destroy_compress);
  jpeg_create_compress(&encoder);
  encoder.dest = &output;
  encoder.image_width = image.size.width;
  encoder.image_height = image.size.height;
  encoder.input_components = sizeof(Rgba8);
  encoder.in_color_space = JCS_EXT_RGBA;
  jpeg_set_defaults(&encoder);
  jpeg_set_quality(&encoder, kQuality, TRUE);
  encoder.comp_info[0].h_samp_factor = encoder.comp_info[0].v_samp_factor = 1;  // Colour at full resolution.
  jpeg_start_compress(&encoder, TRUE);
  write_jpeg_segment(encoder, JPEG_APP0 + 1, make_srgb_exif(image.size));
  for (const auto& [key, text] : notes)
    write_jpeg_segment(encoder, JPEG_COM, std::string(key).append("=").append(text));
  for (uint32_t y = 0; y < image.size.height; ++y) {
    auto* row = reinterpret_cast<JSAMPROW>(const_cast<Rgba8*>(&image.at(0, y)));
    jpeg_write_scanlines(&encoder, &row, 1);
  }
  jpeg_finish_compress(&encoder);
  return std::move(output.bytes);
}

}  // namespace glimmer
