#include "viewer/panels/welcome.h"

#include "glimmer/io/image/read_image.h"
#include "glimmer/io/samples.h"
#include "viewer/embedded.h"
#include "viewer/gui/widgets.h"
#include "viewer/system/console.h"

namespace glimmer::viewer {
namespace {

/// In the order of sample_scenes().
constexpr std::array kSamplePictures = {embedded::showcase_picture, embedded::cornell_box_picture,
                                        embedded::spheres_picture,  embedded::island_picture,
                                        embedded::cloud_picture,    embedded::pool_picture};

void draw_recent_files(std::span<const std::string> files, WelcomeChoice& choice) {
  constexpr size_t kMostShown = 5;
  if (!files.empty()) heading("Recent");
  for (size_t row = 0; row < std::min(files.size(), kMostShown); ++row) {
    const std::filesystem::path path = files[row];
    if (selectable_row(row)) choice.location = files[row];
    text(one_line(path.filename().native()));
    ImGui::SameLine();
    label_text(one_line(path.parent_path().native()), kMutedColor);
  }
}

void explain_moving() {
  heading("Moving about");
  constexpr auto kMoves = std::to_array<std::array<const char*, 2>>({{"Drag", "Orbit"},
                                                                     {"Wheel", "Zoom"},
                                                                     {"Shift+drag", "Pan"},
                                                                     {"W A S D", "Fly"},
                                                                     {"F", "Frame"},
                                                                     {"F1", "All the keys"}});
  const float column = ImGui::GetContentRegionAvail().x / 3.0f;
  for (size_t index = 0; index < kMoves.size(); ++index) {
    if (index % 3 > 0)
      ImGui::SameLine(ImGui::GetStyle().WindowPadding.x + static_cast<float>(index % 3) * column);
    text(kMoves[index][0], ImGui::GetColorU32(ImGuiCol_CheckMark));
    ImGui::SameLine();
    text(kMoves[index][1]);
  }
}

}  // namespace

WelcomeChoice WelcomePanel::draw(const Layout& layout, std::span<const std::string> recent_files) {
  if (!is_shown) return {};
  const Vec2 room(layout.viewport.width, layout.viewport.height);
  const float width = clamp(room.x - em(1.0f), em(16.0f), em(34.0f));
  ImGui::SetNextWindowSizeConstraints({width, 0.0f}, {width, max(room.y - em(1.0f), em(8.0f))});
  begin_floating_window("Welcome", {0.5f * room.x, layout.top + 0.5f * room.y}, Vec2(0.5f));
  WelcomeChoice choice;
  paragraph("Open a model or a scene, or drop one on this window.");
  choice.wants_file = row_button("Open…", 0, 2, "");
  const bool closes = row_button("Look around this one", 1, 2, "");
  draw_recent_files(recent_files, choice);
  draw_samples(choice);
  explain_moving();
  ImGui::End();
  const bool is_dismissed = ImGui::IsMouseClicked(ImGuiMouseButton_Left) && !ImGui::GetIO().WantCaptureMouse;
  if (closes || is_dismissed || choice.wants_file || !choice.location.empty()) is_shown = false;
  return choice;
}

void WelcomePanel::draw_samples(WelcomeChoice& choice) {
  heading("Samples");
  const float gap = ImGui::GetStyle().ItemSpacing.x;
  const float width = std::floor((ImGui::GetContentRegionAvail().x + gap) / 3.0f - gap);
  for (size_t index = 0; index < kSamplePictures.size(); ++index) {
    const SampleScene& sample = sample_scenes()[index];
    if (pictures_.size() == index)
      pictures_.emplace_back(std::get<ByteImage>(decode_image(kSamplePictures[index](), sample.name)));
    if (index % 3 > 0) ImGui::SameLine();
    if (tile(sample.name, pictures_[index].id(),
             {width, std::round(width / pictures_[index].size().aspect())}))
      choice.location = sample.name;
    tooltip(sample.description);
  }
}

}  // namespace glimmer::viewer
