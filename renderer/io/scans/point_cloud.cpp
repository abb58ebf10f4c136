#include "glimmer/io/scans/point_cloud.h"

#include <algorithm>

#include "glimmer/io/file_error.h"
#include "glimmer/io/image/texels.h"
#include "glimmer/io/import/decompress.h"
#include "glimmer/io/import/parallel.h"
#include "glimmer/io/scans/point_sizes.h"

namespace glimmer {
namespace {

/// What a cloud's numbers mean, which few files say truly. It is judged from some of its points.
struct Ranges {
  DVec3 origin;
  float white = 0.0f;  ///< It is zero if there are no colours.
  float darkest;
  float brightest;  ///< These two are intensities, without the few extreme ones.
  bool has_classes = false;

  Ranges(size_t count, const std::function<PointRecord(size_t)>& record) {
    constexpr size_t kMostSampled = 50'000;
    std::vector<DVec3> positions;
    std::vector<float> intensities{};
    for (size_t index = 0; index < count; index += count / kMostSampled | 1) {
      const PointRecord point = record(index);
      positions.push_back(point.position);
      intensities.push_back(is_finite(point.intensity) ? point.intensity : 0.0f);
      if (is_finite(point.color)) white = max(white, max_component(point.color));
      has_classes |= point.category != 0;
    }
    origin = origin_for(positions);
    // Many programs put 8-bit colours in 16-bit fields, and some overshoot 1 a little.
    if (white > 0.0f) white = white <= 2.0f ? 1.0f : white < 256.0f ? 255.0f : 65535.0f;
    std::ranges::sort(intensities);
    darkest = intensities[intensities.size() / 50];
    brightest = intensities[intensities.size() - 1 - intensities.size() / 50];
  }

  PointAttributes attributes_of(const PointRecord& point) const {
    const auto share = [](float part, float whole) { return part > 0.0f ? min(part / whole, 1.0f) : 0.0f; };
    const auto byte = [&](float value) { return to_byte(share(value, white)); };
    return {{byte(point.color.r), byte(point.color.g), byte(point.color.b)},
            static_cast<uint16_t>(65535.0f * share(point.intensity - darkest, brightest - darkest)),
            static_cast<uint16_t>(point.category)};
  }
};

void finish_points(ScanData& scan) {
  scan.core = core_of(scan.points);
  size_points(scan.points, scan.core);
}

}  // namespace

void check_scan_size(uint64_t count, const Import& import) {
  constexpr uint64_t kMost = 800'000'000;
  if (count == 0) throw FileError(import.path(), "it has no points");
  if (count > kMost) throw FileError(import.path(), "it has more than 800 million points");
}

void add_point_cloud(size_t count, const std::function<PointRecord(size_t)>& record, Import& import) {
  check_scan_size(count, import);
  const Ranges ranges(count, record);
  ScanData scan{.points = std::vector<Sphere>(count),
                .has_colors = ranges.white > 0.0f,
                .has_intensities = ranges.brightest > ranges.darkest,
                .has_classes = ranges.has_classes};
  const bool is_shaded = scan.has_colors || scan.has_intensities;
  if (is_shaded || scan.has_classes) scan.attributes.resize(count);
  run_in_ranges(count, [&](size_t begin, size_t end) {
    for (size_t index = begin; index < end; ++index) {
      const PointRecord point = record(index);
      scan.points[index].center = relative_point(point.position, ranges.origin);
      if (!scan.attributes.empty()) scan.attributes[index] = ranges.attributes_of(point);
    }
  });
  finish_points(scan);
  add_scan(std::move(scan), ranges.origin, {"Default", plain_material(is_shaded)}, import);
}

std::shared_ptr<const Geometry> make_point_cloud(std::span<const Vec3> positions,
                                                 std::span<const Vec4> colors) {
  ScanData scan{.has_colors = !colors.empty()};
  for (const Vec3 position : positions) scan.points.push_back({position});
  for (const Vec4 color : colors) scan.attributes.push_back({encode_texel(color, true)});
  finish_points(scan);
  return std::make_shared<const Geometry>(Scan{std::make_shared<const ScanData>(std::move(scan))});
}

void add_scan(ScanData scan, DVec3 origin, const Material& material, Import& import) {
  const auto geometry =
      std::make_shared<const Geometry>(Scan{std::make_shared<const ScanData>(std::move(scan))});
  import.add_node({.name = without_gzip_extension(import.path()).stem(),
                   .geometry = import.scene().geometries.push_back(geometry),
                   .material = import.builder().add_material(material.name, material.parameters)});
  import.set_origin(origin);
}

}  // namespace glimmer
