// Photons in a hashed grid whose cells grow with their distance from the camera, as pixels do.
#pragma once

#include <span>

#include "glimmer/device/atomic.h"
#include "glimmer/math/hash.h"
#include "glimmer/math/packed_direction.h"

namespace glimmer {

struct alignas(16) Photon {
  Vec3 position{0.0f};
  PackedDirection toward_light{};
  /// Its power, divided by the cosine at which it met its surface, or by its medium's scattering coefficient.
  /// It is zero if the photon reached no receiver.
  Vec3 weight{0.0f};
  PackedDirection normal{};  ///< Of its surface, on its own side.
  uint32_t medium = kNone;   ///< The material that it collided in.
  uint32_t bin = 0;          ///< Of the aim that sent it.
  float time = 0.0f;
  uint16_t bounces = 0;
  uint16_t opaque_bounces = 0;
};

/// How far a photon's light is spread.
///
/// For what the camera sees, directly or in mirrors and glass, each photon has the least of the first three
/// at which it does not show as a dot. So a caustic is sharp where photons are many, and smooth where they
/// are few.
enum class Reach : uint8_t {
  Sharp,
  Broad,
  Wide,
  Indirect,  ///< Every photon has this too, for indirect light and media. It is as far as Broad.
};

struct PhotonGrid {
  /// No radius is more than this share of its distance from the eye.
  static constexpr float kWidestAngle = 0.04f;
  static constexpr float kLevelsInOctave = 4.0f;

  Vec3 eye{0.0f};
  float angle = 0.0f;         ///< The sharp radius at unit distance.
  float least_radius = 0.0f;  ///< It is the only one if the camera is orthographic.
  float broadening = 1.0f;    ///< From each reach to the next.
  float brightest = 0.0f;     ///< The irradiance above which a single photon would show.
  uint32_t bucket_count = 0;  ///< A power of two.
  float time_radius = 1.0f;   ///< As a share of the shutter's time.

  GLIMMER_HD float scale(Reach reach) const {
    if (reach == Reach::Sharp) return 1.0f;
    return reach == Reach::Wide ? square(broadening) : broadening;
  }

  GLIMMER_HD float radius(Vec3 position, Reach reach) const {
    return max(angle * distance(position, eye), least_radius) * scale(reach);
  }

  /// For a photon on a surface.
  GLIMMER_HD Reach seen_reach(const Photon& photon) const {
    const float peak =
        2.0f * max_component(photon.weight) / (kPi * square(radius(photon.position, Reach::Sharp)));
    if (peak <= brightest) return Reach::Sharp;
    return peak <= brightest * square(broadening) ? Reach::Broad : Reach::Wide;
  }

  GLIMMER_HD static int level(float radius) {
    return static_cast<int>(std::ceil(kLevelsInOctave * std::log2(radius)));
  }

  /// A cell is wider than any sphere that may hold its photons, so a sphere touches at most two along each
  /// axis.
  GLIMMER_HD glm::ivec3 cell(Vec3 position, int level) const {
    const float width = (2.0f + 4.0f * kWidestAngle) * std::exp2(static_cast<float>(level) / kLevelsInOctave);
    return {floor(glm::clamp((position - eye) / width, -1e9f, 1e9f))};
  }

  /// The cells that one search visits never share a bucket, since their lowest bits tell them apart.
  GLIMMER_HD uint32_t bucket(glm::ivec3 cell, int level, Reach reach) const {
    const glm::uvec3 bits(cell);
    const uint32_t block = hash(hash(hash(hash(level), bits.x >> 1), bits.y >> 1), bits.z >> 1);
    const uint32_t within = (bits.x & 1) | (bits.y & 1) << 1 | (bits.z & 1) << 2 | (level & 1) << 3 |
                            static_cast<uint32_t>(reach) << 4;
    return (block << 6 | within) & (bucket_count - 1);
  }
};

struct alignas(8) PhotonBucket {
  uint32_t first;
  uint32_t end;
};

struct PhotonMap {
  /// A focus may put most of all photons in one cell, so only a few are looked at, and they stand for the
  /// others.
  static constexpr uint32_t kMostSeen = 24;
  static constexpr uint32_t kMostIndirect = 6;

