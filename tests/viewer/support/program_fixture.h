#pragma once

#include <gmock/gmock.h>

#include "program_support/program.h"

namespace glimmer::test {

/// Runs the program with no display, in a folder of its own that holds cards.obj.
class Program : public testing::Test {
 protected:
  Program() { write_cards(folder); }

  Outcome run(const Arguments& arguments) const {
    return Process(glimmer_command(arguments), setting).wait();
  }

  void render(const Arguments& arguments) const {
    const Outcome outcome = run(Arguments{"render", "--size", "32x16"} + arguments);
    ASSERT_EQ(outcome.status, 0) << outcome.errors;
    EXPECT_EQ(outcome.output, "");
  }

  void expect_one_line(const Arguments& arguments, int status, const std::string& words) const {
    const Outcome outcome = run(arguments);
    SCOPED_TRACE(testing::PrintToString(arguments));
    EXPECT_EQ(outcome.status, status);
    EXPECT_EQ(outcome.output, "");
    EXPECT_THAT(outcome.errors, testing::MatchesRegex("glimmer: [^\n]*\n"));
    EXPECT_THAT(outcome.errors, testing::HasSubstr(words));
  }

  std::string contents(const std::string& name) const { return read_whole_file(folder.path() / name); }

  const ScratchFolder folder;
  ProcessSetting setting{folder.path(),
                         {{"DISPLAY", {}}, {"WAYLAND_DISPLAY", {}}, {"XDG_RUNTIME_DIR", folder.path()}}};
};

}  // namespace glimmer::test
