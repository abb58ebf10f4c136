#include "viewer/system/console.h"

#include <cstdio>
#include <new>

namespace glimmer::viewer {

std::string one_line(std::string_view text) {
  std::string line(text);
  for (char& letter : line) {
    if (static_cast<unsigned char>(letter) < ' ') letter = ' ';
  }
  return line;
}

void say(std::string_view message) { std::fprintf(stderr, "glimmer: %s\n", one_line(message).c_str()); }

std::string describe(const std::exception& error) {
  return dynamic_cast<const std::bad_alloc*>(&error) ? "there is not enough memory" : error.what();
}

}  // namespace glimmer::viewer
