#pragma once

#include "glimmer/device/buffer.h"
#include "glimmer/film/passes.h"
#include "glimmer/film/strip.h"

namespace glimmer {

/// One quantity for some rows of a picture, in device memory.
template <class Pixel>
struct Pass {
  Strip rows;
  Buffer<Pixel> pixels;  ///< Empty if the film does without this pass.
  uint32_t samples = 0;  ///< That every pixel has.

  /// The pixels are not initialised.
  void allocate(const Device& device, const Strip& new_rows) {
    rows = {};  // This leaves a valid pass if there is no room.
    samples = 0;
    resize_buffer(pixels, device, new_rows.size().pixel_count());
    rows = new_rows;
  }

  /// Empty if the pass is.
  std::span<Pixel> part(const Strip& strip) const { return strip.part_of(pixels.span(), rows); }
};

/// The passes that describe what a pixel shows, and not its light. They are recorded only where they are
/// wanted.
enum class Aov : uint8_t { Guides, Surfaces, Centers };

/// The samples gathered so far.
struct Film {
  /// Which of the optional passes of light to have.
  struct Options {
    bool backdrop = false;
    bool splats = false;
    bool parts = false;
  };

  ImageSize size;
  Pass<LightPixel> light;
  Pass<SplatPixel> splats;
  Pass<LightPartsPixel> parts;
  Pass<BackdropPixel> backdrop;
  Pass<GuidePixel> guides;
  Pass<SurfacePixel> surfaces;
  Pass<CenterPixel> centers;

  /// Makes it black, at this size. The AOVs lose their samples, and keep their memory if it still fits.
  void reset(const Device& device, ImageSize new_size, Options options);

  LightView light_in(const Strip& strip) const { return {light.part(strip), splats.part(strip)}; }

  /// Calls `visitor` with that pass.
  template <class Visitor>
  decltype(auto) visit(Aov aov, Visitor visitor) {
    if (aov == Aov::Guides) return visitor(guides);
    return aov == Aov::Surfaces ? visitor(surfaces) : visitor(centers);
  }
};

inline constexpr std::array kAovs = {Aov::Guides, Aov::Surfaces, Aov::Centers};

}  // namespace glimmer
