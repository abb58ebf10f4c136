#include "glimmer/io/pbrt/pbrt.h"

#include <fmt/format.h>

#include "glimmer/io/pbrt/convert.h"
#include "glimmer/io/pbrt/media.h"

namespace glimmer {
namespace pbrt {
namespace {

std::string_view topic(const Statement& statement) {
  if (statement.keyword == "MakeNamedMaterial") return "Material";
  if (statement.keyword == "MakeNamedMedium") return "Medium";
  return statement.keyword;
}

}  // namespace

void report_unread(const Statement& statement, Import& import) {
  for (const Parameter& parameter : statement.parameters) {
    if (parameter.was_read) continue;
    import.warn(
        fmt::format("{} parameter \"{} {}\" is ignored", topic(statement), parameter.type, parameter.name));
  }
}

void report_substitute(const Statement& statement, std::string_view kind, std::string_view outcome,
                       Import& import) {
  import.warn(fmt::format("{} \"{}\" is {}", topic(statement), kind, outcome));
}

}  // namespace pbrt

void read_pbrt(std::string_view text, Import& import) {
  const pbrt::Description description = pbrt::describe(text, import);
  pbrt::Media media(description, import);
  pbrt::add_shapes(description, media, import);
  media.add_grids();
  pbrt::add_lights(description, import);
  pbrt::add_environment(description, import);
  pbrt::apply_options(description, import);
  media.add_open_fog();
}

}  // namespace glimmer
