// Builds a Json from the events of nlohmann's parser.
#include <algorithm>
#include <memory>
#include <utility>

#include <nlohmann/json.hpp>

#include "glimmer/io/file_error.h"
#include "glimmer/io/json/json.h"
#include "glimmer/io/text.h"

namespace glimmer {
namespace {

/// Feeds the parser and records how far it has read, since its events do not tell their positions.
struct TrackedIterator {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = char;

  const char* position = nullptr;
  const char** read_end = nullptr;

  bool operator==(const TrackedIterator& other) const { return position == other.position; }
  char operator*() const { return *position; }

  TrackedIterator& operator++() {
    *read_end = ++position;
    return *this;
  }
};

/// The library's message without its error code, and without the text that it last read, which may be a whole
/// data URI.
std::string_view library_cause(std::string_view message) {
  message.remove_prefix(message.find("] ") + 2);
  return message.substr(0, message.find("; last read"));
}

/// The same without the library's count of lines, which is wrong for files whose lines end in CR.
std::string handwritten_cause(std::string_view message) {
  constexpr size_t kMaxLength = 100;
  if (message.find("unexpected '}'; expected string") != std::string_view::npos ||
      message.find("unexpected ']'; expected '['") != std::string_view::npos) {
    return "JSON allows no comma after the last item";
  }
  std::string_view cause = library_cause(message);
  if (const size_t dash = cause.find(" - "); dash != std::string_view::npos) cause.remove_prefix(dash + 3);
  return "this is not valid JSON: " + std::string(cause.substr(0, kMaxLength));
}

class TreeBuilder {
 public:
  TreeBuilder(std::string_view text, const std::filesystem::path& file, JsonDialect dialect)
      : text_(text),
        file_(file),
        is_handwritten_(dialect == JsonDialect::Handwritten),
        read_end_(text.data()),
        counted_end_(text.data()) {}

  Json parse() && {
    nlohmann::json::sax_parse(TrackedIterator{std::to_address(text_.begin()), &read_end_},
                              TrackedIterator{std::to_address(text_.end())}, this,
                              nlohmann::json::input_format_t::json, /*strict=*/true,
                              /*ignore_comments=*/is_handwritten_);
    return std::move(stack_.front().value);
  }

  // The parser's events.
  bool null() { return add({}); }
  bool boolean(bool value) { return add(value); }
  bool number_integer(int64_t value) { return add(value); }
  bool number_unsigned(uint64_t value) { return add(value); }
  bool string(std::string& text) { return add(take(text)); }
  static bool binary(nlohmann::json::binary_t& /*bytes*/) { return false; }
  bool start_object(size_t /*size*/) { return open(); }
  bool start_array(size_t /*size*/) { return open(); }

  bool number_float(double /*value*/, const std::string& text) {
    digits_ = text;
    std::ranges::replace(digits_, ',', '.');  // The library hands it over with the locale's decimal point.
    return add(Json::number(digits_));
  }

  bool key(std::string& name) {
    key_ = name;
    return true;
  }

  bool end_array() {
    std::vector<Json> items;
    items.reserve(children().size());
    for (JsonMember& child : children()) items.push_back(std::move(child.value));
    return close(Json::array(std::move(items)));
  }

  bool end_object() {
    sort_children();
    return close(Json::object(is_handwritten_ ? take_members_in_order() : take_sorted_members()));
  }

  bool parse_error(size_t /*byte*/, const std::string& /*token*/, const std::exception& error) {
    constexpr size_t kMaxLength = 160;
    if (is_handwritten_) fail(current_line(), handwritten_cause(error.what()));
    throw FileError(file_,
                    "not valid glTF: " + std::string(library_cause(error.what()).substr(0, kMaxLength)));
  }

 private:
  [[noreturn]] void fail(uint32_t line, const std::string& cause) const {
    throw FileError(file_, "line " + std::to_string(line), cause);
  }

  /// `buffer` is the parser's own, and has spare room. A short text is copied so as not to keep that room,
  /// and a long one, such as a data URI, is moved so as not to be held twice.
  static std::string take(std::string& buffer) {
    constexpr size_t kLongText = 1 << 16;
    return buffer.size() < kLongText ? buffer : std::exchange(buffer, {});
  }

