// What the headers of image files say about their pixels, in files that OpenEXR, zlib and stb write and read.
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfMultiPartOutputFile.h>
#include <ImfOutputPart.h>
#include <ImfPartType.h>
#include <ImfStandardAttributes.h>
#include <stb_image.h>
#include <zlib.h>

#include "glimmer/io/files.h"
#include "glimmer/io/gltf/write_glb.h"
#include "glimmer/io/image/read_image.h"
#include "glimmer/io/scores/score_images.h"
#include "support/loading.h"

namespace glimmer {
namespace {

using namespace std::string_literals;
namespace fs = std::filesystem;

/// One part of a file, with the same values at every pixel.
struct ExrPart {
  std::map<std::string, float> channels;
  Imf::Header header{1, 1};
};

class ExrFiles : public Loading {
 protected:
  fs::path write(std::vector<ExrPart> parts) {
    std::vector<Imf::Header> headers;
    for (auto& [channels, header] : parts) {
      header.setName(std::to_string(headers.size()));
      header.setType(Imf::SCANLINEIMAGE);
      for (const auto& [name, value] : channels) header.channels().insert(name, Imf::FLOAT);
      headers.push_back(header);
    }
    Imf::MultiPartOutputFile file(path.c_str(), headers.data(), static_cast<int>(headers.size()));
    for (int index = 0; index < file.parts(); ++index) {
      Imf::FrameBuffer frame;
      const Imath::Box2i window = headers[index].dataWindow();
      std::map<std::string, std::vector<float>> planes;
      for (const auto& [name, value] : parts[index].channels) {
        planes[name].assign(static_cast<size_t>(window.size().x + 1) * (window.size().y + 1), value);
        frame.insert(name, Imf::Slice::Make(Imf::FLOAT, planes[name].data(), window));
      }
      Imf::OutputPart part(file, index);
      part.setFrameBuffer(frame);
      part.writePixels(window.size().y + 1);
    }
    return path;
  }

  Vec4 texel(ImageContent content = ImageContent::Color) const {
    return std::get<FloatImage>(read_image(path, content)).at(0, 0);
  }

