#pragma once

#include "glimmer/engine/device_scene/device_past.h"
#include "glimmer/engine/render/image_pipeline.h"

namespace glimmer {

/// Takes a renderer from one frame of a moving picture to the next, and finds out what of the last one still
/// holds.
class FrameSequence {
 public:
  /// Both must outlive it.
  FrameSequence(Accumulator& accumulator, ImagePipeline& pipeline)
      : accumulator_(accumulator), pipeline_(pipeline) {}

  /// As Renderer::set_frame.
  SceneUpdate advance(const Scene& scene, float coarseness);

 private:
  /// What is taken from the old scene before an edit.
  struct Edit {
    SceneChanges changes;
    DevicePast past;
    CameraRays camera;
    Film probe;
  };

  Edit prepare_edit(const SceneChanges& changes);
  FrameStep finish_edit(Edit edit, const Scene& scene);

  Accumulator& accumulator_;
  ImagePipeline& pipeline_;
  Scene last_;
  uint32_t frame_ = 0;  ///< Counted from the last that had no history.
  DevicePast past_;
  Buffer<LightChange> changes_;
};

}  // namespace glimmer
