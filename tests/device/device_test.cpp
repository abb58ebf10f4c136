#include <numeric>

#include "glimmer/device/algorithms.h"
#include "glimmer/device/buffer.h"
#include "glimmer/device/launch.h"
#include "glimmer/device/mip_levels.h"
#include "glimmer/device/open_device.h"
#include "glimmer/device/texel_packing.h"
#include "glimmer/device/texture.h"
#include "glimmer/io/image/blocks/blocks.h"
#include "glimmer/math/hash.h"
#include "kernels.h"
#include "support/devices.h"

namespace glimmer {
namespace {

GLIMMER_ON_EACH_DEVICE(Seam);

TEST_P(Seam, ALaunchVisitsEachIndexOnceAndNoOther) {
  for (const uint32_t count : {0u, 1u, 33u, 102u * 102u * 102u}) {
    std::vector<uint32_t> expected(count + 300, 0);
    std::fill_n(expected.begin(), count, 2);
    const auto visits = zeroed_buffer<uint32_t>(device(), expected.size());
    launch(device(), count, test::CountVisits{visits.span()});
    const Buffer device_count(device(), std::vector{count});
    launch(device(), WorkSize{count + 300, device_count.data()}, test::CountVisits{visits.span()});
    EXPECT_EQ(visits.download(), expected) << count << " items";
  }
}

TEST_P(Seam, SortsStablyByKey) {
  for (const int key_bits : {5, 24, 64}) {
    Random random(1);
    std::vector<uint64_t> keys(50'001);
    for (uint64_t& key : keys) key = (random.bits() * 0x9E3779B97F4A7C15u) >> (64 - key_bits);
    std::vector<uint32_t> order(keys.size());
    std::iota(order.begin(), order.end(), 0);
    const Buffer device_keys(device(), keys);
    const Buffer device_order(device(), order);
    sort_by_key(device(), device_keys.span(), device_order.span(), key_bits);

    std::ranges::stable_sort(order, {}, [&](uint32_t index) { return keys[index]; });
    std::ranges::sort(keys);
    EXPECT_EQ(device_order.download(), order);
    EXPECT_EQ(device_keys.download(), keys);
  }
}

TEST_P(Seam, ScansToTheSumOfWhatCameBefore) {
  const Buffer values(device(), std::vector<uint32_t>{3, 0, 4, 1, 5});
  exclusive_scan(device(), values.span());
  EXPECT_EQ(values.download(), (std::vector<uint32_t>{0, 3, 3, 7, 8}));
}

TEST_P(Seam, TexturesDecodeBeforeFilteringAndWrapAsAsked) {
  ByteImage image({2, 1});
  image.pixels = {{0, 0, 0, 0}, {255, 188, 0, 255}};
  const auto sample = [&](Sampling sampling, float u) {
    const DeviceTexture texture(device(), std::make_shared<const AnyImage>(image), sampling);
    const Buffer<Vec4> result(device(), 1);
    launch(device(), 1, test::SampleTexture{texture.view(), {u, 0.5f}, result.data()});
    return result.download().front();
  };
  constexpr float kStep = 1.0f / 255.0f;
  EXPECT_NEAR(sample({}, 0.75f).g, 0.5029f, kStep);
  EXPECT_NEAR(sample({.srgb = false}, 0.75f).g, 188.0f / 255.0f, kStep);
  EXPECT_NEAR(sample({}, 0.5f).r, 0.5f, kStep);
  EXPECT_NEAR(sample({}, 0.5f).a, 0.5f, kStep);
  EXPECT_EQ(sample({.bilinear = false}, 0.45f).r, 0.0f);
  EXPECT_EQ(sample({.wrap_u = Wrap::Repeat}, -0.25f).r, 1.0f);
  EXPECT_EQ(sample({.wrap_u = Wrap::Mirror}, -0.25f).r, 0.0f);
  EXPECT_EQ(sample({.wrap_u = Wrap::Mirror}, 1.75f).r, 0.0f);
  EXPECT_EQ(sample({.wrap_u = Wrap::Clamp}, 7.25f).r, 1.0f);
}

TEST_P(Seam, AFootprintChoosesAmongLevelsThatKeepTheLinearMean) {
  ByteImage stripes({8, 8});
  for (size_t index = 0; index < stripes.pixels.size(); ++index) {
    const uint8_t value = index % 2 == 0 ? 255 : 0;
    stripes.pixels[index] = {value, index % 8 < 4 ? uint8_t{255} : uint8_t{0}, 0, 255};
  }
  const auto sample = [&](DeviceTexture::Levels levels, float footprint) {
    const DeviceTexture texture(device(), std::make_shared<const AnyImage>(stripes), {}, levels);
    const Buffer<Vec4> result(device(), 1);
    launch(device(), 1, test::SampleTexture{texture.view(), {2.5f / 8, 0.5f}, result.data(), footprint});
    return result.download().front();
  };
  constexpr float kStep = 2.0f / 255.0f;
  constexpr auto kAll = DeviceTexture::Levels::All;
  EXPECT_NEAR(sample(kAll, 0.0f).r, 1.0f, kStep);
  EXPECT_NEAR(sample(kAll, std::sqrt(2.0f) / 8).r, 0.75f, kStep) << "halfway between two levels";
  EXPECT_NEAR(sample(kAll, 2.0f / 8).r, 0.5f, kStep);
  EXPECT_NEAR(sample(kAll, 2.0f / 8).g, 1.0f, kStep) << "the wide stripe is still sharp";
  EXPECT_NEAR(sample(kAll, 100.0f).g, 0.5f, kStep);
  EXPECT_NEAR(sample(DeviceTexture::Levels::One, 100.0f).r, 1.0f, kStep);
}

TEST_P(Seam, LevelsMadeOnTheDeviceMatchTheHosts) {
  ByteImage image({37, 10});
  for (Random random(4); Rgba8 & pixel : image.pixels)
    pixel = {to_byte(random.uniform()), to_byte(random.uniform()), to_byte(random.uniform()),
             to_byte(random.uniform())};
  const Buffer pixels(device(), image.pixels);
  for (const bool srgb : {false, true}) {
    const DeviceTexture expected(Device::cpu(), std::make_shared<const AnyImage>(image), {.srgb = srgb},
                                 DeviceTexture::Levels::All);
    TextureView texture{.texels = pixels.data(), .size = image.size, .sampling = {.srgb = srgb}};
    const std::vector<std::byte> levels = add_levels_on_device(device(), texture).download();
    ASSERT_EQ(texture.levels, 6);
    ASSERT_EQ(levels.size(), 4 * (18 * 5 + 9 * 2 + 4 + 2 + 1));
    for (size_t index = 0; index < levels.size(); ++index)
      ASSERT_NEAR(static_cast<int>(levels[index]),
                  static_cast<const uint8_t*>(expected.view().mip_texels)[index], 1);
  }
}

/// Red rises to the right, and green falls downward.
ByteImage make_gradients(ImageSize size, bool is_grey) {
  ByteImage image(size);
  for (uint32_t y = 0; y < size.height; ++y) {
    for (uint32_t x = 0; x < size.width; ++x) {
      const auto ramp = static_cast<uint8_t>(255 * x / size.width);
      const auto fall = static_cast<uint8_t>(200 - 150 * y / size.height);
      image.at(x, y) = is_grey ? Rgba8{ramp, ramp, ramp, 255} : Rgba8{ramp, fall, 90, 255};
    }
  }
  return image;
}

TEST(TexelFormats, AreTheNarrowestThatLoseNothing) {
  ByteImage grey = make_gradients({8, 8}, true);
  EXPECT_EQ(narrowest_format(grey, {}), TexelFormat::Grey8);
  grey.at(7, 7).a = 254;
  EXPECT_EQ(narrowest_format(grey, {.srgb = false}), TexelFormat::GreyAlpha8);
  EXPECT_EQ(narrowest_format(grey, {}), TexelFormat::Rgba8);
  grey.at(7, 7).b = 0;
  EXPECT_EQ(narrowest_format(grey, {.srgb = false}), TexelFormat::Rgba8);
  EXPECT_EQ(narrowest_format(FloatImage({2, 2}, {3, 3, 3, 1}), {}), TexelFormat::Grey32F);
  EXPECT_EQ(narrowest_format(FloatImage({2, 2}, {3, 3, 2, 1}), {}), TexelFormat::Rgba32F);
}

// The decoder is that of the file readers, which other tests compare with blocks from elsewhere.
TEST_P(Seam, CompressedTexelsDecodeToNearlyTheImageAndKeepItsHolesExactly) {
  ByteImage image = make_gradients({2050, 1030}, false);  // It takes two strips, and ends within a block.
  for (uint32_t x = 0; x < 1001; ++x) image.at(x, 5).a = 0;
  const std::vector<std::byte> blocks =
      pack_texels(device(), {.texels = image.pixels.data(), .size = image.size}, TexelFormat::Bc7).download();
  const ByteImage decoded =
      decode_texels({reinterpret_cast<const char*>(blocks.data()), blocks.size()}, image.size, kBc7);
  int worst = 0;
  size_t wrong_alphas = 0;
  for (size_t index = 0; index < image.pixels.size(); ++index) {
    const Rgba8 a = image.pixels[index];
    const Rgba8 b = decoded.pixels[index];
    worst = std::max({worst, std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)});
    wrong_alphas += a.a != b.a ? 1 : 0;
  }
  EXPECT_LE(worst, 2) << "one for an end's shared bit, and one for the texel's distance from the line";
  EXPECT_EQ(wrong_alphas, 0);
}

TEST_P(Seam, EveryStorageSamplesAsTheImageDoesAtEveryLevel) {
  constexpr ImageSize kSize{250, 122};
  ByteImage veiled = make_gradients(kSize, true);
  for (Rgba8& pixel : veiled.pixels) pixel.a = 100;
  FloatImage heights(kSize);
  for (uint32_t index = 0; index < heights.pixels.size(); ++index)
    heights.pixels[index] = {Vec3(static_cast<float>(index % kSize.width) / kSize.width), 1.0f};
  const std::vector<std::tuple<AnyImage, bool, TextureStorage>> cases{
      {make_gradients(kSize, true), true, {kSize, TexelFormat::Grey8}},
      {make_gradients(kSize, true), false, {{62, 30}, TexelFormat::Grey8}},
      {veiled, false, {kSize, TexelFormat::GreyAlpha8}},
      {heights, true, {kSize, TexelFormat::Grey32F}},
      {make_gradients(kSize, false), true, {{252, 124}, TexelFormat::Bc7}},
      {make_gradients(kSize, false), false, {{128, 64}, TexelFormat::Bc7}}};
  for (const auto& [image, srgb, storage] : cases) {
    const auto sample = [&](const Device& where, float footprint) {
      const DeviceTexture texture(where, std::make_shared<const AnyImage>(image), {.srgb = srgb},
                                  DeviceTexture::Levels::All, storage);
      const Buffer<Vec4> result(where, 1);
      launch(where, 1, test::SampleTexture{texture.view(), {0.55f, 0.45f}, result.data(), footprint});
      return result.download().front();
    };
    for (const float footprint : {0.0f, 0.02f, 0.1f, 10.0f}) {
      // A block of a small level spans much of both gradients, which one line cannot follow.
      const float tolerance = storage.format == TexelFormat::Bc7 && footprint == 0.1f ? 0.1f : 0.03f;
      EXPECT_LT(glm::length(sample(device(), footprint) - sample(Device::cpu(), footprint)), tolerance)
          << static_cast<int>(storage.format) << " of width " << storage.size.width << " at " << footprint;
    }
  }
}

TEST_P(Seam, RunningOutOfMemoryIsAnErrorThatLeavesTheDeviceUsable) {
  EXPECT_THROW(Buffer<uint8_t>(device(), size_t{1} << 50), DeviceError);
  EXPECT_EQ(Buffer(device(), std::vector{7}).download().front(), 7);
}

TEST(DeviceChoice, ReadsTheNamesOfTheCommandLine) {
  EXPECT_EQ(parse_device_choice("cpu")->kind, DeviceChoice::Kind::Cpu);
  EXPECT_EQ(parse_device_choice("cuda:3")->ordinal, 3);
  for (const char* wrong : {"", "gpu", "cuda:", "cuda:-1", "cuda:1x"})
    EXPECT_FALSE(parse_device_choice(wrong)) << wrong;
}

TEST(DeviceChoice, AGpuThatIsNotThereFailsByNameAndFallsBackOtherwise) {
  EXPECT_THROW(open_device({DeviceChoice::Kind::Cuda, 999}), DeviceError);
  const OpenedDevice opened = open_device({DeviceChoice::Kind::Auto, 999});
  EXPECT_FALSE(opened.device.is_cuda());
  EXPECT_FALSE(opened.fallback_reason.empty());
}

}  // namespace
}  // namespace glimmer
