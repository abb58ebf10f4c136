#include "viewer/app/help.h"

#include <fmt/format.h>

#include "glimmer/platform/desktop_dialog.h"
#include "glimmer/platform/process.h"

namespace glimmer::viewer {
namespace {

/// It is installed under the program's prefix, and a build has it in the checkout above.
std::filesystem::path find_manual() {
  const std::filesystem::path prefix = executable_path().parent_path().parent_path();
  for (const char* place : {"share/doc/glimmer/docs/tutorial.md", "docs/tutorial.md"}) {
    if (exists(prefix / place)) return prefix / place;
  }
  throw std::runtime_error("the manual is not installed in " + (prefix / "share/doc/glimmer").string());
}

}  // namespace

Actions help_actions(Editor& editor, const std::string& device) {
  const auto about = [&editor, &device] {
    editor.dialogs.ask({fmt::format("Glimmer {}\nAn interactive path tracer.\n\nIt is rendering on {}.\n"
                                    "For a report of a fault, run: glimmer doctor",
                                    GLIMMER_VERSION, device),
                        {{"Close"}}});
  };
  return {{Menu::Help, "Manual", {}, [] { open_on_desktop(find_manual()); }},
          {.menu = Menu::Help, .name = "About Glimmer", .run = about, .starts_group = true}};
}

}  // namespace glimmer::viewer
