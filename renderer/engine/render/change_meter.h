#pragma once

#include <future>
#include <optional>

#include "glimmer/engine/render/accumulator.h"
#include "glimmer/film/denoise/light_change.h"

namespace glimmer {

/// Measures what an edit has changed, from a small picture of the scene before it and one after it.
///
/// Such a picture leaves most of a GPU idle, and yet takes a third as long as a frame. So both are rendered
/// by a thread and a queue of their own, beside the frames: the one before an edit beside the last edit's.
class ChangeMeter {
 public:
  /// Nothing if there was no room to measure them.
  using Reading = std::future<std::optional<LightChanges>>;

  /// The accumulator must outlive it. Call wait() before its scene or its tracer is changed.
  explicit ChangeMeter(const Accumulator& accumulator);

  void wait();

  /// Renders the picture of the present view, unless it has that already.
  void expect_edit(uint32_t seed);

  /// Call one of these once the view has been replaced. The changes last until the next reading.
  void drop_view();
  /// With a seed, the picture for the next edit is rendered too.
  Reading read(std::optional<uint32_t> next_seed);

 private:
  struct View {
    CameraRays camera;
    ImageSize size;
    uint32_t seed;
  };

  struct Probe {
    View view;
    Film film;
  };

  View present_view(uint32_t seed) const;
  std::optional<LightChanges> compare_with(const Probe& before);
  std::optional<Probe> try_to_render(const View& view);
  Film render(const View& view);

  const Accumulator& accumulator_;
  Device queue_;
  PathTracer path_tracer_;
  std::optional<Probe> before_;
  Buffer<LightChange> changes_;
  std::future<void> job_;  ///< Last, so that it ends before anything that it uses.
};

}  // namespace glimmer
