#include <numeric>

#include "glimmer/device/algorithms.h"
#include "glimmer/device/buffer.h"
#include "glimmer/device/launch.h"
#include "glimmer/device/open_device.h"
#include "glimmer/device/texture.h"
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
