#include <cstdlib>
#include <thread>

#include "viewer/doctor/facts.h"

#if GLIMMER_HAS_CUDA
#include <cuda_runtime_api.h>
#endif

#include "glimmer/device/device.h"
#include "glimmer/engine/batch/video.h"
#include "glimmer/engine/renderer.h"
#include "glimmer/io/converters/converter.h"
#include "glimmer/platform/desktop_dialog.h"
#include "glimmer/platform/forked_call.h"
#include "glimmer/platform/system.h"
#include "viewer/display/gl.h"
#include "viewer/display/transfer.h"
#include "viewer/window/gpu_offload.h"
#include "viewer/window/window.h"

namespace glimmer::viewer {
namespace {

/// Waking a GPU and compiling PTX for it takes seconds.
constexpr std::chrono::seconds kTimeout{30};
constexpr const char* kNoAnswer = "it crashed or hung when it was tried";

/// What `attempt` throws, or nothing if it works.
std::string failure_in_child_process(const std::function<void()>& attempt) {
  const auto report = [&]() -> ChildReply {
    try {
      attempt();
      return {""};
    } catch (const std::exception& error) {
      return {error.what()};
    }
  };
  return call_in_child_process(report, kTimeout).value_or(ChildReply{kNoAnswer}).front();
}

SystemFacts examine_system() {
  return {.threads = std::thread::hardware_concurrency(),
          .is_wsl = is_wsl(),
          .has_nvidia_card = has_nvidia_hardware(),
          .uses_nouveau = is_nouveau_loaded(),
          .driver_release = nvidia_driver_release(),
          .has_gpu_filter = std::getenv("CUDA_VISIBLE_DEVICES") != nullptr};
}

/// The driver's version and any failure, and then each GPU's name, capability and memory.
ChildReply list_gpus() {
  ChildReply reply{"0", ""};
#if GLIMMER_HAS_CUDA
  int version = 0;
  int count = 0;
  cudaDriverGetVersion(&version);
  cudaError_t status = cudaGetDeviceCount(&count);
  for (int ordinal = 0; status == cudaSuccess && ordinal < count; ++ordinal) {
    cudaDeviceProp gpu{};
    status = cudaGetDeviceProperties(&gpu, ordinal);
    if (status != cudaSuccess) break;
    reply.insert(reply.end(),
                 {gpu.name, std::to_string(10 * gpu.major + gpu.minor), std::to_string(gpu.totalGlobalMem)});
  }
  reply[0] = std::to_string(version);
  if (status != cudaSuccess) reply[1] = cudaGetErrorString(status);
#endif
  return reply;
}

/// A device is opened before the window, as the viewer does.
void try_interop(int ordinal) {
  const Device device = Device::cuda(ordinal);
  const Window window("Glimmer");
  const DisplayPath path = choose_transfer(device, DisplayChoice::Auto).path;
  if (path.fallback) throw std::runtime_error(path.reason);
}

CudaFacts examine_cuda(bool has_window) {
  const ChildReply reply = call_in_child_process(list_gpus, kTimeout).value_or(ChildReply{"0", kNoAnswer});
  CudaFacts cuda{std::stoi(reply[0]), reply[1]};
  for (size_t at = 2; at < reply.size(); at += 3) {
    const int ordinal = static_cast<int>(cuda.gpus.size());
    GpuFacts gpu{reply[at], std::stoi(reply[at + 1]), std::stoull(reply[at + 2])};
    gpu.refusal = failure_in_child_process([&] { Device::cuda(ordinal); });
    if (has_window && gpu.refusal.empty())
      gpu.interop_failure = failure_in_child_process([&] { try_interop(ordinal); });
    cuda.gpus.push_back(std::move(gpu));
  }
  return cuda;
}

/// The state, and then a failure or what OpenGL says of itself.
ChildReply try_window() {
  using State = DisplayFacts::State;
  const auto number = [](State state) { return std::to_string(static_cast<int>(state)); };
  try {
    const Window window("Glimmer");
    return {number(State::Works), gl_renderer(), gl_version(), gl_is_nvidia() ? "NVIDIA" : ""};
  } catch (const WindowError& error) {
    return {number(error.has_display() ? State::NoOpenGl : State::NoDisplay), error.what()};
  }
}

DisplayFacts examine_display(bool has_nvidia_card) {
  DisplayFacts display{.state = DisplayFacts::State::NoAnswer, .gl_is_chosen = has_chosen_gpu_for_opengl()};
  for (const char* variable : {"DISPLAY", "WAYLAND_DISPLAY"}) {
    if (const char* name = std::getenv(variable); name && display.name.empty()) display.name = name;
  }
  if (has_nvidia_card) prefer_nvidia_for_opengl();
  const std::optional<ChildReply> reply = call_in_child_process(try_window, kTimeout);
  if (!reply) {
    display.failure = kNoAnswer;
    return display;
  }
  display.state = static_cast<DisplayFacts::State>(std::stoi(reply->at(0)));
  if (display.state == DisplayFacts::State::Works) {
    display.gl_renderer = reply->at(1);
    display.gl_version = reply->at(2);
    display.gl_is_nvidia = !reply->at(3).empty();
  } else {
    display.failure = reply->at(1);
  }
  return display;
}

ExtraFacts examine_extras() {
  ExtraFacts extras{.ffmpeg_failure = failure_in_child_process(check_video_encoder),
                    .file_dialog = desktop_dialog_program()};
  extras.denoiser_failure = failure_in_child_process([] { can_use_open_image_denoise(); });
  extras.has_open_image_denoise = succeeds_in_child_process(can_use_open_image_denoise);
  for (const Converter& converter : all_converters()) {
    const auto reply = call_in_child_process([&] { return ChildReply{converter_version(converter)}; },
                                             std::chrono::seconds(20));
    extras.converters.push_back({std::string(converter.formats), std::string(converter.library),
                                 reply ? reply->at(0) : "", how_to_install(converter)});
  }
  return extras;
}

}  // namespace

Facts examine_machine() {
  Facts facts{.build = build_facts(), .system = examine_system(), .extras = examine_extras()};
  facts.display = examine_display(facts.system.has_nvidia_card);
  facts.cuda = examine_cuda(facts.display.state == DisplayFacts::State::Works);
  return facts;
}

}  // namespace glimmer::viewer
