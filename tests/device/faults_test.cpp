#include "glimmer/device/faults.h"

#include <gmock/gmock.h>

#include "glimmer/device/algorithms.h"
#include "glimmer/device/buffer.h"
#include "glimmer/device/byte_size.h"
#include "glimmer/device/texture.h"
#include "support/own_device.h"

#if GLIMMER_HAS_CUDA
#include "glimmer/device/cuda/check.h"
#include "glimmer/device/cuda/kernel_image.h"
#endif

namespace glimmer::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

GLIMMER_ON_EACH_DEVICE(Ledger);
GLIMMER_ON_EACH_DEVICE(Crash);

constexpr size_t kMebibyte = size_t{1} << 20;

std::shared_ptr<const AnyImage> mebibyte_image() {
  return std::make_shared<const AnyImage>(ByteImage({512, 512}));
}

TEST_P(Ledger, TheLimitHoldsForBuffersTexturesAndSortingOverAllQueues) {
  const Device own = reopened(device());
  own.limit_memory(3 * kMebibyte);
  const Device other = own.new_queue(Urgency::Background);
  {
    const auto keys = zeroed_buffer<uint64_t>(own, kMebibyte / 8);
    const auto values = zeroed_buffer<uint32_t>(own, keys.size());
    const DeviceTexture texture(other, mebibyte_image(), {});
    EXPECT_THAT([&] { return Buffer<uint8_t>(other, 2 * kMebibyte); },
                ThrowsMessage<OutOfDeviceMemory>(
                    HasSubstr("2.0 MiB more were needed, with 2.5 MiB in use of the 3.0 MiB allowed")));
    EXPECT_THROW(DeviceTexture(own, mebibyte_image(), {}), OutOfDeviceMemory);
    EXPECT_THROW(sort_by_key(own, keys.span(), values.span(), 64), OutOfDeviceMemory);
    EXPECT_NO_THROW(Buffer<uint8_t>(own, kMebibyte / 2));
  }
  EXPECT_EQ(own.memory_use().current, 0u);
  EXPECT_EQ(own.memory_use().peak, 3 * kMebibyte);
}

TEST_P(Ledger, WhatTheSystemRefusesIsNotCounted) {
  const Device own = reopened(device());
  EXPECT_THAT(
      [&] { return Buffer<uint8_t>(own, size_t{1} << 50); },
      ThrowsMessage<OutOfDeviceMemory>(HasSubstr("1024.0 TiB more were needed, with 0 bytes in use")));
  EXPECT_EQ(own.memory_use().current, 0u);
  EXPECT_EQ(own.memory_use().peak, 0u);
}

TEST_P(Crash, EveryQueueFailsForGoodAndAllCanStillBeDestroyed) {
  in_own_process([] {
    bool is_due = false;
    const Device faulty = with_faults(reopened(device()), {.should_crash = [&] { return is_due; }});
    {
      const Device other = faulty.new_queue(Urgency::Interactive);
      const Buffer values(other, std::vector{7});
      const DeviceTexture texture(faulty, mebibyte_image(), {});
      EXPECT_EQ(values.download().front(), 7);
      is_due = true;
      EXPECT_THROW(faulty.synchronize(), DeviceFailure);
      is_due = false;
      EXPECT_THROW(values.download(), DeviceFailure);
      EXPECT_THROW(other.synchronize(), DeviceFailure);
      EXPECT_THROW(zeroed_buffer<int>(faulty, 1).download(), DeviceFailure);
    }
    EXPECT_EQ(faulty.memory_use().current, 0u);
    EXPECT_EQ(Buffer(Device::cpu(), std::vector{7}).download().front(), 7);
  });
}

TEST(ByteSize, NeedsAPositiveNumberAndAUnit) {
  EXPECT_EQ(parse_bytes("2G"), size_t{2147483648});
  EXPECT_EQ(parse_bytes("1.5MiB"), size_t{1572864});
  EXPECT_EQ(parse_bytes("64kB"), size_t{65536});
  for (const char* wrong : {"", "2", "G", "0G", "-1G", "2X", "2 G", "2Gs", "nanG", "infG", "1e30T"})
    EXPECT_FALSE(parse_bytes(wrong)) << wrong;
}

#if GLIMMER_HAS_CUDA

TEST(CudaErrors, AreToldApartByWhatTheCallerCanDo) {
  EXPECT_THROW(check_cuda(cudaErrorMemoryAllocation, "launching"), OutOfDeviceMemory);
  EXPECT_THROW(check_cuda(cudaErrorLaunchTimeout, "launching"), DeviceFailure);
  EXPECT_THAT([] { check_cuda(cudaErrorIllegalAddress, "running kernels"); },
              ThrowsMessage<DeviceFailure>(HasSubstr("while running kernels: an illegal memory access")));
}

TEST(CudaErrors, AGpuWithoutCodeIsNamedWithTheRemedy) {
  const auto loading = [](cudaError_t status) {
    return [status] {
      cudaDeviceProp gpu{.name = "RTX 5090"};
      gpu.major = 12;
      check_kernel_image(status, gpu);
    };
  };
  EXPECT_NO_THROW(loading(cudaSuccess)());
  EXPECT_THAT(loading(cudaErrorNoKernelImageForDevice),
              ThrowsMessage<DeviceError>("this build has no code for the RTX 5090 (compute capability 12.0); "
                                         "build with CMAKE_CUDA_ARCHITECTURES=120"));
  EXPECT_THAT(loading(cudaErrorUnsupportedPtxVersion),
              ThrowsMessage<DeviceError>(HasSubstr("driver is too old")));
  EXPECT_THROW(loading(cudaErrorMemoryAllocation)(), OutOfDeviceMemory);
}

#endif

}  // namespace
}  // namespace glimmer::test
