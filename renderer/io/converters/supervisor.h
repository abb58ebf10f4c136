// Runs converters and their installer, so that nothing that they do can harm this process. Both functions
// tell the ProgressObserver how far they are, and end the child if that throws.
#pragma once

#include "glimmer/io/converters/converter.h"
#include "glimmer/io/converters/report.h"

namespace glimmer {

/// Throws a FileError about `input` if the converter refuses it, crashes, hangs or takes too much memory.
ConversionReport supervise_conversion(const Converter& converter, std::vector<std::string> command,
                                      const std::filesystem::path& input);

/// Has the script that $GLIMMER_INSTALLER names install the converter. It does nothing without one.
void install_converter(const Converter& converter, const std::filesystem::path& input);

/// For a converter that is not installed.
[[noreturn]] void refuse_for_lack_of(const Converter& converter, const std::filesystem::path& input);

}  // namespace glimmer
