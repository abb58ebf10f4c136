#pragma once

#include "glimmer/io/converters/cache.h"
#include "glimmer/io/converters/converter.h"

namespace glimmer {

/// The file as GLB, from the cache or else from its converter. The ReadObserver is told of the file, and of
/// all that the converter read. Throws FileError.
Conversion convert(const std::filesystem::path& path, const Converter& converter, const LoadOptions& options);

}  // namespace glimmer
