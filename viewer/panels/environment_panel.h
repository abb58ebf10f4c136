#pragma once

#include <array>
#include <functional>

#include "glimmer/scene/environment.h"

namespace glimmer::viewer {

class EnvironmentPanel {
 public:
  /// Asked to read a map and make it the environment, which takes longer than a frame.
  using MapLoader = std::function<void(const std::string& path)>;

  explicit EnvironmentPanel(MapLoader load_map) : load_map_(std::move(load_map)) {}

  void draw(Environment& environment);

 private:
  void draw_map_chooser(const Environment& environment);

  MapLoader load_map_;
  std::array<char, 4096> path_{};
};

}  // namespace glimmer::viewer
