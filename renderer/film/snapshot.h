// A film's passes in host memory, under the names that files give them.
#pragma once

#include <array>
#include <map>

#include "glimmer/math/image.h"
#include "glimmer/scene/environment.h"
#include "glimmer/scene/settings.h"

namespace glimmer {

class Device;
struct Film;

enum class PassId : uint8_t {
  Light,  ///< With the mean of the squared luminance in w.
  // The members of BackdropPixel.
  Open,
  Ground,
  Environment,
  Unshadowed,
  Lit,
  // Those of LightPartsPixel.
  Emission,
  Direct,
  // The layers. Where a pixel shows nothing, they are zero unless they say otherwise.
  Albedo,
  Normal,  ///< In the world, toward the camera's side, with normal maps applied.
  /// For the ray through the pixel's centre. x is the depth along the view direction, or infinity. y is the
  /// instance, as RayTracer numbers it, or -1. z is how many nodes and leaves it tested.
  Center,
  // Cryptomatte's ranks, two to a pass: an id and the share of the pixel that it covers, the largest first.
  Objects0,
  Objects1,
  Objects2,
  Materials0,
  Materials1,
  Materials2,
};

/// How renders of different sample ranges combine.
enum class MergeRule : uint8_t {
  Mean,    ///< Weighted by their samples.
  Latest,  ///< The one whose range ends last counts, since it covers all samples up to there.
};

struct PassInfo {
  PassId id;
  MergeRule rule;
  std::array<const char*, 4> channels;  ///< In an EXR. Stored files depend on them.

  /// Whether it is one of the layers that users can ask for.
  bool is_layer() const { return id >= PassId::Albedo; }
  /// Whether it comes with the layers only in files that have mattes.
  bool is_for_compositing() const {
    return id == PassId::Emission || id == PassId::Direct || id >= PassId::Objects0;
  }
};

/// In PassId's order.
inline constexpr auto kPassTable = std::to_array<PassInfo>({
    {PassId::Light, MergeRule::Mean, {"part.light.R", "part.light.G", "part.light.B"}},
    {PassId::Open, MergeRule::Mean, {"part.open.R", "part.open.G", "part.open.B"}},
    {PassId::Ground, MergeRule::Mean, {"part.ground.R", "part.ground.G", "part.ground.B"}},
    {PassId::Environment,
     MergeRule::Mean,
     {"part.environment.R", "part.environment.G", "part.environment.B"}},
    {PassId::Unshadowed, MergeRule::Mean, {"part.unshadowed.R", "part.unshadowed.G", "part.unshadowed.B"}},
    {PassId::Lit, MergeRule::Mean, {"part.lit.R", "part.lit.G", "part.lit.B"}},
    {PassId::Emission, MergeRule::Mean, {"part.emission.R", "part.emission.G", "part.emission.B"}},
    {PassId::Direct, MergeRule::Mean, {"part.direct.R", "part.direct.G", "part.direct.B"}},
    {PassId::Albedo, MergeRule::Latest, {"albedo.R", "albedo.G", "albedo.B"}},
    {PassId::Normal, MergeRule::Latest, {"normal.X", "normal.Y", "normal.Z"}},
    {PassId::Center, MergeRule::Latest, {"depth.Z", "id.V", "cost.V"}},
    {PassId::Objects0,
     MergeRule::Latest,
     {"CryptoObject00.R", "CryptoObject00.G", "CryptoObject00.B", "CryptoObject00.A"}},
    {PassId::Objects1,
     MergeRule::Latest,
     {"CryptoObject01.R", "CryptoObject01.G", "CryptoObject01.B", "CryptoObject01.A"}},
    {PassId::Objects2,
     MergeRule::Latest,
     {"CryptoObject02.R", "CryptoObject02.G", "CryptoObject02.B", "CryptoObject02.A"}},
    {PassId::Materials0,
     MergeRule::Latest,
     {"CryptoMaterial00.R", "CryptoMaterial00.G", "CryptoMaterial00.B", "CryptoMaterial00.A"}},
    {PassId::Materials1,
     MergeRule::Latest,
     {"CryptoMaterial01.R", "CryptoMaterial01.G", "CryptoMaterial01.B", "CryptoMaterial01.A"}},
    {PassId::Materials2,
     MergeRule::Latest,
     {"CryptoMaterial02.R", "CryptoMaterial02.G", "CryptoMaterial02.B", "CryptoMaterial02.A"}},
});

inline const PassInfo& pass_info(PassId id) { return kPassTable[static_cast<size_t>(id)]; }

using PassImages = std::map<PassId, FloatImage>;

/// It is taken before anything that is not linear in the samples, such as the ground's shadow, alpha or
/// denoising. So snapshots of different sample ranges merge into the snapshot of them all.
struct FilmSnapshot {
  uint32_t samples = 0;
  uint32_t end_sample = 0;  ///< The number after that of its last sample.
  PassImages passes;

  bool has_backdrop() const { return passes.contains(PassId::Open); }

  /// Throws std::invalid_argument unless both have the same passes, of the same size.
  void merge(const FilmSnapshot& other);

  /// As Renderer::radiance, without a denoiser.
  FloatImage radiance(const Backdrop& backdrop, const Region& crop = {}) const;

  /// The emission, direct and indirect light of a picture that was made of these samples. It is empty unless
  /// they were kept apart.
  std::vector<FloatImage> light_parts(const FloatImage& picture, bool is_denoised) const;
};

/// The light, its parts and the backdrop.
FilmSnapshot read_film(const Film& film, uint32_t first_sample);
void write_film(const Device& device, const FilmSnapshot& snapshot, Film& film);

}  // namespace glimmer
