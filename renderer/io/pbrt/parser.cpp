#include "glimmer/io/pbrt/parser.h"

#include <array>

#include "glimmer/io/file_error.h"
#include "glimmer/io/text.h"

namespace glimmer::pbrt {
namespace {

/// Other spellings of a type, and the one that the rest of the reader asks for.
constexpr auto kTypeAliases = std::to_array<std::array<std::string_view, 2>>(
    {{"point", "point3"}, {"vector", "vector3"}, {"normal3", "normal"}, {"color", "rgb"}});

bool ends_word(char letter) {
  return is_space(letter) || letter == '"' || letter == '[' || letter == ']' || letter == '#';
}

}  // namespace

Parser::Parser(std::string_view text, const std::filesystem::path& file)
    : rest_(without_byte_order_mark(text)), file_(std::make_shared<const std::filesystem::path>(file)) {
  advance();
}

std::optional<Statement> Parser::next() {
  if (token_.kind == Kind::End) return std::nullopt;
  if (token_.kind != Kind::Keyword)
    fail("expected a keyword such as Shape, and found " + excerpt(token_.text));
  Statement statement{.keyword = std::string(token_.text), .file = file_, .line = line_};
  advance();

  if (statement.keyword == "ActiveTransform" && token_.kind == Kind::Keyword) token_.kind = Kind::String;
  // The first argument may be a name with a space in it, which would look like a declaration.
  if (at_value()) take_value_or_list(statement.arguments);
  while (at_value() && !declaration()) take_value_or_list(statement.arguments);

  while (std::optional<Parameter> parameter = declaration()) {
    advance();
    if (!at_value()) fail("parameter " + excerpt(parameter->name) + " has no value");
    take_value_or_list(parameter->values);
    statement.parameters.push_back(std::move(*parameter));
  }
  return statement;
}

void Parser::fail(std::string_view cause) const {
  throw FileError(*file_, "line " + std::to_string(line_), cause);
}

void Parser::skip_space_and_comments() {
  while (!rest_.empty()) {
    if (rest_[0] == '#' || rest_[0] == '\n' || rest_[0] == '\r') {
      take_line(rest_);
      if (!rest_.empty()) ++line_;
    } else if (is_space(rest_[0])) {
      rest_.remove_prefix(1);
    } else {
      return;
    }
  }
}

/// A backslash is an ordinary letter here, since in practice it comes from a Windows path.
Parser::Token Parser::scan_string() {
  const size_t close = rest_.find_first_of("\"\n", 1);
  if (close == std::string_view::npos || rest_[close] != '"') fail("a string has no closing quote");
  const Token token{Kind::String, rest_.substr(1, close - 1)};
  rest_.remove_prefix(close + 1);
  return token;
}

Parser::Token Parser::scan_word() {
  const std::string_view word(rest_.begin(), std::ranges::find_if(rest_, ends_word));
  rest_.remove_prefix(word.size());
  if (word == "true" || word == "false") return {Kind::String, word};
  return {word[0] >= 'A' && word[0] <= 'Z' ? Kind::Keyword : Kind::Number, word};
}

void Parser::advance() {
  skip_space_and_comments();
  if (rest_.empty()) {
    token_ = {};
  } else if (rest_[0] == '[' || rest_[0] == ']') {
    token_ = {rest_[0] == '[' ? Kind::Open : Kind::Close, rest_.substr(0, 1)};
    rest_.remove_prefix(1);
  } else {
    token_ = rest_[0] == '"' ? scan_string() : scan_word();
  }
}

bool Parser::at_value() const {
  return token_.kind == Kind::Number || token_.kind == Kind::String || token_.kind == Kind::Open;
}

/// The parameter that the current token declares, if it is a string of two words.
std::optional<Parameter> Parser::declaration() const {
  if (token_.kind != Kind::String) return std::nullopt;
  std::string_view words = token_.text;
  std::string_view type = take_word(words);
  const std::string_view name = trim(words);
  if (name.empty()) return std::nullopt;
  for (const auto& [alias, usual] : kTypeAliases) {
    if (type == alias) type = usual;
  }
  return Parameter{.type = std::string(type), .name = std::string(name)};
}

void Parser::take_value(Values& values) {
  if (token_.kind == Kind::End) fail("the file ends inside a list");
  if (token_.kind == Kind::String) {
    values.strings.emplace_back(token_.text);
  } else {
    const std::optional<double> number = parse_number<double>(token_.text);
    if (!number || !is_finite(static_cast<float>(*number))) {
      fail("expected a finite number, and found " + excerpt(token_.text));
    }
    values.numbers.push_back(*number);
  }
  advance();
}

void Parser::take_value_or_list(Values& values) {
  if (token_.kind != Kind::Open) return take_value(values);
  advance();
  while (token_.kind != Kind::Close) take_value(values);
  advance();
}

}  // namespace glimmer::pbrt
