// TIFF, AVIF, DDS and KTX2, against the libraries and the programs that write them.
#include <numeric>

#include <avif/avif.h>
#include <tiffio.h>
#include <zstd.h>

#include "glimmer/io/image/read_image.h"
#include "glimmer/io/image/texels.h"
#include "glimmer/platform/child_process.h"
#include "support/loading.h"

namespace glimmer {
namespace {

class TextureFormats : public Loading {
 protected:
  static ByteImage read_bytes(const std::filesystem::path& path) {
    return std::get<ByteImage>(read_image(path));
  }

  static std::vector<int> differences(const ByteImage& first, const ByteImage& second, int channels) {
    std::vector<int> all;
    for (size_t index = 0; index < first.pixels.size(); ++index) {
      const auto a = std::bit_cast<std::array<uint8_t, 4>>(first.pixels[index]);
      const auto b = std::bit_cast<std::array<uint8_t, 4>>(second.pixels.at(index));
      for (int channel = 0; channel < channels; ++channel) all.push_back(std::abs(a[channel] - b[channel]));
    }
    return all;
  }

  /// Debian's own Python has Pillow, whichever other one is first on the path.
  void run_pillow(const std::string& statements) const {
    const ProcessEnd end =
        ChildProcess({"/usr/bin/python3", "-c",
                      "import os, sys; from PIL import Image; os.chdir(sys.argv[1])\n" + statements,
                      folder.path()})
            .finish();
    ASSERT_EQ(end.status, 0) << end.errors;
  }

  static std::string dds_header(uint32_t width, uint32_t height, uint32_t dxgi_format) {
    return "DDS " + bytes_of(124u, 0x1007u, height, width) + std::string(56, '\0') + bytes_of(32u, 4u) +
           "DX10" + std::string(40, '\0') + bytes_of(dxgi_format, 3u, 0u, 1u, 0u);
  }

