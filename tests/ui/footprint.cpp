#include "footprint.h"

#include <algorithm>
#include <array>
#include <fstream>
#include <sstream>
#include <thread>

#include "program_support/process.h"

namespace glimmer::test {
namespace {

namespace fs = std::filesystem;

constexpr std::array kMeasures = {&Footprint::host_mb, &Footprint::gpu_mb, &Footprint::threads,
                                  &Footprint::open_files};

double status_value(const fs::path& process, std::string_view name) {
  std::ifstream status(process / "status");
  for (std::string line; std::getline(status, line);) {
    if (line.starts_with(name)) return std::stod(line.substr(name.size()));
  }
  throw std::runtime_error("there is no " + std::string(name) + " for " + process.string());
}

std::string ask_driver(const std::string& query) {
  const Outcome outcome = Process({"nvidia-smi", "--id=0", query, "--format=csv,noheader,nounits"}).wait();
  return outcome.status == 0 ? outcome.output : "";
}

/// In a container the driver cannot name the process, so then all that is in use on the first GPU counts.
double gpu_megabytes(const std::string& process_id) {
  static const bool has_driver = !ask_driver("--query-gpu=name").empty();
  if (!has_driver) return 0.0;
  std::istringstream users(ask_driver("--query-compute-apps=pid,used_memory"));
  std::string user;
  for (double megabytes = 0.0; users >> user >> megabytes;) {
    if (user == process_id + ",") return megabytes;
  }
  const std::string all = ask_driver("--query-gpu=memory.used");
  return all.empty() ? 0.0 : std::stod(all);
}

Footprint look_at(const fs::path& process) {
  return {.host_mb = status_value(process, "VmRSS:") / 1024.0,
          .gpu_mb = gpu_megabytes(process.filename()),
          .threads = status_value(process, "Threads:"),
          .open_files = static_cast<double>(std::distance(fs::directory_iterator(process / "fd"), {}))};
}

double median(std::span<const Footprint> series, double Footprint::* measure) {
  std::vector<double> values(series.size());
  std::ranges::transform(series, values.begin(), measure);
  std::ranges::sort(values);
  return values.at(values.size() / 2);
}

}  // namespace

Footprint measure_footprint(pid_t process) {
  const fs::path folder = "/proc/" + std::to_string(process);
  Footprint least = look_at(folder);
  for (int look = 0; look < 3; ++look) {
    std::this_thread::sleep_for(std::chrono::milliseconds(200));
    const Footprint now = look_at(folder);
    for (const auto measure : kMeasures) least.*measure = std::min(least.*measure, now.*measure);
  }
  return least;
}

Footprint growth_in(std::span<const Footprint> series) {
  const size_t third = series.size() / 3;
  Footprint growth;
  for (const auto measure : kMeasures)
    growth.*measure = median(series.last(third), measure) - median(series.subspan(third, third), measure);
  return growth;
}

std::ostream& operator<<(std::ostream& stream, const Footprint& footprint) {
  return stream << "host " << footprint.host_mb << " MB, GPU " << footprint.gpu_mb << " MB, "
                << footprint.threads << " threads, " << footprint.open_files << " open files";
}

}  // namespace glimmer::test
