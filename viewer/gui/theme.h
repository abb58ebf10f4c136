#pragma once

#include <imgui.h>

namespace glimmer::viewer {

// The greys are neutral, so that the panels do not change how the picture's colours appear.
inline constexpr ImU32 kBackgroundColor = IM_COL32(22, 22, 23, 255);
inline constexpr ImU32 kTextColor = IM_COL32(224, 224, 226, 255);
inline constexpr ImU32 kMutedColor = IM_COL32(146, 146, 152, 255);
inline constexpr ImU32 kWarningColor = IM_COL32(236, 184, 96, 255);
inline constexpr ImU32 kErrorColor = IM_COL32(255, 128, 116, 255);

/// Sets the current ImGui context's font, sizes and colours.
void apply_theme(float ui_scale);

/// A length in multiples of the font's height, which is how layouts follow the display's scale.
inline float em(float count) { return static_cast<float>(static_cast<int>(count * ImGui::GetFontSize())); }

}  // namespace glimmer::viewer
