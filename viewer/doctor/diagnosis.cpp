#include "viewer/doctor/diagnosis.h"

#include <algorithm>

#include <fmt/format.h>

#include "viewer/system/console.h"

namespace glimmer::viewer {
namespace {

using DisplayState = DisplayFacts::State;

constexpr int kOldestCapability = 70;
constexpr int kOldestCapabilityOfCuda13 = 75;

int cuda_major(int version) { return version / 1000; }

std::string cuda_text(int version) { return fmt::format("{}.{}", cuda_major(version), version % 1000 / 10); }

std::string capabilities_text(const std::vector<int>& capabilities) {
  std::string text;
  for (const int capability : capabilities)
    text += fmt::format("{}{}.{}", text.empty() ? "" : ", ", capability / 10, capability % 10);
  return text.empty() ? "none" : text;
}

/// The first clause of an error. The rest is general advice, and the doctor gives more specific advice of its
/// own.
std::string cause_of(const std::string& error) { return error.substr(0, error.find("; ")); }

std::string driver_advice(const Facts& facts) {
  const std::string wanted = "an NVIDIA driver that supports CUDA " + cuda_text(facts.build.cuda_version);
  if (facts.system.is_wsl)
    return "Install " + wanted + " in Windows, and none inside WSL; then run `wsl --shutdown`.";
  return "Install " + wanted + ", and restart the machine.";
}

std::string advice_for_no_gpus(const Facts& facts) {
  const SystemFacts& system = facts.system;
  const int driver_version = facts.cuda.driver_version;
  if (system.uses_nouveau && system.driver_release.empty())
    return "The nouveau driver has no CUDA. " + driver_advice(facts);
  if (driver_version == 0 && !system.driver_release.empty()) {
    return "The kernel's driver is loaded, but libcuda.so.1 does not work. Install it (libcuda1 on Debian), "
           "or start the container with --gpus all.";
  }
  if (cuda_major(driver_version) < cuda_major(facts.build.cuda_version)) {
    const bool would_run_older_build = cuda_major(driver_version) >= 12;
    return driver_advice(facts) +
           (would_run_older_build ? " Or build with CUDA " + cuda_text(driver_version) + "." : "");
  }
  if (system.has_gpu_filter) return "CUDA_VISIBLE_DEVICES is set, and may hide the GPU. Unset it.";
  return "See what nvidia-smi says. After an update of the driver, restart the machine.";
}

Finding diagnose_no_gpus(const Facts& facts) {
  if (!facts.system.has_nvidia_card) {
    return {"GPU", "no NVIDIA GPU was found, so Glimmer renders on the CPU",
            facts.system.is_wsl ? "If there is one, use WSL 2, and install NVIDIA's driver in Windows." : ""};
  }
  if (facts.build.cuda_version == 0) {
    return {"GPU", "there is an NVIDIA GPU, but this build has no CUDA code",
            "Install the CUDA toolkit, 12 or later (https://developer.nvidia.com/cuda-downloads), "
            "and build again.",
            true};
  }
  return {"GPU", "there is an NVIDIA GPU, but CUDA cannot use it: " + facts.cuda.failure,
          advice_for_no_gpus(facts), true};
}

/// A driver runs machine code from any CUDA of its own major version, but compiles no PTX from a newer one.
std::string advice_for_refusal(const Facts& facts, int capability) {
  const BuildFacts& build = facts.build;
  if (capability < kOldestCapability)
    return "Glimmer needs compute capability 7.0 or later. Use --device cpu.";

  const bool has_machine_code = std::ranges::any_of(
      build.machine_code, [&](int built) { return built / 10 == capability / 10 && built <= capability; });
  const bool has_ptx = std::ranges::any_of(build.ptx, [&](int built) { return built <= capability; });
  std::string build_again =
      fmt::format("Build again with -DCMAKE_CUDA_ARCHITECTURES={}{}.", capability,
                  capability < kOldestCapabilityOfCuda13 ? " and CUDA 12, the last to support this GPU" : "");
  if (!has_machine_code && !has_ptx) return build_again;
  if (!has_machine_code && facts.cuda.driver_version < build.cuda_version)
    return "The driver is too old to compile this build's PTX. " + driver_advice(facts);
  return "See in nvidia-smi whether another program has filled its memory, or has it to itself.";
}

bool is_usable(const GpuFacts& gpu) { return gpu.refusal.empty(); }

/// Only the first GPU's failure counts as a problem, since --device auto takes no other.
Finding diagnose_gpu(const Facts& facts, size_t ordinal) {
  const std::vector<GpuFacts>& gpus = facts.cuda.gpus;
  const GpuFacts& gpu = gpus[ordinal];
  Finding finding{fmt::format("GPU {}", ordinal),
                  fmt::format("{}, compute capability {}, {:.1f} GiB: ", gpu.name,
                              capabilities_text({gpu.capability}), gpu.memory_bytes / double{1 << 30})};
  if (is_usable(gpu)) {
    finding.text += "this build runs on it";
    return finding;
  }
  finding.text += cause_of(gpu.refusal);
  finding.advice = advice_for_refusal(facts, gpu.capability);
  finding.is_problem = ordinal == 0;
  if (const auto other = std::ranges::find_if(gpus, is_usable); finding.is_problem && other != gpus.end())
    finding.advice += fmt::format(" Or use --device cuda:{}.", other - gpus.begin());
  return finding;
}

Finding diagnose_driver(const Facts& facts) {
  std::string text = facts.system.driver_release;
  if (facts.cuda.driver_version > 0)
    text += (text.empty() ? "for CUDA up to " : ", for CUDA up to ") + cuda_text(facts.cuda.driver_version);
  return {"Driver", text.empty() ? "none of NVIDIA's was found" : text};
}

/// An X display's name is HOST:NUMBER, where a local one has no host, "unix", or the path of its socket.
bool is_remote(const DisplayFacts& display) {
  const size_t colon = display.name.rfind(':');
  return colon != std::string::npos && colon > 0 && !display.name.starts_with("unix:") &&
         !display.name.starts_with('/');
}

Finding diagnose_display(const Facts& facts) {
  const DisplayFacts& display = facts.display;
  if (display.state == DisplayState::Works)
    return {"OpenGL",
            fmt::format("{}, version {}, on {}", display.gl_renderer, display.gl_version, display.name)};
  if (display.name.empty()) {
    return {"OpenGL", "there is no display, which only the viewer needs",
            "For the viewer, start Glimmer from a desktop, or connect with `ssh -X`."};
  }
  std::string advice;
  if (facts.system.is_wsl) {
    advice = "Run `wsl --update` in Windows, and install Mesa (libgl1-mesa-dri).";
  } else if (display.state == DisplayState::NoDisplay) {
    advice = "Check that DISPLAY names a running X server, or Xwayland, that this user may use.";
  } else if (is_remote(display)) {
    advice = "Remote X seldom has OpenGL 3.3. Try LIBGL_ALWAYS_SOFTWARE=1, or a remote desktop.";
  } else {
    advice = "Update the graphics driver, or install Mesa (libgl1-mesa-dri) and set LIBGL_ALWAYS_SOFTWARE=1.";
  }
  return {"OpenGL", display.name + ": " + display.failure, advice, true};
}

std::string interop_advice(const Facts& facts) {
  const DisplayFacts& display = facts.display;
  if (facts.system.is_wsl)
    return "WSL cannot share memory between CUDA and OpenGL, so nothing can mend this.";
  if (is_remote(display))
    return "A remote X display cannot share the GPU's memory. "
           "Use the machine's own, or a remote desktop of it.";
  if (display.gl_is_nvidia)
    return "Connect the display to this GPU, and check that OpenGL and CUDA come from the same driver.";
  if (display.gl_is_chosen)
    return "Unset __NV_PRIME_RENDER_OFFLOAD and __GLX_VENDOR_LIBRARY_NAME, "
           "and Glimmer asks for NVIDIA's OpenGL.";
  return "On a laptop with two GPUs, install the OpenGL part of NVIDIA's driver and enable PRIME render "
         "offload (the hybrid or on-demand mode). On a desktop, connect the display to the NVIDIA card.";
}

/// A failure is never a problem, since copying the frames gives the same picture.
Finding diagnose_interop(const Facts& facts) {
  const std::vector<GpuFacts>& gpus = facts.cuda.gpus;
  const auto first = std::ranges::find_if(gpus, is_usable);
  if (first == gpus.end()) return {"Interop", "not tried, as there is no GPU to render on"};
  if (facts.display.state != DisplayState::Works) return {"Interop", "not tried, as there is no window"};

  const auto sharing = std::ranges::find_if(
      gpus, [](const GpuFacts& gpu) { return is_usable(gpu) && gpu.interop_failure.empty(); });
  if (sharing == gpus.end()) {
    return {"Interop", "does not work, so the viewer copies each frame: " + cause_of(first->interop_failure),
            interop_advice(facts)};
  }
  const auto ordinal = sharing - gpus.begin();
  return {"Interop", fmt::format("works on GPU {}: OpenGL read back what CUDA wrote", ordinal),
          ordinal == 0 ? "" : fmt::format("Start the viewer with --device cuda:{}.", ordinal)};
}

Findings diagnose_extras(const ExtraFacts& extras) {
  Finding video{"Video", "ffmpeg can encode H.264"};
  if (!extras.ffmpeg_failure.empty())
    video = {"Video", cause_of(extras.ffmpeg_failure), "For .mp4 files, install ffmpeg with libx264."};

  Finding dialog{"Dialogs", "the desktop's, through " + extras.file_dialog};
  if (extras.file_dialog.empty())
    dialog = {"Dialogs", "built-in", "For the desktop's file dialog, install zenity or kdialog."};

  Finding denoiser{"Denoiser", "Open Image Denoise"};
  if (!extras.denoiser_failure.empty()) {
    denoiser = {"Denoiser", extras.denoiser_failure, "Mend or unset GLIMMER_OIDN.", true};
  } else if (!extras.has_open_image_denoise) {
    denoiser = {"Denoiser", "built-in", "For cleaner files from --denoise, install Open Image Denoise 2."};
  }
  Findings findings{video, dialog, denoiser};
  for (const auto& [formats, library, version, remedy] : extras.converters) {
    findings.push_back(version.empty()
                           ? Finding{"Converter", library + " is not installed",
                                     fmt::format("For {} files, {}.", formats, remedy)}
                           : Finding{"Converter", fmt::format("{}, for {} files", version, formats)});
  }
  return findings;
}

}  // namespace

Findings describe_build(const BuildFacts& build) {
  const std::string cuda =
      fmt::format("{}, with machine code for {} and PTX for {}", cuda_text(build.cuda_version),
                  capabilities_text(build.machine_code), capabilities_text(build.ptx));
  return {{"Build", fmt::format("{}, by {}", build.type, build.compiler)},
          {"CUDA", build.cuda_version > 0 ? cuda : "not in this build"},
          {"MPI", build.has_mpi ? "in this build" : "not in this build"}};
}

Findings diagnose(const Facts& facts) {
  Findings findings = describe_build(facts.build);
  findings.push_back({"CPU", fmt::format("{} threads", facts.system.threads)});
  findings.push_back(diagnose_driver(facts));
  if (facts.cuda.gpus.empty()) findings.push_back(diagnose_no_gpus(facts));
  for (size_t ordinal = 0; ordinal < facts.cuda.gpus.size(); ++ordinal)
    findings.push_back(diagnose_gpu(facts, ordinal));
  findings.push_back(diagnose_display(facts));
  findings.push_back(diagnose_interop(facts));
  for (Finding& finding : diagnose_extras(facts.extras)) findings.push_back(std::move(finding));
  return findings;
}

std::string format_findings(std::span<const Finding> findings) {
  std::string report = "glimmer " GLIMMER_VERSION "\n";
  for (const auto& [subject, text, advice, is_problem] : findings) {
    report += fmt::format("{:<10}{}{}\n", subject, is_problem ? "PROBLEM: " : "", one_line(text));
    if (!advice.empty()) report += fmt::format("{:<10}-> {}\n", "", advice);
  }
  return report;
}

}  // namespace glimmer::viewer
