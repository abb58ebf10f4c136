// KHR_animation_pointer's animation of materials, lights and cameras.
#pragma once

#include <map>

#include "glimmer/io/gltf/document.h"
#include "glimmer/scene/property_animation.h"

namespace glimmer::gltf {

struct PointerTrack {
  std::shared_ptr<const Clip> clip;
  Curve curve;
};

/// By their pointers, such as "/materials/2/emissiveFactor".
using PointerTracks = std::multimap<std::string, PointerTrack>;

/// The tracks of one item of an array such as "/materials", each with the rest of its pointer.
std::vector<std::pair<std::string_view, const PointerTrack*>> tracks_of(const PointerTracks& tracks,
                                                                        std::string_view array, size_t index);

/// From a KHR_texture_transform, which may be absent.
inline UvPlacement read_uv_placement(const JsonView& transform) {
  return {transform["offset"].vector(Vec2(0.0f)), transform["rotation"].number(0.0f),
          transform["scale"].vector(Vec2(1.0f))};
}

/// Gives the material that was read from `source`, which is at `index` in the file, its tracks.
void animate_material(const PointerTracks& tracks, const JsonView& source, size_t index, Material& material,
                      Import& import);

/// `lumens` is how many of the file's units of intensity make one.
void animate_light(const PointerTracks& tracks, size_t index, float lumens, PunctualLight& light,
                   Import& import);

}  // namespace glimmer::gltf
