// The programs that turn other formats into GLB, and how to find them. docs/dev/converters.md has more.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace glimmer {

enum class ConverterKind : uint8_t { Assimp, Cad, Usd, Blender };

struct Converter {
  ConverterKind kind;
  std::string_view library;
  std::string_view formats;
  std::string_view extensions;  ///< They are separated by bars, and have their dots.
  std::string_view group;       ///< What `./run converter` calls it. It is empty if that cannot install it.

  bool has_fineness() const { return kind == ConverterKind::Cad || kind == ConverterKind::Usd; }
  bool has_variant_sets() const { return kind == ConverterKind::Usd; }
};

std::span<const Converter> all_converters();

/// The result is null if Glimmer reads such a file itself, or not at all.
const Converter* converter_for(const std::filesystem::path& path);

struct ConverterProgram {
  std::vector<std::string> command;  ///< The input, the output, the fineness and the variants follow it.
  std::vector<std::filesystem::path> files;  ///< What it is made of. If one changes, so may its results.
};

/// The command is empty if the converter is not installed.
ConverterProgram find_program(const Converter& converter);

/// Such as "install Blender".
std::string how_to_install(const Converter& converter);

/// Such as "Assimp 5.2". It is empty if the converter does not run.
std::string converter_version(const Converter& converter);

}  // namespace glimmer
