// The only file here that includes the JSON library, which is slow to compile.
#include <unordered_map>
#include <utility>

#include <nlohmann/json.hpp>

#include "glimmer/io/file_error.h"
#include "glimmer/io/glimmer/json.h"
#include "glimmer/io/text.h"

namespace glimmer::native {
namespace {

constexpr size_t kMaxNesting = 64;

/// Counts lines as the parser reads, since it tells of positions only in its errors.
struct LineCounter {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = char;

  std::string_view rest;
  uint32_t* token_line = nullptr;  ///< Of the last letter that was not space.
  uint32_t line = 1;

  bool operator==(const LineCounter& other) const { return rest.size() == other.rest.size(); }
  char operator*() const { return rest.front(); }

  LineCounter& operator++() {
    if (!is_space(rest.front())) *token_line = line;
    if (rest.front() == '\n' || (rest.front() == '\r' && !rest.starts_with("\r\n"))) ++line;
    rest.remove_prefix(1);
    return *this;
  }
};

/// The library's message without its code, its position and the text that it last read.
std::string plain_cause(std::string_view message) {
  if (message.find("unexpected '}'; expected string") != std::string_view::npos ||
      message.find("unexpected ']'; expected '['") != std::string_view::npos) {
    return "JSON allows no comma after the last item";
  }
  message = message.substr(0, message.find("; last read"));
  const size_t dash = message.find(" - ");
  return "this is not valid JSON: " +
         std::string(message.substr(dash == std::string_view::npos ? message.find("] ") + 2 : dash + 3, 100));
}

class TreeBuilder {
 public:
  explicit TreeBuilder(const std::filesystem::path& file) : file_(file) {}

  Json parse(std::string_view text) {
    nlohmann::json::sax_parse(LineCounter{text, &line_}, LineCounter{}, this,
                              nlohmann::json::input_format_t::json, /*strict=*/true,
                              /*ignore_comments=*/true);
    return std::move(open_.front().items.front());
  }

  // The parser's events.
  bool null() { return add({}); }
  bool boolean(bool value) { return add(Json::boolean(value)); }
  bool number_integer(int64_t value) { return add_number(std::to_string(value)); }
  bool number_unsigned(uint64_t value) { return add_number(std::to_string(value)); }
  bool number_float(double /*value*/, const std::string& text) { return add_number(text); }
  bool string(std::string& text) { return add(Json::string(std::move(text))); }
  static bool binary(nlohmann::json::binary_t& /*bytes*/) { return false; }
  bool start_object(size_t /*size*/) { return open(Json::object()); }
  bool start_array(size_t /*size*/) { return open(Json::array()); }
  bool end_array() { return close(); }

  bool key(std::string& name) {
    key_ = std::move(name);
    return true;
  }

  bool end_object() {
    std::unordered_map<std::string_view, uint32_t> lines;
    for (const Json& member : open_.back().items) {
      const auto [first, is_new] = lines.emplace(member.key, member.line);
      if (is_new) continue;
      fail(member.line, excerpt(member.key) + " was already given on line " + std::to_string(first->second));
    }
    return close();
  }

  bool parse_error(size_t /*byte*/, const std::string& /*token*/, const std::exception& error) const {
    fail(line_, plain_cause(error.what()));
  }

 private:
  [[noreturn]] void fail(uint32_t line, const std::string& cause) const {
    throw FileError(file_, "line " + std::to_string(line), cause);
  }

  Json labelled(Json json) {
    json.line = line_;
    json.key = std::exchange(key_, {});
    return json;
  }

  bool add(Json json) {
    open_.back().items.push_back(labelled(std::move(json)));
    return true;
  }

  bool add_number(std::string text) {
    std::ranges::replace(text, ',', '.');  // The library hands it over with the locale's decimal point.
    return add({.kind = Json::Kind::Number, .text = std::move(text)});
  }

  bool open(Json json) {
    if (open_.size() > kMaxNesting) fail(line_, "it is nested over " + std::to_string(kMaxNesting) + " deep");
    open_.push_back(labelled(std::move(json)));
    return true;
  }

  bool close() {
    open_.end()[-2].items.push_back(std::move(open_.back()));
    open_.pop_back();
    return true;
  }

  const std::filesystem::path& file_;
  std::vector<Json> open_{Json::array()};  ///< The first only receives the root.
  std::string key_;
  uint32_t line_ = 1;
};

}  // namespace

Json parse_json(std::string_view text, const std::filesystem::path& file) {
  if (text.empty()) throw FileError(file, "the file is empty");
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF") || text.substr(0, 2).find('\0') < 2) {
    throw FileError(file, "the file is UTF-16; save it as UTF-8");
  }
  return TreeBuilder(file).parse(text);
}

}  // namespace glimmer::native
