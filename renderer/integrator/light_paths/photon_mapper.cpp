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
constexpr uint32_t kMostPhotons = 1u << 21;

constexpr uint32_t kLearningSamples = 256;
constexpr float kFirstPhotonsForPath = 0.25f;
constexpr float kFewestPhotonsForPath = 1.0f / 32.0f;
/// Until this sample, finding no caustic may be bad luck.
constexpr uint32_t kSamplesToTrust = 8;

PhotonGrid grid_for(const CameraRays& camera, ImageSize image, uint32_t sample, uint32_t photons) {
  constexpr float kFirstRadiusInPixels = 2.5f;
  const float pixels =
      kFirstRadiusInPixels * std::pow(1.0f + static_cast<float>(sample) / 4.0f, -1.0f / 6.0f);
  const float height = camera.unit_height();
  PhotonGrid grid{.eye = camera.eye(), .bucket_count = std::bit_ceil(2 * photons)};
  if (camera.is_orthographic()) {
    grid.least_radius = pixels * height / image.height;
  } else {
    // A tiny picture has huge pixels, and the grid cannot follow those.
    grid.angle = pixels * min(height / image.height,
                              PhotonGrid::kWidestAngle / (PhotonGrid::kBroadening * kFirstRadiusInPixels));
    grid.least_radius = 1e-12f;
  }
  return grid;
}

}  // namespace

void PhotonMapper::restart() {
  group_.reset();
  learned_at_.reset();
}

void PhotonMapper::release_memory() {
  group_.reset();
  photons_ = {};
  keys_ = {};
  order_ = {};
  buckets_ = {};
}

uint32_t PhotonMapper::end_of_group(ImageSize image, uint32_t sample) const {
  const uint32_t size = group_size(image, sample);
  return sample - sample % size + size;
}

void PhotonMapper::prepare(const RenderSetup& setup, const Wave& wave,
                           const std::function<void(const Wave&, const PhotonEmission&)>& trace) {
  const uint32_t size = group_size(wave.image, wave.first_sample);
  const uint32_t first = wave.first_sample - wave.first_sample % size;
  if (group_ == first) return;
  group_.reset();
  if (first == 0 || std::has_single_bit(first)) learn(first);

  const double wanted = double{photons_for_path_} * size * static_cast<double>(wave.image.pixel_count());
  // However small the picture is, the aim needs enough photons to learn from.
  const uint32_t fewest = group_paths(device_) / (first < kSamplesToTrust ? 16 : 64);
  const auto count = static_cast<uint32_t>(std::clamp<double>(wanted, fewest, kMostPhotons));
  grid_ = grid_for(setup.camera, wave.image, wave.skipped_samples + first, count);
  resize_buffer(photons_, device_, count);
  resize_buffer(keys_, device_, size_t{2} * count);
  resize_buffer(order_, device_, keys_.size());
  resize_buffer(buckets_, device_, grid_.bucket_count);

  trace({.image = {count, 1}, .pixel_count = count, .first_sample = wave.skipped_samples + first},
        {photons_.span(), {aim_cdf_.span()}});
  index_photons();
  group_ = first;
}

/// It is a power of two, and no longer than the sample's epoch.
uint32_t PhotonMapper::group_size(ImageSize image, uint32_t sample) const {
  const size_t fitting = group_paths(device_) / image.pixel_count();
  return std::bit_floor(std::max(std::min(static_cast<uint32_t>(fitting), sample), 1u));
}

/// Takes in all samples before this one, which starts an epoch.
void PhotonMapper::learn(uint32_t sample) {
  if (learned_at_ == sample || sample > kLearningSamples) return;
  if (sample == 0) sums_ = zeroed_buffer<uint64_t>(device_, kAimBins + AimTally::kPictureSlots);
  const std::vector<uint64_t> sums = sums_.download();
  std::vector<float> cdf;
  append_cdf(aim_weights(sums), cdf);
  aim_cdf_ = Buffer(device_, cdf);
  // The least error for the time has the effort for each kind of light grow as the root of its variance.
  photons_for_path_ = clamp(std::sqrt(caustic_share(sums)),
                            sample < kSamplesToTrust ? kFirstPhotonsForPath : kFewestPhotonsForPath, 1.0f);
  is_learning_ = sample < kLearningSamples;
  learned_at_ = sample;
}

void PhotonMapper::index_photons() {
  launch(device_, keys_.size(), kernels::KeyPhotons{grid_, photons_.span(), keys_.span(), order_.span()});
  sort_by_key(device_, keys_.span(), order_.span(), static_cast<int>(std::bit_width(grid_.bucket_count)));
  buckets_.fill_bytes(0);
  launch(device_, keys_.size(), kernels::FindBuckets{keys_.span(), buckets_.span()});
}

}  // namespace glimmer
