#include <array>
#include <stdexcept>

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>
#include <ImfOutputFile.h>
#include <ImfStdIO.h>
#include <ImfStringAttribute.h>

#include "glimmer/io/image/codecs.h"
#include "glimmer/scene/settings.h"

namespace glimmer {
namespace {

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

/// The images grow as their rows arrive, so a false header costs little memory.
std::vector<FloatImage> read_rows(Imf::InputFile& file, std::span<const ChannelNames> layers) {
  constexpr uint32_t kRowsAtOnce = 256;
  const Imath::Box2i window = file.header().dataWindow();
  const ImageSize size =
      checked_image_size(int64_t{window.max.x} - window.min.x + 1, int64_t{window.max.y} - window.min.y + 1);
  std::vector<FloatImage> images(layers.size());
  for (uint32_t done = 0; done < size.height; done += kRowsAtOnce) {
    const uint32_t wanted = min(done + kRowsAtOnce, size.height);
    Imf::FrameBuffer frame;
    for (size_t layer = 0; layer < layers.size(); ++layer) {
      images[layer].size = size;
      images[layer].pixels.resize(size_t{wanted} * size.width);
      frame = frame_over(images[layer].pixels.data(), window, layers[layer], frame);
    }
    file.setFrameBuffer(frame);
    file.readPixels(window.min.y + static_cast<int>(done), window.min.y + static_cast<int>(wanted) - 1);
  }
  return images;
}

FloatImage read_rows(Imf::InputFile& file, const ChannelNames& names) {
  return std::move(read_rows(file, std::span(&names, 1)).front());
}

template <class Read>
auto with_exr_file(std::string_view bytes, Read read) {
  if (!is_exr(bytes)) throw std::runtime_error("it is not an EXR image");
  Imf::StdISStream stream;
  stream.str(std::string(bytes));
  Imf::InputFile file(stream);
  return read(file);
}

/// Y, unless it comes with chroma; or else the only channel, whatever it is called. Null if there is none.
const char* find_grey_channel(const Imf::ChannelList& channels) {
  if (channels.findChannel("Y")) return channels.findChannel("RY") ? nullptr : "Y";
  size_t count = 0;
  for (auto channel = channels.begin(); channel != channels.end(); ++channel) ++count;
  return count == 1 ? channels.begin().name() : nullptr;
}

FloatImage read_colors(Imf::InputFile& file) {
  const Imf::ChannelList& channels = file.header().channels();
  if (channels.findChannel("R")) return read_rows(file, ChannelNames{"R", "G", "B", "A"});
  const char* name = find_grey_channel(channels);
  if (!name) throw std::runtime_error("the image has neither R, G and B channels nor a single grey one");
  const char* alpha = std::string_view(name) == "A" ? nullptr : "A";
  FloatImage grey = read_rows(file, ChannelNames{name, nullptr, nullptr, alpha});
  for (Vec4& pixel : grey.pixels) pixel = {Vec3(pixel.x), pixel.a};
  return grey;
}

/// OpenEXR sizes its own tables by the header, before that can be inspected.
[[maybe_unused]] const bool kLimitsAreSet = [] {
  Imf::Header::setMaxImageSize(kMaxImageSide, kMaxImageSide);
  Imf::Header::setMaxTileSize(kMaxImageSide, kMaxImageSide);
  return true;
}();

}  // namespace

bool is_exr(std::string_view bytes) { return bytes.starts_with("\x76\x2F\x31\x01"); }

FloatImage decode_exr(std::string_view bytes) { return with_exr_file(bytes, read_colors); }

ImageNotes decode_exr_notes(std::string_view bytes) {
  return with_exr_file(bytes, [](const Imf::InputFile& file) {
    ImageNotes notes;
    for (auto entry = file.header().begin(); entry != file.header().end(); ++entry) {
      const auto* text = dynamic_cast<const Imf::StringAttribute*>(&entry.attribute());
      if (text) notes[entry.name()] = text->value();
    }
    return notes;
  });
}

std::vector<FloatImage> decode_exr_layers(std::string_view bytes, std::span<const ChannelNames> layers) {
  return with_exr_file(bytes, [&](Imf::InputFile& file) {
    for (const ChannelNames& names : layers) {
      for (const char* name : names) {
        if (name && !file.header().channels().findChannel(name)) {
          throw std::runtime_error(std::string("the image has no channel ") + name);
        }
      }
    }
    return read_rows(file, layers);
  });
}

std::string encode_exr(std::span<const ImageLayer> layers, const ImageNotes& notes) {
  const ImageSize size = layers.front().image.size;
  Imf::Header header(static_cast<int>(size.width), static_cast<int>(size.height));
  header.compression() = Imf::ZIP_COMPRESSION;
  for (const auto& [key, text] : notes) header.insert(key, Imf::StringAttribute(text));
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
