#pragma once

#include <functional>

#include "glimmer/film/denoise/denoiser.h"
#include "glimmer/film/denoise/frame_step.h"
#include "glimmer/film/film.h"
#include "glimmer/film/processed_image.h"
#include "glimmer/film/resolve.h"

namespace glimmer {

/// What to make of a film.
struct PostSettings {
  View view = View::Light;
  StillDenoiser denoiser = StillDenoiser::None;
  bool is_learned = false;  ///< Of the built-in denoiser's filter.
  FilterWatcher watcher;    ///< May be empty.
  bool meter = false;
  /// If it is given, the reading only brightens the picture, and by this share of it.
  std::optional<float> indoors;
  Backdrop backdrop;
  Region crop;
  bool in_strips = false;  ///< This gives the same picture in less memory, but keeps no history for the next.
  CameraRays camera;
  float grey_depth = 1.0f;  ///< What the depth view shows half way between white and black.

  // These are for a MovingPicture.
  ImageSize shown_size;
  PixelFilter filter;
  FrameStep step;
};

/// Must make the film's pass cover at least those rows.
using AovSource = std::function<void(Aov, const Strip&)>;

/// Turns a film into an image: it denoises the light, lays in the backdrop, and meters the exposure. The
/// denoiser's history carries over from one run to the next.
class PostProcessor {
 public:
  explicit PostProcessor(const Device& device);

  /// The film has been reset for the next frame.
  void next_frame();
  void drop_history();

  /// Waits for the device, so that any queue may read the result.
  void run(const Film& film, const PostSettings& settings, const AovSource& provide, ProcessedImage& result);

 private:
  struct Job;

  void paint_view(const Job& job) const;
  void resolve_light(const Job& job);
  void resolve_light(const Job& job, const Strip& strip, bool filters);
  void resolve_backdrop(const Job& job, const Strip& strip);
  void run_open_image_denoise(const Job& job) const;

  /// Gets the guides of a strip and of the rows that its denoising draws on. Returns all those rows.
  Strip prepare_guides(const Job& job, const Strip& strip) const;

  Device device_;
  Denoiser light_denoiser_;
  Denoiser backdrop_denoiser_;
  std::shared_ptr<const AnyImage> backplate_source_;
  std::shared_ptr<const DeviceTexture> backplate_;
};

/// For each pixel, the value of the instance that it shows, or 0. The film must have all its centres.
Image<uint8_t> mask_instances(const Device& device, const Film& film, std::span<const uint8_t> values);

}  // namespace glimmer