  PhotonGrid grid;
  std::span<const Photon> photons;
  std::span<const uint32_t> order;  ///< Each photon once for each of its reaches, by bucket.
  std::span<const PhotonBucket> buckets;

  /// Calls visit(reach) for each that a point gathers from.
  template <class Visit>
  GLIMMER_HD static void for_each_reach(bool is_seen, Visit visit) {
    const auto last = static_cast<uint32_t>(is_seen ? Reach::Wide : Reach::Indirect);
    for (auto reach = static_cast<uint32_t>(is_seen ? Reach::Sharp : Reach::Indirect); reach <= last; ++reach)
      visit(static_cast<Reach>(reach));
  }

  GLIMMER_HD bool has_any_near(Vec3 position, Reach reach) const {
    bool found = false;
    for_buckets(position, reach, [&](PhotonBucket bucket) { found |= bucket.end > bucket.first; });
    return found;
  }

  /// Calls visit(photon, weight) for the photons within the radius. The weight falls as 1 - (distance /
  /// radius)^2, which is Epanechnikov's kernel.
  template <class Visit>
  GLIMMER_HD void for_each_near(Vec3 position, Reach reach, float u, Visit visit) const {
    const float radius_squared = square(grid.radius(position, reach));
    for_buckets(position, reach, [&](PhotonBucket bucket) {
      const uint32_t count = bucket.end - bucket.first;
      const uint32_t taken = min(count, reach == Reach::Indirect ? kMostIndirect : kMostSeen);
      const uint32_t shift = min(static_cast<uint32_t>(u * static_cast<float>(count)), count - 1);
      for (uint32_t step = 0; step < taken; ++step) {
        const Photon& photon = photons[order[bucket.first + (step * count + shift) / taken]];
        const float falloff = 1.0f - length_squared(photon.position - position) / radius_squared;
        if (falloff > 0.0f) visit(photon, falloff * static_cast<float>(count) / static_cast<float>(taken));
      }
    });
  }

 private:
  /// A photon's level follows from its own distance to the eye, so a sphere may span two.
  template <class Visit>
  GLIMMER_HD void for_buckets(Vec3 position, Reach reach, Visit visit) const {
    const float radius = grid.radius(position, reach);
    if (!is_finite(radius)) return;
    const float change = radius * grid.angle * grid.scale(reach);
    for (int level = PhotonGrid::level(radius - change); level <= PhotonGrid::level(radius + change);
         ++level) {
      const glm::ivec3 low = grid.cell(position - radius, level);
      const glm::ivec3 high = grid.cell(position + radius, level);
      for (int corner = 0; corner < 8; ++corner) {
        const glm::ivec3 cell = low + glm::ivec3(corner & 1, corner >> 1 & 1, corner >> 2);
        if (all(lessThanEqual(cell, high))) visit(buckets[grid.bucket(cell, level, reach)]);
      }
    }
  }
};

namespace kernels {

/// Writes two entries for each photon. Those that reached no receiver sort after every bucket.
struct KeyPhotons {
  PhotonGrid grid;
  std::span<const Photon> photons;
  std::span<uint64_t> keys;
  std::span<uint32_t> order;

  GLIMMER_HD void operator()(uint32_t entry) const {
    const Photon& photon = photons[entry / 2];
    order[entry] = entry / 2;
    keys[entry] = grid.bucket_count;
    const Reach reach = entry % 2 == 0 ? grid.seen_reach(photon) : Reach::Indirect;
    const float radius = grid.radius(photon.position, reach);
    if (photon.weight == Vec3(0.0f) || !is_finite(radius) ||
        (photon.medium != kNone && reach != Reach::Indirect))
      return;
    const int level = PhotonGrid::level(radius);
    keys[entry] = grid.bucket(grid.cell(photon.position, level), level, reach);
  }
};

/// The keys are sorted, and the buckets start as zeros.
struct FindBuckets {
  std::span<const uint64_t> keys;
  std::span<PhotonBucket> buckets;

  GLIMMER_HD void operator()(uint32_t entry) const {
    const uint64_t key = keys[entry];
    if (key >= buckets.size()) return;
    if (entry == 0 || keys[entry - 1] != key) buckets[key].first = entry;
    if (entry + 1 == keys.size() || keys[entry + 1] != key) buckets[key].end = entry + 1;
  }
};

}  // namespace kernels
}  // namespace glimmer
