#include "glimmer/io/volumes/nrrd_header.h"

#include <fmt/format.h>

#include "glimmer/io/file_error.h"
#include "glimmer/io/text.h"

namespace glimmer::nrrd {
namespace {

std::string to_key(std::string_view name) {
  std::string key = ascii_lowercase(std::string(name));
  std::erase(key, ' ');
  return key == "centerings" ? "centers" : key;
}

}  // namespace

Header::Header(std::string_view bytes, const std::filesystem::path& path) : bytes_(bytes), path_(path) {
  std::string_view rest = without_byte_order_mark(bytes);
  if (!take_line(rest).starts_with("NRRD00")) throw FileError(path, "line 1", "this is not a NRRD file");
  bool is_listing = false;
  for (std::string_view line = trim(take_line(rest)); !line.empty(); line = trim(take_line(rest))) {
    if (is_listing) {
      listed_files_.push_back(line);
    } else if (!line.starts_with('#')) {
      add_line(line);
      std::string_view file = text("data file");
      is_listing = take_word(file) == "LIST";
    }
  }
  size_ = bytes.size() - rest.size();
}

void Header::add_line(std::string_view line) {
  const size_t colon = line.find(':');
  if (colon == std::string_view::npos)
    throw FileError(path_, line_of(line, bytes_),
                    "expected \"field: value\", or an empty line before the data");
  const size_t assignment = line.find(":=");
  if (assignment < line.find(": ")) return;  // A key/value pair, which is custom data.
  if (!fields_.emplace(to_key(line.substr(0, colon)), trim(line.substr(colon + 1))).second)
    throw FileError(path_, line_of(line, bytes_), excerpt(line.substr(0, colon)) + " is given twice");
}

std::string_view Header::text(std::string_view name) const {
  const auto found = fields_.find(to_key(name));
  return found == fields_.end() ? std::string_view() : found->second;
}

std::string Header::required(std::string_view name) const {
  if (!has(name)) fail(name, "this field is missing");
  return ascii_lowercase(std::string(text(name)));
}

std::vector<std::string_view> Header::items(std::string_view name, size_t count) const {
  std::vector<std::string_view> items;
  for (std::string_view rest = text(name); !rest.empty(); rest = trim(rest)) {
    const size_t close = rest.starts_with('(') ? rest.find(')') : std::string_view::npos;
    if (close == std::string_view::npos) {
      items.push_back(take_word(rest));
    } else {
      items.push_back(rest.substr(0, close + 1));
      rest.remove_prefix(close + 1);
    }
  }
  if (!items.empty() && items.size() != count)
    fail(name, fmt::format("it has {} item(s), and needs {}", items.size(), count));
  return items;
}

std::vector<double> Header::numbers(std::string_view name, size_t count) const {
  std::vector<double> numbers;
  for (const std::string_view item : items(name, count)) {
    const std::optional<double> number = parse_number<double>(item);
    if (!number || std::isinf(*number)) fail(name, excerpt(item) + " is not a number");
    numbers.push_back(*number);
  }
  numbers.resize(count, std::numeric_limits<double>::quiet_NaN());
  return numbers;
}

void Header::fail(std::string_view name, std::string_view cause) const {
  throw FileError(path_, has(name) ? line_of(text(name), bytes_) : "header",
                  fmt::format("{}: {}", name, cause));
}

}  // namespace glimmer::nrrd
