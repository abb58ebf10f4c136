#include "viewer/app/saver.h"

#include <utility>

#include "glimmer/io/glimmer/dependencies.h"

namespace glimmer::viewer {

void Saver::save(const Callback& then) {
  if (!document_.has_own_file()) return save_as(then);
  const Callback replace = [this, then] { save_to(document_.source().location, then); };
  std::error_code ignored;
  if (saving_ || !document_.changed_on_disk() ||
      !std::filesystem::exists(document_.source().location, ignored))
    return replace();
  editor_.dialogs.ask({document_.name() + " has been changed by another program. Replace it?",
                       {{"Replace", replace}, {"Save as…", [this, then] { save_as(then); }}, {"Cancel"}}});
}

void Saver::save_as(const Callback& then) {
  editor_.dialogs.ask_for_file({"Save the scene", {".glimmer"}, document_.suggested_name(".glimmer")},
                               [this, then](const std::string& path) { save_to(path, then); });
}

void Saver::confirm_close(const Callback& proceed) {
  document_.finish_edits();
  if (!document_.unsaved()) return proceed();
  // The user may edit again while the file is being written, so the check is repeated afterwards.
  const auto save_first = [this, proceed] { save([this, proceed] { confirm_close(proceed); }); };
  const std::string question = document_.has_own_file() ? "Save the changes to " + document_.name() + "?"
                                                        : "Save your work as a new .glimmer scene? " +
                                                              document_.name() + " itself stays as it is.";
  editor_.dialogs.ask({question, {{"Save", save_first}, {"Don't save", proceed}, {"Cancel"}}});
}

void Saver::save_to(const std::string& path, const Callback& then) {
  if (std::exchange(saving_, true)) return editor_.notifications.warning("The last save is still under way");
  document_.commit();
  const auto write = [this, path, then, document = document_.to_save(),
                      version = document_.history().version(), accepted = locator_.accepted()] {
    std::vector<MissingFile> missing;
    const std::string error = error_from([&] {
      missing = find_missing_files(document.scene, document.provenance);
      std::erase_if(missing, [&](const MissingFile& file) { return accepted.contains(file.path); });
      if (missing.empty()) save_scene(path, document.scene, document.provenance);
    });
    return [this, path, then, version, error, missing] {
      saving_ = false;
      if (!error.empty()) return editor_.notifications.error(error);
      if (!missing.empty())
        return locator_.ask_before_saving(missing, [this, path, then] { save_to(path, then); });
      if (document_.has_own_file()) files_.stop_watching(document_.source().location);
      document_.mark_saved(path, version);
      files_.watch(path);
      editor_.notifications.info("Saved " + path);
      if (then) then();
    };
  };
  editor_.background.run_job("Saving…", write);
}

}  // namespace glimmer::viewer
