// Reading and writing whole files. Failures throw FileError.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>

namespace glimmer {

/// All of a file's bytes. It refuses anything but a regular file.
std::string read_file(const std::filesystem::path& path);

/// For a file that another program will read. It tells the ReadObserver and refuses as read_file does.
uintmax_t readable_size(const std::filesystem::path& path);

/// Replaces a file in one step, so that a full disk or a kill leaves the old one whole. A symbolic link is
/// followed. What cannot be replaced, such as a pipe or /dev/stdout, is written directly.
void write_file_atomically(const std::filesystem::path& path, std::span<const std::byte> bytes);
void write_file_atomically(const std::filesystem::path& path, std::string_view text);

/// Throws the FileError that writing would, and changes nothing, so that long work can fail before it starts.
void check_writable(const std::filesystem::path& path);

/// The file's name without its extension, cut if need be so that a suffix can be added to it.
std::string shortened_stem(const std::filesystem::path& path);

}  // namespace glimmer
