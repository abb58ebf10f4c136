// What the command line changes in how a scene is read, and in its settings.
#pragma once

#include <optional>
#include <string>

#include "glimmer/io/glimmer/assignments.h"
#include "glimmer/io/load_scene.h"
#include "glimmer/scene/scene.h"
#include "viewer/cli/playback_options.h"

namespace glimmer::viewer {

/// What the command line says about how to read the scene.
struct LoadChoices {
  LoadOptions options;
  std::string camera;  ///< A name, or a number from 0. Empty for the scene's own view.
  std::vector<Assignment> assignments;
  bool is_strict = false;

  /// Says each as a warning. With --strict, it then throws if there were any.
  void warn(std::span<const std::string> warnings) const;
};

struct EnvironmentChoice {
  EnvironmentKind kind = EnvironmentKind::None;
  Vec3 color{1.0f};
  std::string file;
  Daylight daylight;
};

/// Live is the built-in denoiser with the history that a window has.
enum class DenoiserChoice : uint8_t { None, Best, BuiltIn, Live };

enum class ProjectionChoice : uint8_t { Perspective, Orthographic, Equirect };

/// The scene's settings that the command line replaces.
struct Overrides {
  std::optional<ImageSize> size;
  std::optional<float>
      framing_aspect;  ///< The window's aspect ratio, for framing only. It is not stored in the scene.
  std::optional<uint32_t> samples;
  std::optional<float> noise;
  std::optional<uint32_t> max_depth;
  std::optional<uint32_t> seed;
  std::optional<EnvironmentChoice> environment;
  std::optional<float> exposure;
  std::optional<ToneMap> tone_map;
  std::optional<DVec3> eye;
  std::optional<DVec3> target;
  std::optional<float> fov;
  std::optional<float> aperture;
  std::optional<float> focus;
  std::optional<float> f_stop;
  std::optional<ProjectionChoice> projection;
  std::optional<Integrator> integrator;
  std::optional<LightSearch> light_search;
  std::optional<LightPicking> light_picking;
  std::optional<bool> solid_panes;
  std::optional<float> clamp;
  std::optional<bool> auto_exposure;
  std::optional<float> temperature;
  std::optional<float> tint;
  std::optional<View> view;
  std::optional<DenoiserChoice> denoiser;
  std::optional<DenoiseFilter> denoise_filter;
  std::optional<bool> layers;
  std::optional<Background> background;
  std::optional<Vec3> background_color;
  std::optional<bool> ground;
  std::string backplate;
  std::optional<float> background_blur;
  std::optional<float> shadow_strength;
  std::optional<float> ground_reflection;
  std::optional<float> contrast;
  std::optional<float> bloom;
  std::optional<float> vignette;
  std::optional<SunClock> sun;
  std::optional<glm::uvec4> region;  ///< Its left and top, and its width and height, in pixels.
  bool stages = false;               ///< A model is set up as the window first shows it.
  bool camera_is_chosen = false;     ///< --camera has chosen one of the scene's cameras.
  PlaybackChoices playback;
};

/// Throws UsageError if the two are too close to give a direction.
void check_apart(DVec3 eye, DVec3 target);

/// All that the overrides say of a camera, but for where it is.
void override_lens(const Overrides& overrides, Camera& camera);

/// Also frames a scene that has no camera, for its final size and field of view. Throws FileError if the
/// environment cannot be read, UsageError if the camera would look at its own eye, and what
/// apply_playback throws.
void apply_overrides(const Overrides& overrides, bool has_camera, Scene& scene);

/// Frames the scene anew, but for what the overrides say of its camera.
void reframe(const Overrides& overrides, Scene& scene);

/// Sets up a model, to which the overrides have been applied, in all that they leave open.
void stage_unless_overridden(const Overrides& overrides, Scene& scene);

}  // namespace glimmer::viewer
