// Converts STEP and IGES through OpenCASCADE.
#include <Standard_Failure.hxx>
#include <Standard_Version.hxx>

#include "cad/cad.h"
#include "common/protocol.h"
#include "glimmer/io/files.h"

namespace glimmer::converters {
namespace {

/// OpenCASCADE reads only files, and refuses the mark that some editors put at their start.
std::filesystem::path without_byte_order_mark(const Request& request) {
  constexpr std::string_view kMark = "\xEF\xBB\xBF";
  const std::string text = read_file(request.input);
  if (!text.starts_with(kMark)) return request.input;
  std::filesystem::path copy = request.output.parent_path() / request.input.filename();
  write_file_atomically(copy, std::string_view(text).substr(kMark.size()));
  return copy;
}

void convert(const Request& request, GlbWriter& glb) {
  try {
    const Handle(TDocStd_Document) document = read_cad(without_byte_order_mark(request));
    declare_axes(UpAxis::Z, kMetresInCadUnit);
    add_assemblies(document, request.fineness, glb);
  } catch (const Standard_Failure& failure) {
    throw std::runtime_error(std::string("OpenCASCADE cannot read it: ") + failure.GetMessageString());
  }
}

}  // namespace
}  // namespace glimmer::converters

int main(int argc, char** argv) {
  return glimmer::converters::run_converter(argc, argv, "OpenCASCADE " OCC_VERSION_COMPLETE,
                                            glimmer::converters::convert);
}
