#pragma once

#include <memory>
#include <vector>

#include "glimmer/math/scan.h"

namespace glimmer {

/// What was captured: a cloud of points, or of Gaussian splats.
struct ScanData {
  std::vector<Sphere> points;

  // For points
  std::vector<PointAttributes> attributes;  ///< It is empty, or has one for each.
  bool has_colors = false;
  bool has_intensities = false;
  bool has_classes = false;

  // For splats
  std::vector<Gaussian> gaussians;
  std::vector<HalfPair> harmonics;
  uint32_t degree = 0;

  Bounds core;  ///< As core_of() gives it.
};

/// Covers the centres but for strays, which lie far from nearly all the others.
Bounds core_of(std::span<const Sphere> points);

/// How a node shows a point cloud.
struct PointStyle {
  static constexpr float kLeastSize = 0.01f;
  static constexpr float kGreatestSize = 100.0f;

  float size = 1.0f;  ///< It multiplies each point's own radius.
  PointColors colors = PointColors::Auto;

  bool operator==(const PointStyle&) const = default;
};

/// Captured data as it is shown. Styles and cuts share the data, so that changing them copies little.
struct Scan {
  std::shared_ptr<const ScanData> data;
  PointStyle style;
  std::vector<uint32_t> cut;  ///< As in ScanView. It may be empty.

  uint32_t size() const { return static_cast<uint32_t>(data->points.size()); }
  bool has_splats() const { return !data->gaussians.empty(); }

  /// These point into the host's memory.
  ScanView view() const;
  ScanColors colors() const;
};

/// Throws std::invalid_argument if the lengths of its arrays do not agree.
void check_scan(const Scan& scan);

}  // namespace glimmer