  /// One level, with a descriptor that holds only the colour model.
  static std::string ktx2_file(uint32_t format, uint8_t model, ImageSize size, const std::string& level) {
    std::string packed(ZSTD_compressBound(level.size()), '\0');
    packed.resize(ZSTD_compress(packed.data(), packed.size(), level.data(), level.size(), 1));
    std::string descriptor(44, '\0');
    descriptor[12] = static_cast<char>(model);
    return "\xABKTX 20\xBB\r\n\x1A\n" + bytes_of(format, 1u, size.width, size.height, 0u, 0u, 1u, 1u, 2u) +
           bytes_of(104u, 44u, 0u, 0u, size_t{0}, size_t{0}, size_t{148}, packed.size(), level.size()) +
           descriptor + packed;
  }
};

TEST_F(TextureFormats, RandomBlocksOfEachDdsFormatAgreeWithPillow) {
  const std::map<uint32_t, int> channels_by_format{{71, 4}, {74, 4}, {77, 4}, {80, 3}, {83, 2}, {98, 4}};
  Random random(1);
  for (const auto& [format, channels] : channels_by_format) {
    std::string blocks(size_t{64} * 64 * 16, '\0');
    for (char& byte : blocks) byte = static_cast<char>(random.bits());
    // BC7's mode is the place of the lowest bit that is set. This gives each one an eighth of the blocks.
    for (size_t block = 0; format == 98 && block < blocks.size() / 16; ++block)
      blocks[16 * block] = static_cast<char>((blocks[16 * block] | 1) << block % 8);
    std::string file = dds_header(254, 255, format) + blocks;
    const std::map<uint32_t, const char*> old_names{{71, "DXT1"}, {74, "DXT3"}, {77, "DXT5"}, {80, "ATI1"}};
    if (old_names.contains(format)) file.erase(128, 20).replace(84, 4, old_names.at(format));
    const ByteImage ours = read_bytes(folder.write("a.dds", file));
    run_pillow("Image.open('a.dds').convert('RGBA').save('a.png')");
    // The older formats leave the rounding of their blends open.
    EXPECT_LE(std::ranges::max(differences(ours, read_bytes(folder.path() / "a.png"), channels)),
              format == 98 ? 0 : 1)
        << format;
  }
}

TEST_F(TextureFormats, TiffsOfEachKindAgreeWithPillow) {
  run_pillow(R"(
noise = Image.frombytes('RGBA', (37, 21), bytes((index * index) % 251 for index in range(37 * 21 * 4)))
for mode, packing in (('RGBA', 'tiff_lzw'), ('RGB', 'raw'), ('L', 'packbits'),
                      ('P', 'tiff_adobe_deflate'), ('1', 'group4')):
    picture = (noise if mode == 'RGBA' else noise.convert('RGB')).convert(mode)
    picture.save(mode + '.tif', compression=packing)
    picture.convert('RGBA').save(mode + '.png'))");
  for (const std::string mode : {"RGBA", "RGB", "L", "P", "1"}) {
    EXPECT_THAT(differences(read_bytes(folder.path() / (mode + ".tif")),
                            read_bytes(folder.path() / (mode + ".png")), 4),
                testing::Each(0))
        << mode;
  }
  const std::string whole = test::read_whole_file(folder.path() / "RGB.tif");
  EXPECT_THAT(error_from([&] { decode_image(whole.substr(0, whole.size() / 2), "a.tif"); }),
              HasSubstr("truncated"));
}

TEST_F(TextureFormats, ATiledTiffOfFloatsKeepsItsValues) {
  const std::filesystem::path path = folder.path() / "a.tif";
  TIFF* const tiff = TIFFOpen(path.c_str(), "wb");
  for (const auto& [tag, value] : std::map<uint32_t, uint32_t>{{TIFFTAG_IMAGEWIDTH, 20},
                                                               {TIFFTAG_IMAGELENGTH, 10},
                                                               {TIFFTAG_TILEWIDTH, 16},
                                                               {TIFFTAG_TILELENGTH, 16},
                                                               {TIFFTAG_BITSPERSAMPLE, 32},
                                                               {TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_IEEEFP},
                                                               {TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK}})
    TIFFSetField(tiff, tag, value);
  for (const uint32_t left : {0, 16}) {
    std::vector<float> tile(256, 2.5f + static_cast<float>(left));
    TIFFWriteTile(tiff, tile.data(), left, 0, 0, 0);
  }
  TIFFClose(tiff);
  const auto image = std::get<FloatImage>(read_image(path));
  EXPECT_EQ(image.at(15, 9), Vec4(2.5f, 2.5f, 2.5f, 1.0f));
  EXPECT_EQ(image.at(16, 9).r, 18.5f);
}

TEST_F(TextureFormats, ALosslessAvifGivesItsPixels) {
  ByteImage source({8, 8}, Rgba8{200, 100, 50, 128});
  source.at(7, 0) = {1, 2, 3, 255};
  avifImage* const image = avifImageCreate(8, 8, 8, AVIF_PIXEL_FORMAT_YUV444);
  image->matrixCoefficients = AVIF_MATRIX_COEFFICIENTS_IDENTITY;
  avifRGBImage pixels;
  avifRGBImageSetDefaults(&pixels, image);
  pixels.pixels = reinterpret_cast<uint8_t*>(source.pixels.data());
  pixels.rowBytes = 32;
  ASSERT_EQ(avifImageRGBToYUV(image, &pixels), AVIF_RESULT_OK);
  avifEncoder* const encoder = avifEncoderCreate();
  encoder->minQuantizer = encoder->maxQuantizer = AVIF_QUANTIZER_LOSSLESS;
  avifRWData data = AVIF_DATA_EMPTY;
  ASSERT_EQ(avifEncoderWrite(encoder, image, &data), AVIF_RESULT_OK);
  const std::string file(data.data, data.data + data.size);
  avifRWDataFree(&data);
  avifEncoderDestroy(encoder);
  avifImageDestroy(image);
  EXPECT_THAT(differences(read_bytes(folder.write("a.avif", file)), source, 4), testing::Each(0));
  EXPECT_THAT(error_from([&] { decode_image(file.substr(0, file.size() - 9), "a"); }),
              HasSubstr("truncated"));
}

// UASTC's solid mode is the five bits 10111, and then the colour.
TEST_F(TextureFormats, Ktx2HoldsPlainTexelsOrUastc) {
  const ByteImage plain = read_bytes(folder.write("a.ktx2", ktx2_file(43, 1, {2, 1}, "abcdefgh")));
  EXPECT_EQ(plain.at(1, 0), (Rgba8{'e', 'f', 'g', 'h'}));
  const std::string file = ktx2_file(0, 166, {3, 3}, bytes_of(0x17 | uint64_t{0x80402010} << 5, uint64_t{0}));
  EXPECT_THAT(read_bytes(folder.write("b.ktx2", file)).pixels, testing::Each(Rgba8{0x10, 0x20, 0x40, 0x80}));
  EXPECT_THAT(error_from([&] { decode_image(file.substr(0, file.size() - 1), "a"); }),
              HasSubstr("truncated"));
}

// Its first block is red with the weakest modifiers, from -8 to 8. The second is green with -17 throughout.
// The same slice serves for alpha, which is its green.
TEST_F(TextureFormats, Etc1sAddsItsModifiersToEachBlocksColour) {
  const std::string seed = test::read_whole_file(GLIMMER_SOURCE_DIR "/tests/fuzz/seeds/ktx2_etc1s");
  const auto image = std::get<ByteImage>(decode_image(seed.substr(seed.find('\n') + 1), "a"));
  EXPECT_EQ(image.at(0, 0), (Rgba8{247, 0, 0, 0}));
  EXPECT_EQ(image.at(3, 2), (Rgba8{255, 8, 8, 8}));
  EXPECT_EQ(image.at(5, 1), (Rgba8{0, 238, 0, 238}));
}

TEST_F(TextureFormats, ARealUastcTextureIsAsNearItsSourceAsItsEncoderLeftIt) {
  std::filesystem::path path =
      test::data_path("formats/ktx2/uastc/StainedGlassLamp_steel_occlusion-rough-metal.ktx2");
  if (!exists(path)) GTEST_SKIP() << path << " is not there";
  const ByteImage decoded = read_bytes(path);
  const std::vector<int> errors = differences(decoded, read_bytes(path.replace_extension(".png")), 3);
  EXPECT_LT(std::accumulate(errors.begin(), errors.end(), 0.0) / static_cast<double>(errors.size()), 0.5);
}

TEST_F(TextureFormats, UdimTilesLieSideBySide) {
  write_texture("t.1001.png", {255, 0, 0});
  write_texture("t.1002.png", {0, 255, 0});
  write_texture("t.1012.png", {0, 0, 255});
  folder.write("a.mtl", "newmtl m\nmap_Kd t.<UDIM>.png\n");
  const LoadedScene loaded = load("a.obj",
                                  "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0.95 0.5\nvt 1.05 0.5\nvt 1.5 "
                                  "1.5\nusemtl m\nf 1/1 2/2 3/3\n");
  EXPECT_THAT(loaded.warnings, IsEmpty());
  const TextureBinding& map = material_of(loaded.scene, 0).texture(TextureSlot::BaseColor);
  const Texture& atlas = loaded.scene.textures[map.texture];
  std::vector<Vec3> colors;
  for (const Vec2 uv : mesh_of(loaded.scene, 0).uvs[0])
    colors.emplace_back(image_value(*atlas.image, atlas.sampling, map.uv_transform * Vec3(uv, 1.0f)));
  EXPECT_THAT(colors, ElementsAre(is_near(Vec3(1, 0, 0)), is_near(Vec3(0, 1, 0)), is_near(Vec3(0, 0, 1))));
}

}  // namespace
}  // namespace glimmer
