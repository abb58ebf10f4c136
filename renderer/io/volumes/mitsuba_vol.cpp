#include <fmt/format.h>

#include "glimmer/io/import/byte_reader.h"
#include "glimmer/io/volumes/grids.h"
#include "glimmer/io/volumes/scalars.h"
#include "glimmer/io/volumes/volumes.h"

namespace glimmer {
namespace {

ScalarType read_vol_encoding(ByteReader& reader) {
  const auto encoding = reader.read<int32_t>();
  if (encoding == 1) return kScalar<float>;
  if (encoding == 2) return kScalar<Half>;
  if (encoding == 3) return {1, [](std::string_view byte) { return kScalar<uint8_t>.decode(byte) / 255.0f; }};
  reader.fail(
      fmt::format("its encoding is {}, and only 1 (float), 2 (half) and 3 (byte) can be read", encoding));
}

/// Mitsuba 3 takes no notice of the box unless it is told to, so some writers leave it empty.
Transform read_vol_box(ByteReader& reader, Import& import) {
  const auto lower = reader.read<Vec3>();
  const Vec3 size = reader.read<Vec3>() - lower;
  if (is_finite(size) && all(greaterThan(size, Vec3(0.0f)))) return translation(lower) * scaling(size);
  import.warn("its box is empty or not finite, so the grid fills the cube from 0 to 1");
  return {};
}

}  // namespace

void read_mitsuba_vol(std::string_view bytes, Import& import) {
  ByteReader reader(bytes, import.path());
  if (!bytes.starts_with("VOL")) reader.fail("this is not one of Mitsuba's volumes");
  if (const int version = static_cast<uint8_t>(reader.take(4).back()); version != 3)
    reader.fail(fmt::format("its version is {}, and only 3 can be read", version));
  const ScalarType type = read_vol_encoding(reader);
  const auto sides = reader.read<std::array<uint32_t, 4>>();
  const auto [x, y, z, channels] = sides;
  if (channels != 1 && channels != 3) reader.fail(fmt::format("it has {} channels, not 1 or 3", channels));
  if (!is_fit_size(sides)) reader.fail(unfit_size_cause(sides));
  const Transform placement = read_vol_box(reader, import);
  const std::vector<float> values = type.decode_all(reader.take(uint64_t{type.size} * x * y * z * channels));
  if (!reader.rest().empty()) import.warn("the file goes on after its last value; the rest is ignored");
  add_volume(to_dense_grid({x, y, z}, channels, values, placement, import), import);
}

}  // namespace glimmer
