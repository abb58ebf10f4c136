#include "viewer/app/loader.h"

#include "glimmer/scene/origin.h"
#include "glimmer/scene/subject.h"

namespace glimmer::viewer {

void Loader::load(const DocumentSource& source, const OnLoaded& on_loaded, const OnFailure& on_failure) {
  start("Loading " + source.name(), std::bind_front(source.load, framing_size()), on_loaded, on_failure);
}

void Loader::edit(const std::string& title, const std::function<void(Document&)>& change,
                  const Callback& then) {
  const auto change_copy = [change, before = editor_.document] {
    Document document = before;
    change(document);
    document.subject = subject_bounds(document.scene);
    document.first_view = change_origin(before.first_view, before.scene.origin, document.scene.origin);
    return document;
  };
  const auto use_copy = [this, title, change, then, before = editor_.scene()](const LoadedDocument& loaded) {
    if (differ_apart_from_view(before, editor_.scene())) return edit(title, change, then);
    document_.commit();
    replace_keeping_view(editor_.document, loaded.document);
    files_.add(loaded.files);
    then();
  };
  start(title, change_copy, use_copy, {});
}

/// The timeline and the output's frame are ignored, because they belong to the scene that is being replaced.
/// If the new scene brings a timeline, the picture only gets wider for its height, so nothing is cropped.
ImageSize Loader::framing_size() const {
  const ImageSize size = editor_.layout.viewport_with_timeline();
  return size.pixel_count() > 0 ? size : OutputSettings().size;
}

void Loader::start(const std::string& title, const std::function<Document()>& read, const OnLoaded& on_loaded,
                   const OnFailure& on_failure) {
  cancel();
  task_ = editor_.background.run_task(title, [read, on_loaded, on_failure](Task& task) -> Callback {
    try {
      LoadedDocument loaded;
      loaded.files = files_read_by([&] { loaded.document = read(); }, &task);
      return [on_loaded, loaded] { on_loaded(loaded); };
    } catch (...) {
      if (!on_failure) throw;
      return [on_failure, error = std::current_exception()] { on_failure(error); };
    }
  });
}

}  // namespace glimmer::viewer
