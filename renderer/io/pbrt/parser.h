#pragma once

#include <optional>

#include "glimmer/io/pbrt/statement.h"

namespace glimmer::pbrt {

/// Splits one file's text into statements. It knows their common syntax, and no keyword's meaning.
class Parser {
 public:
  Parser(std::string_view text, const std::filesystem::path& file);

  /// Nothing at the end of the text. Throws FileError.
  std::optional<Statement> next();

 private:
  enum class Kind : uint8_t { Keyword, Number, String, Open, Close, End };

  struct Token {
    Kind kind = Kind::End;
    std::string_view text;
  };

  [[noreturn]] void fail(std::string_view cause) const;
  void skip_space_and_comments();
  Token scan_string();
  Token scan_word();
  void advance();
  bool at_value() const;
  std::optional<Parameter> declaration() const;
  void take_value(Values& values);
  void take_value_or_list(Values& values);

  std::string_view rest_;
  std::shared_ptr<const std::filesystem::path> file_;
  uint32_t line_ = 1;
  Token token_;
};

}  // namespace glimmer::pbrt
