#pragma once

#include <functional>
#include <future>
#include <memory>
#include <optional>

#include "glimmer/device/device.h"
#include "glimmer/engine/reports.h"
#include "glimmer/math/ray.h"
#include "glimmer/scene/scene.h"

namespace glimmer {

struct LiveStatus {
  uint64_t frame = 0;             ///< Grows with each new image; 0 until there is one.
  uint64_t submission = 0;        ///< The latest scene that has given an image, or a degradation instead.
  RenderStats stats;              ///< Of that image. A quick, coarse image after an edit has 0 samples.
  SceneUpdate update;             ///< The last edit that restarted the image.
  float metered_exposure = 0.0f;  ///< What auto-exposure adds to that image, in stops.
  double post_process_ms = 0.0;   ///< Spent on it after its samples: mostly denoising.
  bool finished = false;          ///< The last scene submitted has all its samples, and the device is idle.
  Degradation degradation;
  std::string darkness;      ///< Renderer::darkness, once the view has had a few samples.
  std::string texture_loss;  ///< As Renderer's.
  /// Renderer::mask of the selected nodes, or null. It is as coarse as the image.
  std::shared_ptr<const Image<uint8_t>> selection;
};

/// A Renderer on a thread of its own, for a window that must never wait. Use it from one thread.
class LiveRenderer {
 public:
  /// `on_news` is called from the render thread when status() has changed or a pick is ready.
  LiveRenderer(const Device& device, std::function<void()> on_news);
  ~LiveRenderer();

  /// Replaces the scene and cancels the work in flight, unless the samples can be kept. It renders at
  /// scene.output.size until it has scene.output.samples. Returns the submission's number, from 1.
  uint64_t submit(Scene scene);
  /// If there is a degradation, tries the last scene in full again. It is for when memory has been freed.
  void try_again();

  /// From now on each view comes with a mask of the nodes that have these ids. The samples stay.
  void select(std::vector<NodeId> nodes);

  LiveStatus status() const;

  /// `point` runs from (0, 0) at the picture's top left to (1, 1).
  std::future<std::optional<Pick>> pick(Vec2 point);
  std::future<std::optional<Pick>> pick_along(const Ray& ray);

  /// The queue that present() works on. It overtakes rendering, and is the caller's to use too.
  const Device& display_device() const;

  /// Has a kernel tone map the newest image, stretched to `size`, into `pixels`, and waits for it. `pixels`
  /// is memory of the device, such as a mapped PBO; rows run from the top. It is black until there is an
  /// image. The view and the denoiser are those of the scene that was submitted. Throws DeviceFailure.
  void present(const DisplaySettings& display, ImageSize size, Rgba8* pixels);

 private:
  class Worker;
  std::unique_ptr<Worker> worker_;
};

}  // namespace glimmer
