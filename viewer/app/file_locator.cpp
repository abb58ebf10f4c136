#include "viewer/app/file_locator.h"

#include <fmt/format.h>

#include "glimmer/io/glimmer/dependencies.h"
#include "glimmer/io/glimmer/relink.h"
#include "glimmer/io/paths.h"

namespace glimmer::viewer {
namespace {

/// The scene can change only the paths that it holds itself.
bool can_locate(const MissingFile& file) { return file.named_in.empty(); }

/// Returns the first file that the user can locate, or else the first of all.
const MissingFile& first_to_ask(const std::vector<MissingFile>& missing) {
  const auto found = std::ranges::find_if(missing, can_locate);
  return found == missing.end() ? missing.front() : *found;
}

std::string describe_missing(const MissingFile& file, size_t count) {
  const std::string others = count == 1   ? ""
                             : count == 2 ? ", and so is one other file"
                                          : fmt::format(", and so are {} other files", count - 1);
  return describe(file) + others + ".";
}

}  // namespace

void FileLocator::begin_scene() {
  accepted_.clear();
  std::vector<MissingFile> missing;
  for (const MissingFile& file : editor_.document.provenance.missing_imports) missing.push_back(file);
  if (!missing.empty()) ask_about(missing);
}

void FileLocator::ask_about_all() { ask_about_the_rest("No file is missing"); }

void FileLocator::ask_about_the_rest(const std::string& if_none) {
  editor_.background.run_job("", [this, if_none, document = editor_.document] {
    return [this, if_none, missing = find_missing_files(document.scene, document.provenance)] {
      if (missing.empty()) return editor_.notifications.info(if_none);
      ask_about(missing);
    };
  });
}

void FileLocator::ask_about(const std::vector<MissingFile>& missing) {
  const MissingFile& file = first_to_ask(missing);
  const std::string text = describe_missing(file, missing.size());
  if (!can_locate(file)) {
    const char* advice = lowercase_extension(file.named_in) == ".glimmer"
                             ? " Open that scene to locate it."
                             : " Put it back, or export the model again.";
    return editor_.dialogs.ask({text + advice, {{"Close"}}});
  }
  const Callback go_on = [this] { ask_about_the_rest("No file is missing now"); };
  const Callback remove = [this, go_on, path = file.path] {
    reloader_.relink(
        [path](const Document& document) { return forget_file(document.scene, document.provenance, path); },
        go_on);
  };
  editor_.dialogs.ask(
      {text + (file.is_import ? " Your edits to it are kept, unless you remove it from the scene." : ""),
       {{"Locate…", [this, file, go_on] { locate(file, go_on); }}, {"Remove it", remove}, {"Not now"}}});
}

void FileLocator::ask_before_saving(const std::vector<MissingFile>& missing, const Callback& save) {
  const MissingFile& file = first_to_ask(missing);
  const Callback accept = [this, missing, save] {
    for (const MissingFile& each : missing) accepted_.insert(each.path);
    save();
  };
  Question question{describe_missing(file, missing.size()) +
                        " A saved scene only refers to its files, so it would open incomplete.",
                    {{"Save anyway", accept}, {"Cancel"}}};
  if (can_locate(file))
    question.answers.insert(question.answers.begin(),
                            {"Locate…", [this, file, save] { locate(file, save); }});
  editor_.dialogs.ask(std::move(question));
}

void FileLocator::locate(const MissingFile& file, const Callback& then) {
  FileRequest request{"Locate " + file.path.filename().string()};
  // The extension only filters the list. A typed name may have another, as the model may have been exported
  // again in another format.
  if (file.path.has_extension()) request.extensions = {lowercase_extension(file.path)};
  editor_.dialogs.ask_for_file(
      std::move(request), [this, then, missing = file.path](const std::string& found) {
        reloader_.relink(
            [missing, found](const Document& document) {
              return locate_file(document.scene, document.provenance, missing, found);
            },
            then);
      });
}

std::optional<Notice> FileLocator::notice() const {
  const SharedVector<MissingFile>& missing = editor_.document.provenance.missing_imports;
  if (missing.empty()) return std::nullopt;
  const std::string others = missing.size() > 1 ? fmt::format(" and {} more are", missing.size() - 1) : " is";
  return Notice{Severity::Warning,
                missing[0].path.filename().string() + others + " missing. Use File > Locate missing files."};
}

}  // namespace glimmer::viewer
