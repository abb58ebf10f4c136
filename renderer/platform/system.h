// What the operating system says about the user's folders and the machine's graphics hardware.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

namespace glimmer {

/// The path is empty if the user has no home.
std::filesystem::path home_folder();

// Where Glimmer keeps files of its own, by the XDG Base Directory Specification. A folder need not exist, and
// its path is empty if the user has no home.
std::filesystem::path config_folder();
std::filesystem::path state_folder();
std::filesystem::path data_folder();
std::filesystem::path cache_folder();

uint64_t physical_memory_bytes();

/// Whether this is Linux within Windows.
bool is_wsl();

/// Whether the machine has an NVIDIA display or compute card, with or without a driver for it.
bool has_nvidia_hardware();

/// The release of NVIDIA's kernel module, such as "580.65.06". It is empty if the module is not loaded.
std::string nvidia_driver_release();

/// Whether the open driver for NVIDIA's cards, which has no CUDA, is loaded.
bool is_nouveau_loaded();

}  // namespace glimmer
