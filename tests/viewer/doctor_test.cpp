// The doctor's advice for machines that are described to it, and the real command on this one.
#include <algorithm>

#include "program_support/program_fixture.h"
#include "support/devices.h"
#include "viewer/doctor/diagnosis.h"

namespace glimmer::viewer {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;
using State = DisplayFacts::State;

/// Starts as a desktop on which everything works.
class Diagnosis : public testing::Test {
 protected:
  std::string report() const { return format_findings(diagnose(facts)); }
  ptrdiff_t problems() const { return std::ranges::count(diagnose(facts), true, &Finding::is_problem); }

  std::string advice(const std::string& subject) const {
    for (const Finding& finding : diagnose(facts)) {
      if (finding.subject == subject) return finding.advice;
    }
    throw std::logic_error("there is no line on " + subject);
  }

  void lose_interop_to(const std::string& renderer) {
    facts.display.gl_renderer = renderer;
    facts.display.gl_is_nvidia = false;
    facts.cuda.gpus[0].interop_failure = "OpenGL runs on " + renderer + "; general advice";
  }

  Facts facts{.build = {"Release", "GNU 12.2.0", 13010, {75, 80, 90}, {90}, true},
              .system = {.threads = 8, .has_nvidia_card = true, .driver_release = "590.44.01"},
              .cuda = {.driver_version = 13010, .gpus = {{"RTX 4070", 89, uint64_t{12} << 30}}},
              .display = {State::Works, ":0", "", "RTX 4070/PCIe", "3.3.0 NVIDIA", true},
              .extras = {.file_dialog = "zenity", .has_open_image_denoise = true}};
};

TEST_F(Diagnosis, AHealthyMachineGetsItsFactsAndNoAdvice) {
  EXPECT_EQ(problems(), 0);
  EXPECT_THAT(report(),
              AllOf(HasSubstr("13.1, with machine code for 7.5, 8.0, 9.0 and PTX for 9.0\n"),
                    HasSubstr("590.44.01, for CUDA up to 13.1\n"),
                    HasSubstr("RTX 4070, compute capability 8.9, 12.0 GiB: this build runs on it\n"),
                    HasSubstr("RTX 4070/PCIe"), HasSubstr("works on GPU 0"), Not(HasSubstr("->"))));
}

TEST_F(Diagnosis, AServerWithNothingHasNoProblem) {
  facts = {.build = facts.build, .extras = {.ffmpeg_failure = "not on PATH"}};
  EXPECT_EQ(problems(), 0);
  EXPECT_THAT(report(), AllOf(HasSubstr("renders on the CPU"), HasSubstr("not tried")));
  EXPECT_THAT(advice("Video"), HasSubstr("install ffmpeg"));
  EXPECT_THAT(advice("Dialogs"), HasSubstr("zenity"));
}

TEST_F(Diagnosis, ABuildWithoutCudaIsAProblemOnlyBesideAnNvidiaCard) {
  facts.build.cuda_version = 0;
  facts.cuda = {};
  EXPECT_EQ(problems(), 1);
  EXPECT_THAT(advice("GPU"), HasSubstr("CUDA toolkit"));
  facts.system.has_nvidia_card = false;
  EXPECT_EQ(problems(), 0);
}

TEST_F(Diagnosis, EachWayThatADriverFailsHasItsOwnAdvice) {
  facts.cuda = {.driver_version = 13010, .failure = "no device"};
  EXPECT_EQ(problems(), 1);
  EXPECT_THAT(advice("GPU"), HasSubstr("restart"));
  facts.system.has_gpu_filter = true;
  EXPECT_THAT(advice("GPU"), HasSubstr("CUDA_VISIBLE_DEVICES"));

  facts.cuda.driver_version = 12040;
  EXPECT_THAT(advice("GPU"), AllOf(HasSubstr("supports CUDA 13.1"), HasSubstr("build with CUDA 12.4")));
  facts.cuda.driver_version = 11080;
  EXPECT_THAT(advice("GPU"), AllOf(HasSubstr("supports CUDA 13.1"), Not(HasSubstr("build with"))));
  facts.cuda.driver_version = 0;
  EXPECT_THAT(advice("GPU"), HasSubstr("libcuda"));

  facts.system = {.has_nvidia_card = true, .uses_nouveau = true};
  EXPECT_THAT(advice("GPU"), HasSubstr("nouveau"));
  facts.system = {.is_wsl = true, .has_nvidia_card = true};
  EXPECT_THAT(advice("GPU"), HasSubstr("in Windows"));
}

TEST_F(Diagnosis, AGpuThatIsRefusedIsTooOldOrLacksCodeOrIsBusy) {
  const auto advice_for = [&](int capability) {
    facts.cuda.gpus[0] = {.name = "Card", .capability = capability, .refusal = "refused"};
    EXPECT_EQ(problems(), 1);
    return advice("GPU 0");
  };
  EXPECT_THAT(advice_for(61), HasSubstr("7.0 or later"));
  EXPECT_THAT(advice_for(70), HasSubstr("ARCHITECTURES=70 and CUDA 12"));
  EXPECT_THAT(advice_for(86), HasSubstr("nvidia-smi")) << "the code for 8.0 suits it";
  facts.cuda.driver_version = 13000;
  EXPECT_THAT(advice_for(120), HasSubstr("too old to compile"));
  facts.build.ptx = {};
  EXPECT_THAT(advice_for(120), HasSubstr("ARCHITECTURES=120."));
}

TEST_F(Diagnosis, OfSeveralGpusItNamesTheOneThatWorks) {
  facts.cuda.gpus.push_back(facts.cuda.gpus[0]);
  facts.cuda.gpus[0].interop_failure = "another GPU runs the display";
  EXPECT_EQ(problems(), 0);
  EXPECT_THAT(advice("Interop"), HasSubstr("--device cuda:1"));
  facts.cuda.gpus[0].refusal = "busy";
  EXPECT_EQ(problems(), 1);
  EXPECT_THAT(advice("GPU 0"), HasSubstr("--device cuda:1"));
  std::swap(facts.cuda.gpus[0], facts.cuda.gpus[1]);
  EXPECT_EQ(problems(), 0);
}

TEST_F(Diagnosis, InteropFailsDifferentlyOnALaptopInWslAndOverRemoteX) {
  lose_interop_to("Intel Xe");
  EXPECT_THAT(report(), HasSubstr("copies each frame: OpenGL runs on Intel Xe\n"));
  EXPECT_THAT(advice("Interop"), HasSubstr("PRIME render offload"));
  facts.display.name = "unix:0";
  facts.display.gl_is_chosen = true;
  EXPECT_THAT(advice("Interop"), HasSubstr("Unset __NV_PRIME"));
  facts.display.name = "localhost:10.0";
  EXPECT_THAT(advice("Interop"), HasSubstr("remote X"));
  facts.system.is_wsl = true;
  EXPECT_THAT(advice("Interop"), HasSubstr("WSL"));
  EXPECT_EQ(problems(), 0);
}

TEST_F(Diagnosis, ADisplayThatIsNamedButGivesNoWindowIsAProblem) {
  facts.display = {State::NoDisplay, ":7", "cannot connect"};
  EXPECT_THAT(advice("OpenGL"), HasSubstr("DISPLAY"));
  for (const State state : {State::NoOpenGl, State::NoAnswer}) {
    facts.display.state = state;
    EXPECT_EQ(problems(), 1);
    EXPECT_THAT(advice("OpenGL"), HasSubstr("graphics driver"));
    EXPECT_THAT(report(), AllOf(HasSubstr("PROBLEM: :7: cannot connect"), HasSubstr("there is no window")));
  }
  facts.display.name = "localhost:10.0";
  EXPECT_THAT(advice("OpenGL"), HasSubstr("Remote X"));
}

using Doctor = test::Program;

TEST_F(Doctor, ReportsTheBuildAsVersionDoesAndTheGpuThatTheTestsUse) {
  const std::string version = run({"--version"}).output;
  EXPECT_THAT(version, ContainsRegex("^glimmer [0-9.]+\nBuild .*\nCUDA .*\nMPI "));
  EXPECT_THAT(version, ContainsRegex(GLIMMER_HAS_CUDA ? "CUDA +1[0-9].* for [0-9]+\\.[0-9]" : "CUDA +not"));

  const test::Outcome outcome = run({"doctor"});
  EXPECT_THAT(outcome.output, testing::StartsWith(version.substr(0, version.find('`'))));
  EXPECT_THAT(outcome.output, HasSubstr("there is no display"));
  EXPECT_EQ(outcome.status, outcome.output.find("PROBLEM") == std::string::npos ? 0 : 1);
  EXPECT_EQ(outcome.output.find("this build runs on it") != std::string::npos, test::gpu().has_value());
  EXPECT_THAT(outcome.output, HasSubstr(test::gpu() ? test::gpu()->name() : "no GPU to render on"));
}

TEST_F(Doctor, TriesTheOptionalPrograms) {
  setting.variables["PATH"] = folder.path();
  setting.variables["GLIMMER_FILE_DIALOG"] = {};
  setting.variables["GLIMMER_OIDN"] = "/nowhere/oidn.so";
  const test::Outcome outcome = run({"doctor"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.output, AllOf(HasSubstr("not on PATH"), ContainsRegex("Dialogs +built-in"),
                                    HasSubstr("PROBLEM: GLIMMER_OIDN")));

  for (const char* program : {"ffmpeg", "kdialog"})
    permissions(folder.write(program, "#!/bin/sh\necho ' libx264 '"), std::filesystem::perms::owner_all);
  EXPECT_THAT(run({"doctor"}).output, AllOf(HasSubstr("can encode"), HasSubstr("through kdialog")));
}

TEST_F(Doctor, AFileOfItsNameIsStillAScene) {
  folder.write("doctor", "");
  expect_one_line({"./doctor"}, 1, "open a window");
  expect_one_line({"doctor", "cards.obj"}, 2, "cards.obj");
}

}  // namespace
}  // namespace glimmer::viewer
