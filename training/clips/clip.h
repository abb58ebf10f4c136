#pragma once

#include <filesystem>

#include "glimmer/engine/renderer.h"
#include "motion.h"

namespace glimmer::training {

/// Renders clips: three frames of a flight, or three stills of one view, with what the filter should make of
/// them.
class ClipRenderer {
 public:
  ClipRenderer(const Device& device, uint32_t target_samples);

  /// Writes the clip as a NumPy file, unless it shows next to nothing. Returns whether it did.
  bool render(const Shot& shot, Dice& dice, const std::filesystem::path& path);

 private:
  struct Pixel;
  using Frame = std::vector<Pixel>;

  Frame record(const Scene& scene, bool is_still);
  void add_target(Scene scene, uint32_t samples, std::span<Frame> frames);
  std::vector<Frame> render_stills(const Shot& shot, Dice& dice);
  std::vector<Frame> render_flight(const Shot& shot, Dice& dice);

  Device device_;
  uint32_t target_samples_;
  Renderer renderer_;
  Renderer target_renderer_;  ///< Apart, since it would end the other's history.
};

}  // namespace glimmer::training
