#include "glimmer/io/converters/report.h"

#include "glimmer/io/encodings.h"
#include "glimmer/io/file_error.h"
#include "glimmer/io/import/load_options.h"
#include "glimmer/io/json/json_view.h"

namespace glimmer {
namespace {

void take_message(const JsonView& message, ConversionReport& report) {
  if (message["warning"]) report.warnings.push_back(message["warning"].text());
  if (message["file"]) report.files.insert(percent_decoded(message["file"].text()));
  if (message["up"]) report.up = static_cast<UpAxis>(message["up"].choice(kUpAxisNames));
  if (const float metres = message["metres"].number(0.0f); metres >= kLeastScale && metres <= kGreatestScale)
    report.metres = metres;
  if (message["error"]) {
    report.error = message["error"].text();
    report.is_about_variant = message["is_about_variant"].boolean(false);
  }
  if (message["variant_set"]) {
    VariantSet& set = report.variant_sets.emplace_back(
        VariantSet{.name = message["variant_set"].text(), .chosen = message["chosen"].text()});
    for (const JsonView& choice : message["choices"].items()) set.choices.push_back(choice.text());
  }
}

}  // namespace

void ConversionReport::read(std::string_view lines) {
  while (!lines.empty()) {
    const std::string_view line = take_line(lines);
    if (!line.starts_with("{\"")) continue;
    try {
      const Json json = parse_json(line, "a message");
      const JsonFile file(json, "a message");
      if (const JsonView name = file.root()["step"]) {
        step = {single_line(name.text()), file.root()["fraction"].number(-1.0f)};
        continue;
      }
      take_message(file.root(), *this);
      lasting_lines.append(line).push_back('\n');
    } catch (const FileError&) {
      continue;
    }
  }
}

}  // namespace glimmer
