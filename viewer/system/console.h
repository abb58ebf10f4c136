// Messages for people all go to standard error, which leaves standard output for results.
#pragma once

#include <exception>
#include <span>
#include <string>
#include <string_view>

namespace glimmer::viewer {

/// `text` with a space for each control character, so that no name in a file can break a line in two.
std::string one_line(std::string_view text);

/// Prints "glimmer: " and the message, as one line.
void say(std::string_view message);

/// Says each as a warning.
void warn(std::span<const std::string> warnings);

/// It says nothing if there is no reason, as when a GPU is in use.
void say_why_on_cpu(const std::string& fallback_reason);

/// Writes to standard output. Throws, saying why, if that is full or closed.
void print_result(std::string_view text);

/// What went wrong, in words that a user can act on.
std::string describe(const std::exception& error);

}  // namespace glimmer::viewer
