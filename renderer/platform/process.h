// The process that is running: its signals, streams, environment and heap.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>

namespace glimmer {

/// Makes a failed write return an error, where it would otherwise end the program. main() calls it first.
void prepare_process();

/// The program's own file. Throws std::system_error if the system does not tell.
std::filesystem::path executable_path();

/// The file that holds this code: the program, or the shared library that a program has loaded.
std::filesystem::path module_path();

/// The time since the process was started, which includes loading its libraries. It may be up to 10 ms too
/// long, and it is 0 if the system does not tell.
double process_age_ms();

bool is_stderr_a_terminal();

/// The result is empty if the variable is not set.
std::string environment_variable(const char* name);

/// No other thread may use the environment meanwhile.
void set_environment_variable(const char* name, const char* value);

/// Makes all threads share one heap, since the C library can trim only its first heap in full. It must be
/// called before any thread starts.
void use_single_heap();

/// Asks for this memory to be kept in large pages, which spares random reads a walk through the page tables.
/// The system may refuse.
void prefer_large_pages(const void* memory, std::size_t bytes);

/// Returns the heap's free memory to the system.
void trim_heap();

}  // namespace glimmer
