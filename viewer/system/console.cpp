#include "viewer/system/console.h"

#include <cerrno>
#include <cstdio>
#include <new>
#include <system_error>

namespace glimmer::viewer {

std::string one_line(std::string_view text) {
  std::string line(text);
  for (char& letter : line) {
    if (static_cast<unsigned char>(letter) < ' ') letter = ' ';
  }
  return line;
}

void say(std::string_view message) { std::fprintf(stderr, "glimmer: %s\n", one_line(message).c_str()); }

void warn(std::span<const std::string> warnings) {
  for (const std::string& warning : warnings) say("warning: " + warning);
}

void say_why_on_cpu(const std::string& fallback_reason) {
  if (!fallback_reason.empty()) say("using the CPU: " + fallback_reason);
}

void print_result(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) == text.size() && std::fflush(stdout) == 0) return;
  throw std::system_error(errno, std::generic_category(), "standard output cannot be written");
}

std::string describe(const std::exception& error) {
  return dynamic_cast<const std::bad_alloc*>(&error) ? "there is not enough memory" : error.what();
}

}  // namespace glimmer::viewer
