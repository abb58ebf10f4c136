#include "glimmer/engine/batch/ranks.h"

#include <cstring>
#include <filesystem>

#include <fmt/format.h>

#include "glimmer/film/snapshot.h"
#include "glimmer/io/text.h"
#include "glimmer/platform/process.h"
#include "glimmer/platform/shared_library.h"

namespace glimmer {
namespace {

constexpr const char* kMpiModule = "libglimmer_mpi.so";

uint32_t count_in(const char* variable) {
  const char* text = std::getenv(variable);
  return parse_number<uint32_t>(text ? text : "").value_or(0);
}

/// As Open MPI's mpirun, MPICH's and its relatives', or Slurm's srun with PMIx say.
uint32_t launched_processes() {
  return std::max({count_in("OMPI_COMM_WORLD_SIZE"), count_in("PMI_SIZE"),
                   std::getenv("PMIX_RANK") && !std::getenv("OMPI_COMM_WORLD_SIZE")
                       ? count_in("SLURM_STEP_NUM_TASKS")
                       : 0});
}

/// A build keeps it beside the program, and an installation in lib/glimmer.
std::filesystem::path find_mpi_module() {
  const std::filesystem::path beside = executable_path().parent_path();
  const std::filesystem::path installed = beside.parent_path() / "lib/glimmer";
  for (const std::filesystem::path& folder : {beside, installed}) {
    if (exists(folder / kMpiModule)) return folder / kMpiModule;
  }
  throw std::runtime_error(
      fmt::format("this build has no MPI (there is no {} in {} or {}), so its ranks cannot share a render; "
                  "install MPI and build again, or split the job with --frames or --sample-range",
                  kMpiModule, beside.string(), installed.string()));
}

std::unique_ptr<Communicator> join_through_module() {
  constexpr const char* kEntryPoint = "glimmer_join_mpi";
  try {
    // MPI's own plug-ins need its symbols.
    const SharedLibrary library(find_mpi_module(), SharedLibrary::Symbols::Shared);
    if (auto* join = library.function<decltype(glimmer_join_mpi)>(kEntryPoint))
      return std::unique_ptr<Communicator>(join());
  } catch (const SharedLibraryError& error) {
    throw std::runtime_error(std::string("cannot load MPI: ") + error.what());
  }
  throw std::runtime_error(fmt::format("cannot load MPI: {} lacks {}", kMpiModule, kEntryPoint));
}

/// A message is this, and then the snapshot's passes.
struct SamplesHeader {
  Range range;
  uint64_t nonfinite = 0;
};

std::string pack_samples(const SamplesHeader& header, const FilmSnapshot& snapshot) {
  std::string message(reinterpret_cast<const char*>(&header), sizeof(header));
  for (const auto& [id, plane] : snapshot.passes) {
    message.append(reinterpret_cast<const char*>(plane.pixels.data()), plane.pixels.size() * sizeof(Vec4));
  }
  return message;
}

/// `snapshot` must have the right passes already.
SamplesHeader unpack_samples(std::string_view message, FilmSnapshot& snapshot) {
  const auto take = [&](void* to, size_t size) {
    if (message.size() < size) throw std::runtime_error("a rank sent too few samples");
    std::memcpy(to, message.data(), size);
    message.remove_prefix(size);
  };
  SamplesHeader header;
  take(&header, sizeof(header));
  for (auto& [id, plane] : snapshot.passes) take(plane.pixels.data(), plane.pixels.size() * sizeof(Vec4));
  snapshot.samples = header.range.size();
  snapshot.end_sample = header.range.end;
  return header;
}

}  // namespace

std::unique_ptr<Communicator> join_ranks() {
  const uint32_t launched = launched_processes();
  if (launched <= 1) return std::make_unique<Communicator>();
  std::unique_ptr<Communicator> communicator = join_through_module();
  if (communicator->size() == 1) {
    throw std::runtime_error(fmt::format(
        "{} processes were launched, but MPI sees one; use the mpirun of the MPI that this was built with",
        launched));
  }
  return communicator;
}

DeviceChoice device_for_rank(DeviceChoice choice, uint32_t local_rank, int gpu_count) {
  if (choice.ordinal < gpu_count)
    choice.ordinal = (choice.ordinal + static_cast<int>(local_rank)) % gpu_count;
  return choice;
}

void check_same_job(const Communicator& communicator, const std::string& job) {
  uint32_t rank = 0;
  communicator.gather(job, [&](std::string_view other) {
    ++rank;
    if (other != job)
      throw std::runtime_error(fmt::format("rank {} has another scene or other options", rank));
  });
}

Range share_of(Range samples, const Communicator& communicator) {
  const auto start_of = [&](uint64_t rank) {
    return samples.first +
           static_cast<uint32_t>((samples.size() * rank + communicator.size() - 1) / communicator.size());
  };
  return {start_of(communicator.rank()), start_of(communicator.rank() + 1)};
}

PooledSamples pool_samples(const Communicator& communicator, Renderer& renderer, uint32_t first) {
  const SamplesHeader own{{first, first + renderer.stats().samples}, renderer.stats().nonfinite_samples};
  PooledSamples pooled{{own.range}, own.nonfinite};
  if (communicator.size() == 1) return pooled;

  FilmSnapshot sum = renderer.snapshot();
  communicator.gather(communicator.is_root() ? "" : pack_samples(own, sum), [&](std::string_view message) {
    FilmSnapshot other = sum;
    const SamplesHeader header = unpack_samples(message, other);
    sum.merge(other);
    pooled.ranges.push_back(header.range);
    pooled.nonfinite += header.nonfinite;
  });
  renderer.finish_with(sum);
  pooled.ranges = tidy_ranges(pooled.ranges);
  return pooled;
}

}  // namespace glimmer
