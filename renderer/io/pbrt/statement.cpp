#include "glimmer/io/pbrt/statement.h"

#include <algorithm>

#include <fmt/format.h>

#include "glimmer/io/file_error.h"

namespace glimmer::pbrt {

void Statement::fail(std::string_view cause) const {
  throw FileError(*file, fmt::format("line {}", line), fmt::format("{}: {}", keyword, cause));
}

bool Statement::has(std::string_view name) const {
  return std::ranges::count(parameters, name, &Parameter::name) > 0;
}

const Values* Statement::find(std::string_view type, std::string_view name) const {
  for (const Parameter& parameter : parameters) {
    if (parameter.type != type || parameter.name != name) continue;
    parameter.was_read = true;
    return &parameter.values;
  }
  return nullptr;
}

std::span<const double> Statement::numbers(std::string_view type, std::string_view name, size_t width) const {
  const Values* values = find(type, name);
  if (!values) return {};
  if (values->numbers.empty() || !values->strings.empty()) {
    fail(fmt::format("\"{} {}\" needs numbers", type, name));
  }
  if (values->numbers.size() % width != 0) {
    fail(fmt::format("\"{} {}\" has {} numbers, not a multiple of {}", type, name, values->numbers.size(),
                     width));
  }
  return values->numbers;
}

float Statement::real(std::string_view name, float fallback) const {
  const std::span<const double> values = numbers("float", name, 1);
  if (values.size() > 1) fail(fmt::format("\"float {}\" needs one number", name));
  return values.empty() ? fallback : static_cast<float>(values[0]);
}

uint32_t Statement::integer(std::string_view name, uint32_t fallback, uint32_t lowest,
                            uint32_t highest) const {
  const std::span<const double> values = numbers("integer", name, 1);
  if (values.empty()) return fallback;
  if (values.size() > 1 || values[0] < lowest || values[0] > highest || values[0] != std::floor(values[0])) {
    fail(fmt::format("\"integer {}\" needs one whole number from {} to {}", name, lowest, highest));
  }
  return static_cast<uint32_t>(values[0]);
}

bool Statement::flag(std::string_view name, bool fallback) const {
  const std::string word = text("bool", name, fallback ? "true" : "false");
  if (word != "true" && word != "false") fail(fmt::format("\"bool {}\" needs true or false", name));
  return word == "true";
}

Vec3 Statement::color(std::string_view name, Vec3 fallback) const {
  const std::span<const double> values = numbers("rgb", name, 3);
  if (values.size() > 3) fail(fmt::format("\"rgb {}\" needs three numbers", name));
  return values.empty() ? fallback : Vec3(values[0], values[1], values[2]);
}

std::string Statement::text(std::string_view type, std::string_view name, std::string_view fallback) const {
  const Values* values = find(type, name);
  if (!values) return std::string(fallback);
  if (values->strings.size() != 1) fail(fmt::format("\"{} {}\" needs one word", type, name));
  return values->strings[0];
}

void Statement::ignore(std::initializer_list<std::string_view> names) const {
  for (const Parameter& parameter : parameters) {
    if (std::ranges::count(names, parameter.name) > 0) parameter.was_read = true;
  }
}

}  // namespace glimmer::pbrt
