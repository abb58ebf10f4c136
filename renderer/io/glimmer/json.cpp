#include "glimmer/io/glimmer/json.h"

#include <algorithm>

#include "glimmer/io/utf8.h"

namespace glimmer::native {
namespace {

constexpr size_t kColumns = 110;

std::string in_quotes(std::string_view text) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string result = "\"";
  for (const char letter : as_utf8(text)) {
    if (letter == '"' || letter == '\\') result += '\\';
    if (static_cast<uint8_t>(letter) >= ' ') {
      result += letter;
    } else {
      result += {'\\', 'u', '0', '0', kDigits[letter >> 4], kDigits[letter & 15]};
    }
  }
  return result + '"';
}

bool is_object(const Json& json) { return json.kind == Json::Kind::Object; }

/// Gives up, and returns something longer, once it exceeds `room`.
std::string on_one_line(const Json& json, size_t room) {
  if (json.kind == Json::Kind::Null) return "null";
  if (json.kind == Json::Kind::String) return in_quotes(json.text);
  if (json.kind != Json::Kind::Array && !is_object(json)) return json.text;
  std::string line = is_object(json) ? "{" : "[";
  for (const Json& item : json.items) {
    if (line.size() > room) break;
    if (&item != json.items.data()) line += ", ";
    if (is_object(json)) line += in_quotes(item.key) + ": ";
    line += on_one_line(item, room);
  }
  return line + (is_object(json) ? '}' : ']');
}

size_t column(const std::string& text) { return text.size() - (text.rfind('\n') + 1); }

void print(const Json& json, size_t indent, std::string& text) {
  const std::string line = on_one_line(json, kColumns);
  if (json.items.empty() || (indent > 0 && column(text) + line.size() < kColumns)) {
    text += line;
    return;
  }
  text += is_object(json) ? '{' : '[';
  for (const Json& item : json.items) {
    const bool is_first = &item == json.items.data();
    if (!is_first) text += ',';
    const bool flows = !is_first && !is_object(json) && !is_object(item) &&
                       column(text) + on_one_line(item, kColumns).size() + 1 < kColumns;
    text += flows ? " " : '\n' + std::string(indent + 2, ' ');
    if (is_object(json)) text += in_quotes(item.key) + ": ";
    print(item, indent + 2, text);
  }
  text += '\n' + std::string(indent, ' ') + (is_object(json) ? '}' : ']');
}

}  // namespace

bool Json::operator==(const Json& other) const {
  return kind == other.kind && key == other.key && text == other.text && items == other.items;
}

const Json* Json::find(std::string_view name) const {
  const auto found = std::ranges::find(items, name, &Json::key);
  return found == items.end() ? nullptr : &*found;
}

Json* Json::find(std::string_view name) {
  const auto found = std::ranges::find(items, name, &Json::key);
  return found == items.end() ? nullptr : &*found;
}

void Json::add(std::string_view name, Json value) {
  kind = Kind::Object;
  value.key = name;
  items.push_back(std::move(value));
}

void Json::add_unless_empty(std::string_view name, Json value) {
  if (!value.items.empty()) add(name, std::move(value));
}

void Json::set(std::string_view name, Json value) {
  const auto found = std::ranges::find(items, name, &Json::key);
  if (found == items.end()) return add(name, std::move(value));
  value.key = name;
  *found = std::move(value);
}

void Json::remove(std::string_view name) {
  std::erase_if(items, [&](const Json& member) { return member.key == name; });
}

void Json::complete_from(const Json& other) {
  for (const Json& member : other.items) {
    if (!find(member.key)) add(member.key, member);
  }
}

std::string print_json(const Json& root) {
  std::string text;
  print(root, 0, text);
  return text + '\n';
}

}  // namespace glimmer::native
