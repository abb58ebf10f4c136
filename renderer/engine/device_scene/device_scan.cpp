#include "glimmer/engine/device_scene/device_scan.h"

namespace glimmer {

DeviceScan::DeviceScan(const Device& device, const Scan& scan, ScanUploads& uploads)
    : cut_(device, scan.cut), colors_(scan.colors()) {
  std::erase_if(uploads, [](const auto& entry) { return entry.second.expired(); });
  const ScanData& source = *scan.data;
  data_ = uploads[&source].lock();
  if (!data_) {
    uploads[&source] = data_ = std::make_shared<const DeviceScanData>(
        DeviceScanData{scan.data, Buffer(device, source.points), Buffer(device, source.attributes),
                       Buffer(device, source.gaussians), Buffer(device, source.harmonics)});
  }
  view_ = {data_->points.span(), data_->gaussians.data(), cut_.data(), scan.style.size};
  colors_.attributes = data_->attributes.data();
  colors_.harmonics = data_->harmonics.data();
}

}  // namespace glimmer
