// To add a command: implement Command in a file of its own, declare its factory here, and add that to the
// list in command_line.cpp.
#pragma once

#include <functional>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

namespace glimmer::viewer {

/// The command line is wrong, which gives exit status 2. Any other exception gives 1.
class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// What the user typed for an option.
using Text = const std::string&;

struct Option {
  std::string name;   ///< "--spp", "-o,--output" or, for a positional argument, "SCENE".
  std::string value;  ///< What the help calls its value. An option that has none is a flag.
  std::string help;
  std::function<void(Text)> read;  ///< Throws UsageError, saying what it expected.
  bool required = false;
  /// If there are any, the value is one of them and may be left out, which means the first.
  std::vector<std::string> optional_words;
  /// It may be given several times or, if it is positional, takes all the arguments that are left. Each is
  /// read in turn.
  bool repeats = false;
};

struct OptionGroup {
  std::string heading;
  std::vector<Option> options;
};

struct CommandHelp {
  std::string name;  ///< As typed. It is empty for the viewer, which runs when no command is named.
  std::string summary;
  std::vector<std::string> examples;
};

class Command {
 public:
  virtual ~Command() = default;

  virtual CommandHelp help() const = 0;
  /// The options store what they read in this command.
  virtual std::vector<OptionGroup> options() = 0;
  virtual void run() = 0;
};

std::unique_ptr<Command> make_view_command();
std::unique_ptr<Command> make_render_command();
std::unique_ptr<Command> make_info_command();
std::unique_ptr<Command> make_merge_command();
std::unique_ptr<Command> make_export_command();
std::unique_ptr<Command> make_trace_command();
std::unique_ptr<Command> make_project_command();
std::unique_ptr<Command> make_doctor_command();
std::unique_ptr<Command> make_bench_command();

/// Runs the command that the arguments name. Returns the exit status: 0 done, 1 failed, 2 wrong usage.
int run_command_line(int argc, const char* const* argv);

}  // namespace glimmer::viewer
