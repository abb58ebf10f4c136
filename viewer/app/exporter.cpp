#include "viewer/app/exporter.h"

#include <fmt/format.h>

#include "glimmer/io/glimmer/export.h"
#include "glimmer/io/model_folder.h"
#include "glimmer/io/paths.h"
#include "viewer/app/screenshot.h"
#include "viewer/editor/viewport.h"
#include "viewer/system/console.h"

namespace glimmer::viewer {
namespace {

/// One way to export a scene together with the files that it uses.
struct ExportKind {
  const char* note;
  const char* done;
  FileSet (*outside_files)(const Scene&, const Provenance&);
  ExportReport (*write)(const std::filesystem::path&, const Scene&, const Provenance&, OutsideFiles);
};

constexpr ExportKind kGlbExport{"Exporting…", "Exported ", outside_files_in_glb, export_glb};
constexpr ExportKind kCollection{"Collecting the files…", "Collected ", outside_files_to_collect,
                                 collect_scene};

/// A symbolic link is listed by its target, because that is the file which would be passed on.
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

void write_export(Editor& editor, const ExportKind& kind, const std::string& path, const Document& document,
                  OutsideFiles outside) {
  editor.background.run_job(kind.note, [&editor, &kind, path, document, outside] {
    ExportReport report = kind.write(path, document.scene, document.provenance, outside);
    for (const MissingFile& file : document.provenance.missing_imports)
      report.warnings.push_back(describe(file) + ", so it is not in the export");
    return [&editor, &kind, path, report] {
      for (const std::string& warning : report.warnings) editor.notifications.warning(warning);
      editor.notifications.info(kind.done + path);
    };
  });
}

void start_export(Editor& editor, const ExportKind& kind, const std::string& path, const Document& document) {
  const auto writing = [&editor, &kind, path, document](OutsideFiles outside) {
    return [&editor, &kind, path, document, outside] { write_export(editor, kind, path, document, outside); };
  };
  editor.background.run_job(kind.note, [&editor, &kind, document, writing] {
    return [&editor, writing, files = kind.outside_files(document.scene, document.provenance)] {
      if (files.empty()) return writing(OutsideFiles::LeaveOut)();
      editor.dialogs.ask({consent_question(files),
                          {{"Leave out", writing(OutsideFiles::LeaveOut)},
                           {"Include", writing(OutsideFiles::Include)},
                           {"Cancel"}}});
    };
  });
}

}  // namespace

void ask_to_export_glb(Editor& editor, const OpenDocument& document) {
  const bool is_glb = lowercase_extension(document.source().location) == ".glb";
  editor.dialogs.ask_for_file(
      {"Export as glTF", {".glb"}, document.suggested_name(is_glb ? "-edited.glb" : ".glb")},
      [&editor](const std::string& path) { start_export(editor, kGlbExport, path, editor.document); });
}

void ask_to_collect(Editor& editor, const OpenDocument& document) {
  require_imports(editor.document.provenance);
  editor.dialogs.ask_for_file({"Save the scene with copies of its files beside it",
                               {".glimmer"},
                               document.suggested_name("-collected.glimmer")},
                              [&editor, &document](const std::string& path) {
                                start_export(editor, kCollection, path, document.to_save());
                              });
}

void save_picture(Editor& editor, const OpenDocument& document) {
  const Picture& picture = editor.viewport.picture();
  if (picture.empty()) return editor.notifications.warning("There is no picture to save yet");
  editor.background.run_job("Saving the picture…", [&editor, name = document.name(),
                                                    pixels = picture.read()] {
    return [&editor, path = save_screenshot(name, pixels)] { editor.notifications.info("Saved " + path); };
  });
}

}  // namespace glimmer::viewer
