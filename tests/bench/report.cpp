#include "report.h"

#include <algorithm>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace glimmer::bench {
namespace {

/// How many times better Glimmer is than the better of the two baselines.
std::optional<double> lead(const Row& row) {
  std::optional<double> least;
  for (const std::optional<double>& baseline : {row.rival, row.optix}) {
    if (!baseline) continue;
    const double ratio = row.unit == "Mrays/s" ? row.glimmer / *baseline : *baseline / row.glimmer;
    least = std::min(ratio, least.value_or(ratio));
  }
  return least;
}

std::string cell(std::optional<double> value) {
  return value ? fmt::format("{:.{}f}", *value, *value < 100.0 ? 2 : 0) : "";
}

nlohmann::json number(std::optional<double> value) {
  return value ? nlohmann::json(*value) : nlohmann::json();
}

}  // namespace

Row summary_of(std::vector<double> times, const std::string& workload, std::string measure) {
  std::ranges::sort(times);
  return {.workload = workload,
          .measure = std::move(measure),
          .unit = "ms",
          .glimmer = times[times.size() / 2],
          .note = fmt::format("at worst {:.2f}", times.back())};
}

std::string to_table(const Report& report) {
  const auto line = [](const auto&... cells) {
    return fmt::format("| {:<14} | {:<22} | {:<7} | {:>7} | {:>9} | {:>7} | {:>5} | {:>5} | {} |\n",
                       cells...);
  };
  std::string table = report.device + "\n\n";
  table += line("Workload", "Measure", "Unit", "Glimmer", "Fast tree", report.rival, "OptiX", "Lead", "Note");
  table += line("---", "---", "---", "--:", "--:", "--:", "--:", "--:", "---");
  for (const Row& row : report.rows) {
    table += line(row.workload, row.measure, row.unit, cell(row.glimmer), cell(row.fast_tree),
                  cell(row.rival), cell(row.optix), cell(lead(row)), row.note);
  }
  return table;
}

std::string to_json(const Report& report) {
  nlohmann::ordered_json rows = nlohmann::ordered_json::array();
  for (const Row& row : report.rows) {
    rows.push_back({{"workload", row.workload},
                    {"measure", row.measure},
                    {"unit", row.unit},
                    {"glimmer", row.glimmer},
                    {"fast_tree", number(row.fast_tree)},
                    {"rival", number(row.rival)},
                    {"optix", number(row.optix)},
                    {"lead", number(lead(row))},
                    {"note", row.note}});
  }
  const nlohmann::ordered_json all{
      {"device", report.device}, {"rival", report.rival}, {"hits_agree", report.hits_agree}, {"rows", rows}};
  return all.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + "\n";
}

}  // namespace glimmer::bench
