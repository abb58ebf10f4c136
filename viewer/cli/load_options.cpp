#include "viewer/cli/load_options.h"

#include "glimmer/io/import/load_options.h"
#include "viewer/cli/values.h"

namespace glimmer::viewer {
namespace {

float parse_units(Text text) {
  const bool is_name = text.find_first_of("0123456789") == std::string::npos;
  if (is_name) return kMetresInUnits[parse_choice(text, kUnitNames)];
  return parse_number(text, kLeastScale, kGreatestScale);
}

}  // namespace

OptionGroup load_options(LoadChoices& choices) {
  return {
      "Loading",
      {{"--up", "AXIS",
        "The file's axis that points up: x, y or z. The default is y, or z for STL, voxels and scans",
        [&](Text text) { choices.options.up = static_cast<UpAxis>(parse_choice(text, kUpAxisNames)); }},
       {"--units", "UNIT", "The file's unit: mm, cm, m (the default), in, ft, or a number of metres",
        [&](Text text) { choices.options.scale = parse_units(text); }},
       {"--scene", "NAME", "Which of a glTF file's scenes or a VDB file's grids: a name, or a number from 0",
        [&](Text text) { choices.options.scene = parse_name(text); }},
       {"--variant", "NAME", "Which of its material variants",
        [&](Text text) { choices.options.variant = parse_name(text); }},
       {"--camera", "NAME", "Which of its cameras: a name, or a number from 0",
        [&](Text text) { choices.camera = parse_name(text); }}}};
}

}  // namespace glimmer::viewer
