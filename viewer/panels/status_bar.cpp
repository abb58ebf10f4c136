#include "viewer/panels/status_bar.h"

#include <fmt/format.h>

#include "viewer/gui/widgets.h"

namespace glimmer::viewer {
namespace {

/// Leaves at least `ems` for the item before it, so that changing digits do not shake the rest of the bar.
void next_item(float ems = 0.0f) {
  ImGui::SameLine(0.0f, max(em(ems) - ImGui::GetItemRectSize().x, 0.0f) + em(1.25f));
}

void show_progress(const SessionStats& stats, uint32_t sample_limit) {
  const uint32_t samples = stats.render.samples;
  text(samples >= sample_limit ? "Finished"
                               : fmt::format("Refining: {} of {} samples", samples, sample_limit));
  tooltip(
      fmt::format("The picture gets cleaner for as long as you leave it alone.\n\nOne sample of {}×{} pixels "
                  "takes {:.1f} ms. "
                  "Presenting takes {:.2f} ms, and swapping buffers {:.2f} ms. The last edit took {:.2f} ms.",
                  stats.size.width, stats.size.height, stats.frame_ms, stats.present_ms.value(),
                  stats.swap_ms.value(), stats.edit_ms));
  next_item(12.0f);
}

void show_subject(const StatusBarFacts& facts) {
  if (facts.subject.empty() || facts.subject.size() == Vec3(0.0f)) return;
  const std::string what = facts.selected == 0 ? "Scene" : fmt::format("{} selected", facts.selected);
  text(what + ": " + format_dimensions(facts.subject.size()));
  tooltip("Width, height and depth. If they are wrong, set the file's units in the Objects tab.");
  next_item();
}

void show_hardware(const SessionStats& stats, std::string_view fallback_reason) {
  const bool is_slowed = !fallback_reason.empty() || stats.display.fallback;
  text(stats.device, is_slowed ? kWarningColor : kMutedColor);
  tooltip(fmt::format("{}{}Display: {}. {}", fallback_reason, fallback_reason.empty() ? "" : "\n\n",
                      stats.display.name, stats.display.reason));
  if (!is_slowed) return;
  ImGui::SameLine();
  text(fallback_reason.empty() ? stats.display.reason : fallback_reason, kMutedColor);
}

void warnings_button(const std::string& label, std::span<const std::string> warnings) {
  ImGui::PushStyleColor(ImGuiCol_Text, kWarningColor);
  if (ImGui::SmallButton(label.c_str())) ImGui::OpenPopup("warnings");
  report_item("Warnings");
  ImGui::PopStyleColor();
  const ImVec2 above(ImGui::GetItemRectMax().x, ImGui::GetWindowPos().y - em(0.25f));
  ImGui::SetNextWindowPos(above, ImGuiCond_Always, {1.0f, 1.0f});
  ImGui::SetNextWindowSizeConstraints({0.0f, 0.0f}, {above.x, 0.7f * above.y});
  if (!ImGui::BeginPopup("warnings")) return;
  for (const std::string& warning : warnings) {
    ImGui::Bullet();
    paragraph(warning, kTextColor, min(em(36.0f), above.x - em(4.0f)));
  }
  ImGui::EndPopup();
}

}  // namespace

void status_bar(const Layout& layout, const StatusBarFacts& facts, bool& keys_shown) {
  const Vec2 corner(0, layout.bottom());
  const Vec2 size(layout.window.width, layout.window.height - corner.y);
  ImGui::PushStyleColor(ImGuiCol_WindowBg, kBackgroundColor);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {em(0.75f), std::floor(0.5f * (size.y - em(1.0f)))});
  begin_fixed_window("Status", corner, size,
                     ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  ImGui::PopStyleVar();
  ImGui::PopStyleColor();

  const std::string keys = "F1  Keys";
  const size_t count = facts.warnings.size();
  const std::string warnings = fmt::format("{} warning{}", count, count == 1 ? "" : "s");
  const float keys_start = size.x - button_width(keys.c_str()) - em(0.75f);
  const float buttons_start = keys_start - (count > 0 ? button_width(warnings.c_str()) + em(0.5f) : 0.0f);

  ImGui::PushClipRect({0.0f, corner.y}, {buttons_start - em(0.75f), corner.y + size.y}, true);
  show_progress(facts.stats, facts.sample_limit);
  show_subject(facts);
  show_hardware(facts.stats, facts.device_fallback_reason);
  ImGui::PopClipRect();

  if (count > 0) {
    ImGui::SameLine(buttons_start);
    warnings_button(warnings, facts.warnings);
  }
  ImGui::SameLine(keys_start);
  if (ImGui::SmallButton(keys.c_str())) keys_shown = !keys_shown;
  report_item("Keys");
  ImGui::End();
}

}  // namespace glimmer::viewer
