#pragma once

#include "glimmer/engine/render/image_pipeline.h"

namespace glimmer {

/// Carries out ViewJobs, with a Renderer's own scene and film.
class ViewRenderer {
 public:
  ViewRenderer(Accumulator& accumulator, ImagePipeline& pipeline)
      : accumulator_(accumulator), pipeline_(pipeline) {}

  /// Restart the accumulator afterwards or, if it throws, clear it.
  void render(Scene scene, const ViewJob& job);

  /// Writes only the passes that need no light, of the scene that the accumulator has.
  void describe(const ViewJob& job, const PastFrame& flow_scene = {});

  uint32_t trees_built() const { return trees_built_; }

 private:
  void take(const Scene& scene, DeviceScene::Rays rays);
  bool can_stack(const PassArrays& arrays) const;
  void render_stacked(const ViewJob& job);
  void render_in_turn(Scene scene, const ViewJob& job);
  void finish_film(const ViewJob& job, size_t first_view);

  Accumulator& accumulator_;
  ImagePipeline& pipeline_;
  uint32_t trees_built_ = 0;
};

}  // namespace glimmer
