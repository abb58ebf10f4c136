#include <algorithm>

#include <fmt/format.h>

#include "viewer/cli/command.h"
#include "viewer/doctor/diagnosis.h"
#include "viewer/doctor/facts.h"
#include "viewer/system/console.h"

namespace glimmer::viewer {
namespace {

class DoctorCommand final : public Command {
 public:
  CommandHelp help() const override {
    return {"doctor",
            "Try the GPUs, the display and interop, and say what to do if one fails",
            {"glimmer doctor"}};
  }

  std::vector<OptionGroup> options() override { return {}; }

  void run() override {
    const Findings findings = diagnose(examine_machine());
    print_result(format_findings(findings));
    const auto problems = std::ranges::count(findings, true, &Finding::is_problem);
    if (problems > 0)
      throw std::runtime_error(fmt::format("found {} problem{}", problems, problems == 1 ? "" : "s"));
  }
};

}  // namespace

std::unique_ptr<Command> make_doctor_command() { return std::make_unique<DoctorCommand>(); }

}  // namespace glimmer::viewer
