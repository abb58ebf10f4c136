#include "glimmer/platform/system.h"

#include <fstream>

#include <unistd.h>

#include "glimmer/platform/process.h"

namespace glimmer {
namespace {

namespace fs = std::filesystem;

std::string first_line_of(const fs::path& file) {
  std::string line;
  std::getline(std::ifstream(file), line);
  return line;
}

/// The specification says to ignore a variable whose path is not absolute.
fs::path xdg_folder(const char* variable, const char* default_within_home) {
  const fs::path chosen = environment_variable(variable);
  if (chosen.is_absolute()) return chosen / "glimmer";
  return home_folder().empty() ? "" : home_folder() / default_within_home / "glimmer";
}

}  // namespace

fs::path home_folder() { return environment_variable("HOME"); }
fs::path config_folder() { return xdg_folder("XDG_CONFIG_HOME", ".config"); }
fs::path state_folder() { return xdg_folder("XDG_STATE_HOME", ".local/state"); }
fs::path data_folder() { return xdg_folder("XDG_DATA_HOME", ".local/share"); }
fs::path cache_folder() { return xdg_folder("XDG_CACHE_HOME", ".cache"); }

uint64_t physical_memory_bytes() {
  return static_cast<uint64_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
}

bool is_wsl() { return first_line_of("/proc/sys/kernel/osrelease").find("microsoft") != std::string::npos; }

bool has_nvidia_hardware() {
  std::error_code ignored;
  // Containers and WSL show the driver but not always the bus.
  if (fs::exists("/dev/nvidiactl", ignored) || fs::exists("/usr/lib/wsl/lib/libcuda.so", ignored))
    return true;
  for (const auto& card : fs::directory_iterator("/sys/bus/pci/devices", ignored)) {
    const bool is_display = first_line_of(card.path() / "class").starts_with("0x03");
    if (is_display && first_line_of(card.path() / "vendor") == "0x10de") return true;
  }
  return false;
}

std::string nvidia_driver_release() { return first_line_of("/sys/module/nvidia/version"); }

bool is_nouveau_loaded() {
  std::error_code ignored;
  return fs::exists("/sys/module/nouveau", ignored);
}

}  // namespace glimmer
