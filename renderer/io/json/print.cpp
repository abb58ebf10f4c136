// Lays out a Json as text. nlohmann's library escapes the strings.
#include <algorithm>
#include <cmath>

#include <nlohmann/json.hpp>

#include "glimmer/io/json/json.h"
#include "glimmer/io/text.h"

namespace glimmer {
namespace {

/// Saved scenes hold digests of text in the readable style (see fingerprint.cpp), so its layout must not
/// change.
class JsonPrinter {
 public:
  explicit JsonPrinter(JsonStyle style) : style_(style) {}

  std::string print(const Json& root) const {
    std::string text;
    if (style_ == JsonStyle::Compact) {
      append_on_one_line(root, SIZE_MAX, text);
    } else {
      append_indented(root, 0, text);
      text += '\n';
    }
    return text;
  }

 private:
  static constexpr size_t kColumns = 110;
  static constexpr size_t kIndent = 2;

  static const Json& child_of(const Json& container, size_t index) {
    return container.is_object() ? container.members()[index].value : container.items()[index];
  }

  static size_t column_of(const std::string& text) { return text.size() - (text.rfind('\n') + 1); }

  void append_string(std::string_view content, std::string& text) const {
    // Setting up the library's writer takes far longer than copying a key, and few texts need it.
    const auto is_plain = [](char byte) { return byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\'; };
    if (std::ranges::all_of(content, is_plain)) {
      text.append(1, '"').append(content).append(1, '"');
      return;
    }
    const nlohmann::json string = style_ == JsonStyle::Report ? std::string(content) : as_utf8(content);
    text += string.dump(-1, ' ', /*ensure_ascii=*/false, nlohmann::json::error_handler_t::replace);
  }

  void append_key(const Json& container, size_t index, std::string& text) const {
    if (!container.is_object()) return;
    append_string(container.members()[index].key, text);
    text += style_ == JsonStyle::Compact ? ":" : ": ";
  }

  /// It leaves out the remaining children once `text` is longer than `max_length`.
  void append_on_one_line(const Json& json, size_t max_length, std::string& text) const {
    if (json.is_string()) return append_string(json.text(), text);
    if (!json.is_array() && !json.is_object()) {
      text += json.is_null() ? "null" : json.text();
      return;
    }
    text += json.is_object() ? '{' : '[';
    for (size_t index = 0; index < json.size() && text.size() <= max_length; ++index) {
      if (index > 0) text += style_ == JsonStyle::Compact ? "," : ", ";
      append_key(json, index, text);
      append_on_one_line(child_of(json, index), max_length, text);
    }
    text += json.is_object() ? '}' : ']';
  }

  bool fits_on_line(const Json& json, size_t column) const {
    if (style_ != JsonStyle::Readable) return false;
    std::string line;
    append_on_one_line(json, kColumns, line);
    return column + line.size() < kColumns;
  }

  void append_indented(const Json& json, size_t indent, std::string& text) const {
    if (json.empty() || (indent > 0 && fits_on_line(json, column_of(text))))
      return append_on_one_line(json, SIZE_MAX, text);

    text += json.is_object() ? '{' : '[';
    for (size_t index = 0; index < json.size(); ++index) {
      const Json& child = child_of(json, index);
      if (index > 0) text += ',';
      // The numbers and rows of a long list fill their lines, as words do.
      if (index > 0 && json.is_array() && !child.is_object() && fits_on_line(child, column_of(text) + 1)) {
        text += ' ';
      } else {
        text.append(1, '\n').append(indent + kIndent, ' ');
      }
      append_key(json, index, text);
      append_indented(child, indent + kIndent, text);
    }
    text.append(1, '\n').append(indent, ' ').append(1, json.is_object() ? '}' : ']');
  }

  JsonStyle style_;
};

}  // namespace

Json Json::real(double value) { return std::isfinite(value) ? number(nlohmann::json(value).dump()) : Json(); }

std::string print_json(const Json& root, JsonStyle style) { return JsonPrinter(style).print(root); }

}  // namespace glimmer
