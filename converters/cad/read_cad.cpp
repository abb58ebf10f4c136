#include <fstream>

#include <IGESCAFControl_Reader.hxx>
#include <Message.hxx>
#include <Message_PrinterOStream.hxx>
#include <Message_ProgressIndicator.hxx>
#include <STEPCAFControl_Reader.hxx>
#include <XCAFApp_Application.hxx>

#include "cad/cad.h"
#include "common/protocol.h"
#include "glimmer/io/paths.h"
#include "glimmer/io/text.h"

namespace glimmer::converters {
namespace {

struct TransferProgress : Message_ProgressIndicator {
  void Show(const Message_ProgressScope& /*scope*/, bool /*is_forced*/) override {
    report_progress("building surfaces", static_cast<float>(GetPosition()));
  }
};

std::string last_bytes(const std::filesystem::path& path) {
  constexpr size_t kCount = 4096;
  std::string bytes(std::min<size_t>(file_size(path), kCount), '\0');
  std::ifstream(path, std::ios::binary)
      .seekg(-std::ssize(bytes), std::ios::end)
      .read(bytes.data(), std::ssize(bytes));
  return bytes;
}

/// IGES ends with a line that counts the others: "S      1G      4D     98P     49", and a T in column 73.
bool has_iges_ending(std::string_view tail) {
  constexpr size_t kLineLength = 80;
  const size_t last_digit = tail.find_last_of("0123456789");
  if (last_digit == std::string_view::npos || last_digit + 1 < kLineLength) return false;
  const std::string_view line = tail.substr(last_digit + 1 - kLineLength);
  return line[0] == 'S' && line[72] == 'T';
}

template <class Reader>
void transfer(Reader& reader, const std::filesystem::path& path, Handle(TDocStd_Document) & document) {
  report_progress("reading");
  if (reader.ReadFile(path.c_str()) != IFSelect_RetDone)
    throw std::runtime_error("the file is damaged, or is not what its extension says");
  TransferProgress progress;
  if (!reader.Transfer(document, progress.Start()))
    throw std::runtime_error("it holds no shape that can be read");
}

void read_step(const std::filesystem::path& path, Handle(TDocStd_Document) & document) {
  STEPCAFControl_Reader reader;
  reader.SetGDTMode(false);
  transfer(reader, path, document);
  // An assembly may keep its parts in other files.
  for (const Handle(STEPCAFControl_ExternFile) & file : reader.ExternFiles()) {
    const std::filesystem::path part = path.parent_path() / file->GetName()->ToCString();
    note_file(part);
    if (file->GetLoadStatus() != IFSelect_RetDone)
      warn(part.string() + " is missing or damaged, and is left out");
  }
}

}  // namespace

Handle(TDocStd_Document) read_cad(const std::filesystem::path& path) {
  Message::DefaultMessenger()->RemovePrinters(STANDARD_TYPE(Message_PrinterOStream));
  Handle(TDocStd_Document) document;
  XCAFApp_Application::GetApplication()->NewDocument("BinXCAF", document);
  // OpenCASCADE shows what it can of a file that has been cut short, which would pass for the whole.
  const bool is_iges = lowercase_extension(path).starts_with(".ig");
  const std::string tail = last_bytes(path);
  if (is_iges ? !has_iges_ending(tail) : tail.find("END-ISO-10303-21") == std::string::npos)
    throw std::runtime_error(std::string("the file is truncated, or is not ") + (is_iges ? "IGES" : "STEP"));
  if (is_iges) {
    IGESCAFControl_Reader reader;
    reader.SetReadVisible(true);
    transfer(reader, path, document);
  } else {
    read_step(path, document);
  }
  return document;
}

}  // namespace glimmer::converters
