#include "viewer/app/document_files.h"

#include "glimmer/io/glimmer/dependencies.h"
#include "glimmer/io/paths.h"
#include "viewer/window/window.h"

namespace glimmer::viewer {

DocumentFiles::DocumentFiles(const Editor& editor, const OpenDocument& document, std::string stats_file)
    : editor_(editor), document_(document), stats_file_(std::move(stats_file)), watcher_(Window::wake) {}

void DocumentFiles::reset(const std::vector<std::string>& files) {
  watcher_.clear();
  files_.clear();
  job_inputs_ = {};
  add(files);
  // Recovered work was not read from its own file, so that may be missing from `files`.
  if (document_.source().is_file()) watch(document_.source().location);
}

void DocumentFiles::add(const std::vector<std::string>& files) {
  for (const std::string& file : files) watch(file);
  files_.insert(files.begin(), files.end());
  all_inputs_.add(FileSet(files.begin(), files.end()), InputRole::SceneData);
}

void DocumentFiles::add_job_inputs(const std::vector<std::string>& files) {
  add(files);
  job_inputs_.add(FileSet(files.begin(), files.end()), InputRole::JobData);
}

void DocumentFiles::check_outputs(std::vector<std::filesystem::path> outputs) const {
  const Document& document = editor_.document;
  const DocumentSource& source = document_.source();
  // A saved scene is the one output that may replace the document's own file.
  const bool is_scene = lowercase_extension(outputs.front()) == ".glimmer";
  InputFiles inputs = (is_scene ? referenced_files : input_files)(document.scene, document.provenance);
  if (!is_scene && source.is_file()) inputs.add(source.location, InputRole::SceneData);
  inputs.add(job_inputs_);
  inputs.check_outputs(outputs);
  // The statistics are checked only against the outputs here. They are checked against the inputs when they
  // are written, so that such a clash cannot keep work from being saved.
  outputs.emplace_back(stats_file_);
  InputFiles().check_outputs(outputs);
}

}  // namespace glimmer::viewer
