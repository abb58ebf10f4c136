#include "viewer/panels/render_panel.h"

#include "viewer/gui/widgets.h"

namespace glimmer::viewer {

void render_panel(PathSettings& paths, OutputSettings& output, DisplaySettings& display) {
  constexpr float kExposureRange = 16.0f;

  heading("Sampling");
  count_field({"Bounces", "How often light may scatter. 1 is direct light; glass needs several."},
              paths.max_depth, 0, kMaxDepth);
  count_field({"Sample limit", "Rendering rests once every pixel has this many samples."}, output.samples, 1,
              kMaxSamples);

  heading("Display");
  slider_field({"Exposure", "Each stop doubles the brightness. The samples so far are kept."},
               display.exposure, -kExposureRange, kExposureRange, "%.2f stops");
  choice_field({"Tone map",
                "sRGB clips what is too bright. Neutral softens highlights and keeps colours true. ACES is "
                "filmic, with more contrast."},
               display.tone_map, {"sRGB", "Neutral", "ACES"});
}

}  // namespace glimmer::viewer
