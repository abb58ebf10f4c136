#pragma once

#include "glimmer/engine/device_scene/device_past.h"
#include "glimmer/engine/render/change_meter.h"
#include "glimmer/engine/render/image_pipeline.h"
#include "glimmer/scene/property_animation.h"

namespace glimmer {

/// Takes a renderer from one frame of a moving picture to the next, and finds out what of the last one still
/// holds.
class FrameSequence {
 public:
  /// Both must outlive it.
  FrameSequence(Accumulator& accumulator, ImagePipeline& pipeline)
      : accumulator_(accumulator), pipeline_(pipeline), meter_(accumulator) {}

  /// As Renderer::set_frame.
  SceneUpdate advance(const Scene& given, float coarseness, FramesFor use);

  /// Call it before each step of the accumulator.
  void prepare_step();
  /// Call it before the scene or the tracer is changed in any other way.
  void wait() { meter_.wait(); }

 private:
  Accumulator& accumulator_;
  ImagePipeline& pipeline_;
  PropertyPlayer player_;
  Scene last_;
  uint32_t frame_ = 0;  ///< Counted from the last that had no history.
  /// In the present frame. A stop clears the film's count of samples, but not this.
  bool was_at_rest_ = false;
  DevicePast past_;
  ChangeMeter meter_;
};

}  // namespace glimmer
