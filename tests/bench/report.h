#pragma once

#include <optional>
#include <string>
#include <vector>

namespace glimmer::bench {

/// One measure of one workload.
struct Row {
  std::string workload;
  std::string measure;
  std::string unit;  ///< Beside a rival, more is better for "Mrays/s", and worse for the others.
  double glimmer = 0.0;
  std::optional<double> fast_tree;  ///< The same, before the refined tree takes over.
  std::optional<double> rival;
  std::optional<double> optix;  ///< Published for an H100, and shown only on one.
  std::string note;
};

struct Report {
  std::string device;
  std::string rival;
  std::vector<Row> rows;
  bool hits_agree = true;
};

/// The median of some times, with the worst as its note.
Row summary_of(std::vector<double> times, const std::string& workload, std::string measure);

/// In Markdown, with columns that also line up as text.
std::string to_table(const Report& report);
std::string to_json(const Report& report);

}  // namespace glimmer::bench
