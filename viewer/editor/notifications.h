#pragma once

#include <functional>
#include <string>
#include <vector>

#include "glimmer/engine/stopwatch.h"

namespace glimmer::viewer {

using Callback = std::function<void()>;

enum class Severity : uint8_t { Info, Warning, Error };

/// A message that is shown over the picture.
struct Notice {
  Severity severity = Severity::Info;
  std::string text;
};

/// Messages to the user. Each is printed, and is shown as a notice for a few seconds.
class Notifications {
 public:
  void post(Severity severity, const std::string& message);
  void info(const std::string& message) { post(Severity::Info, message); }
  void warning(const std::string& message) { post(Severity::Warning, message); }
  void error(const std::string& message) { post(Severity::Error, message); }

  /// Runs `work`, which may be empty, and posts what it throws as an error.
  void catch_errors(const Callback& work);

  /// Forgets the notices whose time is up, and returns the others, the oldest first.
  std::vector<Notice> current();
  /// The time until the next notice expires. It is infinite if there is none.
  double seconds_until_change() const;

 private:
  struct Posted {
    Notice notice;
    double expiry = 0.0;
  };

  std::vector<Posted> posted_;
  Stopwatch clock_;
};

/// Runs `work`, and returns a description of what it threw. The result is empty if it succeeded.
std::string error_from(const Callback& work);

}  // namespace glimmer::viewer
