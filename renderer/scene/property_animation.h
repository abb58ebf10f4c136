// The animation of materials, lights and visibility. A scene holds their values at rest, and what is rendered
// is a copy that has those of its time.
#pragma once

#include <map>

#include "glimmer/scene/animation.h"

namespace glimmer {

/// What one clip does to one member. The curve has as many numbers as the member.
template <class Owner>
struct PropertyTrack {
  using Member = std::variant<float Owner::*, Vec3 Owner::*>;

  std::shared_ptr<const Clip> clip;
  Member member;
  Curve curve;
};

/// A transform of texture coordinates that scales, then turns, then moves, as in glTF.
struct UvPlacement {
  Vec2 offset{0.0f};
  float rotation = 0.0f;  ///< In radians.
  Vec2 scale{1.0f};

  glm::mat3x2 matrix() const {
    const float cosine = std::cos(rotation);
    const float sine = std::sin(rotation);
    return {scale.x * Vec2(cosine, -sine), scale.y * Vec2(sine, cosine), offset};
  }
};

struct UvTrack {
  std::shared_ptr<const Clip> clip;
  Curve offset;
  Curve rotation;
  Curve scale;
};

struct UvAnimation {
  UvPlacement rest;
  std::vector<UvTrack> tracks;
};

struct MaterialAnimation {
  std::vector<PropertyTrack<MaterialParameters>> tracks;
  std::map<TextureSlot, UvAnimation> placements;
};

struct LightAnimation {
  std::vector<PropertyTrack<PunctualLight>> tracks;
};

bool has_animated_properties(const Scene& scene);

/// The scene with its materials, its lights and what is hidden as they are when the shutter opens.
Scene with_played_properties(Scene scene);

/// Does the same for frame after frame, without reading every node's tracks each time.
class PropertyPlayer {
 public:
  Scene play(Scene scene);

 private:
  SharedVector<Node> nodes_;
  std::vector<uint32_t> blinkers_;  ///< Those of them that some clip hides or shows.
};

/// For a change of units. The result is null if `animation` is.
std::shared_ptr<const LightAnimation> with_scaled_values(
    const std::shared_ptr<const LightAnimation>& animation, float PunctualLight::* member, float factor);

}  // namespace glimmer
