// Puts facts into words. Nothing here looks at the machine.
#pragma once

#include <span>

#include "viewer/doctor/facts.h"

namespace glimmer::viewer {

struct Finding {
  std::string subject;
  std::string text;
  std::string advice;       ///< What to do, if this could be better.
  bool is_problem = false;  ///< The machine has an NVIDIA GPU, a display or a denoiser that cannot be used.
};

using Findings = std::vector<Finding>;

Findings describe_build(const BuildFacts& build);

/// The build, and then the machine.
Findings diagnose(const Facts& facts);

/// The version, and then a line for each finding, with its advice below it.
std::string format_findings(std::span<const Finding> findings);

}  // namespace glimmer::viewer
