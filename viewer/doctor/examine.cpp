#include "viewer/doctor/examine.h"

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <thread>

#if GLIMMER_HAS_CUDA
#include <cuda_runtime_api.h>
#endif

#include "glimmer/device/open_device.h"
#include "glimmer/engine/renderer.h"
#include "viewer/display/gl.h"
#include "viewer/display/transfer.h"
#include "viewer/reel/video.h"
#include "viewer/system/desktop_dialog.h"
#include "viewer/system/trial.h"
#include "viewer/window/gpu_offload.h"
#include "viewer/window/window.h"

namespace glimmer::viewer {
namespace {

/// Waking a GPU and compiling PTX for it takes seconds.
constexpr std::chrono::seconds kPatience{30};
constexpr const char* kNoAnswer = "it crashed or hung when it was tried";

std::string first_line_of(const char* file) {
  std::string line;
  std::getline(std::ifstream(file), line);
  return line;
}

/// What `attempt` throws, or nothing if it works.
std::string failure_in_child_process(const std::function<void()>& attempt) {
  const auto report = [&]() -> Answer {
    try {
      attempt();
      return {""};
    } catch (const std::exception& error) {
      return {error.what()};
    }
  };
  return ask_child_process(report, kPatience).value_or(Answer{kNoAnswer}).front();
}

SystemFacts examine_system() {
  std::error_code ignored;
  return {.threads = std::thread::hardware_concurrency(),
          .is_wsl = first_line_of("/proc/sys/kernel/osrelease").find("microsoft") != std::string::npos,
          .has_nvidia_card = has_nvidia_hardware(),
          .uses_nouveau = std::filesystem::exists("/sys/module/nouveau", ignored),
          .driver_release = first_line_of("/sys/module/nvidia/version"),
          .has_gpu_filter = std::getenv("CUDA_VISIBLE_DEVICES") != nullptr};
}

/// The driver's version and any failure, and then each GPU's name, capability and memory.
Answer list_gpus() {
  Answer answer{"0", ""};
#if GLIMMER_HAS_CUDA
  int version = 0;
  int count = 0;
  cudaDriverGetVersion(&version);
  cudaError_t status = cudaGetDeviceCount(&count);
  for (int ordinal = 0; status == cudaSuccess && ordinal < count; ++ordinal) {
    cudaDeviceProp gpu{};
    status = cudaGetDeviceProperties(&gpu, ordinal);
    if (status != cudaSuccess) break;
    answer.insert(answer.end(),
                  {gpu.name, std::to_string(10 * gpu.major + gpu.minor), std::to_string(gpu.totalGlobalMem)});
  }
  answer[0] = std::to_string(version);
  if (status != cudaSuccess) answer[1] = cudaGetErrorString(status);
#endif
  return answer;
}

/// A device is opened before the window, as the viewer does.
void try_interop(int ordinal) {
  const Device device = Device::cuda(ordinal);
  const Window window("Glimmer");
  const DisplayPath path = choose_transfer(device, DisplayChoice::Auto).path;
  if (path.fallback) throw std::runtime_error(path.reason);
}

CudaFacts examine_cuda(bool has_window) {
  const Answer answer = ask_child_process(list_gpus, kPatience).value_or(Answer{"0", kNoAnswer});
  CudaFacts cuda{std::stoi(answer[0]), answer[1]};
  for (size_t at = 2; at < answer.size(); at += 3) {
    const int ordinal = static_cast<int>(cuda.gpus.size());
    GpuFacts gpu{answer[at], std::stoi(answer[at + 1]), std::stoull(answer[at + 2])};
    gpu.refusal = failure_in_child_process([&] { Device::cuda(ordinal); });
    if (has_window && gpu.refusal.empty())
      gpu.interop_failure = failure_in_child_process([&] { try_interop(ordinal); });
    cuda.gpus.push_back(std::move(gpu));
  }
  return cuda;
}

/// The state, and then a failure or what OpenGL says of itself.
Answer try_window() {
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
  const std::optional<Answer> answer = ask_child_process(try_window, kPatience);
  if (!answer) {
    display.failure = kNoAnswer;
    return display;
  }
  display.state = static_cast<DisplayFacts::State>(std::stoi(answer->at(0)));
  if (display.state == DisplayFacts::State::Works) {
    display.gl_renderer = answer->at(1);
    display.gl_version = answer->at(2);
    display.gl_is_nvidia = !answer->at(3).empty();
  } else {
    display.failure = answer->at(1);
  }
  return display;
}

ExtraFacts examine_extras() {
  ExtraFacts extras{.ffmpeg_failure = failure_in_child_process(check_video_encoder),
                    .file_dialog = desktop_dialog_program()};
  extras.denoiser_failure = failure_in_child_process([] { can_use_open_image_denoise(); });
  extras.has_open_image_denoise = succeeds_in_child_process(can_use_open_image_denoise);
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
