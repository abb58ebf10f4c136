// Both versions of a layer, against sums in double precision.
#include "glimmer/film/denoise/learned/network.h"
#include "glimmer/math/hash.h"
#include "support/devices.h"

namespace glimmer::test {
namespace {

GLIMMER_ON_EACH_DEVICE(Layers);

TEST(HalfPair, HoldsElevenBitsAndNeverOverflows) {
  EXPECT_EQ(HalfPair({1.0f, -2.0f}).bits(), 0xC0003C00u);
  EXPECT_EQ(HalfPair({2047.0f, 0x1p-24f}).unpacked(), Vec2(2047.0f, 0x1p-24f));
  EXPECT_EQ(HalfPair({1e9f, -kInfinity}).unpacked(), Vec2(65504.0f, -65504.0f));
}

/// Random chunks, on the host and on the device.
struct RandomChunks {
  RandomChunks(const Device& device, Random& random, size_t count) : host(count) {
    for (Chunk& chunk : host) {
      for (HalfPair& pair : chunk.pairs) pair = HalfPair(random.uniform2() - 0.5f);
    }
    buffer = Buffer(device, host);
  }

  float at(size_t chunk, uint32_t channel) const { return host[chunk].unpacked()[channel % 16]; }

  std::vector<Chunk> host;
  Buffer<Chunk> buffer;
};

struct LayerCase {
  ImageSize size;  ///< Of the input.
  uint32_t planes;
  uint32_t coarse_planes;
  uint32_t output_planes;
  uint32_t stride;
  int radius;
};

struct RandomLayer : LayerCase {
  RandomLayer(const Device& device, Random random, const LayerCase& shape)
      : LayerCase(shape),
        input(device, random, size.pixel_count() * planes),
        coarse(device, random, size.pixel_count() / 4 * coarse_planes),
        weights(device, random, size_t{planes + coarse_planes} * 9 * 16 * output_planes),
        biases(device, random, output_planes) {}

  double value(glm::uvec2 place, uint32_t channel) const {
    if (place.x >= size.width || place.y >= size.height) return 0.0;
    if (channel < 16 * planes)
      return input.at((channel / 16 * size.height + place.y) * size.width + place.x, channel);
    return coarse.at(((channel / 16 - planes) * size.height / 2 + place.y / 2) * size.width / 2 + place.x / 2,
                     channel);
  }

  double expected(glm::ivec2 pixel, uint32_t output) const {
    const int side = 2 * radius + 1;
    double sum = biases.at(output / 16, output);
    for (uint32_t channel = 0; channel < 16 * (planes + coarse_planes); ++channel) {
      for (int tap = 0; tap < side * side; ++tap) {
        const glm::ivec2 place =
            static_cast<int>(stride) * pixel + glm::ivec2(tap % side, tap / side) - radius;
        sum += value(place, channel) *
               weights.at((channel / 16 * side * side + tap) * 16 * output_planes + output, channel);
      }
    }
    return radius > 0 ? std::max(sum, 0.0) : sum;
  }

  RandomChunks input;
  RandomChunks coarse;
  RandomChunks weights;
  RandomChunks biases;
};

TEST_P(Layers, MatchPlainSumsWithAndWithoutTensorCores) {
  for (const LayerCase& shape : {LayerCase{{18, 6}, 2, 1, 3, 1, 1}, LayerCase{{38, 10}, 1, 0, 4, 2, 1},
                                 LayerCase{{17, 5}, 3, 0, 2, 1, 0}, LayerCase{{1, 1}, 1, 0, 6, 1, 1},
                                 LayerCase{{4, 12}, 2, 0, 3, 2, 1}, LayerCase{{20, 8}, 1, 2, 2, 1, 1}}) {
    const RandomLayer layer(device(), Random(shape.planes), shape);
    const ImageSize size{shape.size.width / shape.stride, shape.size.height / shape.stride};
    for (const bool on_tensor_cores : {false, !device().is_cuda() || device().has_tensor_cores()}) {
      const auto output = zeroed_buffer<Chunk>(device(), size.pixel_count() * shape.output_planes);
      convolve(
          device(),
          {{layer.input.buffer.data(), shape.size, shape.planes},
           {layer.coarse.buffer.data(), {shape.size.width / 2, shape.size.height / 2}, shape.coarse_planes},
           {output.data(), size, shape.output_planes},
           shape.stride,
           shape.radius,
           layer.weights.buffer.data(),
           layer.biases.buffer.data()},
          on_tensor_cores);
      const std::vector<Chunk> chunks = output.download();
      const auto pixels = static_cast<uint32_t>(size.pixel_count());
      for (uint32_t index = 0; index < 16 * chunks.size(); ++index) {
        const uint32_t pixel = index / 16 % pixels;
        const double right =
            layer.expected({pixel % size.width, pixel / size.width}, index / 16 / pixels * 16 + index % 16);
        ASSERT_NEAR(chunks[index / 16].unpacked()[index % 16], right, 0x1p-10 * std::abs(right) + 1e-4)
            << index << " " << on_tensor_cores;
      }
    }
  }
}

}  // namespace
}  // namespace glimmer::test
