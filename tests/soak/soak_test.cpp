// Random use of the real window, with a check for leaks. docs/dev/viewer.md has the variables that vary it.
#include <csignal>

#include "glimmer/io/glimmer/scene_file.h"
#include "monkey.h"
#include "ui/footprint.h"

namespace glimmer::test {
namespace {

constexpr int kActsInRound = 25;
/// With fewer rounds, growth cannot be told from warming up.
constexpr size_t kRoundsToJudgeGrowth = 12;
/// What the allocators' own bookkeeping moves by.
constexpr double kNoiseMb = 8.0;

double setting_or(const char* name, double fallback) {
  const char* text = std::getenv(name);
  return text ? std::stod(text) : fallback;
}

class Soak : public Monkey {
 protected:
  Soak() {
    folder.write("empty.glimmer", R"({"glimmer": 1})");
    // Its output is shaped like the picture, so it makes no difference whether the output's frame is on.
    folder.write("usual.glimmer", R"({"glimmer": 1, "imports": {"cards": {"file": "cards.obj"}},
                                      "output": {"size": [120, 180]}})");
  }

  /// Ends in the same state each time, so that footprints can be compared.
  Footprint play_round() {
    set_size(kUsualSize);
    load_any();
    for (int count = 0; count < kActsInRound; ++count) {
      act();
      acts_with_edits += desktop.title(window).find("(unsaved)") != std::string::npos ? 1 : 0;
    }
    set_size({120, 180});
    load("empty.glimmer");
    cancel_tasks();
    restore_sample_limit();
    load("usual.glimmer");
    EXPECT_TRUE(rests());
    return measure_footprint(viewer->id());
  }

  int acts_with_edits = 0;
};

void expect_no_growth(const std::vector<Footprint>& footprints) {
  const Footprint growth = growth_in(footprints);
  std::cout << "Growth: " << growth << '\n';
  EXPECT_LT(growth.host_mb, kNoiseMb);
  EXPECT_LT(growth.gpu_mb, kNoiseMb);
  EXPECT_LE(growth.threads, 0);
  EXPECT_LE(growth.open_files, 0);
}

TEST_F(Soak, RandomUseBreaksNothingAndHoldsOnToNothing) {
  const std::chrono::duration<double, std::ratio<60>> length(setting_or("GLIMMER_SOAK_MINUTES", 0));
  const auto end = std::chrono::steady_clock::now() + length;
  const auto rounds = static_cast<size_t>(setting_or("GLIMMER_SOAK_ROUNDS", kRoundsToJudgeGrowth));
  begin(static_cast<uint32_t>(setting_or("GLIMMER_SOAK_SEED", 1)));

  std::vector<Footprint> footprints;
  while (footprints.size() < rounds || std::chrono::steady_clock::now() < end) {
    footprints.push_back(play_round());
    std::cout << "Round " << footprints.size() << ": " << footprints.back() << '\n' << std::flush;
  }
  std::cout << footprints.size() * kActsInRound << " acts, " << acts_with_edits
            << " of them on an edited scene\n";
  EXPECT_GT(acts_with_edits, 0);
  if (footprints.size() >= kRoundsToJudgeGrowth) expect_no_growth(footprints);

  viewer->signal(SIGTERM);
  const Outcome outcome = viewer->wait();
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.errors,
              testing::Not(testing::ContainsRegex("Sanitizer|runtime error|[Cc]annot render")));
  for (const std::string& name : saved()) {
    if (exists(at(name))) {
      EXPECT_NO_THROW(open_scene(at(name))) << name;
    }
  }
}

}  // namespace
}  // namespace glimmer::test
