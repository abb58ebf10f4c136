// Running the real program, and reading what it writes.
#pragma once

#include "glimmer/math/image.h"
#include "program_support/process.h"

namespace glimmer::test {

/// A command line for $GLIMMER_PROGRAM or, without that, for the program that was built with the tests.
Arguments glimmer_command(const Arguments& arguments);

Arguments operator+(Arguments first, const Arguments& second);

/// Writes "cards.obj": a red card from x = -1 to 0 and a blue one from 0 to 1, both 2 high and facing +z.
void write_cards(const ScratchFolder& folder);

ByteImage read_png(const std::filesystem::path& path);

/// The largest difference in any colour channel; 256 if the sizes differ.
int largest_difference(const ByteImage& a, const ByteImage& b);

/// A JSON document's values by their paths, such as "/bounds/min/0".
class JsonValues {
 public:
  /// Throws unless it is valid JSON, in valid UTF-8.
  explicit JsonValues(const std::string& json);

  const std::string& text(const std::string& path) const { return texts_.at(path); }
  double number(const std::string& path) const { return numbers_.at(path); }

 private:
  std::map<std::string, std::string> texts_;
  std::map<std::string, double> numbers_;
};

}  // namespace glimmer::test
