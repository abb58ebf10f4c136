#pragma once

#include <string_view>

namespace glimmer::test {

enum class Outcome { Read, Refused, Skipped };

/// Gives one input to a parser. Its first line is an extension, such as "obj", and the rest is the file.
/// Throws std::logic_error unless the result is a consistent scene or a one-line FileError.
Outcome feed_parser(std::string_view input);

}  // namespace glimmer::test
