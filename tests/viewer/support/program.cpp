#include "program_support/program.h"

#include <nlohmann/json.hpp>

#include "glimmer/io/image/read_image.h"

namespace glimmer::test {

Arguments glimmer_command(const Arguments& arguments) {
  const char* chosen = std::getenv("GLIMMER_PROGRAM");
  const std::filesystem::path program = chosen ? chosen : GLIMMER_PROGRAM;
  // A bare name is left for PATH to find. Any other must survive a change of folder.
  return Arguments{program.has_parent_path() ? absolute(program) : program} + arguments;
}

Arguments operator+(Arguments first, const Arguments& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

void write_cards(const ScratchFolder& folder) {
  folder.write("cards.mtl", "newmtl red %s%n\nKd 0.8 0.02 0.02\nnewmtl blue\nKd 0.02 0.02 0.8\n");
  folder.write("cards.obj",
               "mtllib cards.mtl\n"
               "v -1 -1 0\nv 0 -1 0\nv 1 -1 0\nv -1 1 0\nv 0 1 0\nv 1 1 0\n"
               "usemtl red %s%n\nf 1 2 5 4\n"
               "usemtl blue\nf 2 3 6 5\n");
}

ByteImage read_png(const std::filesystem::path& path) { return std::get<ByteImage>(read_image(path)); }

int largest_difference(const ByteImage& a, const ByteImage& b) {
  if (a.size != b.size) return 256;
  int largest = 0;
  for (size_t index = 0; index < a.pixels.size(); ++index) {
    const Rgba8 p = a.pixels[index];
    const Rgba8 q = b.pixels[index];
    largest = std::max({largest, std::abs(p.r - q.r), std::abs(p.g - q.g), std::abs(p.b - q.b)});
  }
  return largest;
}

JsonValues::JsonValues(const std::string& json) {
  const nlohmann::json flat = nlohmann::json::parse(json).flatten();
  for (const auto& item : flat.items()) {
    if (item.value().is_string()) texts_[item.key()] = item.value().get<std::string>();
    if (item.value().is_number()) numbers_[item.key()] = item.value().get<double>();
  }
}

}  // namespace glimmer::test
