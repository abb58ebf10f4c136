// Every option of every command, with values that make no sense. A new option is covered by itself.
#include <gmock/gmock.h>

#include "program_support/program.h"
#include "viewer/cli/command.h"

namespace glimmer::viewer {
namespace {

using test::Arguments;
using test::operator+;  // NOLINT(misc-unused-using-decls): the check overlooks uses of this operator.

/// A command and what it requires. The scene is not there, so options that are accepted give status 1.
struct Usage {
  std::unique_ptr<Command> (*make)();
  Arguments required;
};

const std::vector<Usage> kUsages = {
    {make_view_command, {"absent.obj"}},
    {make_render_command, {"render", "absent.obj", "-o", "/absent/out.exr"}},
    {make_merge_command, {"merge", "absent.exr", "-o", "/absent/out.exr"}},
    {make_info_command, {"info", "absent.obj"}},
    {make_export_command, {"export", "absent.obj", "-o", "out.glb"}},
    {make_trace_command, {"trace", "absent.obj", "--rays", "rays.npy", "-o", "hits.npy"}},
    {make_project_command, {"project", "absent.bt", "--views", "views.json", "-o", "out.csv"}}};

test::Outcome run_here(const Arguments& arguments) {
  std::vector<const char*> words{"glimmer"};
  for (const std::string& argument : arguments) words.push_back(argument.c_str());
  testing::internal::CaptureStderr();
  const int status = run_command_line(static_cast<int>(words.size()), words.data());
  return {.status = status, .errors = testing::internal::GetCapturedStderr()};
}

void expect_refusal(const Arguments& arguments, const std::string& words) {
  const test::Outcome outcome = run_here(arguments);
  EXPECT_EQ(outcome.status, 2) << testing::PrintToString(arguments);
  EXPECT_THAT(outcome.errors,
              testing::AllOf(testing::MatchesRegex("glimmer: [^\n]*\n"), testing::HasSubstr(words)));
}

/// Any text at all may name a file or a camera.
Arguments absurd_values(const Option& option) {
  if (option.value == "FILE" || option.value == "NAME") return {""};
  const Arguments numbers = {"", "-99999", "1e30", "1e999", "99999999999999999999", "nan,0,0", "1e30,0,0"};
  if (option.value == "LIGHT") return numbers + Arguments{"-1,0,0", "daylight:nan,0,1", "daylight:"};
  return numbers + Arguments{"nan", "inf", "-inf", "100000x100000", "0x0", "5:5", "1 2", "%s\n%n"};
}

void expect_each_refused(const Usage& usage, const Option& option) {
  const std::string name = option.name.substr(option.name.find(',') + 1);
  if (option.value.empty()) return expect_refusal(usage.required + Arguments{name + "=no"}, name);
  for (const std::string& value : absurd_values(option)) {
    if (option.optional_words.empty()) {
      expect_refusal(usage.required + Arguments{name, value}, name);
    } else {
      expect_refusal(usage.required + Arguments{std::string(name).append("=").append(value)}, name);
    }
  }
}

TEST(AbsurdOptions, EveryOneOfEveryCommandIsRefusedInOneLineBeforeAnyFileIsRead) {
  for (const Usage& usage : kUsages) {
    ASSERT_EQ(run_here(usage.required).status, 1);
    const std::unique_ptr<Command> command = usage.make();
    for (const OptionGroup& group : command->options()) {
      for (const Option& option : group.options) {
        if (option.name.starts_with('-')) expect_each_refused(usage, option);
      }
    }
  }
}

TEST(AbsurdOptions, SoAreZerosAndCombinationsThatMeanNothing) {
  const Arguments& render = kUsages[1].required;
  for (const char* name : {"--size", "--spp", "--fov", "--focus", "--units", "--fps", "--turn-time",
                           "--time-limit", "--noise", "--white-balance", "--device"})
    expect_refusal(render + Arguments{name, "0"}, name);
  for (const char* device : {"cuda:-1", "cuda:", "cuda:99999999999"})
    expect_refusal(render + Arguments{"--device", device}, "--device");
  expect_refusal(render + Arguments{"--stats", "/absent/out.exr"}, "replace");
  expect_refusal(render + Arguments{"--eye", "1,2,3", "--target", "1,2,3"}, "same point");
  expect_refusal({"--target", "0,0,0", "--eye", "1e-30,0,0"}, "same point");
  expect_refusal({"info", ""}, "SCENE");
}

}  // namespace
}  // namespace glimmer::viewer
