#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>

#include "glimmer/device/device.h"
#include "glimmer/engine/reports.h"
#include "glimmer/engine/views.h"
#include "glimmer/film/snapshot.h"
#include "glimmer/math/ray.h"
#include "glimmer/scene/scene.h"

namespace glimmer {

class Accumulator;
class FrameSequence;
class ImagePipeline;
struct FilterInput;
struct ProcessedImage;

/// Whether StillDenoiser::Best has Open Image Denoise to try. Throws if GLIMMER_OIDN names a file that won't
/// load.
bool can_use_open_image_denoise();

/// Renders a scene progressively, on the calling thread.
///
///   Renderer renderer(device);
///   renderer.set_scene(scene);
///   renderer.render();
///   write_image("out.png", renderer.picture());
///
/// Where memory is short, it works more slowly and gives the same image. If that is not enough, a call throws
/// OutOfDeviceMemory; any but set_scene() then keeps the samples so far, and can be repeated.
class Renderer {
 public:
  explicit Renderer(const Device& device);
  ~Renderer();

  /// Redoes on the device only what differs from the last scene. Throws DeviceError or std::invalid_argument;
  /// after that it is as after clear().
  SceneUpdate set_scene(const Scene& scene);
  /// The same for the next frame of a moving picture, which draws on the one before if that has been
  /// post-processed and display.denoise is on. The film's sides are the output's divided by `coarseness`, and
  /// the images are brought back to as much of the output's size as that allows. What paths have learned
  /// outlives a change of view.
  SceneUpdate set_frame(const Scene& scene, float coarseness = 1.0f, FramesFor use = FramesFor::Window);
  /// Drops the samples of a still.
  void restart();

  /// Drops the scene and the samples, and frees their memory.
  void clear();

  /// Whether the image has the scene's output.samples, or is within its output.noise.
  bool finished() const;
  /// How near it is to that, from 0 to 1.
  double progress() const;

  /// Adds samples to all or part of the image: tens of milliseconds of work at most. Returns whether that
  /// has ended a sample, which is when stats().samples grows. A stop, which is for when an edit
  /// is about to restart the image, ends it early and discards all samples.
  bool step(const std::stop_token& stop = {});

  /// Steps until finished.
  void render();

  /// Waits for the refined trees, which otherwise take over in the background. Only the speed changes.
  void refine();

  RenderStats stats() const;

  /// The mean of the samples so far, in linear radiance, through the scene's output.denoiser. With a
  /// transparent background, the colour is premultiplied by alpha.
  FloatImage radiance() const;
  /// The same through the scene's display settings, in sRGB with straight alpha.
  ByteImage picture() const;
  /// The passes Albedo, Normal and Center.
  PassImages layers() const;
  /// The passes from Objects0 on.
  PassImages mattes(const MatteIds& ids) const;
  /// Writes any passes but flow into device memory, and waits for them. The light's parts need output.layers.
  void export_passes(const PassArrays& arrays) const;

  /// Takes the scene, and renders it through each of the job's cameras. The samples so far are lost, and
  /// set_scene must come before any more. If it throws, it is as after clear().
  void render_views(const Scene& scene, const ViewJob& job);
  /// The stops that auto-exposure adds to the picture.
  float metered_exposure() const;

  /// Why Open Image Denoise gave way to the built-in denoiser in the last of those pictures. Empty if it did
  /// not.
  const std::string& denoiser_failure() const;
  /// If the textures did not fit whole, a sentence that says what they lost. Otherwise it is empty.
  std::string texture_loss() const;
  /// If the samples so far are all black, a sentence that says why. Otherwise it is empty.
  std::string darkness();

  /// The samples so far, without the layers.
  FilmSnapshot snapshot() const;
  /// Puts other samples of the same scene, such as merged snapshots, in place of its own. It is then finished
  /// until it restarts.
  void finish_with(const FilmSnapshot& snapshot);

  /// 255 where a pixel shows one of these nodes or one below them, and 0 elsewhere.
  Image<uint8_t> mask(const std::vector<uint32_t>& nodes) const;

  /// The picture for a window, on the device. After set_frame(), radiance() and picture() give this one too.
  /// Returns false if calling it again would give a better one.
  bool post_process(ProcessedImage& result);

  /// From now on, `watcher` is shown all that the built-in denoiser's filter is given. It is for training.
  void watch_filter(std::function<void(const FilterInput&)> watcher);

  /// The samples themselves, on the device.
  const Film& film() const;

  /// `point` runs from (0, 0) at the picture's top left to (1, 1).
  std::optional<Pick> pick(Vec2 point);
  std::optional<Pick> pick_along(const Ray& ray);

 private:
  SceneUpdate checked_update(const Scene& scene, const std::function<SceneUpdate()>& update);

  std::unique_ptr<Accumulator> accumulator_;
  std::unique_ptr<ImagePipeline> pipeline_;
  std::unique_ptr<FrameSequence> frames_;  ///< Null for a still.
  bool has_new_trees_ = false;             ///< Since views were last rendered.
};

}  // namespace glimmer
