#pragma once

#include <map>

#include "glimmer/device/buffer.h"
#include "glimmer/scene/scan.h"

namespace glimmer {

/// A ScanData on the device.
struct DeviceScanData {
  std::shared_ptr<const ScanData> source;
  Buffer<Sphere> points;
  Buffer<PointAttributes> attributes;
  Buffer<Gaussian> gaussians;
  Buffer<HalfPair> harmonics;
};

/// Lets all the styles and cuts of a scan share one upload.
using ScanUploads = std::map<const ScanData*, std::weak_ptr<const DeviceScanData>>;

class DeviceScan {
 public:
  DeviceScan() = default;
  DeviceScan(const Device& device, const Scan& scan, ScanUploads& uploads);

  const ScanView& view() const { return view_; }
  const ScanColors& colors() const { return colors_; }

 private:
  std::shared_ptr<const DeviceScanData> data_;
  Buffer<uint32_t> cut_;
  ScanView view_;
  ScanColors colors_;
};

}  // namespace glimmer
