#include "viewer/panels/finished_renders.h"

#include "glimmer/io/image/read_image.h"
#include "glimmer/io/image/texels.h"
#include "glimmer/platform/desktop_dialog.h"
#include "viewer/gui/widgets.h"
#include "viewer/materials/thumbnail.h"
#include "viewer/system/console.h"

namespace glimmer::viewer {

FinishedRender load_finished_render(const std::filesystem::path& path) {
  constexpr float kLongestSide = 640.0f;
  FinishedRender render{path};
  // The file is there even if it is a video, or too large to read back.
  error_from([&] {
    if (!image_format_of(path)) return;
    const AnyImage image = read_image(path);
    const Vec2 size(size_of(image).width, size_of(image).height);
    const glm::uvec2 small(glm::ceil(size * min(kLongestSide / max(size.x, size.y), 1.0f)));
    render.picture = make_thumbnail(image, {small.x, small.y});
  });
  return render;
}

void FinishedRenders::show(const std::vector<FinishedRender>& renders) {
  shown_.clear();
  current_ = 0;
  for (const auto& [path, picture] : renders) {
    shown_.push_back({path});
    if (!picture.pixels.empty()) shown_.back().picture.emplace(picture);
  }
}

void FinishedRenders::draw(Editor& editor) {
  const Layout& layout = editor.layout;
  if (shown_.empty() || !layout.has_panels()) return;
  const Shown& render = shown_[current_];
  const Vec2 room = glm::min(0.45f * Vec2(layout.viewport.width, layout.viewport.height), em(24.0f));
  const float width = max(room.x, em(15.0f));
  ImGui::SetNextWindowSizeConstraints({width, 0.0f}, {width, FLT_MAX});
  begin_floating_window("Rendered",
                        {layout.viewport.width - em(0.5f), layout.top + layout.viewport.height - em(0.5f)},
                        {1.0f, 1.0f});
  if (render.picture) {
    const float space = ImGui::GetContentRegionAvail().x;
    const float across = min(space, room.y * render.picture->size().aspect());
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + 0.5f * (space - across));
    ImGui::Image(render.picture->id(), {across, across / render.picture->size().aspect()});
    report_item("Picture");
  }
  if (shown_.size() > 1) {
    if (button("Next")) current_ = (current_ + 1) % shown_.size();
    ImGui::SameLine();
  }
  text(one_line(render.path.filename().native()));
  if (row_button("Open", 0, 3, "")) editor.notifications.catch_errors([&] { open_on_desktop(render.path); });
  if (row_button("Folder", 1, 3, "Shows the folder that it is in."))
    editor.notifications.catch_errors(
        [&] { open_on_desktop(std::filesystem::absolute(render.path).parent_path()); });
  if (row_button("Close", 2, 3, "")) shown_.clear();
  ImGui::End();
}

}  // namespace glimmer::viewer
