#include "viewer/panels/notices.h"

#include "viewer/gui/widgets.h"

namespace glimmer::viewer {
namespace {

constexpr double kNewsSeconds = 4.0;
constexpr double kTroubleSeconds = 10.0;

ImU32 color_of(Tone tone) {
  if (tone == Tone::News) return kTextColor;
  return tone == Tone::Warning ? kWarningColor : kErrorColor;
}

}  // namespace

void Notices::post(Notice notice) {
  const double lifetime = notice.tone == Tone::News ? kNewsSeconds : kTroubleSeconds;
  posted_.push_back({std::move(notice), clock_.seconds() + lifetime});
}

void Notices::draw(const Layout& layout, std::vector<Notice> standing) {
  std::erase_if(posted_, [now = clock_.seconds()](const Posted& posted) { return posted.expiry <= now; });
  for (const Posted& posted : posted_) standing.push_back(posted.notice);
  if (standing.empty()) return;

  begin_floating_window("notices", {em(1.0f), layout.top + layout.room.height - em(1.0f)}, {0.0f, 1.0f},
                        ImGuiWindowFlags_NoInputs);
  const float width = clamp(layout.room.width - em(4.0f), em(8.0f), em(48.0f));
  for (const Notice& notice : standing) paragraph(notice.text, color_of(notice.tone), width);
  ImGui::End();
}

double Notices::seconds_until_change() const {
  double soonest = kInfinity;
  for (const Posted& posted : posted_) soonest = std::min(soonest, posted.expiry);
  return soonest - clock_.seconds();
}

}  // namespace glimmer::viewer
