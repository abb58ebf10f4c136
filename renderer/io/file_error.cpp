#include "glimmer/io/file_error.h"

#include "glimmer/io/text.h"

namespace glimmer {

FileError::FileError(const std::filesystem::path& file, std::string_view cause)
    : std::runtime_error(single_line(file.string().append(": ").append(cause))) {}

FileError::FileError(const std::filesystem::path& file, std::string_view place, std::string_view cause)
    : FileError(file, std::string(place).append(": ").append(cause)) {}

}  // namespace glimmer
