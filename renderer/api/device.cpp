#include <fmt/format.h>

#include "bridge.h"

namespace glimmer::api {

Device::Device(std::string_view choice) {
  const std::optional<DeviceChoice> parsed = parse_device_choice(choice);
  if (!parsed)
    throw ArgumentError(fmt::format("there is no device '{}'; expected auto, cpu, cuda or cuda:N", choice));
  state_ = guarded([&] { return std::make_shared<const State>(State{open_device(*parsed)}); });
}

std::string Device::name() const { return state_->opened.device.name(); }

int Device::gpu() const { return state_->opened.device.backend().cuda_queue().ordinal; }

std::string Device::fallback_reason() const { return state_->opened.fallback_reason; }

}  // namespace glimmer::api
