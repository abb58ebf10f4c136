#include <array>
#include <stdexcept>

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputPart.h>
#include <ImfMultiPartInputFile.h>
#include <ImfOutputFile.h>
#include <ImfStandardAttributes.h>
#include <ImfStdIO.h>
#include <ImfStringAttribute.h>

#include "glimmer/io/image/codecs.h"
#include "glimmer/io/image/primaries.h"
#include "glimmer/io/text.h"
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

ImageSize size_of_window(const Imath::Box2i& window) {
  return checked_image_size(int64_t{window.max.x} - window.min.x + 1,
                            int64_t{window.max.y} - window.min.y + 1);
}

/// The images grow as their rows arrive, so a false header costs little memory.
std::vector<FloatImage> read_rows(Imf::InputPart file, std::span<const ChannelNames> layers) {
  constexpr uint32_t kRowsAtOnce = 256;
  const Imath::Box2i window = file.header().dataWindow();
  const ImageSize size = size_of_window(window);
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

template <class Read>
auto with_exr_file(std::string_view bytes, Read read) {
  if (!is_exr(bytes)) throw std::runtime_error("it is not an EXR image");
  Imf::StdISStream stream;
  stream.str(std::string(bytes));
  Imf::MultiPartInputFile file(stream);
  return read(file);
}

/// Where a file has its picture.
struct ExrPicture {
  int part = 0;
  std::string layer;                    ///< With its dot, or empty for the channels that are in no layer.
  std::array<std::string, 4> channels;  ///< Green and blue are empty if it is grey.
};

std::vector<ExrPicture> find_color_layers(const Imf::MultiPartInputFile& file) {
  constexpr std::array<ChannelNames, 3> kSpellings{
      {{"R", "G", "B", "A"}, {"r", "g", "b", "a"}, {"red", "green", "blue", "alpha"}}};
  std::vector<ExrPicture> found;
  for (int part = 0; part < file.parts(); ++part) {
    const Imf::ChannelList& channels = file.header(part).channels();
    for (auto channel = channels.begin(); channel != channels.end(); ++channel) {
      const std::string name = channel.name();
      const std::string layer = name.substr(0, name.rfind('.') + 1);
      for (const auto& [red, green, blue, alpha] : kSpellings) {
        if (name == layer + red)
          found.push_back({part, layer, {name, layer + green, layer + blue, layer + alpha}});
      }
    }
  }
  return found;
}

/// Y, unless it comes with chroma; or else the only channel, whatever it is called.
std::optional<ExrPicture> find_grey_channel(const Imf::ChannelList& channels) {
  if (channels.findChannel("Y") && !channels.findChannel("RY")) return {{.channels = {"Y", "", "", "A"}}};
  size_t count = 0;
  for (auto channel = channels.begin(); channel != channels.end(); ++channel) ++count;
  if (count != 1) return std::nullopt;
  return {{.channels = {channels.begin().name()}}};
}

/// Renderers put the finished picture in no layer, or in one with a usual name, beside their other passes.
ExrPicture find_picture(const Imf::MultiPartInputFile& file) {
  const std::vector<ExrPicture> layers = find_color_layers(file);
  if (const auto plain = std::ranges::find(layers, "", &ExrPicture::layer); plain != layers.end())
    return *plain;
  const std::optional<ExrPicture> grey = find_grey_channel(file.header(0).channels());
  if (grey && (layers.empty() || grey->channels[0] == "Y")) return *grey;
  if (layers.empty())
    throw std::runtime_error("the image has neither R, G and B channels nor a single grey one");
  for (const char* usual : {".combined.", ".beauty.", ".rgba.", ".rgb.", ".image.", ".c."}) {
    for (const ExrPicture& each : layers) {
      if (ascii_lowercase("." + each.layer).ends_with(usual)) return each;
    }
  }
  if (layers.size() == 1) return layers.front();
  throw std::runtime_error("it is not clear which layer is the picture, as there are " +
                           excerpt(layers[0].channels[0]) + " and " + excerpt(layers[1].channels[0]) +
                           "; save that one alone");
}

/// The picture is the display window. The pixels that are stored may cover less than that, or more.
FloatImage fit_to_display_window(FloatImage stored, const Imf::Header& header, Vec4 outside) {
  constexpr size_t kMaxBlankPixels = size_t{1} << 27;  // A false header must not cost more memory than this.
  const Imath::Box2i& data = header.dataWindow();
  const Imath::Box2i& display = header.displayWindow();
  if (data == display) return stored;
  const ImageSize size = size_of_window(display);
  if (size.pixel_count() > stored.pixels.size() + kMaxBlankPixels)
    throw std::runtime_error("the image's display window is far larger than its data");
  FloatImage image(size, outside);
  for (int y = std::max(data.min.y, display.min.y); y <= std::min(data.max.y, display.max.y); ++y) {
    for (int x = std::max(data.min.x, display.min.x); x <= std::min(data.max.x, display.max.x); ++x)
      image.at(x - display.min.x, y - display.min.y) = stored.at(x - data.min.x, y - data.min.y);
  }
  return image;
}

FloatImage read_picture(Imf::InputPart part, const ExrPicture& picture) {
  ChannelNames names{};
  for (size_t index = 0; index < names.size(); ++index) {
    if (!picture.channels[index].empty()) names[index] = picture.channels[index].c_str();
  }
  const bool has_alpha = part.header().channels().findChannel(picture.channels[3]) != nullptr;
  FloatImage image = std::move(read_rows(part, std::span(&names, 1)).front());
  if (!names[1]) {
    for (Vec4& pixel : image.pixels) pixel = {Vec3(pixel.x), has_alpha ? pixel.a : 1.0f};
  }
  return fit_to_display_window(std::move(image), part.header(), {Vec3(0.0f), has_alpha ? 0.0f : 1.0f});
}

Primaries primaries_of(const Imf::Header& header) {
  if (!Imf::hasChromaticities(header)) return {};
  const auto& [red, green, blue, white] = Imf::chromaticities(header);
  return {{red.x, red.y}, {green.x, green.y}, {blue.x, blue.y}, {white.x, white.y}};
}

void divide_by_alpha(FloatImage& image) {
  // Below it, the colour is a glow or noise, which division would blow up.
  constexpr float kFaintest = 1e-4f;
  for (Vec4& pixel : image.pixels) {
    if (pixel.a > kFaintest && pixel.a < 1.0f) pixel = {Vec3(pixel) / pixel.a, pixel.a};
  }
}

/// OpenEXR sizes its own tables by the header, before that can be inspected.
[[maybe_unused]] const bool kLimitsAreSet = [] {
  Imf::Header::setMaxImageSize(kMaxImageSide, kMaxImageSide);
  Imf::Header::setMaxTileSize(kMaxImageSide, kMaxImageSide);
  return true;
}();

}  // namespace

