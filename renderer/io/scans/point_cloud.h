#pragma once

#include <functional>

#include "glimmer/io/import/import.h"

namespace glimmer {

/// A point as its file has it. What the file lacks is left as it is here.
struct PointRecord {
  DVec3 position{0.0};
  Vec3 color{0.0f};  ///< In sRGB, up to 1, 255 or 65,535.
  float intensity = 0.0f;
  uint32_t category = 0;
};

inline uint32_t to_category(double number) {
  return number >= 0.0 && number <= UINT16_MAX ? static_cast<uint32_t>(number) : 0;
}

/// Adds a node for a cloud. `record` is called from several threads, and may throw.
void add_point_cloud(size_t count, const std::function<PointRecord(size_t)>& record, Import& import);

/// For the points of a model. `colors` is linear, and is empty or has one for each.
std::shared_ptr<const Geometry> make_point_cloud(std::span<const Vec3> positions,
                                                 std::span<const Vec4> colors);

/// Adds a node that is named after the file, and whose geometry is relative to `origin`.
void add_scan(ScanData scan, DVec3 origin, const Material& material, Import& import);

/// Throws FileError if a scan cannot have so many.
void check_scan_size(uint64_t count, const Import& import);

}  // namespace glimmer
