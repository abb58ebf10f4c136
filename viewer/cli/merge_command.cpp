#include <fmt/format.h>

#include "glimmer/engine/batch/merge.h"
#include "glimmer/io/files.h"
#include "viewer/cli/command.h"
#include "viewer/cli/values.h"
#include "viewer/system/console.h"

namespace glimmer::viewer {
namespace {

class MergeCommand final : public Command {
 public:
  CommandHelp help() const override {
    return {"merge",
            "Join renders of different sample ranges into one EXR",
            {"glimmer render room.glb --sample-range 0:512 -o a.exr",
             "glimmer render room.glb --sample-range 512:1024 -o b.exr",
             "glimmer merge a.exr b.exr -o room.exr"}};
  }

  std::vector<OptionGroup> options() override {
    const Option parts{.name = "PARTS",
                       .help = "EXR files from render --sample-range, or from an earlier merge",
                       .read = [this](Text text) { parts_.emplace_back(parse_name(text)); },
                       .required = true,
                       .repeats = true};
    const Option output{"-o,--output", "FILE", "An .exr, which can be merged again",
                        [this](Text text) { set_output(text); }, true};
    return {{"Options", {parts, output}}};
  }

  void run() override {
    check_writable(output_);
    const Part whole = merge_parts(parts_);
    write_part(output_, whole);
    say(fmt::format("wrote {}: {} spp, the samples {}", output_, whole.film.samples,
                    format_ranges(whole.label.samples)));
  }

 private:
  void set_output(const std::string& path) {
    if (image_format_of(path) != ImageFormat::Exr) throw UsageError("expected a name that ends in .exr");
    output_ = path;
  }

  std::vector<std::filesystem::path> parts_;
  std::string output_;
};

}  // namespace

std::unique_ptr<Command> make_merge_command() { return std::make_unique<MergeCommand>(); }

}  // namespace glimmer::viewer
