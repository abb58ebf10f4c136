// The benchmark. docs/dev/performance.md says what it measures and how.
#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include "glimmer/device/open_device.h"
#include "glimmer/io/files.h"
#include "measures.h"

namespace glimmer::bench {
namespace {

struct Options {
  std::vector<std::string> workloads = kStandardWorkloads;
  std::vector<std::string> parts{"rays",   "frames", "edits",   "lights",  "motion",  "procedures",
                                 "voxels", "scans",  "volumes", "targets", "scaling", "noise"};
  std::string device = "auto";
  std::string json = "bench.json";
  std::string pictures;
  std::vector<uint32_t> millions;
  uint32_t height = 2160;
  double seconds = 1.0;

  bool wants(const char* part) const { return std::ranges::count(parts, part) > 0; }
};

/// The parts that are measured once for each workload.
void measure_workloads(const Device& device, const Options& options, Report& report) {
  if (!options.wants("rays") && !options.wants("frames") && !options.wants("edits")) return;
  for (const std::string& name : options.workloads) {
    fmt::print(stderr, "Measuring {}\n", name);
    const Workload workload = load_workload(name);
    if (options.wants("rays"))
      measure_rays(device, workload, {options.height * 16 / 9, options.height}, report);
    if (options.wants("frames")) measure_frames(device, workload, options.pictures, report);
    if (options.wants("edits")) measure_edits(device, workload, report);
  }
}

void measure_terrains(const DeviceChoice& choice, const Device& device, const Options& options,
                      Report& report) {
  const std::vector<uint32_t> usual = device.is_cuda() ? std::vector{14u, 100u} : std::vector{1u};
  for (const uint32_t millions : options.millions.empty() ? usual : options.millions) {
    const Workload terrain{fmt::format("terrain-{}M", millions),
                           make_terrain(uint64_t{millions} * 1'000'000)};
    fmt::print(stderr, "Measuring {}\n", terrain.name);
    try {
      measure_build(open_device(choice).device, terrain, report);  // Opened anew, to have a peak of its own.
      measure_frames(device, terrain, options.pictures, report);
    } catch (const DeviceError& error) {
      fmt::print(stderr, "Left out: {}\n", error.what());
    }
  }
}

Report run(const Options& options) {
  const DeviceChoice choice = parse_device_choice(options.device).value();
  const Device device = open_device(choice).device;
  Report report{device.name(), device.is_cuda() ? "Vulkan" : "Embree"};
  measure_workloads(device, options, report);
  if (options.wants("procedures")) measure_procedures(device, report);
  if (options.wants("lights")) {
    measure_lights(device, options.pictures, report);
    measure_glazing(device, options.pictures, report);
  }
  if (options.wants("noise")) measure_noise(device, options.seconds, options.pictures, report);
  if (options.wants("motion")) measure_motion(device, report);
  if (options.wants("voxels")) measure_voxels(device, options.pictures, report);
  if (options.wants("scans")) measure_scans(device, options.pictures, report);
  if (options.wants("volumes")) measure_frames(device, load_smoke(), options.pictures, report);
  if (options.wants("targets")) {
    measure_sphere_field(device, report);
    const Workload kitchen = load_workload("kitchen");
    measure_interruptions(device, kitchen, report);
    measure_memory(choice, kitchen, report);
  }
  if (options.wants("scaling")) {
    measure_top_level(device, report);
    measure_terrains(choice, device, options, report);
  }
  return report;
}

int run_command(int argc, char** argv) {
  Options options;
  CLI::App app("Measures Glimmer beside NVIDIA's tracer or, on the CPU, beside Embree.");
  app.option_defaults()->always_capture_default()->delimiter(',');
  app.add_option("workloads", options.workloads, "Standard workloads, or scene files");
  app.add_option("--parts", options.parts)->check(CLI::IsMember(options.parts));
  app.add_option("--device", options.device, "auto, cpu or cuda[:N]")->check([](const std::string& text) {
    return parse_device_choice(text) ? "" : "is not a device";
  });
  app.add_option("--json", options.json, "Where to write the results");
  app.add_option("--pictures", options.pictures, "A folder for the rendered frames")
      ->check(CLI::ExistingDirectory);
  app.add_option("--millions", options.millions, "Sizes of terrain, in triangles")->check(CLI::Range(1, 800));
  app.add_option("--height", options.height, "Of the 16:9 image that gives the rays")
      ->check(CLI::Range(9, 4320));
  app.add_option("--seconds", options.seconds, "After which the noise is measured")
      ->check(CLI::PositiveNumber);
  CLI11_PARSE(app, argc, argv);

  check_writable(options.json);
  const Report report = run(options);
  fmt::print("{}", to_table(report));
  write_file_atomically(options.json, to_json(report));
  if (!report.hits_agree) throw std::runtime_error("fewer than 99.99% of some set's hits agree");
  return 0;
}

}  // namespace
}  // namespace glimmer::bench

int main(int argc, char** argv) {
  try {
    return glimmer::bench::run_command(argc, argv);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "glimmer_bench: %s\n", error.what());
    return 1;
  }
}
