#include <glm/gtc/packing.hpp>

#include "glimmer/io/import/decompress.h"
#include "glimmer/io/import/parallel.h"
#include "glimmer/io/scans/scans.h"
#include "glimmer/io/scans/splat_cloud.h"

namespace glimmer {
namespace {

struct SpzHeader {
  uint32_t magic, version, count;
  uint8_t degree, fraction_bits, flags, stream_count;
};

/// Each attribute of all the splats in turn.
class SpzFile {
 public:
  explicit SpzFile(ByteReader file) : header_(file.read<SpzHeader>()) {
    constexpr uint32_t kMagic = 0x5053474E;
    if (header_.magic != kMagic) file.fail("it is not an SPZ file");
    if (header_.version < 1 || header_.version > 4)
      file.fail("version " + std::to_string(header_.version) + " of SPZ cannot be read, only 1 to 4");
    if (header_.degree > kHighestHarmonicDegree || header_.fraction_bits > 31)
      file.fail("the header is damaged");
    widths_ = {header_.version == 1 ? 6u : 9u,          1, 3, 3, header_.version < 3 ? 3u : 4u,
               3 * (harmonic_count(header_.degree) - 1)};
    if (header_.version == 4) {
      unpack_streams(file);
      return;
    }
    for (size_t stream = 0; stream < widths_.size(); ++stream) streams_[stream] = file.take(size_of(stream));
    extensions_ = file.rest();
  }

  const SpzHeader& header() const { return header_; }
  std::string_view extensions() const { return (header_.flags & 2) != 0 ? extensions_ : ""; }

  SplatRecord splat(size_t index) const {
    constexpr float kColorScale = 0.15f;
    SplatRecord splat{position(at(Positions, index)), glm::exp(triple(at(Scales, index)) / 16.0f - 10.0f),
                      rotation(at(Rotations, index)), *at(Alphas, index) / 255.0f};
    splat.harmonics[0] = (triple(at(Colors, index)) / 255.0f - 0.5f) / kColorScale;
    for (size_t function = 1; function < harmonic_count(header_.degree); ++function)
      splat.harmonics[function] = triple(at(Harmonics, index) + 3 * (function - 1)) / 128.0f - 1.0f;
    return splat;
  }

 private:
  enum Stream : uint8_t { Positions, Alphas, Colors, Scales, Rotations, Harmonics };

  uint64_t size_of(size_t stream) const { return uint64_t{header_.count} * widths_[stream]; }

  void unpack_streams(ByteReader& file) {
    constexpr uint32_t kHeaderSize = 32;
    const auto contents = file.read<uint32_t>();
    file.take(kHeaderSize - file.position());
    const size_t count = widths_.size() - (header_.degree == 0 ? 1 : 0);
    if (contents < kHeaderSize || header_.stream_count < count) file.fail("the header is damaged");
    extensions_ = file.take(contents - kHeaderSize);
    ByteReader sizes = file.take_part(uint64_t{16} * header_.stream_count);
    std::vector<ByteReader> frames;
    for (size_t stream = 0; stream < count; ++stream) {
      frames.push_back(file.take_part(sizes.read<uint64_t>()));
      if (sizes.read<uint64_t>() != size_of(stream)) sizes.fail("a stream does not fit the number of splats");
    }
    run_jobs(count, [&](size_t stream) {
      streams_[stream] = unpacked_[stream] = decompress_zstandard(frames[stream], size_of(stream));
    });
  }

  const uint8_t* at(Stream stream, size_t index) const {
    return reinterpret_cast<const uint8_t*>(streams_[stream].data()) + index * widths_[stream];
  }

  static Vec3 triple(const uint8_t* bytes) { return {bytes[0], bytes[1], bytes[2]}; }

  DVec3 position(const uint8_t* bytes) const {
    DVec3 point;
    for (int axis = 0; axis < 3; ++axis, bytes += widths_[Positions] / 3) {
      const int low = bytes[0] | bytes[1] << 8;
      point[axis] = header_.version == 1
                        ? glm::unpackHalf1x16(low)
                        : std::ldexp(low + 65536 * static_cast<int8_t>(bytes[2]), -header_.fraction_bits);
    }
    return point;
  }

  Quaternion rotation(const uint8_t* bytes) const {
    if (header_.version < 3) return with_largest(triple(bytes) / 127.5f - 1.0f, 3);
    const uint32_t bits = bytes[0] | bytes[1] << 8 | bytes[2] << 16 | uint32_t{bytes[3]} << 24;
    const auto signed_at = [&](int shift) {
      return static_cast<float>(bits >> shift & 511) * ((bits >> shift & 512) != 0 ? -1.0f : 1.0f);
    };
    return with_largest(Vec3(signed_at(20), signed_at(10), signed_at(0)) * (std::sqrt(0.5f) / 511.0f),
                        bits >> 30);
  }

  SpzHeader header_;
  std::array<uint32_t, 6> widths_{};
  std::array<std::string_view, 6> streams_;
  std::array<std::string, 6> unpacked_;
  std::string_view extensions_;
};

/// From the file's axes to right, up and back, which they are unless Adobe's extension names others.
Mat3 spz_axes(ByteReader extensions) {
  constexpr uint32_t kCoordinateSystem = 0xADBE0003;
  while (!extensions.rest().empty()) {
    const auto kind = extensions.read<uint32_t>();
    ByteReader content = extensions.take_part(extensions.read<uint32_t>());
    if (kind != kCoordinateSystem) continue;
    const uint32_t code = content.read<uint32_t>() - 1;
    if (code >= 16) break;
    const auto sign = [&](uint32_t bit) { return (code & bit) != 0 ? 1.0f : -1.0f; };
    if (code < 8) return {Vec3(sign(1), 0, 0), Vec3(0, sign(2), 0), Vec3(0, 0, -sign(4))};
    return {Vec3(sign(1), 0, 0), Vec3(0, 0, sign(4)), Vec3(0, sign(2), 0)};
  }
  return Mat3(1.0f);
}

}  // namespace

void read_spz(std::string_view bytes, Import& import) {
  const SpzFile file({bytes, import.path()});
  add_splats(
      file.header().count, file.header().degree, [&](size_t index) { return file.splat(index); }, import);
  import.scene().nodes.edit(0).transform.linear =
      spz_axes({file.extensions(), import.path(), " of the extensions"});
}

}  // namespace glimmer
