#include "viewer/app/exporter.h"

#include <fmt/core.h>

#include "glimmer/io/glimmer/collect.h"
#include "glimmer/io/glimmer/export_glb.h"
#include "glimmer/io/model_folder.h"
#include "viewer/system/console.h"

namespace glimmer::viewer {
namespace {

/// A way to pass a scene on together with what it was read from.
struct ExportKind {
  const char* note;
  const char* done;
  FileSet (*outside_files)(const Scene&, const Provenance&);
  ExportReport (*write)(const std::filesystem::path&, const Scene&, const Provenance&, OutsideFiles);
};

constexpr ExportKind kGlbExport{"Exporting…", "Exported ", outside_files_in_glb, export_glb};
constexpr ExportKind kCollection{"Collecting the files…", "Collected ", outside_files_to_collect,
                                 collect_scene};

/// A link is shown by where it leads, which is what would be passed on.
std::string consent_question(const FileSet& files) {
  constexpr size_t kMaxListed = 8;
  std::string text = fmt::format(
      "{} outside the folder of the model or scene that names {}. A model from someone else can name any "
      "of your files, so include only what you mean to pass on.\n",
      files.size() == 1 ? "This file is" : "These files are", files.size() == 1 ? "it" : "them");
  size_t count = 0;
  for (const std::filesystem::path& file : files) {
    if (count++ < kMaxListed) text += "\n" + one_line(real_path(file).native());
  }
  return count > kMaxListed ? text + fmt::format("\nand {} more", count - kMaxListed) : text;
}

void write_export(ViewerServices& services, const ExportKind& kind, const std::string& path,
                  const Document& document, OutsideFiles outside) {
  services.run_job(kind.note, [&services, &kind, path, document, outside] {
    ExportReport report = kind.write(path, document.scene, document.provenance, outside);
    for (const MissingFile& file : document.provenance.missing_imports)
      report.warnings.push_back(describe(file) + ", so it is not in the export");
    return [&services, &kind, path, report] {
      for (const std::string& warning : report.warnings) services.announce(Tone::Warning, warning);
      services.announce(Tone::News, kind.done + path);
    };
  });
}

void start_export(ViewerServices& services, const ExportKind& kind, const std::string& path,
                  const Document& document) {
  const auto writing = [&services, &kind, path, document](OutsideFiles outside) {
    return [&services, &kind, path, document, outside] {
      write_export(services, kind, path, document, outside);
    };
  };
  services.run_job(kind.note, [&services, &kind, document, writing] {
    return [&services, writing, files = kind.outside_files(document.scene, document.provenance)] {
      if (files.empty()) return writing(OutsideFiles::LeaveOut)();
      services.ask({consent_question(files),
                    {{"Leave out", writing(OutsideFiles::LeaveOut)},
                     {"Include", writing(OutsideFiles::Include)},
                     {"Cancel"}}});
    };
  });
}

}  // namespace

void ask_to_export_glb(ViewerServices& services, const std::function<Document()>& document,
                       const std::string& suggested_name) {
  services.ask_for_file({"Export as glTF", {".glb"}, suggested_name},
                        [&services, document](const std::string& path) {
                          start_export(services, kGlbExport, path, document());
                        });
}

void ask_to_collect(ViewerServices& services, const std::function<Document()>& document,
                    const std::string& suggested_name) {
  require_imports(document().provenance);
  services.ask_for_file({"Save the scene with copies of its files beside it", {".glimmer"}, suggested_name},
                        [&services, document](const std::string& path) {
                          start_export(services, kCollection, path, document());
                        });
}

}  // namespace glimmer::viewer
