#include "glimmer/integrator/path_tracer.h"

#include "glimmer/integrator/stages/finish_paths.h"

namespace glimmer {
namespace {

/// A path in flight takes about 200 bytes.
constexpr uint32_t kPathsForMultiprocessor = 16384;
constexpr uint32_t kPathsForThread = 1024;
constexpr uint32_t kFewestPathsForThread = 128;

/// Threads end at different times, and lose less by that in a wave of many batches.
constexpr uint32_t kBatchesForThread = 8;

/// What a wave may keep for its paths, for each that a GPU has in flight; and on a CPU, in all.
constexpr uint32_t kWaveBytesForPath = 256;
constexpr uint32_t kWaveBytesOnCpu = 32u << 20;

size_t record_bytes(const World& world, WavePasses passes) {
  size_t bytes = sizeof(PathRadiance) + (world.has.solids ? sizeof(Interior) : 0);
  if (passes.light && world.backdrop.is_apart) bytes += sizeof(PathRadiance) + sizeof(BackdropPixel);
  if (passes.light && world.caustics.is_on()) bytes += sizeof(PathRadiance);
  if (passes.light_parts) bytes += sizeof(SortedLight);
  if (passes.guides)
    bytes += sizeof(GuidePixel) + sizeof(MirrorChain) + (world.media.empty() ? 0 : sizeof(VolumeSample));
  if (passes.surfaces) bytes += sizeof(SurfacePixel);
  return bytes + (passes.centers ? sizeof(CenterPixel) : 0);
}

}  // namespace

PathTracer::PathTracer(Device device)
    : device_(std::move(device)),
      albedo_tables_(device_, 1),
      batch_size_(device_.is_cuda() ? device_.cuda_queue().multiprocessors * kPathsForMultiprocessor
                                    : kPathsForThread),
      learner_(device_),
      photon_mapper_(device_) {
  albedo_tables_.set(0, albedo_tables());
}

uint32_t PathTracer::paths_to_fill_device() const {
  return device_.is_cuda() ? batch_size_ : batch_size_ * kBatchesForThread * cpu_thread_count();
}

uint32_t PathTracer::most_paths(const World& world, WavePasses passes) const {
  const auto bytes = static_cast<uint32_t>(record_bytes(world, passes));
  // The denoiser needs memory too, and only the first few samples record its guides.
  const uint32_t budget = passes.guides ? kWaveBytesForPath / 2 : kWaveBytesForPath;
  const uint32_t paths = device_.is_cuda() ? batch_size_ * max(budget / bytes, 1u)
                                           : max(kWaveBytesOnCpu / bytes, paths_to_fill_device());
  return passes.light ? min(paths, learner_.guide().most_paths()) : paths;
}

void PathTracer::restart(Recall recall, const Film& film) {
  learner_.restart(recall == Recall::Light ? &film : nullptr);
  photon_mapper_.restart({.stride = recall != Recall::Nothing, .aim = recall == Recall::Light});
}

WaveLimits PathTracer::prepare(const RenderSetup& setup, const Film& film) {
  uint32_t end = learner_.prepare(setup, film);
  if (setup.world.caustics.is_on()) {
    end = min(end, photon_mapper_.plan(film.size, film.light.samples));
  } else {
    photon_mapper_.release_memory();
  }
  return {learner_.adaptive().lane_count(film.size), end, !learner_.adaptive().allocation().tiles};
}

WaveResult PathTracer::render(const RenderSetup& setup, Wave wave, WavePasses passes, const Film& film,
                              const std::stop_token& stop) {
  const bool learns = passes.light && setup.settings.integrator == Integrator::Auto;
  if (learns) wave.allocation = learner_.adaptive().allocation();
  wave.is_dithered = setup.frame.jitter && wave.first_sample == 0;
  const bool has_photons = learns && setup.world.caustics.is_on() && photon_mapper_.has_photons();
  uint64_t rays = has_photons ? prepare_photons(setup, wave, stop) : 0;
  const WaveJob job{setup,
                    wave,
                    passes.light,
                    passes.counts_tests,
                    albedo_tables_.data(),
                    reserve_records(setup.world, passes, wave.path_count()),
                    stop,
                    has_photons ? photon_mapper_.map() : PhotonMap{},
                    has_photons ? photon_mapper_.tally(setup.world.caustics) : AimTally{},
                    learns ? photon_mapper_.memory(wave) : CausticMemory{},
                    learns ? learner_.guide().field() : GuideField{},
                    learns ? learner_.guide().prepare(wave) : Training{}};
  rays += run_wavefronts(job);
  if (stop.stop_requested()) return {};
  const uint32_t nonfinite_samples = add_to_film(job, film);
  if (!job.tally.sums.empty())
    launch(device_, wave.path_count(), kernels::TallySamples{job.records.radiance, job.tally});
  learner_.guide().train(job.training, wave, job.records.radiance);
  // The denoiser comes next, and a GPU's pool lends it the same memory at no cost.
  if (device_.is_cuda()) {
    buffers_.guides = {};
    buffers_.mirrors = {};
  }
  return {rays, nonfinite_samples};
}

void PathTracer::release_memory() {
  wavefronts_.clear();
  buffers_ = {};
  learner_.guide().release_memory();
  photon_mapper_.release_memory();
}

/// Returns how many rays that took.
uint64_t PathTracer::prepare_photons(const RenderSetup& setup, const Wave& wave,
                                     const std::stop_token& stop) {
  RenderSetup of_photons = setup;
  of_photons.settings.seed = hash(setup.settings.seed, kNone - 1);  // Their numbers must not be the camera's.
  uint64_t rays = 0;
  photon_mapper_.prepare(
      setup, wave, learner_.brightness(), [&](const Wave& photons, const PhotonEmission& emission) {
        rays = run_wavefronts({.setup = of_photons,
                               .wave = photons,
                               .gathers_light = true,
                               .counts_tests = false,
                               .albedo_tables = albedo_tables_.data(),
                               .records = reserve_light_records(setup.world, photons.path_count(), 1),
                               .stop = stop,
                               .emission = emission});
      });
  return rays;
}

/// Those that photons need too. `sums` is how many sums of light each path has.
PathRecords PathTracer::reserve_light_records(const World& world, uint32_t paths, uint32_t sums) {
  return {grow_buffer(buffers_.radiance, device_, size_t{paths} * sums),
          grow_buffer(buffers_.interiors, device_, world.has.solids ? paths : 0),
          grow_buffer(buffers_.shadow_solids, device_, world.has.media ? paths : 0)};
}

PathRecords PathTracer::reserve_records(const World& world, WavePasses passes, uint32_t paths) {
  const auto reserve = [&](auto& buffer, bool is_needed) {
    return grow_buffer(buffer, device_, is_needed ? paths : 0);
  };
  const bool with_backdrop = passes.light && world.backdrop.is_apart;
  // What is not needed goes first, so that the rest has its room.
  const AovRecords aovs{reserve(buffers_.guides, passes.guides), reserve(buffers_.mirrors, passes.guides),
                        reserve(buffers_.volumes, passes.guides && !world.media.empty()),
                        reserve(buffers_.surfaces, passes.surfaces),
                        reserve(buffers_.centers, passes.centers)};
  PathRecords records = reserve_light_records(world, paths, with_backdrop ? 2 : 1);
  records.backdrop = reserve(buffers_.backdrop, with_backdrop);
  records.sorted = reserve(buffers_.sorted, passes.light_parts);
  buffers_.sorted.fill_bytes(0);
  records.aovs = aovs;
  if (with_backdrop) {
    buffers_.radiance.fill_bytes(0);
    buffers_.backdrop.fill_bytes(0);
  }
  return records;
}

uint64_t PathTracer::run_wavefronts(const WaveJob& job) {
  const uint32_t total = job.wave.path_count();
  const uint32_t largest = device_.is_cuda() ? batch_size_
                                             : std::clamp(total / (kBatchesForThread * cpu_thread_count()),
                                                          kFewestPathsForThread, batch_size_);
  const uint32_t batches = (total + largest - 1) / largest;
  const uint32_t count = device_.is_cuda() ? 1 : min(cpu_thread_count(), batches);
  while (wavefronts_.size() < count)
    wavefronts_.emplace_back(device_.is_cuda() ? device_ : device_.new_serial_queue());
  for (uint32_t index = 0; index < count; ++index)
    wavefronts_[index].reserve(job.setup, min(total, batch_size_), device_.is_cuda() && batches > 1);

  // Equal batches of whole warps, because a small last one would leave a GPU idle.
  const uint32_t batch_size = ((total + batches - 1) / batches + 31) / 32 * 32;
  std::atomic<uint32_t> next_path = 0;
  std::atomic<uint64_t> rays = 0;
  run_tasks(count, [&](uint32_t index) {
    Wavefront& wavefront = wavefronts_[index];
    rays += job.emission.photons.empty() ? wavefront.run(job, next_path, batch_size)
                                         : wavefront.run_photons(job, next_path, batch_size);
  });
  return rays;
}

/// Returns how many samples were not finite.
uint32_t PathTracer::add_to_film(const WaveJob& job, const Film& film) const {
  const Wave& wave = job.wave;
  const PathRecords& records = job.records;
  const auto nonfinite_count = zeroed_buffer<uint32_t>(device_, 1);
  const auto finish = [&]<class Pixel, class Samples>(const Pass<Pixel>& pass, const Samples& samples) {
    launch(device_, wave.lane_count,
           kernels::FinishPass<Pixel, Samples>{wave, samples, pass.pixels.span(), pass.rows.first_pixel()});
  };
  if (job.gathers_light) {
    const auto [first, end] = wave.allocation.tiles
                                  ? learner_.adaptive().pixels_of(wave.first_lane, wave.lane_count)
                                  : std::pair(wave.first_lane, wave.first_lane + wave.lane_count);
    const size_t count = std::min<size_t>(end, film.size.pixel_count()) - first;
    if (!records.sorted.empty())
      launch(device_, count,
             kernels::FinishLightParts{wave, first, records.sorted, film.light.pixels.span(),
                                       film.parts.pixels.span()});
    launch(
        device_, count,
        kernels::FinishPaths{wave, first, records.radiance, records.backdrop, job.caustic_memory,
                             film.light.pixels.span(), film.backdrop.pixels.span(), nonfinite_count.data()});
  }
  const AovRecords& aovs = records.aovs;
  if (!aovs.guides.empty()) finish(film.guides, kernels::GuideSamples{aovs.guides, aovs.volumes});
  if (!aovs.surfaces.empty()) finish(film.surfaces, std::span<const SurfacePixel>(aovs.surfaces));
  if (!aovs.centers.empty()) finish(film.centers, std::span<const CenterPixel>(aovs.centers));
  return download_value(device_, nonfinite_count.data());
}

}  // namespace glimmer
