#include "glimmer/io/converters/supervisor.h"

#include <fmt/format.h>

#include "glimmer/io/file_error.h"
#include "glimmer/platform/child_process.h"
#include "glimmer/platform/process.h"
#include "glimmer/platform/system.h"

namespace glimmer {
namespace {

using Seconds = std::chrono::duration<double>;

constexpr std::chrono::milliseconds kWatchInterval(50);

double limit_from(const char* variable, double usual) {
  return parse_number<double>(environment_variable(variable)).value_or(usual);
}

/// How long a converter may say nothing. A library is silent while it parses, which takes longer for a large
/// file.
Seconds patience_for(const std::filesystem::path& input) {
  constexpr double kLeastSeconds = 60.0;
  constexpr double kSecondsPerByte = 5e-6;
  std::error_code error;
  const uintmax_t size = file_size(input, error);
  return Seconds(
      limit_from("GLIMMER_CONVERTER_SECONDS", kLeastSeconds + kSecondsPerByte * (error ? 0 : size)));
}

std::string last_line_of(std::string_view text) {
  constexpr size_t kLongest = 300;
  text = trim(text);
  return std::string(trim(text.substr(text.find_last_of('\n') + 1)).substr(0, kLongest));
}

void check_end(const Converter& converter, const ProcessEnd& end, const ConversionReport& report,
               const std::filesystem::path& input) {
  constexpr int kLibraryIsMissing = 127;
  if (report.is_about_variant) throw MissingVariant(input, report.error);
  if (!report.error.empty()) throw FileError(input, report.error);
  if (end.signal != 0) {
    throw FileError(input, fmt::format("{} crashed on it (signal {}), so the file is probably damaged",
                                       converter.library, end.signal));
  }
  if (end.status == kLibraryIsMissing) refuse_for_lack_of(converter, input);
  if (end.status != 0) {
    const std::string cause = last_line_of(end.errors);
    throw FileError(input, fmt::format("{} failed on it: {}", converter.library,
                                       cause.empty() ? "status " + std::to_string(end.status) : cause));
  }
}

}  // namespace

ConversionReport supervise_conversion(const Converter& converter, std::vector<std::string> command,
                                      const std::filesystem::path& input) {
  using Clock = std::chrono::steady_clock;
  const Seconds patience = patience_for(input);
  const double most_megabytes = limit_from("GLIMMER_CONVERTER_MEGABYTES", 0.5e-6 * physical_memory_bytes());
  ChildProcess child(std::move(command));
  child.end_with_this_process();
  ConversionReport report{.step = {"starting"}};
  size_t read = 0;
  const Clock::time_point start = Clock::now();
  Clock::time_point last_heard = start;
  while (!child.wait_for(kWatchInterval)) {
    const std::string output = child.output_from(read);
    const size_t whole_lines = output.find_last_of('\n') + 1;
    report.read(std::string_view(output).substr(0, whole_lines));
    read += whole_lines;
    if (whole_lines > 0) last_heard = Clock::now();
    if (Clock::now() - last_heard > patience) {
      throw FileError(input, fmt::format("{} made no progress on it for {}, and was stopped; "
                                         "GLIMMER_CONVERTER_SECONDS can allow it longer",
                                         converter.library, format_duration(patience.count())));
    }
    if (1e-6 * child.resident_bytes() > most_megabytes) {
      throw FileError(input, fmt::format("converting it takes more than {:.0f} MB of memory; "
                                         "GLIMMER_CONVERTER_MEGABYTES can allow more",
                                         most_megabytes));
    }
    ProgressObserver::report({fmt::format("{}: {}", converter.library, report.step.text),
                              report.step.fraction,
                              std::chrono::duration<float>(Clock::now() - start).count()});
  }
  const ProcessEnd end = child.finish();
  report.read(std::string_view(end.output).substr(read));
  check_end(converter, end, report, input);
  return report;
}

void install_converter(const Converter& converter, const std::filesystem::path& input) {
  const std::string installer = environment_variable("GLIMMER_INSTALLER");
  if (installer.empty() || converter.group.empty()) return;
  const LoadStep step{.text = fmt::format("installing {}, which is needed only once", converter.library),
                      .is_news = true};
  ChildProcess child({installer, "converter", std::string(converter.group), "--unattended"});
  while (!child.wait_for(kWatchInterval)) ProgressObserver::report(step);
  if (const ProcessEnd end = child.finish(); end.status != 0 || end.signal != 0) {
    throw FileError(input, fmt::format("{} could not be installed ({}); {} in a terminal", converter.library,
                                       last_line_of(end.errors), how_to_install(converter)));
  }
}

void refuse_for_lack_of(const Converter& converter, const std::filesystem::path& input) {
  throw FileError(input, fmt::format("{} files are read by {}, which is not installed; {}", converter.formats,
                                     converter.library, how_to_install(converter)));
}

}  // namespace glimmer
