#pragma once

#include "viewer/editor/editor.h"
#include "viewer/window/input.h"

namespace glimmer::viewer {

/// Marks the point, spot and directional lights, which the picture cannot show, so that they can be clicked.
class LightMarkers {
 public:
  explicit LightMarkers(Editor& editor) : editor_(editor) {}

  /// Returns whether it was a press on a marker.
  bool handle(const InputEvent& event);
  void draw();

 private:
  struct Marker {
    uint32_t node;
    Transform to_world;
  };

  struct ScreenMarker {
    const Marker* marker;
    Vec2 pixel;
  };

  void find_lights();
  std::vector<ScreenMarker> in_view();

  Editor& editor_;
  std::vector<Marker> markers_;
  // The markers are cached with the nodes and the playback that they came from.
  SharedVector<Node> nodes_;
  Playback playback_;
};

}  // namespace glimmer::viewer
