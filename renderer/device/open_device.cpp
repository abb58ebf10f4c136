#include "glimmer/device/open_device.h"

#include <charconv>
#include <cstdlib>
#include <filesystem>

#include <fmt/format.h>
#if GLIMMER_HAS_CUDA
#include <cuda_runtime_api.h>
#endif

#include "glimmer/device/byte_size.h"
#include "glimmer/device/faults.h"
#include "glimmer/platform/system.h"

namespace glimmer {
namespace {

namespace fs = std::filesystem;

std::string explain(const DeviceError& error) {
  if (!has_nvidia_hardware()) return "no NVIDIA GPU was found";
  std::string reason = error.what();
  if (GLIMMER_HAS_CUDA) return reason;
  return reason +
         "; to use this machine's NVIDIA GPU, install the CUDA toolkit, 12 or later "
         "(https://developer.nvidia.com/cuda-downloads), and build again";
}

OpenedDevice open_chosen(DeviceChoice choice) {
  if (choice.kind == DeviceChoice::Kind::Cpu) return {Device::cpu(), {}};
  try {
    return {Device::cuda(choice.ordinal), {}};
  } catch (const DeviceError& error) {
    if (choice.kind == DeviceChoice::Kind::Auto) return {Device::cpu(), explain(error)};
    throw DeviceFailure("cannot use CUDA: " + explain(error));
  }
}

/// Null if it is unset or empty.
const char* variable(const char* name) {
  const char* value = std::getenv(name);
  return value && *value ? value : nullptr;
}

}  // namespace

std::optional<DeviceChoice> parse_device_choice(std::string_view text) {
  using Kind = DeviceChoice::Kind;
  if (text == "auto") return DeviceChoice{Kind::Auto};
  if (text == "cpu") return DeviceChoice{Kind::Cpu};
  if (text == "cuda") return DeviceChoice{Kind::Cuda};

  constexpr std::string_view kPrefix = "cuda:";
  if (!text.starts_with(kPrefix)) return std::nullopt;
  text.remove_prefix(kPrefix.size());
  int ordinal = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), ordinal);
  if (error != std::errc() || end != text.data() + text.size() || ordinal < 0) return std::nullopt;
  return DeviceChoice{Kind::Cuda, ordinal};
}

OpenedDevice open_device(DeviceChoice choice) {
  OpenedDevice opened = open_chosen(choice);
  if (const char* limit = variable("GLIMMER_DEVICE_MEMORY")) {
    const std::optional<size_t> bytes = parse_bytes(limit);
    if (!bytes)
      throw DeviceError(fmt::format("GLIMMER_DEVICE_MEMORY '{}': expected a size such as 2G or 500M", limit));
    opened.device.limit_memory(*bytes);
  }
  if (const char* name = variable("GLIMMER_DEVICE_FAULT")) {
    const auto is_there = [file = fs::path(name)] {
      std::error_code ignored;
      return fs::exists(file, ignored);
    };
    opened.device = with_faults(opened.device, {.should_crash = is_there});
  }
  return opened;
}

int count_gpus() {
#if GLIMMER_HAS_CUDA
  if (int count = 0; cudaGetDeviceCount(&count) == cudaSuccess) return count;
  cudaGetLastError();
#endif
  return 0;
}

}  // namespace glimmer
