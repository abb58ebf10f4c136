// What `glimmer doctor` finds out, as plain values, so that its advice can be tested for any machine.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace glimmer::viewer {

/// CUDA's versions are numbered as it does: 12040 is 12.4. A compute capability of 8.6 is 86.
struct BuildFacts {
  std::string type;  ///< Such as "Release".
  std::string compiler;
  int cuda_version = 0;           ///< 0 in a build without CUDA.
  std::vector<int> machine_code;  ///< The compute capabilities that the kernels were compiled for.
  std::vector<int> ptx;           ///< Those from which a driver can compile them for any newer GPU.
  bool has_mpi = false;
};

/// The facts of this program's build. CMake generates the one file that defines it, so that no other depends
/// on the configuration.
BuildFacts build_facts();

struct SystemFacts {
  unsigned threads = 0;
  bool is_wsl = false;
  bool has_nvidia_card = false;  ///< With or without a driver.
  bool uses_nouveau = false;
  std::string driver_release;   ///< Of NVIDIA's kernel module, such as "580.65.06", if that is loaded.
  bool has_gpu_filter = false;  ///< $CUDA_VISIBLE_DEVICES is set.
};

struct GpuFacts {
  std::string name;
  int capability = 0;
  uint64_t memory_bytes = 0;
  std::string refusal;  ///< Why the renderer could not open it, if it could not.
  /// Why the viewer would copy frames. It is tried if both GPU and window work.
  std::string interop_failure;
};

struct CudaFacts {
  int driver_version = 0;  ///< The newest CUDA that the driver supports; 0 without a driver.
  std::string failure;     ///< Why the GPUs could not be listed.
  std::vector<GpuFacts> gpus;
};

struct DisplayFacts {
  enum class State : uint8_t { Works, NoDisplay, NoOpenGl, NoAnswer };

  State state = State::NoDisplay;
  std::string name;  ///< $DISPLAY, or else $WAYLAND_DISPLAY.
  std::string failure;
  std::string gl_renderer;
  std::string gl_version;
  bool gl_is_nvidia = false;
  bool gl_is_chosen = false;  ///< The user's own variables say which GPU runs OpenGL.
};

struct ConverterFacts {
  std::string formats;
  std::string library;
  std::string version;  ///< With the library's name. It is empty if the converter does not run.
  std::string remedy;
};

/// The optional programs and libraries. A failure is empty if that one works.
struct ExtraFacts {
  std::string ffmpeg_failure;
  std::string file_dialog;  ///< The program that shows it; empty for the built-in one.
  bool has_open_image_denoise = false;
  std::string denoiser_failure;  ///< Only if the user named its file.
  std::vector<ConverterFacts> converters;
};

struct Facts {
  BuildFacts build;
  SystemFacts system;
  CudaFacts cuda;
  DisplayFacts display;
  ExtraFacts extras;
};

/// Tries the drivers and the optional programs as the viewer and the commands would. Each is tried in a
/// child process, so one that crashes or hangs is just another fact. Call it before any thread has started.
Facts examine_machine();

}  // namespace glimmer::viewer