  /// The line of the last token. The parser reads one character past a number, which may be a line break.
  uint32_t current_line() {
    const char* end = read_end_;
    while (end > counted_end_ && is_space(end[-1])) --end;
    for (; counted_end_ < end; ++counted_end_) {
      if (*counted_end_ == '\n' || (*counted_end_ == '\r' && counted_end_[1] != '\n')) ++line_;
    }
    return line_;
  }

  bool add(Json value) {
    if (is_handwritten_) value.set_line(current_line());
    stack_.push_back({std::exchange(key_, {}), std::move(value)});
    return true;
  }

  /// Depth is limited because printing, comparing and destroying a tree all recurse.
  bool open() {
    const size_t max_depth = is_handwritten_ ? 64 : 128;
    if (first_children_.size() == max_depth) {
      fail(current_line(), (is_handwritten_ ? "it is nested over " : "the JSON nests more than ") +
                               std::to_string(max_depth) + " deep");
    }
    add({});
    first_children_.push_back(stack_.size());
    return true;
  }

  /// Those of the innermost array or object that is open.
  std::span<JsonMember> children() { return std::span(stack_).subspan(first_children_.back()); }

  bool close(Json container) {
    stack_.resize(first_children_.back());
    first_children_.pop_back();
    container.set_line(stack_.back().value.line());
    stack_.back().value = std::move(container);
    return true;
  }

  /// Sorts by key, and keeps the file's order among equal keys.
  void sort_children() {
    sorted_.clear();
    for (JsonMember& child : children()) sorted_.push_back(&child);
    std::ranges::sort(sorted_, [](const JsonMember* a, const JsonMember* b) {
      const int order = a->key.compare(b->key);
      return order != 0 ? order < 0 : a < b;
    });
  }

  bool is_repeated_later(size_t index) const {
    return index + 1 < sorted_.size() && sorted_[index]->key == sorted_[index + 1]->key;
  }

  std::vector<JsonMember> take_sorted_members() {
    std::vector<JsonMember> members;
    members.reserve(sorted_.size());
    for (size_t index = 0; index < sorted_.size(); ++index) {
      if (!is_repeated_later(index)) members.push_back(std::move(*sorted_[index]));
    }
    return members;
  }

  std::vector<JsonMember> take_members_in_order() {
    const JsonMember* original = nullptr;
    const JsonMember* first_repeat = nullptr;
    for (size_t index = 0; index < sorted_.size(); ++index) {
      if (!is_repeated_later(index) || (first_repeat && first_repeat < sorted_[index + 1])) continue;
      original = sorted_[index];
      first_repeat = sorted_[index + 1];
    }
    if (first_repeat) {
      fail(first_repeat->value.line(),
           excerpt(original->key) + " was already given on line " + std::to_string(original->value.line()));
    }
    const std::span<JsonMember> members = children();
    return {std::make_move_iterator(members.begin()), std::make_move_iterator(members.end())};
  }

  std::string_view text_;
  const std::filesystem::path& file_;
  bool is_handwritten_;

  const char* read_end_;
  const char* counted_end_;  ///< `line_` counts the line breaks before this.
  uint32_t line_ = 1;

  /// Each open array or object, followed by its children so far. They wait here until their number is known,
  /// so that each container is allocated once and has no spare room.
  std::vector<JsonMember> stack_;
  std::vector<size_t>
      first_children_;  ///< For each open container, the index of its first child in the stack.
  std::vector<JsonMember*> sorted_;
  std::string key_;
  std::string digits_;
};

}  // namespace

Json parse_json(std::string_view text, const std::filesystem::path& file, JsonDialect dialect) {
  if (dialect == JsonDialect::Handwritten) {
    if (text.empty()) throw FileError(file, "the file is empty");
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF") || text.substr(0, 2).find('\0') < 2)
      throw FileError(file, "the file is UTF-16; save it as UTF-8");
  }
  return TreeBuilder(text, file, dialect).parse();
}

}  // namespace glimmer
