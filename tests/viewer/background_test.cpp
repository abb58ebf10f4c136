
#include <gmock/gmock.h>

#include "viewer/system/jobs.h"

namespace glimmer::viewer {
namespace {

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
