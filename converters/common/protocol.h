// A converter's side of what renderer/io/converters/ expects. docs/dev/converters.md describes it.
#pragma once

#include <filesystem>
#include <string_view>

#include "common/glb_writer.h"
#include "glimmer/io/load_scene.h"

namespace glimmer::converters {

struct Request {
  std::filesystem::path input;
  std::filesystem::path output;  ///< Its folder is the converter's own.
  float fineness = 1.0f;
};

/// It also shows that the converter has not hung. A step that was just reported is reported only now and
/// then.
void report_progress(std::string_view step, float fraction = -1.0f);

void warn(std::string_view message);

/// Says that the result depends on a file besides the input, whether or not that exists.
void note_file(const std::filesystem::path& file);

/// The model is written in the file's own axes and units, and this says what they are.
void declare_axes(UpAxis up, double metres);

/// The body of main(). `convert` throws to refuse a file, with a message that does not name it.
int run_converter(int argc, char** argv, const std::string& version,
                  void (*convert)(const Request& request, GlbWriter& glb));

}  // namespace glimmer::converters
