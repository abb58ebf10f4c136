#include "glimmer/io/scans/splat_cloud.h"

#include "glimmer/io/import/parallel.h"
#include "glimmer/io/scans/point_cloud.h"

namespace glimmer {
namespace {

void pack_harmonics(const SplatRecord& splat, std::span<HalfPair> pairs) {
  const auto number = [&](size_t index) {
    const float value = splat.harmonics[index / 3][static_cast<int>(index % 3)];
    return is_finite(value) ? value : 0.0f;
  };
  for (size_t pair = 0; pair < pairs.size(); ++pair)
    pairs[pair] = HalfPair({number(2 * pair), number(2 * pair + 1)});
}

}  // namespace

void add_splats(size_t count, uint32_t degree, const std::function<SplatRecord(size_t)>& record,
                Import& import) {
  constexpr size_t kMostSampled = 1000;
  check_scan_size(count, import);
  std::vector<DVec3> some;
  for (size_t index = 0; index < count; index += count / kMostSampled | 1)
    some.push_back(record(index).center);
  const DVec3 origin = origin_for(some);

  const size_t pairs = harmonic_pairs(degree);
  ScanData scan{.points = std::vector<Sphere>(count),
                .gaussians = std::vector<Gaussian>(count),
                .harmonics = std::vector<HalfPair>(count * pairs),
                .degree = degree};
  run_in_ranges(count, [&](size_t begin, size_t end) {
    for (size_t index = begin; index < end; ++index) {
      const SplatRecord splat = record(index);
      const Gaussian& shape = scan.gaussians[index] =
          make_gaussian(splat.deviations, splat.rotation, splat.opacity);
      scan.points[index] = {relative_point(splat.center, origin), max_component(shape.spread())};
      pack_harmonics(splat, std::span(scan.harmonics).subspan(index * pairs, pairs));
    }
  });
  scan.core = core_of(scan.points);
  add_scan(std::move(scan), origin, {"Captured light", {.base_color = Vec3(1.0f), .unlit = true}}, import);
  // The photographs have been through a camera's tone curve already.
  import.scene().display.tone_map = ToneMap::Srgb;
}

Vec4 with_largest(Vec3 smaller, uint32_t place) {
  Vec4 all;
  for (int index = 0, next = 0; index < 4; ++index)
    all[index] =
        index == static_cast<int>(place) ? safe_sqrt(1.0f - length_squared(smaller)) : smaller[next++];
  return all;
}

}  // namespace glimmer