  const fs::path path = folder.path() / "a.exr";
};

TEST_F(ExrFiles, ColoursAreConvertedFromTheirPrimariesButDataIsNot) {
  // This is (0.2, 0.4, 1) by the Academy's matrix from sRGB to ACES2065-1.
  ExrPart aces{{{"R", 0.418471f}, {"G", 0.440112f}, {"B", 0.919031f}}};
  Imf::addChromaticities(aces.header,
                         {{0.7347f, 0.2653f}, {0.0f, 1.0f}, {0.0001f, -0.077f}, {0.32168f, 0.33767f}});
  EXPECT_LT(distance(read_environment_map(write({aces})).at(0, 0), Vec4(0.2f, 0.4f, 1, 1)), 1e-3f);
  EXPECT_LT(distance(texel(), Vec4(0.2f, 0.4f, 1, 1)), 1e-3f);
  EXPECT_EQ(texel(ImageContent::Data).r, 0.418471f);

  ExrPart d65{{{"R", 0.95046f}, {"G", 1.0f}, {"B", 1.08906f}}};
  Imf::addChromaticities(d65.header, {{1, 0}, {0, 1}, {0, 0}, {1 / 3.0f, 1 / 3.0f}});
  write({d65});
  EXPECT_THAT(texel(), is_near(Vec4(1.0f)));
}

TEST_F(ExrFiles, OnlyAColourTextureIsDividedByAlpha) {
  write({{{{"R", 0.5f}, {"G", 0.25f}, {"B", 0.0f}, {"A", 0.5f}}}});
  const Vec4 stored(0.5f, 0.25f, 0.0f, 0.5f);
  EXPECT_EQ(texel(), Vec4(1.0f, 0.5f, 0.0f, 0.5f));
  EXPECT_EQ(read_environment_map(path).at(0, 0), stored);
  EXPECT_EQ(read_layers(path, std::vector<ChannelNames>{{"R", "G", "B", "A"}})[0].at(0, 0), stored);
  EXPECT_EQ(read_score_image(path).scores.at(0, 0), 0.5f);
}

TEST_F(ExrFiles, ThePictureIsTheDisplayWindow) {
  const Imf::Header header({{10, 20}, {12, 21}}, Imath::Box2i({11, 15}, {30, 20}));
  const FloatImage image = read_environment_map(write({{{{"Y", 2.0f}}, header}}));
  const Vec4 lit(2, 2, 2, 1);
  const Vec4 black(0, 0, 0, 1);
  EXPECT_EQ(image.size, (ImageSize{3, 2}));
  EXPECT_THAT(image.pixels, ElementsAre(black, lit, lit, black, black, black));
}

TEST_F(ExrFiles, ThePictureIsFoundAmongOtherLayers) {
  const auto layer = [](const std::string& name, float value) {
    return ExrPart{{{name + ".R", value}, {name + ".G", value}, {name + ".B", value}}};
  };
  ExrPart both = layer("ViewLayer.AO", 1);
  both.channels.merge(layer("ViewLayer.Combined", 2).channels);
  write({both});
  EXPECT_EQ(texel(), Vec4(2, 2, 2, 1));
  write({{{{"ViewLayer.Depth.Z", 9.0f}}}, layer("ViewLayer.AO", 1), layer("ViewLayer.Combined", 3)});
  EXPECT_EQ(texel(), Vec4(3, 3, 3, 1));
  write({layer("sky", 4)});
  EXPECT_EQ(texel(), Vec4(4, 4, 4, 1));
  write({layer("diffuse", 1), layer("specular", 2)});
  EXPECT_THAT(error_from([&] { texel(); }), HasSubstr("'diffuse.R' and 'specular.R'"));
}

/// Its six pixels are greys from 1 to 6.
FloatImage radiance_file(const std::string& variables, const std::string& resolution) {
  std::string bytes = "#?RADIANCE\n" + variables + "\n" + resolution + "\n";
  for (char level = 1; level <= 6; ++level) bytes.append(3, static_cast<char>(16 * level)).append("\x84");
  return std::get<FloatImage>(decode_image(bytes, "a.hdr"));
}

TEST(RadianceFiles, ExposuresAndCorrectionsAreUndone) {
  const auto first = [](const std::string& variables) {
    return radiance_file(variables, "-Y 2 +X 3").at(0, 0);
  };
  EXPECT_EQ(first("EXPOSURE=4\nEXPOSURE=  2.0e0\n\tEXPOSURE=100\n"), Vec4(Vec3(0.125f), 1));
  EXPECT_EQ(first("COLORCORR=1 2 4\n"), Vec4(1, 0.5f, 0.25f, 1));
  EXPECT_EQ(first("EXPOSURE=0\nPRIMARIES=0 0 0 0 0 0 0 0\n"), Vec4(1.0f));
  EXPECT_LT(distance(first("FORMAT=32-bit_rle_xyze\n"), Vec4(1.2048f, 0.9484f, 0.9087f, 1)), 1e-3f);
}

TEST(RadianceFiles, RowsMayRunInAnyDirection) {
  const auto rows = [](const std::string& resolution) {
    const FloatImage image = radiance_file("", resolution);
    std::string text;
    for (uint32_t index = 0; index < 6; ++index) {
      if (index > 0 && index % image.size.width == 0) text += '/';
      text += std::to_string(static_cast<int>(image.pixels[index].r));
    }
    return text;
  };
  EXPECT_EQ(rows("-Y 2 +X 3"), "123/456");
  EXPECT_EQ(rows("+Y 2 +X 3"), "456/123");
  EXPECT_EQ(rows("-Y 2 -X 3"), "321/654");
  EXPECT_EQ(rows("+X 2 -Y 3"), "14/25/36");
  EXPECT_EQ(rows("+X 2 +Y 3"), "36/25/14");
}

std::string big_endian(uint32_t value) {
  std::string bytes = bytes_of(value);
  std::ranges::reverse(bytes);
  return bytes;
}

std::string png_chunk(const std::string& type_and_data) {
  const uLong checksum =
      crc32_z(0, reinterpret_cast<const Bytef*>(type_and_data.data()), type_and_data.size());
  return big_endian(type_and_data.size() - 4) + type_and_data + big_endian(checksum);
}

/// Each of `rows` starts with its filter's byte.
std::string png_file(ImageSize size, char bits, char color_type, const std::string& rows,
                     const std::string& chunks = "") {
  uLongf length = compressBound(rows.size());
  std::string packed(length, '\0');
  compress(reinterpret_cast<Bytef*>(packed.data()), &length, reinterpret_cast<const Bytef*>(rows.data()),
           rows.size());
  return "\x89PNG\r\n\x1A\n" +
         png_chunk("IHDR" + big_endian(size.width) + big_endian(size.height) + bits + color_type +
                   "\0\0\0"s) +
         chunks + png_chunk("IDAT" + packed.substr(0, length)) + png_chunk("IEND");
}

using PngFiles = Loading;

TEST_F(PngFiles, OnlyDataThatNeedsSixteenBitsKeepsThem) {
  const fs::path fine = folder.write("fine.png", png_file({2, 1}, 16, 0, "\0\x80\x00\x80\x01"s));
  const auto data = std::get<FloatImage>(read_image(fine, ImageContent::Data));
  EXPECT_THAT(data.pixels, ElementsAre(Vec4(Vec3(32768 / 65535.0f), 1), Vec4(Vec3(32769 / 65535.0f), 1)));
  EXPECT_EQ(read_score_image(fine).scores.at(1, 0), 32769 / 65535.0f);
  EXPECT_NEAR(read_environment_map(fine).at(0, 0).g, 0.21405f, 1e-5f);
  EXPECT_EQ(std::get<ByteImage>(read_image(fine)).at(0, 0), (Rgba8{128, 128, 128}));
  const std::string widened = png_file({1, 1}, 16, 0, "\0\x33\x33"s);
  EXPECT_EQ(std::get<ByteImage>(decode_image(widened, "a", ImageContent::Data)).at(0, 0),
            (Rgba8{51, 51, 51}));
}

TEST_F(PngFiles, AGentleRampOfHeightsTiltsEvenlyInEitherEncoding) {
  constexpr uint32_t kWidth = 256;
  for (const std::string encoding : {"linear", "sRGB"}) {
    std::string row(1, '\0');
    for (uint32_t x = 0; x < kWidth; ++x) {
      const float height = 0.2f + 0.02f * static_cast<float>(x) / kWidth;
      row += big_endian(std::lround(65535.0f * (encoding == "sRGB" ? linear_to_srgb(height) : height)))
                 .substr(2);
    }
    folder.write("h.png", png_file({kWidth, 1}, 16, 0, row));
    const Scene scene = load("a.pbrt", R"(WorldBegin Texture "h" "float" "imagemap" "string filename" "h.png"
      "string wrap" "clamp" "float scale" 10 "string encoding" ")" +
                                           encoding + R"("
      Material "diffuse" "texture displacement" "h"
      Shape "bilinearmesh" "point3 P" [0 0 0 1 0 0 0 1 0 1 1 0])")
                            .scene;
    const auto& normals = std::get<ByteImage>(*scene.textures[0].image);
    // A slope of 0.2 gives a normal whose x is -0.196. A step of 16 bits is about a fifth of one texel's
    // rise.
    for (uint32_t x = 1; x + 1 < kWidth; ++x)
      ASSERT_NEAR(normals.at(x, 0).r / 127.5f - 1.0f, -0.196f, 0.03f) << encoding;
  }
}

TEST_F(PngFiles, AModelsNormalMapKeepsSixteenBitsThroughAnExportButItsColourMapDoesNot) {
  for (const char* name : {"color.png", "normal.png"})
    folder.write(name, png_file({1, 1}, 16, 2, "\0\x80\x01\x80\x02\xFF\xFF"s));
  folder.write("a.mtl", "newmtl m\nmap_Kd color.png\nnorm normal.png");
  const Scene model =
      load("a.obj", "mtllib a.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1").scene;
  EXPECT_THAT(write_glb(folder.path() / "a.glb", model), IsEmpty());
  for (const Scene& scene : {model, load_scene(folder.path() / "a.glb").scene}) {
    const auto image = [&](TextureSlot slot) {
      return *scene.textures[material_of(scene, 0).texture(slot).texture].image;
    };
    EXPECT_EQ(std::get<FloatImage>(image(TextureSlot::Normal)).at(0, 0),
              Vec4(32769, 32770, 65535, 65535) / 65535.0f);
    EXPECT_EQ(std::get<ByteImage>(image(TextureSlot::BaseColor)).at(0, 0), (Rgba8{128, 128, 255}));
  }
}

TEST_F(PngFiles, PalettesAndTransparentColoursAreExpandedAndGammaIsIgnored) {
  const std::string chunks =
      png_chunk("gAMA" + big_endian(100000)) + png_chunk("PLTE\1\2\3\4\5\6") + png_chunk("tRNS\7");
  EXPECT_THAT(std::get<ByteImage>(decode_image(png_file({2, 1}, 1, 3, "\0\x40"s, chunks), "a")).pixels,
              ElementsAre(Rgba8{1, 2, 3, 7}, Rgba8{4, 5, 6, 255}));
}

TEST_F(PngFiles, OneOfOverTwoGibibytesLoadsButAFalseHeaderDoesNot) {
  constexpr ImageSize kSize{32768, 16385};
  std::string rows(size_t{1 + kSize.width / 8} * kSize.height, '\0');
  rows.back() = 1;
  const auto image = std::get<ByteImage>(decode_image(png_file(kSize, 1, 0, rows), "a"));
  EXPECT_EQ(image.size, kSize);
  EXPECT_EQ(image.pixels.front().r, 0);
  EXPECT_EQ(image.pixels.back().r, 255);
  EXPECT_THAT(error_from([&] { decode_image(png_file(kSize, 1, 0, "x"), "a"); }), HasSubstr("truncated"));
}

TEST_F(PngFiles, WhatIsWrittenIsMarkedAsSrgbAndReadByAnotherLibrary) {
  for (const char* name : {"a.png", "a.jpg"}) {
    write_image(folder.path() / name, ByteImage({9, 5}, {200, 100, 50}), {{"frame", "7"}});
    int width = 0;
    int height = 0;
    const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
        stbi_load((folder.path() / name).c_str(), &width, &height, nullptr, 3), stbi_image_free);
    ASSERT_EQ(width * height, 45);
    EXPECT_LT(distance(Vec3(pixels.get()[0], pixels.get()[1], pixels.get()[2]), Vec3(200, 100, 50)), 2.0f);
  }
  const std::string png = read_file(folder.path() / "a.png");
  EXPECT_THAT(png, HasSubstr(png_chunk("sRGB\0"s)));
  EXPECT_THAT(png, HasSubstr(png_chunk("tEXtframe\0"s + "7")));
  const std::string jpeg = read_file(folder.path() / "a.jpg");
  EXPECT_THAT(jpeg, HasSubstr("Exif\0\0MM"s));
  EXPECT_THAT(jpeg, HasSubstr("\xA0\x01\0\3\0\0\0\1\0\1"s));  // ColorSpace is one short, which is 1.
  EXPECT_THAT(jpeg, HasSubstr("frame=7"));
}

using JpegFiles = Loading;

TEST_F(JpegFiles, ScoresAndEnvironmentsAreTurnedUprightButTexturesAreNot) {
  ByteImage stored({32, 16});
  for (uint32_t index = 0; index < 64; ++index) stored.at(index % 8, index / 8) = {255, 255, 255};
  const fs::path path = folder.path() / "a.jpg";
  write_image(path, stored);
  const std::string plain = read_file(path);
  const size_t tables = plain.find("\xFF\xDB");
  // Where each orientation puts the first stored pixel, from Exif's table.
  const std::array<glm::uvec2, 8> corners{
      {{0, 0}, {31, 0}, {31, 15}, {0, 15}, {0, 0}, {15, 0}, {15, 31}, {0, 31}}};
  for (char orientation = 1; orientation <= 8; ++orientation) {
    SCOPED_TRACE(int{orientation});
    folder.write("a.jpg", "\xFF\xD8\xFF\xE1\0\x22"s + "Exif\0\0II*\0\x08\0\0\0\1\0\x12\1\3\0\1\0\0\0"s +
                              orientation + std::string(7, '\0') + plain.substr(tables));
    const glm::uvec2 corner = corners[orientation - 1];
    const Image<float> scores = read_score_image(path).scores;
    ASSERT_EQ(scores.size, (orientation < 5 ? ImageSize{32, 16} : ImageSize{16, 32}));
    EXPECT_GT(scores.at(corner.x, corner.y), 0.9f);
    EXPECT_GT(read_environment_map(path).at(corner.x, corner.y).r, 0.9f);
    EXPECT_GT(std::get<ByteImage>(read_image(path)).at(0, 0).r, 230);
  }
}

}  // namespace
}  // namespace glimmer
