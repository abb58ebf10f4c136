// The only file that includes CLI11, which is slow to compile.

#include <sstream>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <fmt/format.h>

#include "glimmer/device/device.h"
#include "glimmer/io/observers.h"
#include "glimmer/io/samples.h"
#include "glimmer/platform/process.h"
#include "viewer/cli/command.h"
#include "viewer/doctor/diagnosis.h"
#include "viewer/system/console.h"

namespace glimmer::viewer {
namespace {

constexpr std::array kNamedCommands = {make_render_command, make_merge_command, make_info_command,
                                       make_export_command, make_trace_command, make_project_command,
                                       make_doctor_command, make_bench_command};

std::unique_ptr<Command> choose_command(std::string_view first_argument) {
  for (const auto make : kNamedCommands) {
    if (auto command = make(); command->help().name == first_argument) return command;
  }
  return make_view_command();
}

std::string invocation(const CommandHelp& help) {
  return help.name.empty() ? "glimmer" : "glimmer " + help.name;
}

std::string help_footer(const CommandHelp& help) {
  std::string text;
  if (help.name.empty()) {
    text += "Commands, each with its own --help:\n";
    for (const auto make : kNamedCommands) {
      const CommandHelp other = make()->help();
      text += fmt::format("  {:<28}{}\n", other.name, other.summary);
    }
    text += '\n';
  }
  text += "Built-in scenes:\n";
  for (const SampleScene& sample : sample_scenes()) {
    text += fmt::format("  {:<28}{}\n", sample.name, sample.description);
  }
  text += "\nExamples:";
  for (const std::string& example : help.examples) text += "\n  " + example;
  return text;
}

/// It lists only the build. Probing the machine is slow, and is left to `glimmer doctor`.
std::string version_text() {
  return format_findings(describe_build(build_facts())) +
         "`glimmer doctor` tries the GPUs, OpenGL and interop.";
}

bool is_flag(const Option& option) { return option.name.starts_with('-') && option.value.empty(); }

void read_value(const Option& option, Text value) {
  try {
    // CLI11 passes "true" for a flag, or else whatever follows its "=".
    if (is_flag(option) && value != "true") throw UsageError("it takes no value");
    option.read(value);
  } catch (const UsageError& error) {
    const std::string long_name = option.name.substr(option.name.find(',') + 1);
    throw UsageError(fmt::format("{} '{}': {}", long_name, value, error.what()));
  }
}

void add_option(CLI::App& parser, const std::string& heading, const Option& option) {
  const auto read = [option](const CLI::results_t& values) {
    for (Text value : values) read_value(option, value);
    return true;
  };
  CLI::Option* added = parser.add_option(option.name, read, option.help);
  added->group(heading)->type_name(option.value)->required(option.required)->take_last();
  if (is_flag(option)) added->expected(0);
  if (option.repeats) added->take_all();
  if (option.repeats && !option.name.starts_with('-')) added->expected(1, -1)->allow_extra_args();
}

/// Writes out a value that was left out. CLI11 would take the next argument for it, which may be the scene.
void fill_in_value(const Option& option, std::vector<std::string>& arguments) {
  const std::vector<std::string>& words = option.optional_words;
  for (size_t index = 0; index < arguments.size() && !words.empty(); ++index) {
    const bool has_value =
        index + 1 < arguments.size() && std::ranges::count(words, arguments[index + 1]) > 0;
    if (arguments[index] == option.name && !has_value) arguments[index] += "=" + words.front();
  }
}

/// Returns false if the arguments asked only for the help or the version, which are then printed.
bool read_arguments(Command& command, int argc, const char* const* argv) {
  const CommandHelp help = command.help();
  CLI::App parser(help.summary + ".", invocation(help));
  parser.set_help_flag("-h,--help", "Print this help");
  parser.set_version_flag("--version", version_text(), "Print the version and what was built in");
  parser.footer(help_footer(help));
  const int skipped = help.name.empty() ? 1 : 2;
  std::vector<std::string> arguments(argv + std::min(skipped, argc), argv + argc);
  for (const OptionGroup& group : command.options()) {
    for (const Option& option : group.options) {
      add_option(parser, group.heading, option);
      fill_in_value(option, arguments);
    }
  }

  try {
    std::ranges::reverse(arguments);  // CLI11 takes them from the back.
    parser.parse(arguments);
    return true;
  } catch (const CLI::ParseError& outcome) {
    if (outcome.get_exit_code() != 0) throw UsageError(outcome.what());
    std::ostringstream text;
    parser.exit(outcome, text);
    print_result(text.str());
    return false;
  }
}

}  // namespace

int run_command_line(int argc, const char* const* argv) {
  const std::unique_ptr<Command> command = choose_command(argc > 1 ? argv[1] : "");
  const ProgressObserver::Listener announce = [last = std::string()](const LoadStep& step) mutable {
    // A converter's steps would only clutter a log.
    if ((step.is_news || (is_stderr_a_terminal() && step.seconds > 2.0f)) &&
        std::exchange(last, step.text) != step.text)
      say(step.text);
  };
  const ProgressObserver observer(&announce);
  try {
    if (read_arguments(*command, argc, argv)) command->run();
    return 0;
  } catch (const UsageError& error) {
    say(fmt::format("{} (see {} --help)", error.what(), invocation(command->help())));
    return 2;
  } catch (const DeviceFailure& error) {
    say(fmt::format("{}; --device cpu does without the GPU", error.what()));
    return 1;
  } catch (const std::exception& error) {
    say(describe(error));
    return 1;
  }
}

}  // namespace glimmer::viewer
