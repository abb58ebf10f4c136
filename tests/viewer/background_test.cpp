#include <csignal>

#include <gmock/gmock.h>

#include "viewer/system/jobs.h"
#include "viewer/system/trial.h"

namespace glimmer::viewer {
namespace {

TEST(Trial, OnlyACleanSuccessCountsAndNothingLeaksBack) {
  EXPECT_TRUE(succeeds_in_child_process([] { return setenv("GLIMMER_TRIED", "1", 1) == 0; }));
  EXPECT_EQ(std::getenv("GLIMMER_TRIED"), nullptr);
  EXPECT_FALSE(succeeds_in_child_process([] { return false; }));
  EXPECT_FALSE(succeeds_in_child_process([]() -> bool { throw std::runtime_error("refused"); }));
  EXPECT_FALSE(succeeds_in_child_process([] { return std::raise(SIGKILL) == 0; }));
}

TEST(Trial, BringsBackAnyAnswerButNoneFromAChildThatExitsOrHangs) {
  using namespace std::chrono_literals;
  for (const Answer& answer : {Answer{}, Answer{""}, Answer{"end", "", "%s\n", std::string(100'000, 'x')}})
    EXPECT_EQ(ask_child_process([&] { return answer; }, 60s), answer);
  EXPECT_EQ(ask_child_process([]() -> Answer { std::_Exit(0); }, 60s), std::nullopt);
  const auto hang = [] { return Answer{std::to_string(std::raise(SIGSTOP))}; };
  EXPECT_EQ(ask_child_process(hang, 50ms), std::nullopt);
}

TEST(Jobs, FinishInTheOrderThatTheyStarted) {
  std::promise<void> first_may_end;
  std::string finished;
  Jobs jobs([] {});
  jobs.start("slow", [&] {
    first_may_end.get_future().wait();
    return [&] { finished += "1"; };
  });
  jobs.start("quick", [&] { return [&] { finished += "2"; }; });

  jobs.finish_ready();
  EXPECT_THAT(jobs.notes(), testing::ElementsAre("slow", "quick"));
  first_may_end.set_value();
  jobs.finish_all();
  EXPECT_EQ(finished, "12");
}

TEST(Jobs, AFailureIsReadyByTheTimeOfTheWakeUp) {
  std::promise<void> woken;
  Jobs jobs([&] { woken.set_value(); });
  jobs.start("doomed", []() -> Jobs::Finish { throw std::runtime_error("no such file"); });
  woken.get_future().wait();
  EXPECT_THROW(jobs.finish_ready(), std::runtime_error);
}

}  // namespace
}  // namespace glimmer::viewer