bool is_exr(std::string_view bytes) { return bytes.starts_with("\x76\x2F\x31\x01"); }

FloatImage decode_exr(std::string_view bytes, ExrValues values) {
  return with_exr_file(bytes, [&](Imf::MultiPartInputFile& file) {
    const ExrPicture picture = find_picture(file);
    FloatImage image = read_picture({file, picture.part}, picture);
    const bool is_grey = picture.channels[1].empty();
    if (values != ExrValues::Stored && !is_grey)
      convert_to_srgb_primaries(image, primaries_of(file.header(picture.part)));
    if (values == ExrValues::Straight) divide_by_alpha(image);
    return image;
  });
}

ImageNotes decode_exr_notes(std::string_view bytes) {
  return with_exr_file(bytes, [](const Imf::MultiPartInputFile& file) {
    ImageNotes notes;
    for (auto entry = file.header(0).begin(); entry != file.header(0).end(); ++entry) {
      const auto* text = dynamic_cast<const Imf::StringAttribute*>(&entry.attribute());
      if (text) notes[entry.name()] = text->value();
    }
    return notes;
  });
}

/// OpenEXR multiplies rows by its matrices and glm multiplies columns, so the two store them alike.
ExrMatrices decode_exr_matrices(std::string_view bytes) {
  return with_exr_file(bytes, [](const Imf::MultiPartInputFile& file) {
    ExrMatrices matrices;
    for (auto entry = file.header(0).begin(); entry != file.header(0).end(); ++entry) {
      const auto* matrix = dynamic_cast<const Imf::M44fAttribute*>(&entry.attribute());
      if (matrix) matrices[entry.name()] = std::bit_cast<glm::mat4>(matrix->value().x);
    }
    return matrices;
  });
}

std::vector<FloatImage> decode_exr_layers(std::string_view bytes, std::span<const ChannelNames> layers) {
  return with_exr_file(bytes, [&](Imf::MultiPartInputFile& file) {
    for (const ChannelNames& names : layers) {
      for (const char* name : names) {
        if (name && !file.header(0).channels().findChannel(name)) {
          throw std::runtime_error(std::string("the image has no channel ") + name);
        }
      }
    }
    return read_rows({file, 0}, layers);
  });
}

std::string encode_exr(std::span<const ImageLayer> layers, const ImageNotes& notes,
                       const ExrMatrices& matrices) {
  const ImageSize size = layers.front().image.size;
  Imf::Header header(static_cast<int>(size.width), static_cast<int>(size.height));
  header.compression() = Imf::ZIP_COMPRESSION;
  for (const auto& [key, text] : notes) header.insert(key, Imf::StringAttribute(text));
  for (const auto& [key, matrix] : matrices) {
    Imath::M44f stored;
    std::memcpy(stored.x, &matrix, sizeof(stored.x));
    header.insert(key, Imf::M44fAttribute(stored));
  }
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
