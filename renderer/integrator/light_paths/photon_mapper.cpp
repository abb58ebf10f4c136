#include "glimmer/integrator/light_paths/photon_mapper.h"

#include <algorithm>
#include <bit>

#include "glimmer/device/algorithms.h"
#include "glimmer/device/launch.h"

namespace glimmer {
namespace {

/// A group of small pictures has about this many paths, so that its photons are worth their launches.
uint32_t group_paths(const Device& device) { return device.is_cuda() ? 1u << 22 : 1u << 17; }

/// Each takes about 150 bytes while it is sorted.
constexpr uint32_t kMostPhotons = 1u << 20;

constexpr uint32_t kSamplesToLearnAim = 256;
constexpr float kFirstPhotonsForPath = 0.25f;
constexpr float kFewestPhotonsForPath = 1.0f / 32.0f;
/// Until this sample, finding no caustic may be bad luck.
constexpr uint32_t kSamplesToTrust = 4;

/// Caustics that give this share of the picture's light get photons in every group.
constexpr float kShareForAllGroups = 0.1f;
constexpr uint32_t kLongestStride = 16;

/// From this stride on, caustics are so faint that a view's first samples go without them, since a window is
/// waiting. A flight may come to brighter ones, so one view in so many looks again.
constexpr uint32_t kStrideToSkip = 8;
constexpr uint32_t kMostSkippedViews = 31;

/// In a single map, a photon may add this share of the picture's brightness before it is spread further.
constexpr float kBrightestDot = 0.25f;

uint32_t stride_for(std::span<const uint64_t> sums) {
  return std::bit_floor(
      static_cast<uint32_t>(clamp(kShareForAllGroups / caustic_share(sums), 1.0f, kLongestStride)));
}

/// The radii shrink with the samples, all alike.
PhotonGrid grid_for(const RenderSetup& setup, ImageSize image, uint32_t sample) {
  constexpr float kFirstRadiusInPixels = 2.5f;
  constexpr float kFirstTimeRadius = 0.2f;
  constexpr float kLeastBroadening = 2.0f;
  constexpr float kOrthographicBroadening = 4.0f;
  const float shrinkage = blur_at(sample);
  const float first_radius = kFirstRadiusInPixels * setup.camera.unit_height() / image.height;
  PhotonGrid grid{.eye = setup.camera.eye()};
  if (setup.world.scene.keys) grid.time_radius = kFirstTimeRadius * shrinkage;
  if (setup.camera.is_orthographic()) {
    grid.least_radius = shrinkage * first_radius;
    grid.broadening = kOrthographicBroadening;
  } else {
    // A tiny picture has huge pixels, and the grid cannot follow those.
    const float first_angle = min(first_radius, PhotonGrid::kWidestAngle / square(kLeastBroadening));
    grid.angle = shrinkage * first_angle;
    grid.least_radius = 1e-12f;
    grid.broadening = std::sqrt(PhotonGrid::kWidestAngle / first_angle);
  }
  return grid;
}

}  // namespace

void PhotonMapper::restart(Kept kept) {
  if (maps_ > 0 && group_.first < kSamplesToTrust) judge_brief_view();
  skipped_views_ = maps_ > 0 ? 0 : skipped_views_ + 1;
  group_ = {};
  has_map_ = false;
  maps_ = 0;
  caustic_pixels_ = {};
  learned_at_.reset();
  if (!kept.stride) {
    stride_ = 1;
    faint_views_ = 0;
  }
  if (!kept.aim) sums_ = {};
}

/// Such a view ends before it can learn its stride, so several do that together.
void PhotonMapper::judge_brief_view() {
  const uint32_t stride = stride_for(sums_.download());
  faint_views_ = stride >= kStrideToSkip ? faint_views_ + 1 : 0;
  if (stride < stride_ || faint_views_ >= kSamplesToTrust) stride_ = stride;
}

bool PhotonMapper::skips_first_samples() const {
  return stride_ >= kStrideToSkip && skipped_views_ < kMostSkippedViews;
}

void PhotonMapper::release_memory() {
  has_map_ = false;
  caustic_paths_ = {};
  photons_ = {};
  keys_ = {};
  order_ = {};
  buckets_ = {};
}

uint32_t PhotonMapper::plan(ImageSize image, uint32_t sample) {
  if (sample < group_.first + group_.size) return group_.first + group_.size;
  if (sample == 0 || std::has_single_bit(sample)) learn(sample);
  // Adaptive sampling takes some samples to get round all pixels, and each must have its share of photons.
  const auto fitting =
      std::max<size_t>(group_paths(device_) / image.pixel_count(), stride_ > 1 ? kSlotsForEvenRate : 1);
  const uint32_t epoch = max(end_of_epoch(sample) / 2, 1u);
  const uint32_t size = min(std::bit_floor(static_cast<uint32_t>(fitting)), epoch);
  const uint32_t stride = min(stride_, epoch / size);
  if (sample < kSamplesToTrust && skips_first_samples()) {
    group_ = {sample, size, false};
  } else if (sample / size % stride == 0) {
    if (stride_ > 1 && caustic_pixels_.empty())
      caustic_pixels_ = zeroed_buffer<CausticPixel>(device_, image.pixel_count());
    group_ = {sample, size, true};
    ++maps_;
  } else {
    group_ = {sample, size * (stride - 1), false};
  }
  has_map_ = false;
  return group_.first + group_.size;
}

CausticMemory PhotonMapper::memory(const Wave& wave) {
  if (caustic_pixels_.empty() || !group_.has_photons) return {caustic_pixels_.span()};
  const auto paths = grow_buffer(caustic_paths_, device_, wave.path_count());
  caustic_paths_.fill_bytes(0);
  return {caustic_pixels_.span(), paths};
}

void PhotonMapper::prepare(const RenderSetup& setup, const Wave& wave, float brightness,
                           const std::function<void(const Wave&, const PhotonEmission&)>& trace) {
  if (has_map_) return;
  const auto [first, size, has_photons] = group_;
  const double wanted = double{photons_for_path_} * size * static_cast<double>(wave.image.pixel_count());
  // However small the picture is, the aim needs enough photons to learn from.
  const uint32_t fewest = group_paths(device_) / (first < kSamplesToTrust ? 16 : 64);
  const auto count = static_cast<uint32_t>(std::clamp<double>(wanted, fewest, kMostPhotons));
  grid_ = grid_for(setup, wave.image, wave.skipped_samples + first);
  grid_.bucket_count = std::bit_ceil(2 * count);
  const float irradiance =
      brightness > 0.0f ? 2.0f * kPi * brightness : setup.world.caustics.typical_irradiance();
  // A dot fades as more maps are averaged with it.
  grid_.brightest = kBrightestDot * irradiance * std::sqrt(static_cast<float>(maps_));
  resize_buffer(photons_, device_, count);
  resize_buffer(keys_, device_, size_t{2} * count);
  resize_buffer(order_, device_, keys_.size());
  resize_buffer(buckets_, device_, grid_.bucket_count);

  trace({.image = {count, 1}, .lane_count = count, .first_sample = wave.skipped_samples + first},
        {photons_.span(), {aim_cdf_.span()}});
  index_photons();
  has_map_ = true;
}

/// Takes in all samples before this one, which starts an epoch.
void PhotonMapper::learn(uint32_t sample) {
  if (learned_at_ == sample || sample > kSamplesToLearnAim) return;
  std::vector<uint64_t> sums = sums_.download();
  sums.resize(kAimBins + AimTally::kPictureSlots);
  std::vector<float> cdf;
  append_cdf(aim_weights(sums), cdf);
  aim_cdf_ = Buffer(device_, cdf);
  // The least error for the time has the effort for each kind of light grow as the root of its variance.
  photons_for_path_ = clamp(std::sqrt(caustic_share(sums)),
                            sample < kSamplesToTrust ? kFirstPhotonsForPath : kFewestPhotonsForPath, 1.0f);
  if (sample >= kSamplesToTrust && maps_ > 0) stride_ = stride_for(sums);
  // What earlier views taught fades as the new one goes on.
  if (sample <= kSamplesToTrust) {
    for (uint64_t& sum : sums) sum /= 2;
    sums_ = Buffer(device_, sums);
  }
  is_learning_ = sample < kSamplesToLearnAim;
  learned_at_ = sample;
}

void PhotonMapper::index_photons() {
  launch(device_, keys_.size(), kernels::KeyPhotons{grid_, photons_.span(), keys_.span(), order_.span()});
  sort_by_key(device_, keys_.span(), order_.span(), static_cast<int>(std::bit_width(grid_.bucket_count)));
  buckets_.fill_bytes(0);
  launch(device_, keys_.size(), kernels::FindBuckets{keys_.span(), buckets_.span()});
}

}  // namespace glimmer
