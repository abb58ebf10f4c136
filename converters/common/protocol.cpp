#include "common/protocol.h"

#include <chrono>
#include <iostream>
#include <mutex>
#include <set>

#include "glimmer/io/encodings.h"
#include "glimmer/io/files.h"
#include "glimmer/io/import/load_options.h"
#include "glimmer/io/text.h"

namespace glimmer::converters {
namespace {

/// The libraries print too, and may not have ended their line.
void send(const Json& message) {
  std::cout << '\n' + print_json(message, JsonStyle::Compact) + '\n' << std::flush;
}

void send_once(std::string_view key, const std::string& text) {
  static std::set<std::pair<std::string_view, std::string>> sent;
  if (sent.emplace(key, text).second) send(Json().add(key, text));
}

}  // namespace

void report_progress(std::string_view step, float fraction) {
  using Clock = std::chrono::steady_clock;
  static std::mutex mutex;
  static std::string last_step;
  static Clock::time_point last_time;
  const std::lock_guard lock(mutex);
  if (step == last_step && Clock::now() - last_time < std::chrono::milliseconds(200)) return;
  last_step = step;
  last_time = Clock::now();
  send(Json().add("step", step).add("fraction", fraction));
}

void warn(std::string_view message) { send_once("warning", std::string(message)); }

void note_file(const std::filesystem::path& file) { send_once("file", percent_encoded(file.native())); }

void declare_axes(UpAxis up, double metres) {
  send(Json().add("up", split_choices(kUpAxisNames)[static_cast<size_t>(up)]).add("metres", metres));
}

int run_converter(int argc, char** argv, const std::string& version,
                  void (*convert)(const Request& request, GlbWriter& glb)) {
  if (argc < 4) {
    std::cout << version << '\n';
    return 0;
  }
  try {
    GlbWriter glb;
    convert({argv[1], argv[2], parse_number<float>(argv[3]).value_or(1.0f)}, glb);
    report_progress("writing");
    write_file_atomically(argv[2], std::move(glb).finish());
    return 0;
  } catch (const std::bad_alloc&) {
    send(Json().add("error", "there is not enough memory to convert it"));
  } catch (const std::exception& error) {
    send(Json().add("error", error.what()));
  }
  return 1;
}

}  // namespace glimmer::converters
