#include <array>
#include <stdexcept>

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>
#include <ImfOutputFile.h>
#include <ImfStdIO.h>

#include "glimmer/io/image/codecs.h"
#include "glimmer/scene/settings.h"

namespace glimmer {
namespace {

using ChannelNames = std::array<const char*, 4>;

/// Lays the named channels over rows of Vec4 that cover `window`. A channel without a name is passed over.
Imf::FrameBuffer frame_over(const Vec4* pixels, const Imath::Box2i& window, const ChannelNames& names,
                            Imf::FrameBuffer frame = {}) {
  const size_t row_bytes = sizeof(Vec4) * (window.size().x + 1);
  for (int channel = 0; channel < 4; ++channel) {
    if (!names[channel]) continue;
    Imf::Slice slice = Imf::Slice::Make(Imf::FLOAT, &(*pixels)[channel], window, sizeof(Vec4), row_bytes);
    slice.fillValue = channel == 3 ? 1.0 : 0.0;
    frame.insert(names[channel], slice);
  }
  return frame;
}

/// The image grows as its rows arrive, so a false header costs little memory.
FloatImage read_rows(Imf::InputFile& file, const ChannelNames& names) {
  constexpr uint32_t kRowsAtOnce = 256;
  const Imath::Box2i window = file.header().dataWindow();
  FloatImage image;
  image.size =
      checked_image_size(int64_t{window.max.x} - window.min.x + 1, int64_t{window.max.y} - window.min.y + 1);
  for (uint32_t done = 0; done < image.size.height; done += kRowsAtOnce) {
    const uint32_t wanted = min(done + kRowsAtOnce, image.size.height);
    image.pixels.resize(size_t{wanted} * image.size.width);
    file.setFrameBuffer(frame_over(image.pixels.data(), window, names));
    file.readPixels(window.min.y + static_cast<int>(done), window.min.y + static_cast<int>(wanted) - 1);
  }
  return image;
}

/// OpenEXR sizes its own tables by the header, before that can be inspected.
[[maybe_unused]] const bool kLimitsAreSet = [] {
  Imf::Header::setMaxImageSize(kMaxImageSide, kMaxImageSide);
  Imf::Header::setMaxTileSize(kMaxImageSide, kMaxImageSide);
  return true;
}();

}  // namespace

bool is_exr(std::string_view bytes) { return bytes.starts_with("\x76\x2F\x31\x01"); }

FloatImage decode_exr(std::string_view bytes) {
  Imf::StdISStream stream;
  stream.str(std::string(bytes));
  Imf::InputFile file(stream);
  const Imf::ChannelList& channels = file.header().channels();
  if (channels.findChannel("R")) return read_rows(file, {"R", "G", "B", "A"});
  if (!channels.findChannel("Y") || channels.findChannel("RY")) {
    throw std::runtime_error("the image has neither R, G and B channels nor a single Y channel");
  }
  FloatImage grey = read_rows(file, {"Y", nullptr, nullptr, "A"});
  for (Vec4& pixel : grey.pixels) pixel = {Vec3(pixel.x), pixel.a};
  return grey;
}

std::string encode_exr(std::span<const ImageLayer> layers) {
  const ImageSize size = layers.front().image.size;
  Imf::Header header(static_cast<int>(size.width), static_cast<int>(size.height));
  header.compression() = Imf::ZIP_COMPRESSION;
  Imf::FrameBuffer frame;
  for (const auto& [image, channels] : layers) {
    if (image.size != size) throw std::runtime_error("the layers differ in size");
    frame = frame_over(image.pixels.data(), header.dataWindow(), channels, frame);
    for (const char* name : channels) {
      if (name) header.channels().insert(name, Imf::Channel(Imf::FLOAT));
    }
  }

  Imf::StdOSStream stream;
  {  // The file's destructor writes its table of rows.
    Imf::OutputFile file(stream, header);
    file.setFrameBuffer(frame);
    file.writePixels(static_cast<int>(size.height));
  }
  return stream.str();
}

}  // namespace glimmer
